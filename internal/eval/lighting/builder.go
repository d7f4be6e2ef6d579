package lighting

import "github.com/zeroset3d/zeroset/vm/expr"

type builder struct{ *expr.Graph }

func (b builder) fold(op expr.Op, terms []expr.ID) expr.ID {
	result := terms[0]
	for _, term := range terms[1:] {
		result = b.Binary(op, result, term)
	}
	return result
}

func (b builder) sum(terms ...expr.ID) expr.ID       { return b.fold(expr.Add, terms) }
func (b builder) product(factors ...expr.ID) expr.ID { return b.fold(expr.Mul, factors) }
func (b builder) square(a expr.ID) expr.ID           { return b.Unary(expr.Square, a) }

func (b builder) linear(slope float32, a expr.ID, offset float32) expr.ID {
	if slope != 1 {
		a = b.product(b.Const(slope), a)
	}
	if offset != 0 {
		a = b.sum(a, b.Const(offset))
	}
	return a
}

func (b builder) dot(v [3]expr.ID, with [3]float32) expr.ID {
	for i := range v {
		v[i] = b.product(v[i], b.Const(with[i]))
	}
	return b.sum(v[:]...)
}

func (b builder) mix(from, to, share expr.ID) expr.ID {
	return b.sum(from, b.product(b.Binary(expr.Sub, to, from), share))
}

func (b builder) clamped(a expr.ID) expr.ID {
	return b.Binary(expr.Min, b.Binary(expr.Max, a, b.Const(0)), b.Const(1))
}

// decoded takes sRGB to linear light. It and encoded are minimax fits, within a tenth of a level of 255.
func (b builder) decoded(level expr.ID) expr.ID {
	const toe = 0.04045
	x, curve := b.Binary(expr.Max, level, b.Const(toe)), b.Const(-0.116816)
	for _, coefficient := range []float32{0.52656, 0.560338, 0.028414, 0.001046} {
		curve = b.linear(1, b.product(curve, x), coefficient)
	}
	return b.sum(curve, b.linear(1/12.92, b.Binary(expr.Sub, level, x), 0))
}

// encoded takes linear light to sRGB, from 0 to 1.
func (b builder) encoded(light expr.ID) expr.ID {
	const toe = 0.0031308
	light = b.clamped(light)
	x := b.Binary(expr.Max, light, b.Const(toe))
	root := b.Unary(expr.Sqrt, x)
	curve := b.linear(1, b.dot([3]expr.ID{x, root, b.Unary(expr.Sqrt, root)}, [3]float32{-0.055246, 0.83358, 0.298244}), -0.076931)
	return b.Binary(expr.Min, curve, b.linear(12.92, light, 0))
}
