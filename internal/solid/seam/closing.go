package seam

import (
	"context"

	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Grown gives the distance to the two solids once they have grown by the style's size, near their seam. Shrinking that again
// is their morphological closing: all that the ball cannot reach. It is the slow way to a fillet, for where no bead fits.
// The result has been shrunk by the error of its mesh, so that the closing is hidden wherever it adds nothing.
func (st Style) Grown(ctx context.Context, s boundary.Solid) (boundary.Derived, error) {
	r := &roller{Style: st, pair: newPair(s)}
	_, box, err := r.find(ctx, s.Window)
	if err != nil {
		return boundary.Derived{}, err
	}
	g, margin := s.Graph, ClosingReach*st.Size
	box = boundary.Grown(box, margin)
	tolerance := boundary.Tolerance(box)
	grown := s.With(g.Binary(expr.Sub, g.Binary(expr.Min, s.Outputs[0], s.Outputs[1]), g.Const(float32(st.Size-tolerance))))
	return grown.DistanceWithin(ctx, box)
}

// ClosingReach is how far a closing may be from either solid, in radii.
const ClosingReach = 3
