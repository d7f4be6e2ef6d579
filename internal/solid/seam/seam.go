// Package seam fillets or chamfers the seam where two solids meet, by rolling a ball along it.
//
// A smaller ball, the pilot, finds the way. Its centre runs where the true distances to both are its radius. That curve is the spine.
//
//	spine.go     Cells that may hold it are found by the distances alone.
//	march.go     Marching tetrahedra give its rough course.
//	refine.go    Newton's method puts points on it, closer where it bends, and bisection finds its kinks and ends.
//	section.go   Ever smaller balls go down into the seam, and their contacts follow the faces. If they meet no seam,
//	             the solids only come close, and there is no fillet.
//	grow.go      The pilot grows to the full radius, or gives way to a chamfer.
//	runs.go      The spine is cut at its kinks, which are mitred. Where it rolls off a side that both solids share, it ends flush.
//
// Package bead makes the solid.
package seam

import (
	"context"
	"errors"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
)

// A Style is a fillet's radius, or a chamfer's reach along each face.
type Style struct {
	Size      float64
	IsChamfer bool
}

// A roller has all that the steps share.
type roller struct {
	Style
	*pair
	// pilot is the radius of the ball that finds the seam.
	pilot, tolerance float64
}

// Bead gives what a style adds to the union of two solids. They are the two outputs of s, and each is a true
// distance outside, and no steeper than one inside.
func (st Style) Bead(ctx context.Context, s boundary.Solid) (boundary.Derived, error) {
	r := &roller{Style: st, pair: newPair(s), pilot: st.Size / 3}
	curves, extent, err := r.roughSpine(ctx, s.Window, usualCells)
	if errors.Is(err, errTooLong) { // a larger pilot takes fewer cells, and misses only narrow places
		r.pilot = st.Size
		curves, extent, err = r.roughSpine(ctx, s.Window, mostCells)
	}
	if err != nil || len(curves) == 0 {
		return boundary.Derived{}, err
	}
	r.tolerance = min(boundary.Tolerance(extent), st.Size/100)
	if r.isFlat {
		return bead.Flat(r.corners(curves), r.tolerance, r.isInside)
	}
	var runs []bead.Run
	for _, c := range curves {
		if err := ctx.Err(); err != nil {
			return boundary.Derived{}, err
		}
		runs = append(runs, r.runs(r.refine(c), c.isClosed)...)
	}
	return bead.Solid(ctx, runs, r.tolerance, r.isInside)
}

// corners are the runs of a flat seam, whose spine is lone points.
func (r *roller) corners(curves []curve) (runs []bead.Run) {
	points := make([]geom.Vec, len(curves))
	for i, c := range curves {
		points[i] = c.points[0]
	}
	for _, s := range r.stations(points) {
		if s.state == inSeam {
			runs = append(runs, bead.Run{Sections: []bead.Section{s.section}})
		}
	}
	return runs
}
