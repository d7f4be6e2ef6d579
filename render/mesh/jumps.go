package mesh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// An arc is halved so many times.
const arcHalvings = 11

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
// has no gradient to go by. Wide arcs are the more exact, and narrow ones fit nearer to a crease.
func (s *lineSearch) findJumpNormals() {
	for _, share := range [...]float64{0.9, 0.2, 0.06} {
		s.findByArcs(max(share*s.tolerance, 4*s.gap))
	}
}

// findByArcs finds the surface again on four arcs round each root that has no normal, by signs alone.
func (s *lineSearch) findByArcs(radius float64) {
	var arcs []arc
	var jumps []*root
	mostBend := 0.05 + 2*s.gap/radius // more is a crease, or noise
	for i := range s.roots {
		if r := &s.roots[i]; r.normal == (geom.Vec{}) {
			l := &s.lines[r.line]
			out := l.direction.Scale(r.outwards)
			u := out.Cross(geom.XYZ(nudge.X, -nudge.Y, nudge.Z)).Unit()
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
		for i, inside := range s.answerSigns() {
			if inside {
				arcs[i].angle += step
			}
		}
	}
	for i, r := range jumps {
		a := arcs[4*i:]
		across := func(from, to *arc) (geom.Vec, bool) {
			return to.at(to.angle + step/2).Sub(from.at(from.angle + step/2)), math.Abs(from.angle+to.angle+step-math.Pi) < mostBend
		}
		u, straightU := across(&a[1], &a[0])
		v, straightV := across(&a[3], &a[2])
		if straightU && straightV {
			r.normal = u.Cross(v).Unit()
		}
	}
}
