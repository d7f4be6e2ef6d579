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
//	grow.go      The pilot grows to the full radius, or gives way to a chamfer (chamfer.go).
//	runs.go      The spine is cut at its kinks. There a bead runs on (face.go) to a mitre or into a wall (kink.go).
//	             Where the ball rolls off a side that both solids share, the bead ends flush (flush.go).
//	detour.go    Where growing fails, the full ball is rolled by itself.
//	fit.go       Where the bead has no room, it narrows smoothly until it has.
//
// Package bead makes the solid.
package seam

import (
	"cmp"
	"context"
	"errors"
	"slices"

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
	endings          map[endingKey]ending
	outcome
}

// Bead gives what the style adds to the union of two solids, which are the two outputs of s.
func (j Join) Bead(ctx context.Context, s boundary.Solid) (made boundary.Derived, err error) {
	if s.Window != nil {
		s.Window = new(boundary.Grown(*s.Window, 2*j.Size))
	}
	var solids pair
	for side := range solids {
		if solids[side], err = j.operand(ctx, s, side); err != nil || solids[side] == nil {
			return made, err
		}
	}
	r, err := j.bestRoll(ctx, s, solids)
	// A seam that is narrower than the pilot all along, as round a thin plate, is found only with a smaller size.
	for less := j; err == nil && r.tightest == nil && less.Size > j.Size/8; {
		less.Size /= 2
		if r, err = less.bestRoll(ctx, s, solids); errors.Is(err, errTooLong) {
			return made, nil
		}
	}
	switch {
	case err != nil:
		return made, err
	case r.isFlat:
		made, err = bead.Flat(r.beads, r.tolerance)
	default:
		made, err = bead.Solid(ctx, r.beads, r.tolerance)
	}
	made.Warnings = r.shortfall(j.Size)
	return made, err
}

// bestRoll tries smaller pilots where a wall that is near the seam has turned one away. That takes longer, so is only for a short seam.
func (j Join) bestRoll(ctx context.Context, s boundary.Solid, solids pair) (*roller, error) {
	const finer, mostStations = 3, 1500
	r, err := j.roll(ctx, s, solids, j.Size/3)
	for last := r; err == nil && last.isTurnedAway && last.stationCount < mostStations && last.pilot > j.Size/20; {
		if last, err = j.roll(ctx, s, solids, last.pilot/finer); err == nil && last.loss < r.loss/2 {
			r = last
		}
	}
	return r, err
}

// roll makes the runs with one pilot.
func (j Join) roll(ctx context.Context, s boundary.Solid, solids pair, pilot float64) (*roller, error) {
	r := &roller{Style: j.Style, pair: solids, endings: map[endingKey]ending{}}
	curves, err := r.find(ctx, pilot, s.IsFlat() && j.IsDistance[0] && j.IsDistance[1], s.Window)
	slices.SortStableFunc(curves, func(a, b curve) int { return len(b.points) - len(a.points) })
	var spines [][]station
	for _, c := range curves {
		if ctx.Err() != nil {
			break
		}
		if stations := r.refine(c); len(stations) > 0 && !r.isEcho(c, stations, spines) {
			spines = append(spines, stations)
			r.fit(stations, c.isClosed)
		}
	}
	return r, cmp.Or(err, ctx.Err())
}
