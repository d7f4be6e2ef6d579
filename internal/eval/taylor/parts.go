package taylor

import (
	"math/bits"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Dissector models the parts of a formula that is too tangled to model whole: the shapes of a blend, the
// stretched ball that limits an ellipsoid's distance, or a displacement. They do not show where the
// surface is, but they show how small its detail can be. The zero Dissector is ready to use.
type Dissector struct {
	e     Evaluator
	parts []uint32
	found []Part
	// roots has, for each value, a bit for each square root that it comes through.
	roots []uint64
}

// A Part is one branch of a value that is not tangled, and that only mins, maxes, sums and scalings lead from to the root.
type Part struct {
	Model
	// Value is the same for all the branches of one.
	Value int
	// HasZeros says that it may take both signs.
	HasZeros bool
	// IsBeside says that the box is outside the ball or the tube that it is the distance to.
	IsBeside bool
	// IsCrowded says that it comes from more branches than can be kept apart.
	IsCrowded bool
}

const sums tape.OpSet = 1<<expr.Add | 1<<expr.Sub | 1<<expr.Neg | 1<<opcode.AddRelaxed | 1<<opcode.SubRelaxed | 1<<opcode.Within

func isScaling(in *tape.Instr) bool {
	a, b := in.Code.Kinds()
	op := in.Code.Op().Plain()
	return op == expr.Mul && a&tape.AllAxes == 0 || (op == expr.Mul || op == expr.Div) && b&tape.AllAxes == 0
}

// Parts leaves out the branches of shapes that are neither in the box nor beside it. Otherwise it is as [Evaluator.Enclose],
// but for any tape. The list lasts until the next call.
func (d *Dissector) Parts(t *tape.Tape, box geom.Box, accuracy float64) []Part {
	e, code := &d.e, tape.Instructions(t)
	if e.seen != tape.Identify(t) {
		e.seen = tape.Identify(t)
		d.find(code)
	}
	e.start(len(code), box, accuracy)
	for e.position = tape.First; int(e.position) < len(code)-1; e.position++ {
		if e.uses[e.position].role&wantsValue != 0 {
			e.evaluate(t, &code[e.position], &e.values[e.position])
		}
	}
	d.found = d.found[:0]
	for _, position := range d.parts {
		v := &e.values[position]
		// A term of a sum may be a displacement, which counts at any level.
		isBump := e.uses[position].role&isTerm != 0 && (v.end-v.first == 1 || !(v.Lo < 0 && v.Hi > 0))
		for k := range e.of(v) {
			b := &e.of(v)[k]
			p := Part{Value: int(position), HasZeros: b.Lo < 0 && b.Hi >= 0 && v.Hi > 0 && !e.onlyTouches(b), IsCrowded: b.forks&muddled != 0 && !e.isSingular}
			p.IsBeside = b.radial.offset*b.radial.scale < 0 && (b.Lo+b.Hi)*b.radial.scale > 0
			if p.HasZeros || p.IsBeside || isBump {
				p.Model = e.sheetOf(b)
				p.IsMuddled = b.forks&muddled != 0
				d.found = append(d.found, p)
			}
		}
	}
	return d.found
}

func (d *Dissector) find(code []tape.Instr) {
	e := &d.e
	e.uses, d.parts = slices.Grow(e.uses[:0], len(code))[:len(code)], d.parts[:0]
	clear(e.uses)
	e.measureTangles(code)
	d.tangleJoins(code)
	e.uses[code[len(code)-1].A].role = isSought
	for i := len(code) - 2; i >= tape.First; i-- {
		in, use := &code[i], &e.uses[i]
		switch op := in.Code.Op(); {
		case use.role&isSought == 0 || in.Code.Axes() == 0:
		case isSoftMin(code, in) || use.role&isSoft != 0 && op.Plain() == expr.Add:
			e.uses[in.A].role |= isSought | isSoft
			e.uses[in.B].role |= isSought | isSoft
		case use.role&isSoft != 0 && op == expr.Exp:
			e.uses[in.A].role |= isSought
		case use.tangle <= mostTangle:
			use.role, use.needsRange, use.last, d.parts = use.role|wantsSign|wantsValue, true, uint32(len(code)-1), append(d.parts, uint32(i))
		case sums>>op&1 != 0 && code[in.A].Code.Axes() != 0 && code[in.B].Code.Axes() != 0 && in.A != in.B:
			e.uses[in.A].role |= isSought | isTerm
			e.uses[in.B].role |= isSought | isTerm
		case isConnective(op) || sums>>op&1 != 0 || isScaling(in):
			e.uses[in.A].role |= isSought
			e.uses[in.B].role |= isSought
		}
		if use.role&wantsValue != 0 {
			e.uses[in.A].note(uint32(i), in, use)
			e.uses[in.B].note(uint32(i), in, use)
		}
	}
}

// tangleJoins is for the values that come from two shapes, each of which has a square root of its own. A crease between
// those may be buried in a fillet, so each is a part by itself.
func (d *Dissector) tangleJoins(code []tape.Instr) {
	d.roots = slices.Grow(d.roots[:0], len(code))[:len(code)]
	uses, next := d.e.uses, uint64(1)
	for i := tape.First; i < len(code); i++ {
		in := &code[i]
		a, b := d.roots[in.A], d.roots[in.B]
		if d.roots[i] = a | b; in.Code.Op() == expr.Sqrt {
			d.roots[i], next = d.roots[i]|next, bits.RotateLeft64(next, 1)
		}
		if a&^b != 0 && b&^a != 0 || max(uses[in.A].tangle, uses[in.B].tangle) > mostTangle {
			uses[i].tangle = mostTangle + 1
		}
	}
}
