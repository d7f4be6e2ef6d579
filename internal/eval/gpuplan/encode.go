package gpuplan

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// ErrTooLarge is for a tape that the machine cannot hold.
var ErrTooLarge = fmt.Errorf("the model is too large for the GPU: some part of the picture needs more than %d steps, or %d values at once", MaxSteps, Registers-firstFree)

// An Encoder is one goroutine's memory for turning tapes into steps.
type Encoder struct {
	nodes     []node
	nodeAt    []int32
	tables    []expr.Table
	steps     []Step
	uses      []stepValues
	registers []uint8
}

// A node is an instruction without the hints for intervals. The first three are the axes.
type node struct {
	op     expr.Op
	isLive bool
	arity  uint8
	args   [3]int32
	number uint32
}

const axes, noNode = 3, -1

// stepValues has the nodes that a step reads from registers, and the one that it computes.
type stepValues struct{ from, with, third, result int32 }

// encode gives steps that are valid until the next call. Their lookups are numbered by e.tables.
func (e *Encoder) encode(t *tape.Tape) ([]Step, error) {
	e.read(t)
	for nodes, cheap := e.nodes, 2; ; cheap *= 2 {
		e.write(nodes, t.Outputs())
		if len(e.steps) > MaxSteps || cheap > MaxSteps {
			return nil, ErrTooLarge
		}
		if e.allocate(len(nodes)) {
			return append(e.steps, LastStep), nil
		}
		nodes = rematerialized(e.nodes, cheap)
	}
}

// read turns a tape into nodes, and marks those that an output needs.
func (e *Encoder) read(t *tape.Tape) {
	code := tape.Instructions(t)
	e.nodes, e.tables = append(e.nodes[:0], make([]node, axes)...), e.tables[:0]
	e.nodeAt = append(e.nodeAt[:0], noNode, 0, 1, 2)
	add := func(n node) int32 {
		e.nodes = append(e.nodes, n)
		return int32(len(e.nodes) - 1)
	}
	for position := tape.First; position < len(code); position++ {
		in := code[position]
		if in.A == 0 || in.B == 0 {
			e.nodeAt[0] = add(node{op: expr.Const, number: math.Float32bits(in.Imm)})
		}
		result := e.nodeAt[in.A]
		switch op := in.Code.Op(); {
		case op >= tape.Output:
			add(node{op: tape.Output, isLive: true, arity: 1, args: [3]int32{result}})
		case op == expr.Lookup:
			table, at := tape.Arguments(t, position)
			result = add(node{op: op, arity: 3, args: [3]int32{e.nodeAt[at[0]], e.nodeAt[at[1]], e.nodeAt[at[2]]}, number: uint32(len(e.tables)) << 8})
			e.tables = append(e.tables, table)
		case isComputed(op.Plain()):
			result = add(node{op: op.Plain(), arity: uint8(op.Arity()), args: [3]int32{result, e.nodeAt[in.B]}})
		}
		e.nodeAt = append(e.nodeAt, result)
	}
	for i := len(e.nodes) - 1; i >= axes; i-- {
		if n := &e.nodes[i]; n.isLive {
			for _, arg := range n.args[:n.arity] {
				e.nodes[arg].isLive = true
			}
		}
	}
}

// rematerialized relieves register pressure: a value that takes at most cheap steps is computed again
// at each use, so that it holds no register in between. It stops once the result is sure to be too long.
func rematerialized(nodes []node, cheap int) []node {
	out, sizes, moved := slices.Clone(nodes[:axes]), make([]int, len(nodes)), make([]int32, len(nodes))
	copy(moved, []int32{0, 1, 2})
	var place func(n node) int32
	place = func(n node) int32 {
		for k, arg := range n.args[:n.arity] {
			n.args[k] = moved[arg]
			if arg >= axes && sizes[arg] <= cheap && len(out) < 4*MaxSteps {
				n.args[k] = place(nodes[arg])
			}
		}
		out = append(out, n)
		return int32(len(out) - 1)
	}
	for i := axes; i < len(nodes); i++ {
		n := nodes[i]
		sizes[i] = min(int(n.arity), 1)
		for _, arg := range n.args[:n.arity] {
			sizes[i] = min(sizes[i]+sizes[arg], cheap+1)
		}
		if n.isLive && (sizes[i] > cheap || n.op == tape.Output) {
			moved[i] = place(n)
		}
	}
	return out
}

// write fills in all of the steps but their registers.
func (e *Encoder) write(nodes []node, outputs int) {
	e.steps, e.uses = e.steps[:0], e.uses[:0]
	inAccumulator, output := int32(0), 0
	isConstant := func(i int32) bool { return i >= axes && nodes[i].op == expr.Const }
	step := func(o Operation, a, b, result int32) {
		s, uses := Step{Code: CodeOf(o), From: None, With: None, To: None}, stepValues{a, b, noNode, result}
		if a == inAccumulator {
			uses.from = noNode
		}
		if isConstant(b) {
			s.Number, uses.with = nodes[b].number, noNode
		}
		e.steps, e.uses, inAccumulator = append(e.steps, s), append(e.uses, uses), result
	}
	copying := Operation{Op: expr.Const}
	load := func(i int32) { step(copying, inAccumulator, i, i) }
	for i := int32(axes); int(i) < len(nodes); i++ {
		n := &nodes[i]
		op, isReversed, a, b := n.op, false, n.args[0], n.args[1]
		switch {
		case !n.isLive || op == expr.Const:
			continue
		case op == tape.Output:
			output++
			if output < outputs || a != inAccumulator {
				step(copying, inAccumulator, a, noNode)
			}
			if output < outputs {
				e.steps[len(e.steps)-1].To = uint8(FirstOutput + output - 1)
			}
			continue
		case n.arity == 1:
			b = noNode
		case op == expr.Lookup:
			for _, arg := range n.args[1:] { // the step has no room for their numbers
				if isConstant(arg) {
					load(arg)
				}
			}
		case isConstant(a) || a != inAccumulator && b == inAccumulator:
			isReversed = CodeOf(Operation{op, true}) != End
			if isReversed || op == expr.Add || op == expr.Mul {
				a, b = b, a
			}
		}
		if isConstant(a) {
			load(a)
		}
		step(Operation{op, isReversed}, a, b, i)
		if op == expr.Lookup {
			last := len(e.steps) - 1
			e.steps[last].Number, e.uses[last].with, e.uses[last].third = n.number, b, n.args[2]
		}
	}
}

// allocate is linear-scan register allocation. It goes backwards, so a value gets its register at its
// last use, and only if it has one. It reports whether there were enough.
func (e *Encoder) allocate(nodes int) bool {
	e.registers = append(e.registers[:0], 0, 1, 2)
	for range nodes - axes {
		e.registers = append(e.registers, None)
	}
	free, fits := uint64(1<<Registers-1<<firstFree), true
	use := func(value int32) uint8 {
		if value == noNode {
			return None
		}
		if e.registers[value] == None {
			fits = fits && free != 0
			e.registers[value] = uint8(bits.TrailingZeros64(free))
			free &= free - 1
		}
		return e.registers[value]
	}
	for i := len(e.steps) - 1; i >= 0 && fits; i-- {
		s, values := &e.steps[i], e.uses[i]
		if values.result != noNode && e.registers[values.result] != None {
			s.To, e.registers[values.result] = e.registers[values.result], None
			free |= 1 << s.To
		}
		s.From, s.With = use(values.from), use(values.with)
		if values.third != noNode {
			s.Number |= uint32(use(values.third))
		}
	}
	return fits
}
