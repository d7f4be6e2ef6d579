// Package simd describes vector code without naming a processor or a register.
//
// A [Program] is straight-line code over vectors of eight float32. Package
// kernel writes each op of the graph in it, once, and a processor's package
// turns it into machine code. A mask is a vector whose lanes are all ones or all
// zeros.
package simd

import "math"

const (
	// Width is the number of lanes in a vector.
	Width = 8
	// Bytes is the size of a vector.
	Bytes = 4 * Width
)

// A Value is the result of an instruction, named by its position.
type Value int32

// None marks an operand that an instruction does not have.
const None Value = -1

// A Base is a pointer that a program may read or write through.
type Base uint8

// The bases.
const (
	OperandA  Base = iota // or the inputs, for a program that starts a call
	OperandB              // or the sign bits of an output
	Result                // or an output
	Immediate             // the tape instruction's number
	Choices               // the tape instruction's entry in the trace
	Pool                  // the program's constants
	NumBases
)

// An Op is a vector operation.
type Op uint8

// The ops. Those ending in 64 work on four float64.
const (
	Load       Op = iota // Base, Arg
	Splat                // one float32 at Base, Arg into every lane
	Splat64              // likewise a float64
	Store                // A to Base, Arg
	StoreSigns           // the sign bits of A, as one byte

	Add
	Sub
	Mul
	Div
	Lesser  // A if A < B, else B, so B if either is NaN
	Greater // A if A > B, else B
	Sqrt
	Floor
	Ceil
	Trunc
	RoundEven

	Equal
	NotEqual // true for NaN
	Less
	LessEqual
	Unordered // either is NaN
	And
	AndNot // B and not A
	Or
	Xor
	Blend // B where the sign bit of C is set, else A

	IntAdd
	IntSub
	IntMul
	IntEqual
	ShiftLeft        // by Arg
	ShiftRight       // by Arg
	ShiftRightSigned // by Arg
	ShiftRightBy     // by B
	ToInt
	ToFloat

	Widen      // the low four lanes to float64
	Narrow     // float64 to the low four lanes
	SwapHalves // of A, which must equal B
	JoinHalves // the low halves of A and B
	Add64
	Sub64
	Mul64
	Div64
	Lesser64
	Greater64
	Floor64
	RoundEven64

	NumOps
)

// An Instr is one step of a program.
type Instr struct {
	Op      Op
	Base    Base
	A, B, C Value
	Arg     int32 // an offset in bytes, or a shift
}

// A Program is code being built. Instructions whose results are never stored
// cost nothing, and a program must not load what it stores.
type Program struct {
	Code []Instr
	Pool []uint32

	loaded    map[location]Value
	constants map[uint64]Value
}

type location struct {
	op     Op
	base   Base
	offset int32
}

// Reset empties p and keeps its memory. A new Program needs it too.
func (p *Program) Reset() {
	if p.loaded == nil {
		p.loaded, p.constants = map[location]Value{}, map[uint64]Value{}
	}
	p.Code, p.Pool = p.Code[:0], p.Pool[:0]
	clear(p.loaded)
	clear(p.constants)
	p.Bits(0)
}

// Zero is the constant with no bit set, in every program.
const Zero Value = 0

func (p *Program) add(in Instr) Value {
	p.Code = append(p.Code, in)
	return Value(len(p.Code) - 1)
}

// Read is a [Load] or a [Splat].
func (p *Program) Read(op Op, base Base, offset int) Value {
	key := location{op, base, int32(offset)}
	v, ok := p.loaded[key]
	if !ok {
		v = p.add(Instr{op, base, None, None, None, key.offset})
		p.loaded[key] = v
	}
	return v
}

// Write is a [Store] or a [StoreSigns].
func (p *Program) Write(op Op, base Base, offset int, v Value) {
	p.add(Instr{op, base, v, None, None, int32(offset)})
}

// Bits64 is a constant that repeats every two lanes.
func (p *Program) Bits64(bits uint64) Value {
	v, ok := p.constants[bits]
	if !ok {
		low, high := uint32(bits), uint32(bits>>32)
		in := Instr{Splat, Pool, None, None, None, int32(4 * len(p.Pool))}
		if p.Pool = append(p.Pool, low); high != low {
			in.Op, p.Pool = Splat64, append(p.Pool, high)
		}
		v = p.add(in)
		p.constants[bits] = v
	}
	return v
}

// Bits is a constant with the same bits in every lane.
func (p *Program) Bits(bits uint32) Value { return p.Bits64(uint64(bits)<<32 | uint64(bits)) }

// Const is a float32 in every lane.
func (p *Program) Const(v float32) Value { return p.Bits(math.Float32bits(v)) }

// Const64 is a float64 in every lane.
func (p *Program) Const64(v float64) Value { return p.Bits64(math.Float64bits(v)) }

// Unary applies an op of one operand.
func (p *Program) Unary(op Op, a Value) Value { return p.Shift(op, a, 0) }

// Shift applies a shift by a fixed count.
func (p *Program) Shift(op Op, a Value, count int32) Value {
	return p.add(Instr{Op: op, A: a, B: None, C: None, Arg: count})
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
	}
	return p.add(Instr{Op: op, A: a, B: b, C: None})
}

// Select is yes where the sign bit of mask is set, and no elsewhere.
func (p *Program) Select(mask, yes, no Value) Value {
	if mask == Zero || yes == no {
		return no
	}
	return p.add(Instr{Op: Blend, A: no, B: yes, C: mask})
}
