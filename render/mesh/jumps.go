package mesh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

const (
	// An arc's radius is this share of a cell, and it is halved so many times.
	arcCells    = 1.0 / 32
	arcHalvings = 11
)

// An arc is half a circle round a root, from just inside the solid to just outside.
type arc struct {
	center, out, side geom.Vec
	// The surface crosses it between this angle and the next step.
	angle float64
}

func (a *arc) at(angle float64) geom.Vec {
	sin, cos := math.Sincos(angle)
	return a.center.AddScaled(a.out, -cos).AddScaled(a.side, sin)
}

// findJumpNormals gives a normal to each root where the field jumps, or becomes undefined, and so
// has no gradient to go by. It finds the surface again on four arcs round the root, by signs alone.
func (s *lineSearch) findJumpNormals() {
	var arcs []arc
	var jumps []*root
	radius := arcCells * s.cell
	for i := range s.roots {
		if r := &s.roots[i]; r.normal == (geom.Vec{}) {
			l := &s.lines[r.line]
			out := l.direction.Scale(r.outwards)
			u := out.Cross(geom.XYZ(nudge[0], -nudge[1], nudge[2])).Unit()
			for _, side := range [...]geom.Vec{u, u.Scale(-1), out.Cross(u), u.Cross(out)} {
				arcs = append(arcs, arc{center: l.origin.AddScaled(l.direction, r.along), out: out.Scale(radius), side: side.Scale(radius)})
			}
			jumps = append(jumps, r)
		}
	}
	step := math.Pi
	for halving := 0; halving < arcHalvings && len(arcs) > 0; halving++ {
		step /= 2
		for i := range arcs {
			s.ask(arcs[i].at(arcs[i].angle + step))
		}
		for i, sample := range s.answer() {
			if sample.isInside() {
				arcs[i].angle += step
			}
		}
	}
	for i, r := range jumps {
		a := arcs[4*i:]
		across := func(from, to *arc) (geom.Vec, bool) {
			const mostBend = 0.3 // more is a crease, or noise
			return to.at(to.angle + step/2).Sub(from.at(from.angle + step/2)), math.Abs(from.angle+to.angle+step-math.Pi) < mostBend
		}
		u, straightU := across(&a[1], &a[0])
		v, straightV := across(&a[3], &a[2])
		if straightU && straightV {
			r.normal = u.Cross(v).Unit()
		}
	}
}
