// Package simd describes vector code without naming a processor or a register.
//
// A [Program] is straight-line code, in SSA form, over vectors of eight float32, or of sixteen if it is wide.
// The JIT writes each op of the graph in it, once, and each kind of table its lookups. A processor's package
// turns it into machine code. A mask is a vector whose lanes are all ones or all
// zeros.
package simd

import "runtime"

const (
	// Width is the number of lanes in a vector.
	Width = 8
	// Bytes is the size of a vector.
	Bytes = 4 * Width
	// WideBytes is the size of a wide one.
	WideBytes = 2 * Bytes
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
	Spills                // the allocator's memory; see [LargestOffset]
	NumBases
)

// An Op is a vector operation.
type Op uint8

// The ops.
const (
	Load       Op = iota // Base, Arg
	Splat                // one float32 at Base, Arg into every lane
	Store                // A to Base, Arg
	StoreSigns           // the sign bits of A, as one byte, or two if it is wide

	Add
	Sub
	Mul
	Div
	MulAdd // A × B + C, rounded once
	Least  // NaN if either is, and -0 is below +0; see [HasExtremes]
	Most
	Lesser  // A if A < B, else B, so B if either is NaN
	Greater // A if A > B, else B
	Sqrt
	Floor
	Ceil
	Trunc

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
	ToFloat

	NumOps
)

// HasExtremes says whether this processor has [Least] and [Most].
const HasExtremes = runtime.GOARCH == "arm64"

// LargestOffset is where, from [Spills], code keeps the vector that kernel.Writer.Report describes.
const LargestOffset = -WideBytes

// Commutes reports whether A and B may change places.
func (op Op) Commutes() bool {
	const all uint64 = 1<<Add | 1<<Mul | 1<<MulAdd | 1<<Equal | 1<<NotEqual | 1<<Unordered | 1<<And | 1<<Or | 1<<Xor |
		1<<IntAdd | 1<<IntMul | 1<<IntEqual
	return all>>op&1 != 0
}

// An Instr is one step of a program.
type Instr struct {
	Op      Op
	Base    Base
	A, B, C Value
	Arg     int32 // an offset in bytes, or a shift
}
