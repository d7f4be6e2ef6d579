package profile

import (
	"github.com/zeroset3d/zeroset/internal/table/lookup"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A step computes one node. An op with fewer than three operands repeats its last.
type step struct {
	op expr.Op
	id expr.ID
	in [3]expr.ID
}

// A listing is the steps that some outputs need, in order.
type listing struct {
	steps   []step
	outputs []expr.ID
}

// A machine evaluates listings. Unlike a back end it keeps the result of every node, and lets its
// caller say what may be pruned.
type machine struct {
	graph  *expr.Graph
	tables map[expr.ID]expr.Table
	// These have an element for each node. Those of isNeeded are false between uses.
	ranges   []expr.Interval
	values   []float32
	isNeeded []bool
	standIn  []expr.ID

	vars    []float32
	bound   map[expr.Table]expr.Table
	lookups lookup.Batch
	// atMark gives the range of one of the marks of a [lang.Marked], from that of what it marks.
	atMark func(id expr.ID, r expr.Interval) expr.Interval
	// allowed counts down as steps are evaluated.
	allowed int
}

func newMachine(g *expr.Graph, vars []float32) *machine {
	n := g.Len()
	m := &machine{
		graph: g, vars: vars, tables: map[expr.ID]expr.Table{}, bound: map[expr.Table]expr.Table{},
		atMark: func(_ expr.ID, r expr.Interval) expr.Interval { return r },
		ranges: make([]expr.Interval, n), values: make([]float32, n), isNeeded: make([]bool, n), standIn: make([]expr.ID, n),
	}
	for id := range expr.ID(n) {
		if node := g.Node(id); node.Op == expr.Const {
			m.values[id] = node.Value()
		} else if node.Op == expr.Var {
			m.values[id] = vars[node.Index()]
		}
		m.ranges[id], m.standIn[id] = expr.Exactly(m.values[id]), id
	}
	return m
}

func (m *machine) list(outputs ...expr.ID) listing {
	l := listing{outputs: outputs}
	for i, uses := range m.graph.Formula(outputs...).Uses() {
		switch id, n := expr.ID(i), m.graph.Node(expr.ID(i)); {
		case uses == 0 || n.IsLeaf() || n.Op == expr.Argument:
		case n.Op == expr.Lookup:
			table, at := m.graph.Arguments(n)
			if m.bound[table] == nil {
				m.bound[table] = expr.BindTable(table, m.vars)
			}
			m.tables[id], l.steps = m.bound[table], append(l.steps, step{n.Op, id, at})
		default:
			l.steps = append(l.steps, step{n.Op, id, [3]expr.ID{n.A, n.B, n.B}})
		}
	}
	return l
}

// over sets the ranges.
func (m *machine) over(l listing, box vm.Box) {
	const lookupWork = 20
	for axis := range 3 {
		m.ranges[axis] = expr.Interval{Lo: box.Lo[axis], Hi: box.Hi[axis]}
	}
	m.allowed -= 1 + len(l.steps)
	for _, s := range l.steps {
		a, b := m.ranges[s.in[0]], m.ranges[s.in[1]]
		switch s.op {
		case expr.Lookup:
			m.ranges[s.id] = lookup.Range(m.tables[s.id], [3]expr.Interval{a, b, m.ranges[s.in[2]]})
			m.allowed -= lookupWork
		case expr.Hull:
			m.ranges[s.id] = m.atMark(s.id, a)
		default:
			m.ranges[s.id] = s.rangeOf(a, b)
		}
	}
}

func (s step) rangeOf(a, b expr.Interval) expr.Interval {
	if s.op == expr.Mul && s.in[0] == s.in[1] {
		return expr.Square.Range(a, a)
	}
	return s.op.Range(a, b)
}

// at sets the values.
func (m *machine) at(l listing, point [3]float32) {
	copy(m.values, point[:])
	for _, s := range l.steps {
		if s.op == expr.Lookup {
			at := [3][]float32{m.values[s.in[0]:], m.values[s.in[1]:], m.values[s.in[2]:]}
			m.lookups.Values(m.tables[s.id], at, m.values[s.id:s.id+1])
		} else {
			m.values[s.id] = s.op.Eval(m.values[s.in[0]], m.values[s.in[1]])
		}
	}
}

// choice says which operand a step equals all over the last box.
func (m *machine) choice(s step) expr.Choice {
	return s.op.Choose(m.ranges[s.in[0]], m.ranges[s.in[1]])
}

// shorten replaces each step for which choose has an answer with that operand, and drops what is then not needed.
func (m *machine) shorten(l listing, choose func(step) expr.Choice) listing {
	for _, id := range l.outputs {
		m.isNeeded[id] = true
	}
	kept := 0
	for i := len(l.steps) - 1; i >= 0; i-- {
		s := l.steps[i]
		if !m.isNeeded[s.id] {
			continue
		}
		if c := choose(s); c != expr.Undecided {
			m.standIn[s.id] = s.in[c-expr.OnlyA]
			m.isNeeded[m.standIn[s.id]] = true
			continue
		}
		m.standIn[s.id], kept = s.id, kept+1
		m.isNeeded[s.in[0]], m.isNeeded[s.in[1]], m.isNeeded[s.in[2]] = true, true, true
	}

	short := listing{steps: make([]step, 0, kept)}
	for _, s := range l.steps {
		switch standIn := m.standIn[s.id]; {
		case !m.isNeeded[s.id]:
		case standIn != s.id:
			m.standIn[s.id] = m.standIn[standIn]
		default:
			short.steps = append(short.steps, step{s.op, s.id, [3]expr.ID{m.standIn[s.in[0]], m.standIn[s.in[1]], m.standIn[s.in[2]]}})
		}
		m.isNeeded[s.id] = false
	}
	for _, id := range l.outputs {
		short.outputs = append(short.outputs, m.standIn[id])
	}
	return short
}
