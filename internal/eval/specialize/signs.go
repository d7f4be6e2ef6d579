package specialize

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Signs returns a formula whose outputs are below zero, not below zero, or NaN
// exactly where those of f are, but whose values mean nothing more.
//
// It starts from the question "is the output below 0?" and pushes it towards
// the leaves: min(a, b) < t asks the same of a and of b, and sqrt(u) - 5 < 0
// asks whether u < 25. The min and max on the way become [opcode.UnionSign] and
// [opcode.IntersectionSign], which prune an operand as soon as its sign is known, whether or
// not it is the nearest. That makes tapes several times shorter.
func Signs(f expr.Formula) expr.Formula {
	s := &signs{
		old:        f.Graph,
		intervals:  f.Graph.Ranges(),
		idlers:     newIdlers(f.Graph),
		lastAsked:  make([]int32, f.Graph.Len()),
		needsValue: make([]bool, f.Graph.Len()),
		questions:  make([]question, 1, f.Graph.Len()), // index 0 means none
	}
	roots := make([]int32, len(f.Outputs))
	for i, id := range f.Outputs {
		roots[i] = s.ask(id, test{})
	}
	for id := expr.ID(s.old.Len() - 1); id >= 0; id-- {
		s.pushDown(id)
	}
	g := s.answerAll()
	outputs := make([]expr.ID, len(roots))
	for i, root := range roots {
		outputs[i] = s.questions[root].answer
	}
	return g.Formula(outputs...)
}

// maxQuestions keeps the graph from doubling at every nested shell: past this
// many questions about one node, the rest are answered from its value.
const maxQuestions = 4

// A test is "below limit", or "above limit".
type test struct {
	limit float32
	above bool
}

// isOfSign reports whether the sign of a [table.Signed] value settles t. Scaling leaves a limit
// that is not quite zero, since the smallest numbers underflow.
func (t test) isOfSign() bool { return f32.Abs(t.limit) < table.Negligible }

// A question is a test of one node.
type question struct {
	test
	previous int32 // an earlier question about the same node
	a, b     int32 // the questions that answer this one, if any
	isScaled bool  // the node is a product, and a asks for the sign of the factor that is a lookup
	answer   expr.ID
}

type signs struct {
	old        *expr.Graph
	intervals  []expr.Interval
	idlers     idlers
	questions  []question
	lastAsked  []int32
	needsValue []bool
}

func (s *signs) ask(id expr.ID, t test) int32 {
	for i, q := 0, s.lastAsked[id]; q != 0 && i < maxQuestions; i, q = i+1, s.questions[q].previous {
		if s.questions[q].test == t {
			return q
		}
	}
	s.questions = append(s.questions, question{test: t, previous: s.lastAsked[id]})
	s.lastAsked[id] = int32(len(s.questions) - 1)
	return s.lastAsked[id]
}

// pushDown turns the questions about a node into questions about its operands
// where it can, and otherwise asks for the node's value.
func (s *signs) pushDown(id expr.ID) {
	n := s.old.Node(id)
	hadValue := s.needsValue[id]
	if quicker, at := s.quickerTable(id); quicker != nil && !hadValue {
		s.needsValue[at[0]], s.needsValue[at[1]], s.needsValue[at[2]] = true, true, true
		return
	}
	for i, q := 0, s.lastAsked[id]; q != 0; i, q = i+1, s.questions[q].previous {
		t := s.questions[q].test
		var a, b int32
		sole, isSole := s.idlers.soleOperand(n, t.limit)
		side, gate, isGated := s.idlers.ungated(n)
		switch {
		case i >= maxQuestions || n.IsLeaf():
		case isSole && !t.above:
			a = s.ask(sole, t)
		case isGated && t == test{above: true}:
			a, b = s.ask(side, t), s.ask(gate, t)
		case n.Op == expr.Min || n.Op == expr.Max || n.Op == expr.NanFill:
			if !hadValue || t.limit == 0 { // a second tree beside the value's pays only at the surface
				a, b = s.ask(n.A, t), s.ask(n.B, t)
			}
		case !hadValue:
			if operand, inner, ok := s.throughMonotonic(n, t); ok {
				a = s.ask(operand, inner)
			} else if lookup, factor, ok := s.asScaledLookup(n); ok && t.isOfSign() {
				a = s.ask(lookup, test{})
				s.questions[q].isScaled, s.needsValue[factor] = true, true
			}
		}
		s.questions[q].a, s.questions[q].b = a, b
		s.needsValue[id] = s.needsValue[id] || a == 0
	}
	if s.needsValue[id] && !n.IsLeaf() {
		s.needsValue[n.A], s.needsValue[n.B] = true, true
	}
}

