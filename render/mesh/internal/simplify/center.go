package simplify

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

const (
	// A vertex moves by this share of the tolerance at most.
	mostShift = 0.75
	// stiffness holds a vertex back in the directions that its triangles hardly face.
	stiffness = 0.01
)

// A pull is what a vertex's triangles ask of it: to move along each one's normal by its mean sag.
type pull struct {
	planes geom.QEF
	// flats are square to each other, and span the normals of its flat triangles. It may not move along those.
	flats [2]geom.Vec
	// isPinned says that they span all three directions.
	isPinned bool
}

// free is the part of a vector that leaves each flat triangle flat.
func (p *pull) free(v geom.Vec) geom.Vec {
	for _, flat := range p.flats {
		v = v.AddScaled(flat, -flat.Dot(v))
	}
	return v
}

func (p *pull) addFlat(normal geom.Vec) {
	const leastSine = 0.05
	switch rest := p.free(normal); {
	case rest.Len() < leastSine:
	case p.flats[0] == geom.Vec{}:
		p.flats[0] = rest.Unit()
	case p.flats[1] == geom.Vec{}:
		p.flats[1] = rest.Unit()
	default:
		p.isPinned = true
	}
}

// center moves vertices off the surface. On it, they would cut every curve short, and so make each ball small and
// each hole narrow. Each goes to where the squares of its triangles' errors are least.
func (b *block) center(r *region) {
	b.offCenter = b.offCenter[:0]
	for v := range uint32(len(b.vertices)) {
		if b.isToCenter(v) {
			b.offCenter = append(b.offCenter, v)
		}
	}
	b.measureSags()
	for _, v := range b.offCenter {
		b.centered[b.vertices[v].global] = true
		to := b.Within.Clamp(b.at(v).Add(b.behindPlanes(v, b.shift(v)))).Rounded()
		if geom.Of(to).Sub(geom.Of(b.points[v])).Len() > b.Noise/8 && r.holds(&to) {
			b.move(v, to)
		}
	}
}

func (b *block) isToCenter(v uint32) bool {
	state := &b.vertices[v]
	return !state.fixed && state.rank != Corner && !b.centered[state.global]
}

// measureSags is for the triangles round the vertices that are to be centred. Their normals spare most of the field's samples.
func (b *block) measureSags() {
	b.trials, b.which = b.trials[:0], b.which[:0]
	for _, v := range b.offCenter {
		b.around(v, func(t *triangle, corner uint32) {
			if t.hasSag {
				return
			}
			t.hasSag = true
			p, q, r := cornersOf(b.homes, t.corners)
			np, nq, nr := cornersOf(b.normals, t.corners)
			if np == (geom.Vec{}) || nq == (geom.Vec{}) || nr == (geom.Vec{}) {
				b.trials, b.which = append(b.trials, Trial{Corners: t.corners}), append(b.which, corner/3)
				return
			}
			first, second, third := nq.Sub(np).Dot(q.Sub(p))/8, nr.Sub(nq).Dot(r.Sub(q))/8, np.Sub(nr).Dot(p.Sub(r))/8
			t.sag, t.isFlat = float32((first+second+third)/3), math.Abs(first)+math.Abs(second)+math.Abs(third) < b.Noise/8
		})
	}
	for k, l := range b.gauge.Land(b.homes, b.trials) {
		t := &b.triangles[b.which[k]]
		height := b.heightAlong(l, geom.Normal(cornersOf(b.homes, t.corners)))
		t.sag, t.isFlat = float32(height/geom.CenterSag/3), math.Abs(height) < b.Noise/8
	}
}

// heightAlong is 0 for a landing that may be on another sheet.
func (b *block) heightAlong(l Landing, normal geom.Vec) float64 {
	if facesAlike(l.Normal, normal, sideCosine) && math.Abs(l.Height) < 2*b.Tolerance {
		return l.Height
	}
	return 0
}

// landHomes puts on the surface those that are only near it.
func (b *block) landHomes() {
	b.trials = b.trials[:0]
	for v := range uint32(len(b.vertices)) {
		if state := &b.vertices[v]; int(state.global) >= b.Exact && state.rank == Curved && b.isToCenter(v) && !b.relics[state.global].isCarried {
			b.trials = append(b.trials, Trial{Corners: [3]uint32{v, v, v}})
		}
	}
	for k, l := range b.gauge.Land(b.homes, b.trials) {
		v := b.trials[k].Corners[0]
		if height := b.heightAlong(l, geom.Of(b.normals[v])); height != 0 {
			b.homes[v] = b.at(v).AddScaled(l.Normal, height).Rounded()
			b.relics[b.vertices[v].global].home = b.homes[v]
		}
	}
}

func (b *block) shift(v uint32) geom.Vec {
	var pull pull
	if b.vertices[v].rank == Flat {
		pull.addFlat(geom.Of(b.normals[v]))
	}
	// On a smooth surface, a vertex has only its normal to move along.
	smooth, volume, areas := geom.Of(b.normals[v]), 0.0, 0.0
	b.around(v, func(t *triangle, _ uint32) {
		p, q, r := cornersOf(b.homes, t.corners)
		normal := geom.Normal(p, q, r)
		area := normal.Len()
		switch {
		case t.isFlat && area > b.Noise*(q.Sub(p).Len()+r.Sub(p).Len()):
			pull.addFlat(normal.Scale(1 / area))
		case smooth != geom.Vec{}:
			volume, areas = volume+area*float64(t.sag), areas+area
		default:
			pull.planes.AddWeighted(normal.Scale(float64(t.sag)/area), normal.Scale(1/area), area)
		}
	})
	shift := smooth.Scale(volume / areas)
	if smooth == (geom.Vec{}) {
		shift = pull.planes.SolveNear(stiffness)
	}
	shift = pull.free(shift)
	if length := shift.Len(); length > 0 && !pull.isPinned {
		return shift.Scale(min(1, mostShift*b.Tolerance/length))
	}
	return geom.Vec{}
}

// behindPlanes shortens a shift that would take a vertex of a fillet past the plane that it leads to. A part may stand on that.
func (b *block) behindPlanes(v uint32, shift geom.Vec) geom.Vec {
	b.around(v, func(t *triangle, corner uint32) {
		other := t.corners[nextCorner[corner%3]]
		if b.vertices[other].rank != Flat {
			return
		}
		normal := geom.Of(b.normals[other])
		room, rise := b.at(other).Sub(b.at(v)).Dot(normal), shift.Dot(normal)
		if rise > max(room, 0) && room > -b.Noise && facesAlike(shift, normal, sideCosine) {
			shift = shift.Scale(max(room, 0) / rise)
		}
	})
	return shift
}

func (b *block) move(v uint32, to [3]float32) {
	b.points[v], b.grid[v], b.vertices[v].moved = to, b.onGrid(to), to != b.Vertices[b.vertices[v].global]
	b.around(v, func(t *triangle, _ uint32) { t.doubt() })
}

func (b *block) hasMoved(t *triangle) bool {
	return b.vertices[t.corners[0]].moved || b.vertices[t.corners[1]].moved || b.vertices[t.corners[2]].moved
}

// putBack returns a triangle's corners to where the block found them, and reports whether any had moved.
func (b *block) putBack(i uint32) (moved bool) {
	for _, v := range b.triangles[i].corners {
		if b.vertices[v].moved {
			b.move(v, b.Vertices[b.vertices[v].global])
			moved = true
		}
	}
	return moved
}
