package gpuplan

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Step is one instruction of the GPU's machine. The first operand and the result are in an
// accumulator, since a shader's registers, being indexed, are in slow memory:
//
//	a = registers[From], unless that is None
//	b = registers[With], or if that is None, the float32 with the bits of Number
//	a = Code(a, b)
//	registers[To] = a, unless that is None
//
// A routine starts with x, y and z in the first registers, and x in a. It leaves its last output
// in a, and any others in the registers from [FirstOutput] on. For a lookup, Number has the
// register of the third argument in its low byte, and above that the number of the table.
type Step struct {
	Code           Code
	From, With, To uint8
	Number         uint32
}

// The machine's registers.
const (
	FirstOutput = 3
	firstFree   = FirstOutput + 2
	Registers   = 64
	None        = 255
)

// The limits keep a shader, which runs a routine up to four times, below the 65,535 turns
// after which llvmpipe silently ends its loops.
const (
	MaxSteps = 15_000
	MaxCost  = 1 << 15
	// runCost is for the loops that a routine enters, however short it is.
	runCost = 20
)

func (s Step) cost() int {
	switch {
	case s.Code == Lookup:
		return 2000 // four searches of a tree
	case s.Code >= Common:
		return 2
	}
	return 1
}

// An Operation is an op, perhaps with its operands swapped. [expr.Const] gives b.
type Operation struct {
	Op         expr.Op
	IsReversed bool
}

var common = [...]Operation{
	{Op: expr.Add}, {Op: expr.Mul}, {Op: expr.Sub}, {Op: expr.Square}, {Op: expr.Max}, {expr.Max, true}, {Op: expr.Min}, {expr.Min, true},
	{expr.Sub, true}, {Op: expr.Const}, {Op: expr.Sqrt}, {Op: expr.Abs}, {Op: expr.Neg},
}

// Operations says what each [Code] below [Lookup] does. The first [Common] are cheap, and are most of any tape.
var Operations = func() []Operation {
	all := append(common[:], Operation{expr.Div, true})
	for op := range expr.Op(opcode.Count) {
		if isComputed(op) && !slices.Contains(all, Operation{Op: op}) {
			all = append(all, Operation{Op: op})
		}
	}
	return all
}()

// A Code is an index into [Operations], or one of the last two.
type Code uint8

// Codes that have names.
const (
	Common      = Code(len(common))
	Lookup Code = 254
	End    Code = 255
)

// CodeOf gives End for an operation that there is not.
func CodeOf(o Operation) Code {
	if o == (Operation{Op: expr.Lookup}) {
		return Lookup
	}
	return Code(slices.Index(Operations, o))
}

// isComputed reports whether the op table gives the value of op, and no other op stands in for it.
func isComputed(op expr.Op) bool {
	switch op {
	case opcode.IntervalHull, opcode.Within, expr.Argument, expr.Lookup:
		return false
	default:
		return op.Arity() > 0 && op.Plain() == op
	}
}

// LastStep ends each routine.
var LastStep = Step{Code: End, From: None, With: None, To: None}