// lookupOf takes apart a lookup whose table is a T. For any other node, the table is nil.
func lookupOf[T expr.Table](g *expr.Graph, n expr.Node) (found T, at [3]expr.ID) {
	if n.Op == expr.Lookup {
		var t expr.Table
		t, at = g.Arguments(n)
		found, _ = t.(T)
	}
	return found, at
}

// asScaledLookup matches a product with a lookup that can give signs alone, as is a text whose size is a parameter.
func (s *signs) asScaledLookup(n expr.Node) (lookup, factor expr.ID, ok bool) {
	if n.Op == expr.Mul {
		for _, pair := range bothOrders(n) {
			if signed, _ := lookupOf[table.Signed](s.old, s.old.Node(pair[0])); signed != nil {
				return pair[0], pair[1], true
			}
		}
	}
	return 0, 0, false
}

// quickerTable takes apart a lookup, and gives a table that answers all the questions about it more quickly than its own, or nil.
func (s *signs) quickerTable(id expr.ID) (expr.Table, [3]expr.ID) {
	t, at := lookupOf[expr.Table](s.old, s.old.Node(id))
	if t == nil || s.lastAsked[id] == 0 {
		return nil, at
	}
	var furthest test
	for q := s.lastAsked[id]; q != 0; q = s.questions[q].previous {
		furthest.limit = max(furthest.limit, f32.Abs(s.questions[q].limit))
	}
	if signed, ok := t.(table.Signed); ok && furthest.isOfSign() {
		return signed.Sign(), at
	}
	if capped, ok := t.(table.Capped); ok {
		return capped.Cap(furthest.limit, false), at
	}
	return nil, at
}

// throughMonotonic finds the test of n's one varying operand that has the same
// result as t has on n.
func (s *signs) throughMonotonic(n expr.Node, t test) (operand expr.ID, inner test, ok bool) {
	if n.Op == expr.Neg {
		return n.A, test{-t.limit, !t.above}, true
	}
	if n.Op == expr.Sqrt && s.intervals[n.A].Lo >= 0 {
		inner, ok = invert(f32.Sqrt, t, 0)
		return n.A, inner, ok
	}
	if base, power, isOdd := asPower(s.old, n); isOdd {
		inner, ok = invert(power, t, -math.MaxFloat32)
		return base, inner, ok
	}
	return throughConstant(s.old, n, t)
}

// asPower matches a value times an even power of itself, and gives that as a function.
func asPower(g *expr.Graph, n expr.Node) (base expr.ID, power func(float32) float32, isOdd bool) {
	if n.Op != expr.Mul {
		return 0, nil, false
	}
	for _, factors := range bothOrders(n) {
		squarings := 0
		for base = factors[1]; base != factors[0] && g.Node(base).Op == expr.Square; base = g.Node(base).A {
			squarings++
		}
		if base == factors[0] && squarings > 0 {
			return base, func(u float32) float32 {
				even := u
				for range squarings {
					even = expr.Square.Eval(even, even)
				}
				return expr.Mul.Eval(u, even)
			}, true
		}
	}
	return 0, nil, false
}

