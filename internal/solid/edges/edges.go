// Package edges fillets or chamfers the edges of any solid, and in 2D its corners.
//
//	mesh ─▶ creases ─▶ chains ─▶ those that are picked ─▶ the size that fits ─▶ sections ─▶ beads
//	  surface.go      chain.go         pick.go               fit.go           section.go   run.go, ends.go, corner.go
//
// A crease is an edge of the mesh across which the normal jumps. A chain is a smooth line of them, from one junction
// to another, and is what a user calls an edge. A fillet is the envelope of a ball that rolls along a chain: it is
// placed on the mesh's cross-section, and then polished on the formula. The solid keeps its formula, and gains or
// loses a bead for each chain.
//
// Where inner and outer edges meet, the odd one out has to be treated first, so that the ball of the others can roll
// round it. So there are up to three passes, each on a mesh of what the last has left: see [Passes].
package edges

import (
	"context"
	"fmt"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Kind is a set of the ways that an edge can bend.
type Kind uint8

// The kinds. An outer edge is convex.
const (
	Inner Kind = 1 << iota
	Outer
	Both = Inner | Outer
)

// A Treatment says what to do, and to which edges.
type Treatment struct {
	// Size is a fillet's radius, or how far a chamfer reaches along each face. It is above zero.
	Size      float64
	IsChamfer bool
	Edges     Kind
}

// Passes are the kinds of edge that are treated in turn. The beads of inner ones are added, and the others subtracted.
var Passes = [...]Kind{Outer, Inner, Outer}

// Beads has those of each pass. The warnings are with the last.
type Beads [len(Passes)]boundary.Derived

// Treat makes the beads for a solid. If that has a second output, only the edges that are mostly in its solid are treated.
func Treat(ctx context.Context, s boundary.Solid, t Treatment) (beads Beads, err error) {
	box, found, err := s.Bounds(ctx)
	if err != nil || !found {
		return beads, err
	}
	j := job{Treatment: t, ctx: ctx, solid: s.With(s.Outputs[0]), tolerance: boundary.Tolerance(box)}
	j.box = boundary.Grown(box, bounds.DefaultCell(box))
	if err := j.survey(); err != nil {
		return beads, err
	}
	warnings := j.pick(s)
	for pass, kind := range Passes {
		chains := j.chainsFor(pass)
		if beads[pass], err = j.sweep(chains); err != nil {
			return beads, err
		}
		pending := j.finish(chains)
		if len(pending) == 0 {
			break
		}
		if len(beads[pass].Tables) > 0 {
			j.apply(beads[pass], kind)
			if err := j.resume(pending); err != nil {
				return beads, err
			}
		}
	}
	beads[len(beads)-1].Warnings = append(warnings, j.shortfalls()...)
	return beads, ctx.Err()
}

// A job is the state of one call of [Treat].
type job struct {
	Treatment
	ctx       context.Context
	box       bounds.Box
	tolerance float64
	// solid is what the passes so far have left, and the surface is its own.
	solid boundary.Solid
	*surface
	// cramped are the chains that got less than the size.
	cramped []*chain
}

func (j *job) survey() (err error) {
	j.surface, err = newSurface(j.ctx, j.solid, j.box, j.tolerance)
	return err
}

// apply joins a pass's beads to the solid.
func (j *job) apply(beads boundary.Derived, kind Kind) {
	g, z := j.solid.Graph, expr.Z
	if j.isFlat {
		z = g.Const(0)
	}
	field := g.Binary(expr.NanFill, j.solid.Outputs[0], g.Const(1))
	for _, t := range beads.Tables {
		if bead := g.Lookup(t, expr.X, expr.Y, z); kind == Inner {
			field = g.Binary(expr.Min, field, bead)
		} else {
			field = g.Binary(expr.Max, field, g.Unary(expr.Neg, bead))
		}
	}
	j.solid = j.solid.With(field)
}

// finish notes that some chains have been treated, and gives those that still wait.
func (j *job) finish(chains []*chain) (pending []*chain) {
	for _, c := range chains {
		if c.isPicked = false; c.size < j.Size {
			j.cramped = append(j.cramped, c)
		}
	}
	for _, c := range j.chains {
		if c.isPicked {
			pending = append(pending, c)
		}
	}
	return pending
}

// shortfalls is one warning for all the cramped edges, which names the worst.
func (j *job) shortfalls() []string {
	if len(j.cramped) == 0 {
		return nil
	}
	worst := j.cramped[0]
	for _, c := range j.cramped {
		if c.size < worst.size {
			worst = c
		}
	}
	outcome := fmt.Sprintf("gets %g", worst.size)
	if worst.size == 0 {
		outcome = "stays sharp"
	}
	asked := fmt.Sprintf("a fillet of %g", j.Size)
	if j.IsChamfer {
		asked = fmt.Sprintf("a chamfer of %g", j.Size)
	}
	if len(j.cramped) == 1 {
		return []string{fmt.Sprintf("the %s at %s has no room for %s, and %s", j.noun(), j.place(worst.tightest), asked, outcome)}
	}
	return []string{fmt.Sprintf("%d %ss have no room for %s, and get less: the one at %s %s", len(j.cramped), j.noun(), asked, j.place(worst.tightest), outcome)}
}

func (j *job) noun() string {
	if j.isFlat {
		return "corner"
	}
	return "edge"
}

func (j *job) place(p geom.Vec) string {
	if j.isFlat {
		return fmt.Sprintf("(%.2f, %.2f)", p.X, p.Y)
	}
	return fmt.Sprintf("(%.2f, %.2f, %.2f)", p.X, p.Y, p.Z)
}
