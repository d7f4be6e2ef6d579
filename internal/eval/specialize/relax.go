package specialize

import (
	"math"
	"sync"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// relaxed gives each node's op, with [opcode.AddRelaxed], [opcode.SubRelaxed] or [opcode.MulRelaxed] wherever
// an operand comes from a clamp, and so may be 0 or 1 all over a tile. That is how a
// smooth blend fades: min(a, b) - max(k - |a - b|, 0)² is min(a, b) away from the seam,
// and these ops let a tape drop the rest.
//
// Pruning them can change the sign of a zero, so they are kept from the ops that mind.
func relaxed(g *expr.Graph) []expr.Op {
	mindsZeros, tells := make([]bool, g.Len()), tellsZerosApart()
	for id := expr.ID(g.Len() - 1); id >= 0; id-- {
		if n := g.Node(id); !n.IsLeaf() {
			mindsZeros[n.A] = mindsZeros[n.A] || mindsZeros[id] || tells[n.Op][0]
			mindsZeros[n.B] = mindsZeros[n.B] || mindsZeros[id] || tells[n.Op][1]
		}
	}

	ops, variations := make([]expr.Op, g.Len()), make([]variation, g.Len())
	for id := range expr.ID(g.Len()) {
		n := g.Node(id)
		ops[id] = n.Op
		if n.IsLeaf() {
			if n.Op != expr.Axis {
				variations[id] = constant
			}
			continue
		}
		a, b := variations[n.A], variations[n.B]
		variations[id] = variationOf(n.Op, a, b)
		if mindsZeros[id] || a == constant || b == constant {
			continue
		}
		switch {
		case n.Op == expr.Add && (a == flatInPlaces || b == flatInPlaces):
			ops[id] = opcode.AddRelaxed
		case n.Op == expr.Sub && b == flatInPlaces:
			ops[id] = opcode.SubRelaxed
		case n.Op == expr.Mul && b == flatInPlaces: // the newer operand, as a weight is newer than what it weighs
			ops[id] = opcode.MulRelaxed
		}
	}
	return ops
}

// tellsZerosApart says, for each operand of each op, whether -0 and +0 may give different numbers.
var tellsZerosApart = sync.OnceValue(func() (tells [opcode.Count][2]bool) {
	minusZero := float32(math.Copysign(0, -1))
	differ := func(a, b float32) bool { return a != b && (!f32.IsNaN(a) || !f32.IsNaN(b)) }
	for op := expr.Const + 1; op < opcode.Count; op++ {
		for _, other := range []float32{-1, minusZero, 0, 1} {
			tells[op][0] = tells[op][0] || differ(op.Eval(0, other), op.Eval(minusZero, other))
			tells[op][1] = tells[op][1] || differ(op.Eval(other, 0), op.Eval(other, minusZero))
		}
	}
	return tells
})

// A variation is how a node's value changes from place to place.
type variation uint8

const (
	varies       variation = iota
	flatInPlaces           // it may be the same all over a region
	constant
)

func variationOf(op expr.Op, a, b variation) variation {
	switch op {
	case expr.Min, expr.Max:
		if a != b && max(a, b) == constant {
			return flatInPlaces
		}
	case expr.Mul:
		if a == flatInPlaces || b == flatInPlaces {
			return flatInPlaces
		}
	case expr.Div:
		if a == flatInPlaces {
			return flatInPlaces
		}
	default:
	}
	return min(a, b)
}
