package frontend

import (
	"cmp"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// onNumbers and onPairs are the graph's ops in float64.
var (
	onNumbers = [expr.NumOps]func(float64) float64{
		expr.Neg: func(a float64) float64 { return -a }, expr.Square: func(a float64) float64 { return a * a },
		expr.Abs: math.Abs, expr.Sqrt: math.Sqrt, expr.Floor: math.Floor, expr.Ceil: math.Ceil, expr.Round: math.Round,
		expr.Sin: math.Sin, expr.Cos: math.Cos, expr.Tan: math.Tan, expr.Asin: math.Asin, expr.Acos: math.Acos,
		expr.Atan: math.Atan, expr.Exp: math.Exp, expr.Ln: math.Log,
	}
	onPairs = [expr.NumOps]func(a, b float64) float64{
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

// modPrice is in steps. A remainder takes a turn for each bit of the quotient.
func modPrice(a, b float64) int {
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
		return field(in.operation(op, in.node(a), in.node(b)))
	}
	if op == expr.Mod {
		in.spend(modPrice(left.v, right.v))
	}
	var result number
	if op.Arity() == 1 {
		result.v = onNumbers[op](left.v)
	} else {
		result.v = onPairs[op](left.v, right.v)
	}
	if left.node != 0 || right.node != 0 {
		result.node = in.operation(op, in.node(a), in.node(b))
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
		product := in.operation(expr.Mul, in.node(exponent), in.graph.Const(float32(math.Log(b.v))))
		node = in.unary(expr.Exp, product)
	case ok && (e.node == 0 || in.mapping == 0): // the general form has loose intervals, which a map does not need
		node = in.fixedPower(in.node(base), in.needNumber(e))
	default:
		node = in.varyingPower(in.node(base), in.node(exponent))
	}
	in.spend(1)
	if !baseIsNumber || !ok {
		return field(node)
	}
	result := number{math.Pow(b.v, e.v), node}
	if b.v >= 0 || e.v == math.Floor(e.v) {
		return result
	}
	const price = 4 // of the search for a root
	in.spend(price)
	if isOdd, ok := oddRoot(e.v); ok {
		if result.v = math.Pow(-b.v, e.v); isOdd {
			result.v = -result.v
		}
	}
	return result
}

// oddRoot reports whether e is p/q for a small odd q, so that a negative base has
// a real power, and whether p is odd.
func oddRoot(e float64) (isOdd, ok bool) {
	for q := 1.0; q < 100; q += 2 {
		if p := math.Round(e * q); p/q == e {
			return math.Mod(p, 2) != 0, true
		}
	}
	return false, false
}

func (in *interpreter) fixedPower(a expr.ID, e float64) expr.ID {
	const largestByMultiplying = 1024
	g := in.graph
	switch {
	case e == 0:
		return in.operation(expr.Or, g.Const(1), a) // 1, but still a field of what a is
	case e == 1:
		return a
	case e == 0.5:
		return in.unary(expr.Sqrt, a)
	case e < 0:
		return in.operation(expr.Div, g.Const(1), in.fixedPower(a, -e))
	case e <= largestByMultiplying && e == math.Floor(e) && int(e)%2 == 0:
		return in.unary(expr.Square, in.fixedPower(a, e/2))
	case e <= largestByMultiplying && e == math.Floor(e):
		return in.operation(expr.Mul, a, in.fixedPower(a, e-1))
	}
	raise := func(a expr.ID) expr.ID {
		return in.unary(expr.Exp, in.operation(expr.Mul, in.unary(expr.Ln, a), g.Const(float32(e))))
	}
	switch isOdd, ok := oddRoot(e); {
	case !ok:
		return raise(a)
	case !isOdd:
		return raise(in.unary(expr.Abs, a))
	}
	// Each side on its own, which keeps the interval tight across zero.
	above, below := in.operation(expr.Max, a, g.Const(0)), in.operation(expr.Max, in.unary(expr.Neg, a), g.Const(0))
	return in.operation(expr.Sub, raise(above), raise(below))
}

// varyingPower is a^e where e is a field.
func (in *interpreter) varyingPower(a, e expr.ID) expr.ID {
	g := in.graph
	logarithm := in.operation(expr.And, e, in.operation(expr.Mul, e, in.unary(expr.Ln, in.unary(expr.Abs, a)))) // 0^0 is 1
	// For a negative base: 1 if e is even, -1 if it is odd, and NaN between.
	parity := in.operation(expr.Sub, g.Const(1), in.operation(expr.Mul, g.Const(2), in.operation(expr.Mod, e, g.Const(2))))
	sign := in.operation(expr.Add, parity, in.operation(expr.And, in.operation(expr.Mod, e, g.Const(1)), g.Const(f32.NaN)))
	return in.operation(expr.Mul, in.unary(expr.Exp, logarithm), in.choose(a, sign, g.Const(1)))
}

// insideMask is 1 where f is below zero, and 0 elsewhere, NaN included.
func (in *interpreter) insideMask(f expr.ID) (inside, outside expr.ID) {
	side := in.operation(expr.Add, in.operation(expr.Compare, f, in.graph.Const(0)), in.graph.Const(1))
	inside = in.unary(expr.Not, side)
	return inside, in.unary(expr.Not, inside)
}

// choose is a where f is below zero, and b elsewhere. A NaN in the other is not seen.
func (in *interpreter) choose(f, a, b expr.ID) expr.ID {
	inside, outside := in.insideMask(f)
	return in.operation(expr.Add, in.operation(expr.And, inside, a), in.operation(expr.And, outside, b))
}

// piecewise is a where f is below zero, and b elsewhere.
func (in *interpreter) piecewise(f expr.ID, a, b value) value {
	if b == (nothing{}) {
		in.fail(in.here, "an if whose condition is a shape needs an else", "a field has a value at every point; to keep part of a shape, use &")
	}
	return in.zipLeaves(a, b, func(a, b value) value {
		first, aIsShape := a.(shape)
		second, bIsShape := b.(shape)
		first.field, second.field = in.node(a), in.node(b)
		chosen := in.choose(f, first.field, second.field)
		if aIsShape || bIsShape {
			color := in.chooseColor(func() expr.ID { return f }, first, second)
			return shape{field: chosen, color: color, parts: in.chooseParts(f, first, second)}
		}
		return field(chosen)
	})
}

// reduce folds values with op, pairing neighbours so that the tree is shallow.
func reduce[T value](values []T, op func(a, b T) T) T {
	if len(values) == 1 {
		return values[0]
	}
	half := (len(values) + 1) / 2
	return op(reduce(values[:half], op), reduce(values[half:], op))
}
