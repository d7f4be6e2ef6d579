package mesh

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
)

// These are shares of a cell's longest side. A doubt so near the mesh is only a smooth surface
// that bulges through a face. A lid is looked behind so far, and the mesh must then be further off.
const (
	doubtReach         = 0.4
	lidDepth, lidReach = 0.2, 0.12
	// A lid that is so far from the surface has cut a wire or a hole in two, however short the break.
	deepLid = 0.15
	// A crack is let close where it has narrowed to twice this, as it does beside a tangent contact.
	crackShare = 0.02
)

// A lid is a triangle that may close off a wire, or a hole, that goes on.
type lid struct{ at, outwards geom.Vec }

// lost lists the places where the model has something, solid or hollow, that the mesh lacks.
func (f *finder) lost() (places []geom.Vec) {
	side := func(p geom.Vec) float64 {
		size := f.cellBox(f.cellOf(p)).Size()
		return max(size.X, size.Y, size.Z)
	}
	try := func(p geom.Vec, share float64) {
		reach := share * side(p)
		isClose := func(i uint32) bool { return f.distance(f.triangles[i:i+1], p) < reach }
		if f.ctx.Err() == nil && !slices.ContainsFunc(f.near(geom.Around(p, reach)), isClose) {
			places = append(places, p)
		}
	}
	for _, p := range f.doubts {
		try(p, doubtReach)
	}
	probe := f.wholeProbe()
	for lids := range slices.Chunk(f.lids, vm.BatchSize) {
		for _, l := range lids {
			depth := lidDepth * side(l.at)
			probe.ask(l.at.AddScaled(l.outwards, depth))
			probe.ask(l.at)
			probe.ask(l.at.AddScaled(l.outwards, -depth))
		}
		for s := range slices.Chunk(probe.answer(), 3) {
			inside, depth := s[1].isInside(), math.Abs(s[1].value)/s[1].gradient.Len()
			switch {
			case !(depth > f.gap) || !inside && depth < crackShare*f.cell:
			case depth > deepLid*side(s[1].at) || s[0].isInside() == inside && s[2].isInside() == inside && f.isBrokenNear(s[1].at, side(s[1].at)):
				places = append(places, s[1].at)
			case s[0].isInside() != inside || s[2].isInside() != inside:
			case inside:
				try(s[0].at, lidReach)
			default:
				try(s[2].at, lidReach)
			}
		}
		if f.ctx.Err() != nil {
			break
		}
	}
	return places
}

// isBrokenNear reports whether the triangles within reach of a point are in more than one piece.
func (f *finder) isBrokenNear(p geom.Vec, reach float64) bool {
	rest := f.near(geom.Around(p, reach))
	if len(rest) == 0 {
		return true
	}
	first := f.triangles[rest[0]]
	joined := map[uint32]bool{first[0]: true}
	for before := 0; len(rest) != before; {
		before = len(rest)
		rest = slices.DeleteFunc(rest, func(i uint32) bool {
			t := f.triangles[i]
			joins := joined[t[0]] || joined[t[1]] || joined[t[2]]
			if joins {
				joined[t[0]], joined[t[1]], joined[t[2]] = true, true, true
			}
			return joins
		})
	}
	return len(rest) > 0
}

// noteLid notes the largest of a loop's triangles, from first on, that lie across their nodes'
// normals. Only a loop round something thin can have one: others just miss a corner.
func (s *spanner) noteLid(loop []node, first int) {
	const smallestSide, lidCosine, acuteCosine = 0.02, 0.6, -0.1
	if !slices.ContainsFunc(loop, func(a node) bool {
		return slices.ContainsFunc(loop, func(b node) bool { return a.before.Dot(b.before) < acuteCosine })
	}) {
		return
	}
	var largest lid
	size := s.box.Size()
	most := smallestSide * smallestSide * size.Dot(size)
	for _, t := range s.triangles[first:] {
		a, b, c := corners(s.points, t)
		normal := geom.Normal(a, b, c)
		area, facing := normal.Len(), 1.0
		var axis, previous geom.Vec
		for _, point := range t {
			if int(point) < len(s.nodes) && s.nodes[point].before != (geom.Vec{}) {
				n := &s.nodes[point]
				facing = min(facing, max(n.before.Dot(normal), n.after.Dot(normal))/area)
				if across := previous.Cross(n.before); across.Len() > axis.Len() {
					axis = across
				}
				previous = n.before
			}
		}
		if area > most && facing < lidCosine {
			if axis.Len() < straightSine {
				axis = normal
			}
			largest, most = lid{a.Add(b).Add(c).Scale(1.0 / 3), axis.Scale(axis.Dot(normal)).Unit()}, area
		}
	}
	if largest != (lid{}) {
		s.lids = append(s.lids, largest)
	}
}
