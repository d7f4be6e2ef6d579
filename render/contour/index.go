package contour

import (
	"cmp"
	"math"
	"slices"
)

const (
	// twigSegments is the number of segments under a leaf of an index.
	twigSegments = 8
	// detour is how much longer than the gap between two places the way along a strand must
	// be for them to count as facing each other, and not as neighbours.
	detour = 1.5
)

// An index finds the segments of strands that are near a place.
type index struct {
	strands []strand
	// ways has the distance along each strand to each of its points.
	ways [][]float64
	root *branch
}

// A branch holds two others, or a twig: some segments of one strand.
type branch struct {
	box
	children            [2]*branch
	strand, first, last int
}

func newIndex(strands []strand) *index {
	x := &index{strands: strands, ways: make([][]float64, len(strands))}
	var twigs []*branch
	for i, s := range strands {
		x.ways[i] = waysAlong(s.points)
		for first := 0; first < len(s.points)-1; first += twigSegments {
			last := min(first+twigSegments, len(s.points)-1)
			twigs = append(twigs, &branch{box: boxOf(s.points[first : last+1]...), strand: i, first: first, last: last})
		}
	}
	x.root = gather(twigs)
	return x
}

func waysAlong(points []point) []float64 {
	ways := make([]float64, len(points))
	for i := 1; i < len(points); i++ {
		ways[i] = ways[i-1] + points[i-1].to(points[i])
	}
	return ways
}

func gather(twigs []*branch) *branch {
	if len(twigs) == 1 {
		return twigs[0]
	}
	b := &branch{box: twigs[0].box}
	for _, t := range twigs {
		b.box = b.with(t.box)
	}
	longest := point{1, 0}
	if size := b.hi.minus(b.lo); size.y > size.x {
		longest = point{0, 1}
	}
	slices.SortFunc(twigs, func(a, b *branch) int { return cmp.Compare(a.lo.dot(longest), b.lo.dot(longest)) })
	b.children = [2]*branch{gather(twigs[:len(twigs)/2]), gather(twigs[len(twigs)/2:])}
	return b
}

// nearest is the least gap of a twig that is within limit of a box, or else limit.
func (b *branch) nearest(to box, limit float64, gap func(twig *branch, limit float64) float64) float64 {
	switch {
	case b.to(to) >= limit:
		return limit
	case b.children[0] == nil:
		return gap(b, limit)
	}
	near, far := b.children[0], b.children[1]
	if far.to(to) < near.to(to) {
		near, far = far, near
	}
	return far.nearest(to, near.nearest(to, limit, gap), gap)
}

// touchesElsewhere reports whether the paths of a strand's layer come within some distance of
// p more than once. Places on one strand count as one if the way between them is short.
func (x *index) touchesElsewhere(strand int, p point, distance, short float64) (touches bool) {
	own, ways, seen := x.strands[strand], x.ways[strand], -1.0
	x.root.nearest(box{p, p}, distance, func(twig *branch, limit float64) float64 {
		s := x.strands[twig.strand]
		for k := twig.first; k < twig.last && s.layer == own.layer; k++ {
			if p.toSegment(s.points[k], s.points[k+1]) > distance {
				continue
			}
			if twig.strand != strand {
				touches = true
				continue
			}
			way := ways[k] + s.points[k].to(p)
			if seen < 0 {
				seen = way
			}
			apart := math.Abs(way - seen)
			touches = touches || min(apart, ways[len(ways)-1]-apart) > short
		}
		return limit
	})
	return touches
}

// clearance is the gap from a segment to the nearest that faces it, up to limit.
func (x *index) clearance(strand, segment int, limit float64) float64 {
	s, ways := x.strands[strand], x.ways[strand]
	a, b := s.points[segment], s.points[segment+1]
	between := func(k int) float64 {
		way := max(ways[k]-ways[segment+1], ways[segment]-ways[k+1], 0)
		if s.closed {
			way = min(way, ways[len(ways)-1]-max(ways[k+1]-ways[segment], ways[segment+1]-ways[k]))
		}
		return way
	}
	own := boxOf(a, b)
	return x.root.nearest(own, limit, func(twig *branch, limit float64) float64 {
		points := x.strands[twig.strand].points
		for k := twig.first; k < twig.last; k++ {
			c, d := points[k], points[k+1]
			if apart := own.to(boxOf(c, d)); apart >= limit || twig.strand == strand && between(k) <= detour*apart {
				continue
			}
			gap := min(a.toSegment(c, d), b.toSegment(c, d), c.toSegment(a, b), d.toSegment(a, b))
			if twig.strand != strand || between(k) > detour*gap {
				limit = min(limit, gap)
			}
		}
		return limit
	})
}
