package simd

import "math"

// A Program is code being built. Instructions whose results are never stored
// cost nothing, and a load may be put off until its last use,
// so a program stores to a place only once it has done with what was there.
type Program struct {
	Code []Instr
	// Pool has a number for each constant. Its offset is as if each were a whole vector.
	Pool []uint32
	// IsWide says that vectors have twice the lanes, which only some processors can run. Reset leaves it.
	IsWide bool

	constants map[uint32]Value
	// recent has instructions by their hash, for local value numbering.
	// One that it has forgotten is only computed again.
	recent *[1 << recentBits]Value
}

const recentBits = 12

// Reset empties p and keeps its memory. A new Program needs it too.
func (p *Program) Reset() {
	if p.constants == nil {
		p.constants, p.recent = map[uint32]Value{}, new([1 << recentBits]Value)
	}
	p.Code, p.Pool = p.Code[:0], p.Pool[:0]
	clear(p.constants)
	p.Bits(0)
}

// Lanes is the number in one of its vectors.
func (p *Program) Lanes() int {
	if p.IsWide {
		return 2 * Width
	}
	return Width
}

// Zero is the constant with no bit set, in every program.
const Zero Value = 0

func (p *Program) push(in Instr) Value {
	p.Code = append(p.Code, in)
	return Value(len(p.Code) - 1)
}

func (p *Program) addOnce(in Instr) Value {
	const golden = 0x9e3779b1
	hash := ((uint32(in.A)*golden+uint32(in.B))*golden + uint32(in.Arg)<<10 + uint32(in.Base)<<7 + uint32(in.Op)) * golden
	seen := &p.recent[hash>>(32-recentBits)]
	if int(*seen) >= len(p.Code) || p.Code[*seen] != in {
		*seen = p.push(in)
	}
	return *seen
}

// Read is a [Load] or a [Splat].
func (p *Program) Read(op Op, base Base, offset int) Value {
	return p.addOnce(Instr{op, base, None, None, None, int32(offset)})
}

// Write is a [Store] or a [StoreSigns].
func (p *Program) Write(op Op, base Base, offset int, v Value) {
	p.push(Instr{op, base, v, None, None, int32(offset)})
}

// Bits is a constant with the same bits in every lane.
func (p *Program) Bits(bits uint32) Value {
	v, ok := p.constants[bits]
	if !ok {
		v = p.push(Instr{Load, Pool, None, None, None, int32(Bytes * len(p.Pool))})
		p.Pool, p.constants[bits] = append(p.Pool, bits), v
	}
	return v
}

// Const is a float32 in every lane.
func (p *Program) Const(v float32) Value { return p.Bits(math.Float32bits(v)) }

func (p *Program) constant(v Value) (float32, bool) {
	if in := &p.Code[v]; in.Base == Pool {
		return math.Float32frombits(p.Pool[in.Arg/Bytes]), true
	}
	return 0, false
}

// Unary applies an op of one operand.
func (p *Program) Unary(op Op, a Value) Value { return p.Shift(op, a, 0) }

// Shift applies a shift by a fixed count.
func (p *Program) Shift(op Op, a Value, count int32) Value {
	return p.addOnce(Instr{Op: op, A: a, B: None, C: None, Arg: count})
}

// Binary applies an op of two operands.
func (p *Program) Binary(op Op, a, b Value) Value {
	switch {
	case op == And && (a == Zero || b == Zero):
		return Zero
	case op == Or && (a == b || b == Zero), (op == Lesser || op == Greater) && a == b:
		return a
	case (op == Or || op == AndNot) && a == Zero:
		return b
	case Add <= op && op <= Div: // the derivatives of a moved or turned coordinate are constants
		x, knownX := p.constant(a)
		if y, knownY := p.constant(b); knownX && knownY {
			return p.Const([...]float32{x + y, x - y, x * y, x / y}[op-Add])
		}
	}
	return p.addOnce(Instr{Op: op, A: a, B: b, C: None})
}

// Fused is a × b + c, rounded once.
func (p *Program) Fused(a, b, c Value) Value { return p.addOnce(Instr{Op: MulAdd, A: a, B: b, C: c}) }

// Select is yes where the sign bit of mask is set, and no elsewhere.
func (p *Program) Select(mask, yes, no Value) Value {
	if mask == Zero || yes == no {
		return no
	}
	return p.addOnce(Instr{Op: Blend, A: no, B: yes, C: mask})
}
