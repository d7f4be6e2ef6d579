package seam

import (
	"context"
	"fmt"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Grown gives the distance to the two solids once they have grown by the style's size, near their seam. Shrinking that again
// is their morphological closing: all that the ball cannot reach. It is the slow way to a fillet, for where no bead fits.
// The result has been shrunk by the error of its mesh, so that the closing is hidden wherever it adds nothing.
func (st Style) Grown(ctx context.Context, s boundary.Solid) (boundary.Derived, error) {
	r := &roller{Style: st, pair: newPair(s)}
	curves, box, err := r.find(ctx, s.Window)
	if err != nil {
		return boundary.Derived{}, err
	}
	g, margin := s.Graph, ClosingReach*st.Size
	box = boundary.Grown(box, margin)
	tolerance := boundary.Tolerance(box)
	grown := s.With(g.Binary(expr.Sub, g.Binary(expr.Min, s.Outputs[0], s.Outputs[1]), g.Const(float32(st.Size-tolerance))))
	grown.IsFrugal = true
	made, err := grown.DistanceWithin(ctx, box)
	if err == nil && st.Cuts && len(made.Tables) > 0 {
		if p, isThin := deeperThan(margin+st.Size, made.Tables[0], curves); isThin {
			made.Warnings = append(made.Warnings, fmt.Sprintf("the wall near %s is too thin for a radius of %g, and is cut back", place(p), st.Size))
		}
	}
	return made, err
}

// deeperThan finds a point of the pilot's spine that is far from anywhere that the full ball fits.
func deeperThan(depth float64, grown expr.Table, curves []curve) (geom.Vec, bool) {
	var value [1]float32
	for _, c := range curves {
		for _, p := range c.points {
			at := p.Float32()
			if grown.Eval(&[3][]float32{at[0:1], at[1:2], at[2:3]}, value[:], nil); float64(value[0]) < -depth {
				return p, true
			}
		}
	}
	return geom.Vec{}, false
}

// ClosingReach is how far a closing may be from either solid, in radii.
const ClosingReach = 3
