package tape

import (
	"math/bits"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Profile is what a renderer goes by in choosing how to evaluate a tape.
type Profile struct {
	// Cost is roughly the work for one point, in additions. In a block it is less, since
	// what does not depend on every axis is shared between points.
	Cost, BlockCost int
	Selections      int
	// Reuses says that some value is read twice, so that intervals may be loose.
	Reuses bool
}

var costs, selects = func() (costs, selects [256]uint8) {
	costs = [256]uint8{
		expr.Sqrt: 2, expr.Div: 2, expr.Rand: 3, expr.Mod: 4, expr.Sin: 5, expr.Cos: 5, expr.Exp: 6, expr.Mix: 6,
		expr.Ln: 9, expr.Atan: 10, expr.Atan2: 10, expr.Tan: 12, expr.Asin: 13, expr.Acos: 13, expr.Lookup: 60,
	}
	for op := range NumOps {
		costs[op]++
		if IsSelection(op) {
			selects[op] = 1
		}
	}
	return costs, selects
}()

// eighths is the share of a 3D block's points for which each kind of value is computed.
var eighths = [AllAxes + 1]int{1, 1, 1, 2, 1, 2, 2, 8}

// Cost is an instruction's work for one point, in additions, and the share of a 3D block's points that need it.
func Cost(c Code) (cost, share float64) {
	return float64(costs[c.Op()]), float64(eighths[c.Axes()]) / 8
}

// Describe takes one pass over t.
func Describe(t *Tape) (p Profile) {
	reads, axes := 0, Kind(0)
	for _, in := range t.code[First:] {
		op, kind := in.Code.Op(), in.Code.Axes()
		p.Cost += int(costs[op])
		p.BlockCost += int(costs[op]) * eighths[kind]
		p.Selections += int(selects[op])
		reads, axes = reads+int(min(in.A, 1)+min(in.B, in.A^in.B, 1)), axes|kind
	}
	p.BlockCost /= 8
	p.Reuses = reads > t.Len()-t.outputs+bits.OnesCount8(uint8(axes))
	return p
}
