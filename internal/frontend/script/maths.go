package script

import (
	"cmp"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// unaryOps and binaryOps are the graph's ops in float64.
var (
	unaryOps = [opcode.Count]func(float64) float64{
		expr.Neg: func(a float64) float64 { return -a }, expr.Square: func(a float64) float64 { return a * a },
		expr.Abs: math.Abs, expr.Sqrt: math.Sqrt, expr.Floor: math.Floor, expr.Ceil: math.Ceil, expr.Round: math.Round,
		expr.Sin: math.Sin, expr.Cos: math.Cos, expr.Tan: math.Tan, expr.Asin: math.Asin, expr.Acos: math.Acos,
		expr.Atan: math.Atan, expr.Exp: math.Exp, expr.Ln: math.Log,
	}
	binaryOps = [opcode.Count]func(a, b float64) float64{
		expr.Add: func(a, b float64) float64 { return a + b },
		expr.Sub: func(a, b float64) float64 { return a - b },
		expr.Mul: func(a, b float64) float64 { return a * b },
		expr.Div: func(a, b float64) float64 { return a / b },
		expr.Min: math.Min, expr.Max: math.Max, expr.Atan2: math.Atan2, expr.Mod: mod, expr.Compare: compare,
	}
)

func mod(a, b float64) float64 {
	r := math.Mod(a, b)
	if r < 0 {
		r += math.Abs(b)
	}
	return math.Abs(r)
}

// modCost is in steps. math.Mod loops once for each bit of the quotient.
func modCost(a, b float64) int {
	_, high := math.Frexp(a)
	_, low := math.Frexp(b)
	return max(high-low, 0) / 8
}

func compare(a, b float64) float64 {
	if math.IsNaN(a) || math.IsNaN(b) {
		return math.NaN()
	}
	return float64(cmp.Compare(a, b))
}

// arithmetic applies op to two single values, which are the same for a unary op.
// A shape stands for its field.
func (in *interpreter) arithmetic(op expr.Op, a, b value) value {
	left, aIsNumber := a.(number)
	right, bIsNumber := b.(number)
	if !aIsNumber || !bIsNumber {
		switch {
		case isZero(b) && (op == expr.Add || op == expr.Sub):
			return field(in.node(a))
		case isZero(a) && op == expr.Add:
			return field(in.node(b))
		}
		return field(in.builder.Binary(op, in.node(a), in.node(b)))
	}
	if op == expr.Mod {
		in.budget.Spend(modCost(left.v, right.v))
	}
	var result number
	if op.Arity() == 1 {
		result.v = unaryOps[op](left.v)
	} else {
		result.v = binaryOps[op](left.v, right.v)
	}
	if left.node != 0 || right.node != 0 {
		result.node = in.builder.Binary(op, in.node(a), in.node(b))
	}
	return result
}

func (in *interpreter) power(base, exponent value) value {
	b, baseIsNumber := base.(number)
	e, ok := exponent.(number)
	positiveBase := baseIsNumber && b.node == 0 && b.v > 0
	var node expr.ID
	switch {
	case baseIsNumber && ok && b.node == 0 && e.node == 0:
	case positiveBase:
		product := in.builder.Binary(expr.Mul, in.node(exponent), in.builder.Const(float32(math.Log(b.v))))
		node = in.builder.Unary(expr.Exp, product)
	case ok && (e.node == 0 || in.openMaps == 0): // the general form has loose intervals, which a map does not need
		node = in.builder.ConstPower(in.node(base), in.needNumber(e))
	default:
		node = in.builder.Power(in.node(base), in.node(exponent))
	}
	in.budget.Spend(1)
	if !baseIsNumber || !ok {
		return field(node)
	}
	result := number{math.Pow(b.v, e.v), node}
	if b.v >= 0 || e.v == math.Floor(e.v) {
		return result
	}
	const cost = 4 // of the search for a root
	in.budget.Spend(cost)
	if isOdd, ok := build.OddRoot(e.v); ok {
		result.v = math.Pow(-b.v, e.v)
		if isOdd {
			result.v = -result.v
		}
	}
	return result
}

// piecewise is a where f is below zero, and b elsewhere.
func (in *interpreter) piecewise(f expr.ID, a, b value) value {
	if b == (nothing{}) {
		in.report.Fail("an if whose condition is a shape needs an else", "a field has a value at every point; to keep part of a shape, use &")
	}
	return in.zipLeaves(a, b, func(a, b value) value {
		first, aIsShape := a.(shape)
		second, bIsShape := b.(shape)
		first.Shape, second.Shape = first.WithField(in.node(a)), second.WithField(in.node(b))
		if aIsShape || bIsShape {
			return shape{in.builder.SelectShape(f, first.Shape, second.Shape)}
		}
		return field(in.builder.Select(f, first.Field, second.Field))
	})
}
