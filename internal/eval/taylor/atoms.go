package taylor

import (
	"math/bits"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const (
	// MostAtoms is how many a tape may have for it to be enclosed.
	MostAtoms = 16
	// An atom that takes more steps than this is opaque. Its models would cost as much as thousands of samples,
	// and be loose: it is an iteration, noise, or a great many shapes that are blended.
	mostSteps = 120
	// A hasty evaluator allows only about as many as a blend of two shapes takes.
	hastySteps = 30
)

// A role says what is wanted of an instruction. The mins and maxes at the root of a tape are a Boolean
// formula, which needs only signs. Its operands are the atoms.
type role uint8

const (
	wantsSign role = 1 << iota
	wantsValue
	// isOpaque is for an atom that is left unknown.
	isOpaque
)

func isConnective(op expr.Op) bool {
	return op < opcode.Count && (op.Plain() == expr.Min || op.Plain() == expr.Max || op == expr.NanFill)
}

// bySign is an op that has the same sign, and may drop an operand sooner.
func bySign(op expr.Op) expr.Op {
	switch op {
	case expr.Min:
		return opcode.UnionSign
	case expr.Max:
		return opcode.IntersectionSign
	default:
		return op
	}
}

// keepsSign reports whether an instruction only scales one operand by a number above zero, as a parameter may.
func keepsSign(code []tape.Instr, in *tape.Instr) bool {
	isPositive := func(position uint32) bool {
		const largest = 0x1p20 // beyond which a product might underflow
		factor := in.Imm
		if position != 0 {
			factor = code[position].Imm
		}
		return (position == 0 || position >= tape.First && code[position].Code.Op() == expr.Const) && factor > 1/largest && factor < largest
	}
	return in.Code.Op() == expr.Mul && (isPositive(in.A) || isPositive(in.B)) || in.Code.Op() == expr.Div && isPositive(in.B)
}

// Atoms gives the axes of each shape that a tape's root joins or cuts. The list lasts until another tape is seen.
func (e *Evaluator) Atoms(t *tape.Tape) []tape.Kind {
	longest := mostSteps
	if e.IsHasty {
		longest = hastySteps
	}
	if e.seen == tape.Identify(t) && e.longest == longest {
		return e.atoms
	}
	code := tape.Instructions(t)
	e.seen, e.atoms, e.uses = tape.Identify(t), e.atoms[:0], slices.Grow(e.uses[:0], len(code))[:len(code)]
	clear(e.uses)
	e.longest = longest
	e.uses[code[len(code)-1].A].role = wantsSign
	var steps [MostAtoms]int
	for i := len(code) - 2; i >= tape.First; i-- {
		in, use := &code[i], &e.uses[i]
		if use.role == wantsSign && !isConnective(in.Code.Op()) && !keepsSign(code, in) {
			use.role |= wantsValue
		}
		if use.role == wantsSign|wantsValue && in.Code.Op() != expr.Const {
			use.atoms |= 1 << len(e.atoms)
			e.atoms = append(e.atoms, in.Code.Axes())
		}
		for atoms := use.atoms; atoms != 0 && len(code) > longest && in.Code.Axes() != 0; atoms &= atoms - 1 {
			steps[bits.TrailingZeros16(atoms)]++
		}
		if use.role != 0 {
			e.uses[in.A].note(uint32(i), in, use)
			e.uses[in.B].note(uint32(i), in, use)
		}
	}
	if slices.Max(steps[:]) > longest {
		e.hideOpaque(code, &steps)
	}
	return e.atoms
}

// A use is what is needed of an instruction.
type use struct {
	role role
	// atoms has a bit for each that needs its value.
	atoms uint16
	// last is the last position that needs its value, and lastCompared the last min or max that does.
	last, lastCompared uint32
}

func (u *use) note(position uint32, by *tape.Instr, of *use) {
	if of.role&wantsValue == 0 {
		u.role |= wantsSign
		return
	}
	if u.role, u.atoms, u.last = u.role|wantsValue, u.atoms|of.atoms, max(u.last, position); isConnective(by.Code.Op()) {
		u.lastCompared = max(u.lastCompared, position)
	}
}

// hideOpaque takes away the roles of all that only opaque atoms need.
func (e *Evaluator) hideOpaque(code []tape.Instr, steps *[MostAtoms]int) {
	var opaque uint16
	for atom, count := range steps {
		if count > e.longest {
			opaque |= 1 << atom
		}
	}
	for i := tape.First; i < len(code); i++ {
		switch use := &e.uses[i]; {
		case use.atoms == 0 || use.atoms&^opaque != 0 || code[i].Code.Op() == expr.Const:
		case use.role&wantsSign != 0:
			use.role = isOpaque
		default:
			use.role = 0
		}
	}
}
