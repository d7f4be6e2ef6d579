package pathsdf

import "slices"

// A composite is what some consecutive regions leave when they are painted in order: the edges round their
// ink, and round all that they cover, which includes what they erase.
type composite struct{ ink, cover []edge }

func isPositive(winding int32) bool { return winding > 0 }

// painted gives the boundary of the regions, whose own edges are in traced.
func (c *clipper) painted(regions []Region, traced [][]edge) []edge {
	var composites []composite
	var edges []edge
	for i, first := 0, 0; i < len(regions); i++ {
		r := regions[i]
		edges = append(edges, c.boundary(traced[i], func(winding int32) bool { return winding&1 != 0 || winding != 0 && !r.EvenOdd })...)
		if i+1 < len(regions) && regions[i+1].Erases == r.Erases {
			continue
		}
		if i > first {
			edges = c.boundary(edges, isPositive)
		}
		composites = append(composites, composite{cover: edges})
		if !r.Erases {
			composites[len(composites)-1].ink = edges
		}
		edges, first = nil, i+1
	}
	return c.stacked(composites, false).ink
}

// stacked puts composites over one another. It works by halves, so that an edge is not clipped again for
// every one above it.
func (c *clipper) stacked(composites []composite, needsCover bool) (both composite) {
	if len(composites) == 1 {
		return composites[0]
	}
	under, over := c.stacked(composites[:len(composites)/2], needsCover), c.stacked(composites[len(composites)/2:], true)
	edges := slices.Concat(under.ink, over.ink, over.ink) // twice, to outweigh its own cover
	for _, e := range over.cover {
		e.weight = -1
		edges = append(edges, e)
	}
	both.ink = c.boundary(edges, isPositive)
	if needsCover {
		both.cover = c.boundary(slices.Concat(under.cover, over.cover), isPositive)
	}
	return both
}
