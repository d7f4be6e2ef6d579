package pathsdf

// An Arc runs from A to B with the inside on its left, and turns through 60° at most.
type Arc struct {
	A, B   Point
	Sin    float64 // of half that angle, and positive if it turns left
	Lo, Hi Point   // the corners of its box
}

// A Copy is one of the shapes of [Outline.Copies], with its origin moved to At.
type Copy struct {
	Shape int
	At    Point
}

// Copies takes an outline apart into closed shapes, each about its own middle, and the places
// where those stand. No two copies touch.
func (o *Outline) Copies() (shapes [][]Arc, copies []Copy) {
	numbers := map[*figure]int{}
	for _, p := range o.placements {
		number, ok := numbers[p.figure]
		if !ok {
			number, shapes = len(shapes), append(shapes, p.shape())
			numbers[p.figure] = number
		}
		copies = append(copies, Copy{number, p.origin.plus(p.at)})
	}
	return shapes, copies
}

func (f *figure) shape() []Arc {
	arcs := make([]Arc, len(f.arcs))
	for i := range f.arcs {
		c, b := &f.arcs[i], f.arcs[i].bounds()
		arcs[i] = Arc{c.a.times(f.unit), c.b.times(f.unit), c.sin * c.turn(), b.lo.times(f.unit), b.hi.times(f.unit)}
	}
	return arcs
}
