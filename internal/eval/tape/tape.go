// Package tape holds a formula as straight-line code, and shortens it.
//
// A tape is in SSA form: an instruction's position names its result. Evaluating a [Tape] over
// boxes yields a [Trace] of which operand of each selection could win in each,
// and [Trace.Simplify] drops the losers. For a floor joined to a wall at x = 40:
//
//	everywhere          where x < 10 and z < 5
//	4: sub 40 x         4: return z
//	5: min z 4
//	6: return 5
//
// The methods are public API, through aliases in package vm. The plain
// functions are for back ends.
package tape

import (
	"slices"
	"unsafe"

	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// The ops that only tapes have. Outputs are written in order.
const (
	Output expr.Op = opcode.Count + iota
	Return         // the last output
	NumOps
)

// A Kind says how an operand varies: with which of x (1), y (2) and z (4), or
// that it is the instruction's own number.
type Kind uint8

// Kinds that have names.
const (
	AllAxes   Kind = 7
	Immediate Kind = 8
)

// A Code is an op and the kinds of its operands. Back ends dispatch on it.
type Code uint32

// NumCodes is above every Code.
const NumCodes = int(NumOps) << 8

// Encode packs a Code.
func Encode(op expr.Op, a, b Kind) Code { return Code(op)<<8 | Code(a)<<4 | Code(b) }

// Op is the operation.
func (c Code) Op() expr.Op { return expr.Op(c >> 8) }

// Kinds are those of the two operands.
func (c Code) Kinds() (a, b Kind) { return Kind(c >> 4 & 15), Kind(c & 15) }

// Axes are those that the result varies with.
func (c Code) Axes() Kind { return Kind(c|c>>4) & AllAxes }

// An Instr is one step. A and B are positions in the tape, and are equal for a
// unary op. [expr.Const] copies Imm. A lookup is two instructions, which stay together:
// [expr.Argument] does nothing with the first two arguments, and [expr.Lookup] has it
// for A, the third for B, and the number of its table in Imm.
type Instr struct {
	Code Code
	A, B uint32
	Imm  float32
}

// First is the position of the first instruction. Position 0 stands for the
// immediate, and 1 to 3 for x, y and z; each keeps the slot of that number.
const First = 4

// A Tape is a function of x, y and z, ready to evaluate. Goroutines may share
// one while it is not being reused as storage. The zero Tape is empty storage.
type Tape struct {
	code    []Instr
	outputs int
	ops     OpSet
	tables  []expr.Table
	// lineage is shared by a bound tape and all that are shortened from it.
	lineage uint64
	// version changes whenever the storage is reused.
	version uint64
	// labels is empty, unless the tape comes from [LowerLabelled].
	labels []int32
}

// Len is the number of instructions.
func (t *Tape) Len() int { return len(t.code) - First }

// Outputs is the number of results.
func (t *Tape) Outputs() int { return t.outputs }

// CanSimplify reports whether a selection remains.
func (t *Tape) CanSimplify() bool {
	return slices.ContainsFunc(t.code[First:], func(in Instr) bool { return IsSelection(in.Code.Op()) })
}

// IsConstant reports whether no output depends on x, y or z.
func (t *Tape) IsConstant() bool {
	return !slices.ContainsFunc(t.code[len(t.code)-t.outputs:], func(in Instr) bool { return in.Code.Axes() != 0 })
}

// IsSelection is like [expr.Op.Category], but knows the tape's own ops.
func IsSelection(op expr.Op) bool { return op < opcode.Count && op.Category() == expr.Selection }

// Instructions gives a back end the code, which starts at [First].
func Instructions(t *Tape) []Instr { return t.code }

// Arguments gives the table of the lookup at a position, and the positions of its arguments.
func Arguments(t *Tape, position int) (table expr.Table, at [3]uint32) {
	first, second := t.code[position-1], t.code[position]
	return t.tables[int(second.Imm)], [3]uint32{first.A, first.B, second.B}
}

// NextLookup is the position of the first lookup after the given one, or 0 if there is none.
func NextLookup(t *Tape, after int) int {
	if t.ops&(1<<expr.Lookup) != 0 {
		for i := after + 1; i < len(t.code); i++ {
			if t.code[i].Code.Op() == expr.Lookup {
				return i
			}
		}
	}
	return 0
}

// Bytes is the same for two tapes if their instructions are.
func Bytes(t *Tape) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&t.code[First])), t.Len()*int(unsafe.Sizeof(Instr{})))
}

// Clone copies a tape out of its storage, into no more memory than it needs.
func Clone(t *Tape) *Tape {
	clone := *t
	clone.code, clone.labels = slices.Clone(t.code), slices.Clone(t.labels)
	return &clone
}

// Lineage is the same for two tapes if they come from the same [Template.Bind].
func Lineage(t *Tape) uint64 { return t.lineage }

// An OpSet has a bit for each op.
type OpSet uint64

const _ = OpSet(1) << NumOps // they fit

// Ops includes every op that t holds.
func Ops(t *Tape) OpSet { return t.ops }

// An Identity differs between any two tapes, even if they used the same storage.
type Identity struct {
	tape    *Tape
	version uint64
}

// Identify returns the identity of t.
func Identify(t *Tape) Identity { return Identity{t, t.version} }

// resized returns s with length n and any contents.
func resized[T Instr | uint32 | uint16](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}
