package profile

import (
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// An instruction computes one node. An op with fewer than three operands repeats its last.
type instruction struct {
	op expr.Op
	id expr.ID
	in [3]expr.ID
}

// A listing is the instructions that some outputs need, in order.
type listing struct {
	instructions []instruction
	outputs      []expr.ID
}

// An evaluator interprets listings. Unlike a back end it keeps the result of every node, and lets its
// caller say what may be pruned.
type evaluator struct {
	graph  *expr.Graph
	tables map[expr.ID]expr.Table
	// These have an element for each node. Those of isNeeded are false between uses.
	intervals   []expr.Interval
	values      []float32
	isNeeded    []bool
	replacement []expr.ID

	vars    []float32
	bound   map[expr.Table]expr.Table
	lookups lookup.Batch
	// atMark gives the interval of one of the marks of a [frontend.Marked], from that of what it marks.
	atMark func(id expr.ID, r expr.Interval) expr.Interval
	// budget counts down as instructions are evaluated.
	budget int
}

func newEvaluator(g *expr.Graph, vars []float32) *evaluator {
	n := g.Len()
	e := &evaluator{
		graph: g, vars: vars, tables: map[expr.ID]expr.Table{}, bound: map[expr.Table]expr.Table{},
		atMark:    func(_ expr.ID, r expr.Interval) expr.Interval { return r },
		intervals: make([]expr.Interval, n), values: make([]float32, n), isNeeded: make([]bool, n), replacement: make([]expr.ID, n),
	}
	for id := range expr.ID(n) {
		if node := g.Node(id); node.Op == expr.Const {
			e.values[id] = node.Value()
		} else if node.Op == expr.Var {
			e.values[id] = vars[node.Index()]
		}
		e.intervals[id], e.replacement[id] = expr.Exactly(e.values[id]), id
	}
	return e
}

// list is the instructions for some outputs.
func (e *evaluator) list(outputs ...expr.ID) listing {
	l := listing{outputs: outputs}
	for i, uses := range e.graph.Formula(outputs...).Uses() {
		switch id, n := expr.ID(i), e.graph.Node(expr.ID(i)); {
		case uses == 0 || n.IsLeaf() || n.Op == expr.Argument:
		case n.Op == expr.Lookup:
			t, at := e.graph.Arguments(n)
			if e.bound[t] == nil {
				e.bound[t] = table.Bind(t, e.vars)
			}
			e.tables[id], l.instructions = e.bound[t], append(l.instructions, instruction{n.Op, id, at})
		default:
			l.instructions = append(l.instructions, instruction{n.Op, id, [3]expr.ID{n.A, n.B, n.B}})
		}
	}
	return l
}

// evalIntervals finds the interval of every node over a box.
func (e *evaluator) evalIntervals(l listing, box vm.Box) {
	const lookupWork = 20
	for axis := range 3 {
		e.intervals[axis] = expr.Interval{Lo: box.Lo[axis], Hi: box.Hi[axis]}
	}
	e.budget -= 1 + len(l.instructions)
	for _, s := range l.instructions {
		a, b := e.intervals[s.in[0]], e.intervals[s.in[1]]
		switch s.op {
		case expr.Lookup:
			e.intervals[s.id] = lookup.Range(e.tables[s.id], [3]expr.Interval{a, b, e.intervals[s.in[2]]})
			e.budget -= lookupWork
		case opcode.IntervalHull:
			e.intervals[s.id] = e.atMark(s.id, a)
		default:
			e.intervals[s.id] = s.intervalOf(a, b)
		}
	}
}

func (s instruction) intervalOf(a, b expr.Interval) expr.Interval {
	if s.op == expr.Mul && s.in[0] == s.in[1] {
		return expr.Square.Range(a, a)
	}
	return s.op.Range(a, b)
}

// evalPoint finds the value of every node at a point.
func (e *evaluator) evalPoint(l listing, point [3]float32) {
	copy(e.values, point[:])
	for _, s := range l.instructions {
		if s.op == expr.Lookup {
			at := [3][]float32{e.values[s.in[0]:], e.values[s.in[1]:], e.values[s.in[2]:]}
			e.lookups.Values(e.tables[s.id], at, e.values[s.id:s.id+1])
		} else {
			e.values[s.id] = s.op.Eval(e.values[s.in[0]], e.values[s.in[1]])
		}
	}
}

// choice says which operand an instruction equals all over the last box.
func (e *evaluator) choice(s instruction) expr.Choice {
	return s.op.Choose(e.intervals[s.in[0]], e.intervals[s.in[1]])
}

// prune replaces each instruction for which choose has an answer with that operand, and drops what is then not needed.
func (e *evaluator) prune(l listing, choose func(instruction) expr.Choice) listing {
	for _, id := range l.outputs {
		e.isNeeded[id] = true
	}
	kept := 0
	for i := len(l.instructions) - 1; i >= 0; i-- {
		s := l.instructions[i]
		if !e.isNeeded[s.id] {
			continue
		}
		if c := choose(s); c != expr.Undecided {
			e.replacement[s.id] = s.in[c-expr.OnlyA]
			e.isNeeded[e.replacement[s.id]] = true
			continue
		}
		e.replacement[s.id], kept = s.id, kept+1
		e.isNeeded[s.in[0]], e.isNeeded[s.in[1]], e.isNeeded[s.in[2]] = true, true, true
	}

	short := listing{instructions: make([]instruction, 0, kept)}
	for _, s := range l.instructions {
		switch replacement := e.replacement[s.id]; {
		case !e.isNeeded[s.id]:
		case replacement != s.id:
			e.replacement[s.id] = e.replacement[replacement]
		default:
			short.instructions = append(short.instructions, instruction{s.op, s.id, [3]expr.ID{e.replacement[s.in[0]], e.replacement[s.in[1]], e.replacement[s.in[2]]}})
		}
		e.isNeeded[s.id] = false
	}
	for _, id := range l.outputs {
		short.outputs = append(short.outputs, e.replacement[id])
	}
	return short
}
