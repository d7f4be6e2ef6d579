package pathsdf

import "slices"

// A coat is what some regions in a row leave: the edges round their ink, and round all that they hide.
type coat struct{ ink, cover []edge }

func isPositive(winding int32) bool { return winding > 0 }

// painted gives the boundary of the regions, whose own edges are in traced.
func (c *cleaner) painted(regions []Region, traced [][]edge) []edge {
	var coats []coat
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
		if coats = append(coats, coat{cover: edges}); !r.Erases {
			coats[len(coats)-1].ink = edges
		}
		edges, first = nil, i+1
	}
	return c.stacked(coats, false).ink
}

// stacked works by halves, so that an edge is not cleaned again for every coat above it.
func (c *cleaner) stacked(coats []coat, needsCover bool) (both coat) {
	if len(coats) == 1 {
		return coats[0]
	}
	under, over := c.stacked(coats[:len(coats)/2], needsCover), c.stacked(coats[len(coats)/2:], true)
	edges := slices.Concat(under.ink, over.ink, over.ink) // twice, to outweigh its own cover
	for _, e := range over.cover {
		e.weight = -1
		edges = append(edges, e)
	}
	if both.ink = c.boundary(edges, isPositive); needsCover {
		both.cover = c.boundary(slices.Concat(under.cover, over.cover), isPositive)
	}
	return both
}
