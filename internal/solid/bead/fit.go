package bead

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A Misfit is a fault between two sections of a run, or at one, by their marks.
type Misfit struct {
	From, To int
	// IsUneven says that the only fault is that the sections from one to the other differ in radius.
	IsUneven bool
}

// coarse is how many facets a front has while it is checked.
const coarse = 8

// Misfits finds where buried runs would not be clean: a front has a fold or a step, a toe floats, or a back or an end shows.
// heights says how far points are outside the solid.
func Misfits(runs []Run, tolerance float64, heights func([]geom.Vec) []float64) (misfits []Misfit) {
	c := checker{tolerance: tolerance, heights: heights}
	for _, run := range runs {
		c.covers = append(c.covers, run.cover())
	}
	for n, run := range runs {
		rings, raw := c.covers[n].rings, run.rings(coarse, 0, 0)
		for i, g := range raw[1:] {
			if g.stepsFrom(raw[i], tolerance) {
				misfits = append(misfits, Misfit{From: raw[i].Mark, To: g.Mark})
			}
		}
		for _, s := range swallowtails(rings, run.IsClosed, tolerance) {
			if tail := s.wider().of(rings, run.IsClosed); !isEven(tail, tolerance) {
				misfits = append(misfits, Misfit{From: tail[0].Mark, To: tail[len(tail)-1].Mark, IsUneven: true})
			}
		}
		for i, g := range rings {
			if g.moved > max(g.size(), g.width())/2 { // it is a fold, and no small loop
				misfits = append(misfits, Misfit{From: g.Mark, To: g.Mark})
			}
			c.addStrip(n, rings[max(i-1, 0)], g)
		}
		for end, planes := range run.Ends {
			if planes != nil && run.Hides[end] {
				c.addEnd(rings[end*(len(rings)-1)], float64(2*end-1))
			}
		}
	}
	c.flush()
	return append(misfits, c.misfits...)
}

// stepsFrom reports that the front rises or falls steeply from that of the ring before.
func (g ring) stepsFrom(last ring, tolerance float64) bool {
	const steepest = 0.6
	along := g.Along().Add(last.Along()).Unit()
	for k := 1; k < coarse; k++ {
		step := g.points[k].Sub(last.points[k])
		across := g.points[k+1].Sub(g.points[k-1]).Add(last.points[k+1].Sub(last.points[k-1]))
		if math.Abs(step.Dot(along.Cross(across).Unit())) > steepest*math.Abs(step.Dot(along))+2*tolerance {
			return true
		}
	}
	return false
}
