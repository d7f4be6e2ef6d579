package expr

import (
	"iter"

	"github.com/zeroset3d/zeroset/internal/base/opcode"
)

// An Op is a kind of node. Its name and its number never change: a new op takes the next number.
type Op uint8

// The operations. Angles are radians.
const (
	Axis  Op = iota // x, y or z
	Var             // a variable
	Data            // a [Table]
	Const           // a number

	Neg
	Abs
	Sqrt
	Square
	Floor
	Ceil
	Round // halves go away from zero
	Sin
	Cos
	Tan
	Asin
	Acos
	Atan
	Exp
	Ln
	Not  // 1 if a is 0, else 0
	Rand // a hash of the bits of a, in [0, 1)

	Add
	Sub
	Mul
	Div
	Atan2   // the angle of the point (b, a)
	Compare // -1, 0 or 1 as a is below, at or above b
	Mod     // the remainder, never negative
	Mix     // a hash of the bits of a and b

	Min     // NaN if either side is; -0 is below +0
	Max     // likewise
	And     // a if it is 0, else b
	Or      // b if a is 0, else a
	NanFill // b if a is NaN, else a
)

// These have their numbers written out, and a new op goes at the end. The gap before them holds the
// engine's own ops, which no graph of a user's has.
const (
	// These two have a value only together with a table: see [Graph.Lookup].
	Argument Op = 41
	Lookup   Op = 42
)

// Ops lists, in order, the ops of arithmetic and selection: all that [Graph.Unary] and
// [Graph.Binary] can take.
func Ops() iter.Seq[Op] {
	return func(yield func(Op) bool) {
		for op := Neg; op < opcode.Count; op++ {
			isSpecial := op >= opcode.UnionSign && op <= Lookup
			if !isSpecial && !yield(op) {
				return
			}
		}
	}
}

// A Category is the part that an operation plays in a graph.
type Category uint8

// The categories.
const (
	Leaf       Category = iota
	Arithmetic          // computes a new value
	Selection           // may equal one operand all over a box, so that the other can be pruned
)

func (op Op) String() string { return opTable[op].name }

// Arity is the number of operands.
func (op Op) Arity() int { return opTable[op].arity }

// Category says what part op plays.
func (op Op) Category() Category {
	switch {
	case opTable[op].arity == 0:
		return Leaf
	case opTable[op].choose != nil:
		return Selection
	}
	return Arithmetic
}

// Plain is op itself, but for the engine's own relaxed ops, where it is the op whose value they have.
func (op Op) Plain() Op {
	if op < opcode.UnionSign || op > opcode.MulRelaxed {
		return op
	}
	return [...]Op{Min, Max, Add, Sub, Mul}[op-opcode.UnionSign]
}

// Eval is the reference value of op, which must not be a leaf or a lookup. A unary op ignores b.
func (op Op) Eval(a, b float32) float32 { return opTable[op].value(a, b) }

// Range holds every value that [Op.Eval] gives for operands in a and b.
func (op Op) Range(a, b Interval) Interval { return opTable[op].interval(a, b) }

// Choose says which operand may stand in for op while they lie in a and b.
func (op Op) Choose(a, b Interval) Choice {
	if choose := opTable[op].choose; choose != nil {
		return choose(a, b)
	}
	return Undecided
}

// A Dual is a dual number: a value with its derivatives by x, y and z.
type Dual struct {
	Value float32
	D     [3]float32
}

// Differentiate is forward-mode automatic differentiation of op. In the chain rule zero
// beats infinity, so that sqrt(x² + y²) has a gradient on its axis, and
// 1 / (1 + exp(x)) has one where exp overflows.
func (op Op) Differentiate(a, b Dual) Dual {
	r := &opTable[op]
	out := Dual{Value: r.value(a.Value, b.Value)}
	switch {
	case r.givesA != nil:
		out.D = pick(r.givesA(a.Value, b.Value), a, b).D
	case r.partials != nil:
		byA, byB := r.partials(a.Value, b.Value, out.Value)
		for i := range out.D {
			if a.D[i] != 0 && byA != 0 {
				out.D[i] = float32(a.D[i] * byA)
			}
			if b.D[i] != 0 && byB != 0 {
				out.D[i] += float32(b.D[i] * byB)
			}
		}
	}
	return out
}
