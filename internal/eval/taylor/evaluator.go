package taylor

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// An Evaluator holds one goroutine's memory. The zero Evaluator is ready to use.
type Evaluator struct {
	// IsHasty makes more atoms opaque. It is for the parts of a box in which one was opaque even so, since
	// a long blend has many branches however much of it is pruned.
	IsHasty bool

	// These are of the tape that was last seen. Allowed is the most steps that an atom might then take.
	seen    tape.Identity
	allowed int
	uses    []use
	atoms   []tape.Kind
	// positions are those of the atoms, the last first.
	positions []uint32
	// opaque has a bit for each atom that is, and roots counts the square roots whose values are needed.
	opaque uint16
	roots  int

	values []value
	// branches has count that are in use, and room for those of one more instruction.
	branches []branch
	count    int32
	position uint32
	forkSet  forkSet
	// choices has, for each selection, the operand that stands for it all through the box.
	choices []expr.Choice
	jumps   []jump
	// hasCliff says that a steep ramp between two values has been left out, in which nothing is known.
	isComplete, hasCliff bool
	// hasNaN says that some value may be NaN in only part of the box.
	hasNaN bool
	// isSingular says that some branch is muddled by a root, and not by a crowd of others.
	isSingular bool
	facets     []table.Facet
	live       []role
	sheets     []Model

	perHalf            geom.Vec
	diagonal, accuracy float64
}

// A jump is where the value at a position is discontinuous, or becomes NaN: at the zeros of a model.
type jump struct {
	position uint32
	Model
}

// An Enclosure is what is known of a tape in a box.
type Enclosure struct {
	expr.Interval
	// Sheets are models whose zeros hold the surface, though some may be no part of it. They last until the next call.
	Sheets []Model
	// IsComplete says that the sign is proved to change nowhere else. Otherwise it may also change where the field
	// jumps in a way that has no model, or round something that is far thinner than the accuracy.
	IsComplete bool
	// Opaque has the axes of any atoms that may hold surface too, but are too long to have models.
	Opaque tape.Kind
}

var anything = expr.Interval{Lo: -f32.Inf, Hi: f32.Inf, NaN: expr.MaybeNaN}

// Enclose is for a tape with no more than [MostAtoms]. It asks tables for remainders of about accuracy, which is a length.
func (e *Evaluator) Enclose(t *tape.Tape, box geom.Box, accuracy float64) Enclosure {
	e.Atoms(t)
	code := tape.Instructions(t)
	if root := code[len(code)-1].A; e.uses[root].role == isOpaque {
		e.choices = e.choices[:0]
		return Enclosure{Interval: anything, Opaque: code[root].Code.Axes()}
	}
	e.start(len(code), box, accuracy)
	for e.position = tape.First; int(e.position) < len(code)-1; e.position++ {
		in, v := &code[e.position], &e.values[e.position]
		switch wanted := e.uses[e.position].role; {
		case wanted == isOpaque:
			v.Interval = anything
		case wanted == wantsSign:
			e.values[0].Interval = expr.Exactly(in.Imm)
			op, a, b := bySign(in.Code.Op()), e.values[in.A].Interval, e.values[in.B].Interval
			v.Interval, e.choices[e.position] = op.Range(a, b), op.Choose(a, b)
		case wanted != 0:
			e.evaluate(t, in, v)
		}
	}
	result := e.values[code[len(code)-1].A].Interval
	if e.hasCliff {
		known := e.gather(code)
		known.Interval, known.IsComplete = anything, false
		return known
	}
	if result.Inside() || result.Outside() {
		return Enclosure{Interval: result}
	}
	return e.gather(code)
}

func (e *Evaluator) evaluate(t *tape.Tape, in *tape.Instr, v *value) {
	if e.step(t, in, v); v.forks != 0 {
		e.forkSet.hold(v.forks, e.uses[e.position].last)
	}
	e.hasNaN = e.hasNaN || v.NaN == expr.MaybeNaN
}

// Prune gives a tape with the same signs as the one that was last enclosed, within that box. Models decide
// more selections than intervals do. The trace and the storage are as for [tape.Trace.Simplify].
func (e *Evaluator) Prune(t *tape.Tape, trace *tape.Trace, storage *tape.Tape) *tape.Tape {
	if e.hasCliff || !slices.ContainsFunc(e.choices, func(c expr.Choice) bool { return c != expr.Undecided }) {
		return t
	}
	lanes := tape.Record(trace, t)
	for i, choice := range e.choices {
		lanes[i] = [...]uint32{expr.OnlyA: 1, expr.OnlyB: 1 << tape.Lanes}[choice]
	}
	return trace.Simplify(0, storage)
}

func (e *Evaluator) start(length int, box geom.Box, accuracy float64) {
	e.values = slices.Grow(e.values[:0], length)[:length]
	e.count, e.jumps, e.accuracy = tape.First, e.jumps[:0], accuracy
	e.choices = slices.Grow(e.choices[:0], length)[:length]
	clear(e.choices)
	e.isComplete, e.hasCliff, e.hasNaN, e.diagonal = true, false, false, box.Size().Len()
	e.isSingular = false
	e.forkSet.reset()
	e.makeRoom()
	center, half := box.Center(), box.Size().Scale(0.5)
	e.perHalf = geom.XYZ(1/half.X, 1/half.Y, 1/half.Z)
	for axis := range 3 {
		// No float32 of the box is beyond the nearest to its end.
		within := expr.Interval{Lo: float32(box.Lo.At(axis)), Hi: float32(box.Hi.At(axis))}
		e.branches[1+axis] = branch{Model: Model{Center: center.At(axis), Linear: geom.Axis(axis).Scale(half.At(axis))}, Interval: within}
		e.values[1+axis] = value{first: int32(1 + axis), end: int32(2 + axis), Interval: within}
	}
}

func (e *Evaluator) makeRoom() {
	if int(e.count)+2*mostBranches >= len(e.branches) {
		e.branches = append(e.branches, make([]branch, len(e.branches)+4*mostBranches)...)
	}
}
