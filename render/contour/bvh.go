package contour

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

const (
	// leafSegments is the most segments in a leaf.
	leafSegments = 8
	// Two places on one polyline face each other, and are not just neighbours, if the way along it
	// is this many times the gap between them.
	detour = 1.5
)

// A segmentBVH is a bounding volume hierarchy over the segments of all the polylines.
type segmentBVH struct {
	polylines []polyline
	// arcLengths has the distance along each polyline to each of its points.
	arcLengths [][]float64
	root       *bvhNode
}

// A bvhNode has two children, or else is a leaf: one polyline from its point first to its point last.
type bvhNode struct {
	geom.Box2
	children              [2]*bvhNode
	polyline, first, last int
}

func newSegmentBVH(polylines []polyline) *segmentBVH {
	x := &segmentBVH{polylines: polylines, arcLengths: make([][]float64, len(polylines))}
	var leaves []*bvhNode
	for i, s := range polylines {
		x.arcLengths[i] = arcLengthsOf(s.points)
		for first := 0; first < len(s.points)-1; first += leafSegments {
			last := min(first+leafSegments, len(s.points)-1)
			leaves = append(leaves, &bvhNode{Box2: geom.Box2Of(s.points[first : last+1]...), polyline: i, first: first, last: last})
		}
	}
	x.root = buildBVH(leaves)
	return x
}

func arcLengthsOf(points []geom.Vec2) []float64 {
	arcLengths := make([]float64, len(points))
	for i := 1; i < len(points); i++ {
		arcLengths[i] = arcLengths[i-1] + points[i-1].Dist(points[i])
	}
	return arcLengths
}

// buildBVH splits the leaves at the median along the longer side of their box.
func buildBVH(leaves []*bvhNode) *bvhNode {
	if len(leaves) == 1 {
		return leaves[0]
	}
	b := &bvhNode{Box2: leaves[0].Box2}
	for _, t := range leaves {
		b.Box2 = b.Union(t.Box2)
	}
	longest := geom.XY(1, 0)
	if size := b.Size(); size.Y > size.X {
		longest = geom.XY(0, 1)
	}
	slices.SortFunc(leaves, func(a, b *bvhNode) int { return cmp.Compare(a.Lo.Dot(longest), b.Lo.Dot(longest)) })
	b.children = [2]*bvhNode{buildBVH(leaves[:len(leaves)/2]), buildBVH(leaves[len(leaves)/2:])}
	return b
}

// nearest gives the least gap of any leaf that is within limit of a box, or else limit.
func (b *bvhNode) nearest(to geom.Box2, limit float64, gap func(leaf *bvhNode, limit float64) float64) float64 {
	if b.Gap(to) >= limit {
		return limit
	}
	return b.nearestUnder(&to, limit, gap)
}

func (b *bvhNode) nearestUnder(to *geom.Box2, limit float64, gap func(leaf *bvhNode, limit float64) float64) float64 {
	near, far := b.children[0], b.children[1]
	if near == nil {
		return gap(b, limit)
	}
	toNear, toFar := near.Gap(*to), far.Gap(*to)
	if toFar < toNear {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	if toNear < limit {
		limit = near.nearestUnder(to, limit, gap)
	}
	if toFar < limit {
		limit = far.nearestUnder(to, limit, gap)
	}
	return limit
}

// covers reports whether every point is within some distance of a polyline.
func (x *segmentBVH) covers(points []geom.Vec2, distance float64) bool {
	return !slices.ContainsFunc(points, func(p geom.Vec2) bool {
		return distance == x.root.nearest(geom.Box2{Lo: p, Hi: p}, distance, func(leaf *bvhNode, limit float64) float64 {
			s := x.polylines[leaf.polyline]
			for k := leaf.first; k < leaf.last; k++ {
				limit = min(limit, p.SegmentDist(s.points[k], s.points[k+1]))
			}
			return limit
		})
	})
}

// touchesElsewhere reports whether the paths of a polyline's layer come within some distance of
// p more than once. Places on one polyline count as one if the way between them is short.
func (x *segmentBVH) touchesElsewhere(polyline int, p geom.Vec2, distance, short float64) (touches bool) {
	own, arcLengths, seen := x.polylines[polyline], x.arcLengths[polyline], -1.0
	x.root.nearest(geom.Box2{Lo: p, Hi: p}, distance, func(leaf *bvhNode, limit float64) float64 {
		s := x.polylines[leaf.polyline]
		for k := leaf.first; k < leaf.last && s.layer == own.layer; k++ {
			if p.SegmentDist(s.points[k], s.points[k+1]) > distance {
				continue
			}
			if leaf.polyline != polyline {
				touches = true
				continue
			}
			way := arcLengths[k] + s.points[k].Dist(p)
			if seen < 0 {
				seen = way
			}
			apart := math.Abs(way - seen)
			touches = touches || min(apart, arcLengths[len(arcLengths)-1]-apart) > short
		}
		return limit
	})
	return touches
}

// clearance is the gap from a segment to the nearest that faces it, up to limit.
func (x *segmentBVH) clearance(polyline, segment int, limit float64) float64 {
	s, arcLengths := x.polylines[polyline], x.arcLengths[polyline]
	a, b := s.points[segment], s.points[segment+1]
	between := func(k int) float64 {
		way := max(arcLengths[k]-arcLengths[segment+1], arcLengths[segment]-arcLengths[k+1], 0)
		if s.closed {
			way = min(way, arcLengths[len(arcLengths)-1]-max(arcLengths[k+1]-arcLengths[segment], arcLengths[segment+1]-arcLengths[k]))
		}
		return way
	}
	own := geom.Box2Of(a, b)
	return x.root.nearest(own, limit, func(leaf *bvhNode, limit float64) float64 {
		points := x.polylines[leaf.polyline].points
		for k := leaf.first; k < leaf.last; k++ {
			c, d := points[k], points[k+1]
			if leaf.polyline == polyline && max(k-segment, segment-k) <= 1 { // no way lies between them
				continue
			}
			if apart := own.Gap(geom.Box2{Lo: c, Hi: c}.With(d)); apart >= limit || leaf.polyline == polyline && between(k) <= detour*apart {
				continue
			}
			gap := min(a.SegmentDist(c, d), b.SegmentDist(c, d), c.SegmentDist(a, b), d.SegmentDist(a, b))
			if leaf.polyline != polyline || between(k) > detour*gap {
				limit = min(limit, gap)
			}
		}
		return limit
	})
}
