package vm

import (
	"unsafe"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// The interpreter is the portable [Engine]. Each method has an array of slots,
// in which slot 0 holds the current immediate and the next three x, y and z.
type interpreter struct {
	intervals      []Intervals
	values         []Values
	gradients      []Gradients
	slots          tape.Slots
	grid           Points
	discardedTrace Trace
	lookups        lookup.Batch
}

func hasImmediate(in tape.Instr) bool { return in.A == 0 || in.B == 0 }

func fill(s []float32, v float32) {
	for i := range s {
		s[i] = v
	}
}

func (m *interpreter) Intervals(t *Tape, boxes *Boxes, n int, out []Intervals, trace *Trace) {
	if trace == nil {
		trace = &m.discardedTrace
	}
	choices := tape.Record(trace, t)
	code := tape.Instructions(t)
	slots, count := m.slots.For(t, int(unsafe.Sizeof(Intervals{})))
	m.intervals = atLeast(m.intervals, count)
	copy(m.intervals[1:], boxes[:])
	for i := tape.First; i < len(code); i++ {
		in := code[i]
		op, selects := in.Code.Op(), tape.IsSelection(in.Code.Op())
		as, bs, result := &m.intervals[slots[in.A]], &m.intervals[slots[in.B]], &m.intervals[slots[i]]
		for lane := range n {
			if hasImmediate(in) {
				m.intervals[0].Set(lane, expr.Exactly(in.Imm))
			}
			a, b := as.At(lane), bs.At(lane)
			switch op {
			case expr.Const:
				result.Set(lane, a)
			case expr.Argument:
			case expr.Lookup:
				table, at := tape.Arguments(t, i)
				result.Set(lane, lookup.Range(table, [3]expr.Interval{m.intervals[slots[at[0]]].At(lane), m.intervals[slots[at[1]]].At(lane), b}))
			case tape.Output, tape.Return:
				out[0].Set(lane, expr.Interval{Lo: plainZero(a.Lo), Hi: plainZero(a.Hi), NaN: a.NaN})
			default:
				result.Set(lane, op.Range(a, b))
			}
			if selects {
				choices[i] |= [...]uint32{expr.OnlyA: 1, expr.OnlyB: 1 << Lanes}[op.Choose(a, b)] << lane
			}
		}
		if op == tape.Output {
			out = out[1:]
		}
	}
}

// plainZero turns -0 into +0. Back ends are free to differ in the sign of a zero
// derivative or interval end until it is output.
func plainZero(v float32) float32 {
	if v == 0 {
		return 0
	}
	return v
}

func (m *interpreter) Block(t *Tape, block *Block, out []Values) {
	shape, i := block.Shape(), 0
	for _, z := range block.Coords[2][:shape[2]] {
		for _, y := range block.Coords[1][:shape[1]] {
			for _, x := range block.Coords[0][:shape[0]] {
				m.grid.Set(i, x, y, z)
				i++
			}
		}
	}
	m.Batch(t, &m.grid, BatchSize, out)
}

func (m *interpreter) Batch(t *Tape, points *Points, n int, out []Values) {
	code := tape.Instructions(t)
	slots, count := m.slots.For(t, int(unsafe.Sizeof(Values{})))
	m.values = atLeast(m.values, count)
	copy(m.values[1:], points[:])
	for i := tape.First; i < len(code); i++ {
		in := code[i]
		if hasImmediate(in) {
			fill(m.values[0].V[:n], in.Imm)
		}
		a, b := m.values[slots[in.A]].V[:n], m.values[slots[in.B]].V[:n]
		switch op := in.Code.Op(); op {
		case tape.Output, tape.Return:
			out[0].store(a)
			out = out[1:]
		case expr.Argument:
		case expr.Lookup:
			table, at := tape.Arguments(t, i)
			m.lookups.Values(table, [3][]float32{m.values[slots[at[0]]].V[:], m.values[slots[at[1]]].V[:], b}, m.values[slots[i]].V[:n])
		default:
			apply(op, m.values[slots[i]].V[:n], a, b)
		}
	}
}

func (v *Values) store(values []float32) {
	copy(v.V[:], values)
	clear(v.Inside[:])
	for i, value := range values {
		if value < 0 {
			v.Inside[i>>6] |= 1 << (i & 63)
		}
	}
}

// apply has its own loop for the ops that cost less than a call.
func apply(op expr.Op, out, a, b []float32) {
	a, b = a[:len(out)], b[:len(out)]
	switch op.Plain() {
	case expr.Const:
		copy(out, a)
	case expr.Add:
		for i := range out {
			out[i] = a[i] + b[i]
		}
	case expr.Sub:
		for i := range out {
			out[i] = a[i] - b[i]
		}
	case expr.Mul, expr.Square:
		for i := range out {
			out[i] = a[i] * b[i]
		}
	case expr.Div:
		for i := range out {
			out[i] = a[i] / b[i]
		}
	case expr.Neg:
		for i := range out {
			out[i] = -a[i]
		}
	case expr.Sqrt:
		for i := range out {
			out[i] = f32.Sqrt(a[i])
		}
	case expr.Min:
		for i := range out {
			out[i] = min(a[i], b[i])
		}
	case expr.Max:
		for i := range out {
			out[i] = max(a[i], b[i])
		}
	default:
		for i := range out {
			out[i] = op.Eval(a[i], b[i])
		}
	}
}

func (m *interpreter) Gradients(t *Tape, points *Points, n int, out []Gradients) {
	code := tape.Instructions(t)
	slots, count := m.slots.For(t, int(unsafe.Sizeof(Gradients{})))
	m.gradients = atLeast(m.gradients, count)
	for axis := range points {
		m.gradients[1+axis].V = points[axis].V
		fill(m.gradients[1+axis].D[axis][:n], 1)
	}
	for i := tape.First; i < len(code); i++ {
		in := code[i]
		op := in.Code.Op()
		as, bs, result := &m.gradients[slots[in.A]], &m.gradients[slots[in.B]], &m.gradients[slots[i]]
		if op == expr.Lookup {
			table, at := tape.Arguments(t, i)
			m.lookups.Gradients(table, [3]lookup.Duals{m.gradients[slots[at[0]]].duals(n), m.gradients[slots[at[1]]].duals(n), bs.duals(n)}, result.duals(n))
		}
		if op == expr.Lookup || op == expr.Argument {
			continue
		}
		for j := range n {
			if hasImmediate(in) {
				m.gradients[0].set(j, expr.Dual{Value: in.Imm})
			}
			switch op {
			case expr.Const:
				result.set(j, as.at(j))
			case tape.Output, tape.Return:
				out[0].set(j, canonical(as.at(j)))
			default:
				result.set(j, op.Differentiate(as.at(j), bs.at(j)))
			}
		}
		if op == tape.Output {
			out = out[1:]
		}
	}
}

func canonical(d expr.Dual) expr.Dual {
	for axis := range d.D {
		d.D[axis] = plainZero(d.D[axis])
		if f32.IsNaN(d.Value) {
			d.D[axis] = f32.NaN
		}
	}
	return d
}

func (g *Gradients) duals(n int) lookup.Duals {
	return lookup.Duals{g.V[:n], g.D[0][:n], g.D[1][:n], g.D[2][:n]}
}
