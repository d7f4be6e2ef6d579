// Package seam fillets or chamfers the seam where two solids meet, by rolling a ball along it.
//
// A smaller ball, the pilot, finds the way. Its centre runs where the true distances to both are its radius. That curve is the spine.
//
//	operand.go   A solid's field may be its distance. If not, its surface is meshed near the seam alone (near.go, traced.go),
//	             and nearest points are polished on the field (polish.go).
//	spine.go     Cells that may hold the spine are found by the distances alone.
//	march.go     Marching tetrahedra give its rough course.
//	refine.go    Newton's method puts points on it, closer where it bends, and bisection finds its kinks and ends.
//	section.go   Ever smaller balls go down into the seam, and their contacts follow the faces. If they meet no seam,
//	             the solids only come close, and there is no fillet.
//	grow.go      The pilot grows to the full radius, or gives way to a chamfer.
//	runs.go      The spine is cut at its kinks, which are mitred. Where it rolls off a side that both solids share, it ends flush.
//	detour.go    Where growing fails, the full ball is rolled by itself.
//	fit.go       Where the bead has no room, it narrows smoothly until it has.
//
// Package bead makes the solid.
package seam

import (
	"context"

	"github.com/zeroset3d/zeroset/internal/solid/bead"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
)

// A Style is a fillet's radius, or a chamfer's reach along each face.
type Style struct {
	Size      float64
	IsChamfer bool
}

// A Join is a style for two solids.
type Join struct {
	Style
	// IsDistance says which have a field that is a true distance outside, and no steeper than one inside.
	IsDistance [2]bool
}

// A roller has all that the steps share.
type roller struct {
	Style
	pair
	lattice
	// pilot is the radius of the ball that finds the seam.
	pilot, tolerance float64
	// tightest is the station with the least size, or nil if all have the style's.
	tightest *station
}

// Bead gives what the style adds to the union of two solids, which are the two outputs of s.
func (j Join) Bead(ctx context.Context, s boundary.Solid) (made boundary.Derived, err error) {
	r := &roller{Style: j.Style}
	if s.Window != nil {
		s.Window = new(boundary.Grown(*s.Window, 2*j.Size))
	}
	for side := range r.pair {
		if r.pair[side], err = j.operand(ctx, s, side); err != nil || r.pair[side] == nil {
			return made, err
		}
	}
	curves, err := r.find(ctx, s.IsFlat() && j.IsDistance[0] && j.IsDistance[1], s.Window)
	if err != nil || len(curves) == 0 {
		return made, err
	}
	var runs []bead.Run
	for _, c := range curves {
		if err := ctx.Err(); err != nil {
			return made, err
		}
		if stations := r.refine(c); len(stations) > 0 {
			runs = append(runs, r.fit(stations, c.isClosed)...)
		}
	}
	if r.isFlat {
		made, err = bead.Flat(runs, r.tolerance)
	} else {
		made, err = bead.Solid(ctx, runs, r.Size, r.tolerance)
	}
	made.Warnings = r.shortfall()
	return made, err
}
