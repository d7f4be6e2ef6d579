package render

// A Sampling says where and how finely a field is turned into a mesh, an outline or a figure.
type Sampling struct {
	// Bounds have no height for a slice.
	Bounds Box
	// Cell is the largest step between samples.
	Cell float64
	// Tolerance is how far simplifying may move the result. Zero turns that off.
	Tolerance float64
	// Threads is 0 for one per processor. It does not change the result.
	Threads int
	// Progress, if set, is told the share that is done, which rises from 0 to 1. The
	// calls come from any goroutine, one at a time.
	Progress func(share float64)
}
