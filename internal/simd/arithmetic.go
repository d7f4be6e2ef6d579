package simd

import "github.com/zeroset3d/zeroset/internal/base/f32"

// Add is a + b.
func (p *Program) Add(a, b Value) Value { return p.Binary(Add, a, b) }

// Sub is a - b.
func (p *Program) Sub(a, b Value) Value { return p.Binary(Sub, a, b) }

// Mul is a × b.
func (p *Program) Mul(a, b Value) Value { return p.Binary(Mul, a, b) }

// Div is a / b.
func (p *Program) Div(a, b Value) Value { return p.Binary(Div, a, b) }

// Sqrt is the square root.
func (p *Program) Sqrt(a Value) Value { return p.Unary(Sqrt, a) }

// Lesser is b if either is NaN.
func (p *Program) Lesser(a, b Value) Value { return p.Binary(Lesser, a, b) }

// Greater is b if either is NaN.
func (p *Program) Greater(a, b Value) Value { return p.Binary(Greater, a, b) }

// Equal is the mask of a == b.
func (p *Program) Equal(a, b Value) Value { return p.Binary(Equal, a, b) }

// Less is the mask of a < b.
func (p *Program) Less(a, b Value) Value { return p.Binary(Less, a, b) }

// AtMost is the mask of a <= b.
func (p *Program) AtMost(a, b Value) Value { return p.Binary(LessEqual, a, b) }

// And has the bits that both have.
func (p *Program) And(a, b Value) Value { return p.Binary(And, a, b) }

// Or has the bits that either has.
func (p *Program) Or(a, b Value) Value { return p.Binary(Or, a, b) }

// Unless is a where mask is clear, and zero where it is set.
func (p *Program) Unless(mask, a Value) Value { return p.Binary(AndNot, mask, a) }

// SignBit is -0.
func (p *Program) SignBit() Value { return p.Bits(f32.SignBit) }

// Neg is -a.
func (p *Program) Neg(a Value) Value { return p.Binary(Xor, a, p.SignBit()) }

// Abs is |a|.
func (p *Program) Abs(a Value) Value { return p.And(a, p.Bits(f32.SignBit-1)) }

// WithSign gives a, which is not negative, the sign of b.
func (p *Program) WithSign(a, b Value) Value { return p.Or(a, p.And(b, p.SignBit())) }
