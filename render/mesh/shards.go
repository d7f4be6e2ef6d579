package mesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/render/mesh/internal/simplify"
)

// A shard is the part of a facet that is within a polyhedral cell. Its corners are those of the facet that
// are inside, and the knees of the chains that run across it. It is convex, which puts them in order.
type shard struct {
	facets  []facet
	corners []shardCorner
	// inside has the point for each corner of a facet that is within the cell.
	inside  map[[3]float32]uint32
	sides   []uint64
	spans   []triangleSpan
	clipped arrangement
}

type shardCorner struct {
	point uint32
	angle float64
}

// spanShards makes the triangles of a polyhedral cell, or reports that its facets and its loops do not make a sound surface.
func (s *spanner) spanShards() bool {
	h := &s.shard
	if h.inside == nil {
		h.inside = map[[3]float32]uint32{}
	}
	clear(h.inside)
	h.facets = s.cell.polyhedron.appendFacets(h.facets[:0])
	for i := range h.facets {
		if s.gatherCorners(&h.facets[i]); !s.coversFacet(&h.facets[i]) {
			return false
		}
		s.addShard(&h.facets[i])
	}
	return s.closesLoops() && s.areApart() && s.fault == noFault
}

func (s *spanner) gatherCorners(f *facet) {
	h := &s.shard
	h.corners = h.corners[:0]
	add := func(point uint32) {
		if !slices.ContainsFunc(h.corners, func(c shardCorner) bool { return c.point == point }) {
			h.corners = append(h.corners, shardCorner{point: point})
		}
	}
	for _, loop := range s.loops {
		for i := range loop {
			if loop[i].facet == f.number+1 {
				add(loop[i].point)
				add(loop[following(i, len(loop))].point)
			}
		}
	}
	for _, at := range f.corners {
		// A corner in a wall is above it, as it is for the sections.
		if p, box := geom.Of(at), &s.box; box.Clamp(p) != p || p.X == box.Hi.X || p.Y == box.Hi.Y || p.Z == box.Hi.Z {
			continue
		}
		point, ok := h.inside[at]
		if !ok {
			point = s.addInner(geom.Of(at), geom.Vec{}, simplify.Corner).point
			h.inside[at] = point
		}
		add(point)
	}
}

// coversFacet reports whether the corners reach all of a facet that is well within the cell. They do not where it is
// buried, or pokes through a wall and crosses no edge.
func (s *spanner) coversFacet(f *facet) bool {
	a, box := &s.shard.clipped, s.box.Grown(-s.tolerance/8)
	a.corners = append(a.corners[:0], geom.Of(f.corners[0]), geom.Of(f.corners[1]), geom.Of(f.corners[2]))
	polygon := a.corners
	s.sortCorners(f)
	if box.Surrounds(polygon[0]) && box.Surrounds(polygon[1]) && box.Surrounds(polygon[2]) {
		return true
	}
	for axis := range 3 {
		polygon = a.below(a.below(polygon, geom.Axis(axis), -box.Hi.At(axis)), geom.Axis(axis).Scale(-1), box.Lo.At(axis))
	}
	corners := s.shard.corners
	return !slices.ContainsFunc(polygon, func(p geom.Vec) bool {
		for i := 2; i < len(corners); i++ {
			if geom.TriangleDistance(p, s.knees[corners[0].point].at, s.knees[corners[i-1].point].at, s.knees[corners[i].point].at) < s.limit/2 {
				return false
			}
		}
		return true
	})
}

func (s *spanner) middleOfCorners() (middle geom.Vec) {
	for _, c := range s.shard.corners {
		middle = middle.AddScaled(s.knees[c.point].at, 1/float64(len(s.shard.corners)))
	}
	return middle
}

// sortCorners puts them anticlockwise.
func (s *spanner) sortCorners(f *facet) {
	corners := s.shard.corners
	if len(corners) < 3 {
		return
	}
	middle := s.middleOfCorners()
	along := s.knees[corners[0].point].at.Sub(middle)
	across := f.normal().Cross(along)
	for i := range corners {
		step := s.knees[corners[i].point].at.Sub(middle)
		x, y := step.Dot(along), step.Dot(across)
		corners[i].angle = math.Copysign(1-x/(math.Abs(x)+math.Abs(y)), y) // it rises with the angle
	}
	slices.SortFunc(corners, func(a, b shardCorner) int { return cmp.Compare(a.angle, b.angle) })
}

