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
	// An atom is opaque if it is tangled, and takes more steps than this. Its models would cost as much as thousands
	// of samples, and be loose: it is an ellipsoid's distance, or a great many shapes that are blended.
	mostSteps = 120
	// A value is tangled if it comes through a longer chain than this of contests and divisions, or through a soft min.
	mostTangle = 3
	// So is one of a higher degree than this, as a fractal is. It is opaque in half as many steps. Noise is of degree 16.
	mostDegree = 48
	// A hasty evaluator allows only about as many as a blend of two shapes takes.
	hastySteps = 30
	// A long blend has more square roots than this: one for each shape, and one for each fillet. It is opaque in half as many steps too.
	mostRoots = 4
)

// A role says what is wanted of an instruction. The mins and maxes at the root of a tape are a Boolean
// formula, which needs only signs. Its operands are the atoms.
type role uint8

const (
	wantsSign role = 1 << iota
	wantsValue
	// isOpaque is for an atom that is left unknown.
	isOpaque
	// isSought is for a value that is a part, or may have some.
	isSought
	// isTerm is for one that is added to another.
	isTerm
	// isSoft is for one that is in the sum of a soft min.
	isSoft
)

const connectives tape.OpSet = 1<<expr.Min | 1<<expr.Max | 1<<opcode.UnionSign | 1<<opcode.IntersectionSign | 1<<expr.NanFill

const polynomial tape.OpSet = 1<<expr.Add | 1<<expr.Sub | 1<<expr.Mul

func isConnective(op expr.Op) bool { return connectives>>op&1 != 0 }

// isContest reports whether an instruction is a min or a max of two varying values.
func isContest(code []tape.Instr, in *tape.Instr) bool {
	return isConnective(in.Code.Op()) && code[in.A].Code.Axes() != 0 && code[in.B].Code.Axes() != 0
}

// isSoftMin reports whether an instruction is the logarithm of a sum, which is how exponentials are blended.
func isSoftMin(code []tape.Instr, in *tape.Instr) bool {
	return in.Code.Op() == expr.Ln && in.A >= tape.First && code[in.A].Code.Op().Plain() == expr.Add && min(code[in.A].A, code[in.A].B) >= tape.First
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
	allowed := mostSteps
	if e.IsHasty {
		allowed = hastySteps
	}
	if e.seen == tape.Identify(t) && e.allowed == allowed {
		return e.atoms
	}
	code := tape.Instructions(t)
	e.seen, e.atoms, e.uses = tape.Identify(t), e.atoms[:0], slices.Grow(e.uses[:0], len(code))[:len(code)]
	clear(e.uses)
	e.allowed, e.opaque, e.roots, e.positions = allowed, 0, 0, e.positions[:0]
	e.uses[code[len(code)-1].A].role = wantsSign
	var steps tally
	for i := len(code) - 2; i >= tape.First; i-- {
		in, use := &code[i], &e.uses[i]
		if use.role == wantsSign && !isConnective(in.Code.Op()) && !keepsSign(code, in) {
			use.role |= wantsValue
		}
		if use.role == wantsSign|wantsValue && in.Code.Op() != expr.Const {
			use.atoms |= 1 << len(e.atoms)
			e.atoms, e.positions = append(e.atoms, in.Code.Axes()), append(e.positions, uint32(i))
		}
		if in.Code.Axes() != 0 {
			steps.add(use.atoms)
		}
		if use.role&wantsValue != 0 && in.Code.Op() == expr.Sqrt {
			e.roots++
		}
		if use.role != 0 {
			e.uses[in.A].note(uint32(i), in, use)
			e.uses[in.B].note(uint32(i), in, use)
		}
	}
	if steps.flush(); slices.Max(steps.counts[:]) > min(allowed, mostSteps/2) {
		e.hideOpaque(code, &steps.counts)
	}
	return e.atoms
}

// HasLongBlend reports whether the tape that was last seen has an opaque atom, and many square roots.
func (e *Evaluator) HasLongBlend() bool { return e.opaque != 0 && e.roots > mostRoots }

// A tally counts the steps of each atom. Those in a row mostly belong to the same ones, and are counted together.
type tally struct {
	counts [MostAtoms]int
	atoms  uint16
	run    int
}