// throughConstant is throughMonotonic for arithmetic with a constant.
func throughConstant(g *expr.Graph, n expr.Node, t test) (operand expr.ID, inner test, ok bool) {
	if n.Op != expr.Add && n.Op != expr.Sub && n.Op != expr.Mul && n.Op != expr.Div {
		return 0, test{}, false
	}
	operand = n.A
	c, onRight := g.Constant(n.B)
	if ok = onRight; !ok && n.Op != expr.Div {
		operand = n.B
		c, ok = g.Constant(n.A)
	}
	switch {
	case !ok || c == 0 || !f32.IsFinite(c):
		return 0, test{}, false
	case n.Op == expr.Add && t.limit == 0: // the usual cases need no search
		return operand, test{-c, t.above}, true
	case n.Op == expr.Sub && t.limit == 0:
		return operand, test{c, t.above == onRight}, true
	}
	inner, ok = invert(func(u float32) float32 {
		if onRight {
			return n.Op.Eval(u, c)
		}
		return n.Op.Eval(c, u)
	}, t, -math.MaxFloat32)
	return operand, inner, ok
}

// invert finds, by bisection over float32 values from lowest up, the test of u
// that is the same as t of f(u). It fails if t never changes.
func invert(f func(float32) float32, t test, lowest float32) (test, bool) {
	passes := func(rank int64) bool {
		v := f(atRank(rank))
		return t.above && v > t.limit || !t.above && v < t.limit
	}
	lo, hi := -int64(math.Float32bits(f32.Abs(lowest))), int64(math.Float32bits(math.MaxFloat32))
	passesLow := passes(lo)
	if passesLow == passes(hi) {
		return test{}, false
	}
	for hi-lo > 1 {
		if mid := (lo + hi) >> 1; passes(mid) == passesLow {
			lo = mid
		} else {
			hi = mid
		}
	}
	if passesLow {
		return test{limit: atRank(hi)}, true
	}
	return test{limit: atRank(lo), above: true}, true
}

// atRank counts through the float32 values in order, with zero at 0.
func atRank(rank int64) float32 {
	if rank < 0 {
		return -math.Float32frombits(uint32(-rank))
	}
	return math.Float32frombits(uint32(rank))
}

// answerAll builds the values that are needed, and for each question a node
// that is below zero where its test passes.
func (s *signs) answerAll() *expr.Graph {
	g, ops := s.old.Derive(), relaxed(s.old)
	values := make([]expr.ID, s.old.Len())
	for id := range expr.ID(len(values)) {
		n := s.old.Node(id)
		g.Inherit(s.old, id)
		if s.needsValue[id] {
			if !n.IsLeaf() {
				n.A, n.B = values[n.A], values[n.B]
			}
			values[id] = g.Add(expr.Node{Op: ops[id], A: n.A, B: n.B})
		}
		for i := s.lastAsked[id]; i != 0; i = s.questions[i].previous {
			q := &s.questions[i]
			a, b := s.questions[q.a].answer, s.questions[q.b].answer
			switch {
			case q.a == 0 && !s.needsValue[id]:
				quicker, at := s.quickerTable(id)
				q.answer = q.against(g, g.Lookup(quicker, values[at[0]], values[at[1]], values[at[2]]))
			case q.a == 0:
				q.answer = q.against(g, values[id])
			case q.isScaled:
				_, factor, _ := s.asScaledLookup(n)
				q.answer = q.against(g, g.Binary(expr.Mul, a, values[factor]))
			case q.b == 0:
				q.answer = a
			case n.Op == expr.NanFill:
				q.answer = g.Binary(expr.NanFill, a, b)
			case (n.Op == expr.Min) != q.above:
				q.answer = g.Binary(opcode.UnionSign, a, b)
			default:
				q.answer = g.Binary(opcode.IntersectionSign, a, b)
			}
		}
	}
	return g
}

// against makes a node that is below zero where value passes t. With gradual
// underflow, a difference is zero only between equal numbers.
func (t test) against(g *expr.Graph, value expr.ID) expr.ID {
	if t == (test{}) {
		return value
	}
	a, b := value, g.Const(t.limit)
	if t.above {
		a, b = b, a
	}
	if _, known := g.Constant(value); known {
		return g.Const(g.Node(a).Value() - g.Node(b).Value())
	}
	return g.Binary(expr.Sub, a, b)
}