// addShard makes a fan. If three corners are in one wall, and so in line, that needs a hub of its own.
func (s *spanner) addShard(f *facet) {
	corners := s.shard.corners
	var once, twice, thrice uint8
	for _, c := range corners {
		sides := s.knees[c.point].sides
		once, twice, thrice = once|sides, twice|once&sides, thrice|twice&sides
	}
	if thrice != 0 {
		hub := s.addInner(s.middleOfCorners(), f.normal(), simplify.Curved)
		for i, c := range corners {
			s.triangles = append(s.triangles, [3]uint32{c.point, corners[following(i, len(corners))].point, hub.point})
		}
		return
	}
	for i := 2; i < len(corners); i++ {
		s.triangles = append(s.triangles, [3]uint32{corners[0].point, corners[i-1].point, corners[i].point})
	}
}

// closesLoops reports whether the triangles are a manifold whose boundary is the loops, and which has no piece that
// is apart from them. The signs would have no say in that.
func (s *spanner) closesLoops() bool {
	h, joined := &s.shard, geom.NewUnionFind[uint32](len(s.points))
	side := func(from, to uint32) uint64 { // it sorts next to its reverse
		if from < to {
			return uint64(from)<<32 | uint64(to)<<1
		}
		return uint64(to)<<32 | uint64(from)<<1 | 1
	}
	h.sides = h.sides[:0]
	for _, loop := range s.loops {
		for i := range loop {
			h.sides = append(h.sides, side(loop[following(i, len(loop))].point, loop[i].point))
		}
	}
	for _, t := range s.triangles {
		for k, from := range t {
			to := t[following(k, 3)]
			if s.knees[from].sides&s.knees[to].sides != 0 && !s.isLink(from, to) {
				return false
			}
			h.sides = append(h.sides, side(from, to))
			joined.Union(from, to)
		}
	}
	slices.Sort(h.sides)
	for i, v := range h.sides {
		if len(h.sides)%2 != 0 || v&1 != uint64(i&1) || v^1 != h.sides[i^1] {
			return false
		}
	}
	for point := len(s.onFaces); point < len(s.points); point++ {
		if int(joined.Find(uint32(point))) >= len(s.onFaces) {
			return false
		}
	}
	return s.hasOneFanAtEachPoint()
}

// isLink reports whether one knee comes just before another, in their loop.
func (s *spanner) isLink(from, to uint32) bool {
	return slices.ContainsFunc(s.loops, func(loop []knee) bool {
		i := int(from) - int(loop[0].point)
		return 0 <= i && i < len(loop) && loop[following(i, len(loop))].point == to
	})
}

// hasOneFanAtEachPoint is false where two cones meet at their tips. Corner 3i+k is corner k of triangle i, and
// each is joined to its neighbours across the sides.
func (s *spanner) hasOneFanAtEachPoint() bool {
	const cornerBits = 20
	sides, fans := s.shard.sides[:0], geom.NewUnionFind[uint32](3*len(s.triangles))
	for i, t := range s.triangles {
		for k, from := range t {
			to := t[following(k, 3)]
			sides = append(sides, (uint64(min(from, to))<<cornerBits|uint64(max(from, to)))<<cornerBits|uint64(3*i+k))
		}
	}
	slices.Sort(sides)
	next := func(corner uint32) uint32 { return corner/3*3 + (corner+1)%3 }
	for i := 1; i < len(sides); i++ {
		if a, b := uint32(sides[i-1]%(1<<cornerBits)), uint32(sides[i]%(1<<cornerBits)); sides[i-1]>>cornerBits == sides[i]>>cornerBits {
			fans.Union(a, next(b))
			fans.Union(b, next(a))
		}
	}
	count := 0
	for corner := range uint32(len(fans)) {
		if fans.Find(corner) == corner {
			count++
		}
	}
	return count == len(s.points)
}

// A triangleSpan is a triangle with its box.
type triangleSpan struct {
	triangle [3]uint32
	lo, hi   [3]float32
}

// areApart reports whether the triangles have area and do not cross, by sweep and prune.
func (s *spanner) areApart() bool {
	spans, axis := s.shard.spans[:0], largest(s.box.Size())
	for _, t := range s.triangles {
		a, b, c := corners(s.points, t)
		if !geom.HasArea(a, b, c) {
			return false
		}
		spans = append(spans, triangleSpan{t, a.Min(b).Min(c).Float32(), a.Max(b).Max(c).Float32()})
	}
	s.shard.spans = spans
	slices.SortFunc(spans, func(a, b triangleSpan) int { return cmp.Compare(a.lo[axis], b.lo[axis]) })
	u, v := following(axis, 3), preceding(axis, 3)
	for i := range spans {
		a := &spans[i]
		for k := i + 1; k < len(spans) && spans[k].lo[axis] <= a.hi[axis]; k++ {
			b := &spans[k]
			if b.lo[u] <= a.hi[u] && a.lo[u] <= b.hi[u] && b.lo[v] <= a.hi[v] && a.lo[v] <= b.hi[v] && !geom.TrianglesDisjoint(s.points, a.triangle, b.triangle) {
				return false
			}
		}
	}
	return true
}
