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
// Package bead makes the solid. Where that would not be clean, closing.go has a slower way that always is.
package seam

import (
	"context"
	"fmt"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
)

// A Style is a fillet's radius, or a chamfer's reach along each face.
type Style struct {
	Size      float64
	IsChamfer bool
	// Cuts says that the two solids are complements, so that what is added to them is taken from the model.
	Cuts bool
}

// A MisfitError says that the faces leave no room for a clean bead of that size.
type MisfitError struct{ Near geom.Vec }

func (e *MisfitError) Error() string { return "there is no room for that size near " + place(e.Near) }

func place(p geom.Vec) string { return fmt.Sprintf("(%.3g, %.3g, %.3g)", p.X, p.Y, p.Z) }

// A roller has all that the steps share.
type roller struct {
	Style
	*pair
	// pilot is the radius of the ball that finds the seam.
	pilot, tolerance float64
	// misfit is the first that has been found.
	misfit *MisfitError
}

// Bead gives what a style adds to the union of two solids. They are the two outputs of s, and each is a true
// distance outside, and no steeper than one inside.
func (st Style) Bead(ctx context.Context, s boundary.Solid) (boundary.Derived, error) {
	r := &roller{Style: st, pair: newPair(s)}
	curves, extent, err := r.find(ctx, s.Window)
	if err != nil || len(curves) == 0 {
		return boundary.Derived{}, err
	}
	r.tolerance = min(boundary.Tolerance(extent), st.Size/100)
	var runs []bead.Run
	var made boundary.Derived
	if r.isFlat {
		runs = r.corners(curves)
		made, err = bead.Flat(runs, r.tolerance, r.isWithin(0))
	} else {
		for _, c := range curves {
			if err := ctx.Err(); err != nil {
				return made, err
			}
			if runs = append(runs, r.runs(r.refine(c), c.isClosed)...); r.misfit != nil {
				return made, r.misfit
			}
		}
		made, err = bead.Solid(ctx, runs, r.tolerance, r.isWithin(0))
	}
	if err != nil {
		return made, err
	}
	if p, found := bead.Misfit(runs, r.tolerance, r.isWithin(4*r.tolerance)); found {
		r.noteMisfit(p)
	}
	if r.misfit != nil {
		return boundary.Derived{}, r.misfit
	}
	return made, nil
}

func (r *roller) noteMisfit(near geom.Vec) {
	if r.misfit == nil {
		r.misfit = &MisfitError{near}
	}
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
