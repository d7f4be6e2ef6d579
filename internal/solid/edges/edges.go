// Package edges fillets or chamfers the edges of any solid, and in 2D its corners.
//
//	mesh ─▶ creases ─▶ chains ─▶ those picked ─▶ the size that fits ─▶ stations ─▶ strands ─▶ tables
//	  surface.go      chain.go     pick.go       fit.go, share.go     station.go  strand.go  table.go
//
// A crease is an edge of the mesh across which the normal jumps. A chain is a smooth line of them, from one junction
// to another, and is what a user calls an edge. A fillet is the envelope of a ball that rolls along a chain: it is
// placed on the mesh's cross-section, and then polished on the formula. The solid keeps its formula, and gains or
// loses a bead for each chain.
//
// Where chains meet, their beads run out or are mitred (ends.go), share a spherical patch (corner.go), or two of
// them go round the third (turn.go, bridge.go). A junction is made as if its faces were flat. Where they are too far
// from that, the beads shrink.
package edges

import (
	"context"
	"slices"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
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

// Passes say how the beads go onto the solid, in turn: those of inner edges are added, and the others subtracted.
// A bead comes after any that it goes round.
var Passes = [...]Kind{Outer, Inner, Outer}

// Beads has those of each pass. The warnings are with the last.
type Beads [len(Passes)]boundary.Derived

// Treat makes the beads for a solid. If that has a second output, only the edges that are mostly in its solid are treated.
func Treat(ctx context.Context, s boundary.Solid, t Treatment) (beads Beads, err error) {
	box, found, err := s.Bounds(ctx)
	if err != nil || !found {
		return beads, err
	}
	j := job{Treatment: t, ctx: ctx, box: boundary.Grown(box, bounds.DefaultCell(box))}
	if j.surface, err = newSurface(ctx, s, j.box, boundary.Tolerance(box)); err != nil {
		return beads, err
	}
	warnings := j.pick(s)
	j.fit()
	strands := j.soundStrands()
	for pass := range beads {
		if beads[pass], err = j.tablesOf(strands, pass); err != nil {
			return beads, err
		}
	}
	beads[len(beads)-1].Warnings = slices.Concat(warnings, j.shortfalls())
	return beads, nil
}

// A job is the state of one call of [Treat].
type job struct {
	Treatment
	*surface
	ctx context.Context
	box bounds.Box
}
