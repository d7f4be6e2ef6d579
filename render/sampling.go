package render

// A Sampling says where and how finely a field is turned into a mesh, an outline or a figure.
type Sampling struct {
	// Bounds have no height for a slice.
	Bounds Box
	// Cell is the largest step between samples, except where the field is shown to hide nothing between them.
	Cell float64
	// Tolerance is how far the result may be from the surface, and the surface from the result.
	// With zero, nothing is simplified, and the cell sets the accuracy.
	Tolerance float64
	// Coarsened, if set, lets a mesh that would be too large have a coarser tolerance, where it would
	// otherwise be refused. It is told that tolerance before the long work starts.
	Coarsened func(tolerance float64)
	// Threads is 0 for one per processor. It does not change the result.
	Threads int
	// Progress, if set, is told the share that is done, which rises from 0 to 1. The
	// calls come from any goroutine, one at a time.
	Progress func(share float64)
}
