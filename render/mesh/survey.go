package mesh

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/zeroset3d/zeroset/internal/eval/tape"
)

// A census is an estimate of the cells under a node.
type census struct {
	cells, tiny float64
	// triangles is about how many simplifying would leave.
	triangles float64
}

// survey goes down a level at a time, as if growing a tree, but keeps only a random beam of the
// nodes on each. That is Knuth's estimate of a tree's size, with many walkers.
func (g *grower) survey(from bud, beam int) (c census) {
	random, level := rand.New(rand.NewPCG(1, 1)), new(level)
	buds, weight := []bud{from}, 1.0
	var next []bud
	for len(buds) > 0 && g.ctx.Err() == nil {
		if len(buds) > beam {
			random.Shuffle(len(buds), func(i, j int) { buds[i], buds[j] = buds[j], buds[i] })
			buds, weight = buds[:beam], weight*float64(len(buds))/float64(beam)
		}
		next = next[:0]
		for _, b := range buds {
			own := b.tape
			switch o := g.decide(&b, level); {
			case o.isEmpty:
			case o.axis < 0:
				c.add(weight, &o, g.worth(&o))
			default:
				first := len(next)
				g.halve(&b, &o, level, func(half *bud, _ bool) {
					half.models = slices.Clone(half.models)
					if half.tape != own {
						half.tape = tape.Clone(half.tape)
					}
					next = append(next, *half)
				})
				if g.startsRegion(&b) {
					b.inRegion = true
					isBlind := g.isBlindRegion(b)
					for i := first; i < len(next); i++ {
						next[i].inRegion, next[i].isBlind = true, isBlind
					}
				}
			}
		}
		buds, next = next, buds
	}
	return c
}

func (c *census) add(weight float64, o *outcome, triangles float64) {
	if c.cells, c.triangles = c.cells+weight, c.triangles+weight*triangles; o.isTiny {
		c.tiny += weight
	}
}

// worth is about how many triangles the cell that was last examined adds to the finished mesh.
func (g *grower) worth(o *outcome) (triangles float64) {
	// These are fitted to the examples.
	const perWholeCell, perUnknownCell, perSag, perWild, perCorner = 1.7, 1.5, 0.85, 2.5, 1.2
	const perFacet = 0.5 // its neighbours have some of them too
	switch {
	case o.polyhedron != nil:
		return perFacet * float64(len(o.polyhedron.numbers))
	case g.whole:
		return perWholeCell
	case o.isTiny || o.isBlind || o.hasOpaque:
		return perUnknownCell
	}
	for i := range g.sheets {
		s := &g.sheets[i]
		sag, _ := sagOf(&s.Model)
		// A sheet that is far from the middle only clips the cell.
		within := max(1-math.Abs(s.Center)/s.Linear.Norm1(), 0)
		triangles += min(2*within, 1) * (perSag*sag + perWild*s.Wild) / float64(o.tolerance) / float64(len(g.sheets))
	}
	if len(o.witnesses) > 0 && g.surfaces() >= cornerSurfaces {
		triangles += perCorner
	}
	return triangles
}