func (t *tally) add(atoms uint16) {
	if atoms != t.atoms {
		t.flush()
		t.atoms = atoms
	}
	t.run++
}

func (t *tally) flush() {
	for atoms := t.atoms; atoms != 0; atoms &= atoms - 1 {
		t.counts[bits.TrailingZeros16(atoms)] += t.run
	}
	t.run = 0
}

// A use is what is needed of an instruction.
type use struct {
	role role
	// atoms has a bit for each that needs its value.
	atoms uint16
	// needsRange says that something other than a sum or a product goes by its interval, so its model should tighten that.
	needsRange bool
	// tangle is the length of its longest chain of contests and divisions.
	tangle uint8
	// degree is about that of the polynomial that it is.
	degree uint8
	// last is the last position that needs its value, and lastCompared the last min or max that does.
	last, lastCompared uint32
}

func (u *use) note(position uint32, by *tape.Instr, of *use) {
	if of.role&wantsValue == 0 {
		u.role, u.needsRange = u.role|wantsSign, true
		return
	}
	// A step with a number hands its operand's interval on as it is.
	a, b := by.Code.Kinds()
	if polynomial>>by.Code.Op()&1 == 0 || of.needsRange && (a&tape.AllAxes == 0 || b&tape.AllAxes == 0) {
		u.needsRange = true
	}
	if u.role, u.atoms, u.last = u.role|wantsValue, u.atoms|of.atoms, max(u.last, position); isConnective(by.Code.Op()) {
		u.lastCompared = max(u.lastCompared, position)
	}
}

func degreeOf(op expr.Op, a, b uint8) uint8 {
	switch {
	case op == expr.Mul || op == expr.Square:
		return a + b
	case op == expr.Sqrt:
		return (a + 1) / 2
	case op == expr.Floor || op == expr.Const:
		return 0
	case sums>>op&1 != 0 || isConnective(op) || op == expr.Div || op == expr.Abs || op == expr.Mix || op == expr.Rand:
		return max(a, b)
	}
	return 1
}

func (e *Evaluator) measureTangles(code []tape.Instr) {
	e.uses[1].degree, e.uses[2].degree, e.uses[3].degree = 1, 1, 1
	for i := tape.First; i < len(code); i++ {
		in := &code[i]
		tangle := max(e.uses[in.A].tangle, e.uses[in.B].tangle)
		if _, divisor := in.Code.Kinds(); isContest(code, in) || in.Code.Op() == expr.Div && divisor&tape.AllAxes != 0 {
			tangle++
		}
		degree := degreeOf(in.Code.Op().Plain(), e.uses[in.A].degree, e.uses[in.B].degree)
		if degree > mostDegree || isSoftMin(code, in) {
			tangle = mostTangle + 1
		}
		e.uses[i].tangle, e.uses[i].degree = min(tangle, mostTangle+1), min(degree, mostDegree+1)
	}
}

// hideOpaque takes away the roles of all that only opaque atoms need. An atom that is blended into one is opaque too.
func (e *Evaluator) hideOpaque(code []tape.Instr, steps *[MostAtoms]int) {
	e.measureTangles(code)
	for atom, position := range e.positions[:min(len(e.positions), MostAtoms)] {
		use, allowed := &e.uses[position], e.allowed
		if use.degree > mostDegree || e.roots > mostRoots {
			allowed = min(allowed, mostSteps/2)
		}
		if steps[atom] > allowed && use.tangle > mostTangle || e.isBlended(code, position) {
			e.opaque |= 1 << atom
		}
	}
	for i := tape.First; i < len(code); i++ {
		switch use := &e.uses[i]; {
		case use.atoms == 0 || use.atoms&^e.opaque != 0 || code[i].Code.Op() == expr.Const:
		case use.role&wantsSign != 0:
			use.role = isOpaque
		default:
			use.role = 0
		}
	}
}

// isBlended reports whether an opaque atom needs the value of another, or that from which it only takes a number.
func (e *Evaluator) isBlended(code []tape.Instr, position uint32) bool {
	if in := &code[position]; in.Code.Op() == expr.Sub && (in.A == 0 || in.B == 0) && in.A|in.B >= tape.First {
		position = in.A | in.B
	}
	return e.uses[position].atoms&e.opaque != 0
}
