package rhai

import (
	"cmp"
	"math"

	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// simplify adds n to g as Fidget would. Its rules change values, since 0 times NaN is 0
// and a hash tells -0 from -0 + 0; and they leave z out of a flat shape that is turned.
func simplify(g *expr.Graph, n expr.Node) expr.ID {
	if n.IsLeaf() {
		return g.Add(n)
	}
	a, aIsConstant := g.Constant(n.A)
	b, bIsConstant := g.Constant(n.B)
	aIs := func(v float32) bool { return aIsConstant && a == v }
	bIs := func(v float32) bool { return bIsConstant && b == v }
	switch op := n.Op; {
	case op == expr.Add && aIs(0), op == expr.Mul && (aIs(1) || bIs(0)):
		return n.B
	case (op == expr.Add || op == expr.Sub) && bIs(0), (op == expr.Mul || op == expr.Div) && (bIs(1) || aIs(0)):
		return n.A
	case op == expr.Sub && aIs(0):
		return simplify(g, expr.Node{Op: expr.Neg, A: n.B, B: n.B})
	case aIsConstant && bIsConstant && !math.IsNaN(float64(op.Eval(a, b))):
		return g.Const(op.Eval(a, b))
	case op == expr.Mul && n.A == n.B:
		return g.Unary(expr.Square, n.A)
	}
	return g.Add(n)
}

func (m *machine) binary(op expr.Op, a, b tree) tree {
	m.report.Here = m.here
	return tree(m.builder.Simplified(expr.Node{Op: op, A: expr.ID(a), B: expr.ID(b)}, simplify))
}

func (m *machine) unary(op expr.Op, a tree) tree { return m.binary(op, a, a) }

func (m *machine) constant(v float64) tree { return tree(m.builder.Const(float32(v))) }

func (m *machine) remap(s, x, y, z tree) tree {
	return tree(m.builder.Remap(expr.ID(s), [3]expr.ID{expr.ID(x), expr.ID(y), expr.ID(z)}))
}

// fold joins trees by Min or Max, in a balanced way.
func (m *machine) fold(op expr.Op, trees []tree) tree {
	switch n := len(trees); {
	case n == 1:
		return trees[0]
	case n > 1:
		return m.binary(op, m.fold(op, trees[:n/2]), m.fold(op, trees[n/2:]))
	case op == expr.Min:
		return m.constant(math.Inf(1))
	}
	return m.constant(math.Inf(-1))
}

// needTree takes a number as a constant, and an array as the union of its items.
func (m *machine) needTree(v value) tree {
	switch v := v.(type) {
	case tree:
		return v
	case *array:
		return m.fold(expr.Min, m.needTrees(v.items))
	}
	n, ok := asNumber(v)
	if !ok {
		m.fail("expected a Tree, not "+v.describe(), cmp.Or(m.kindHint(v), "a Tree is a shape such as sphere(1), or anything computed from x, y and z"))
	}
	return m.constant(n)
}

func (m *machine) needTrees(items []value) []tree {
	m.descend()
	m.spend(len(items))
	trees := make([]tree, len(items))
	for i, item := range items {
		trees[i] = m.needTree(item)
	}
	m.depth--
	return trees
}

// mayBeTree reports whether needTree takes v, if it takes the items of v.
func mayBeTree(v value) bool {
	return is[tree](v) || is[float](v) || is[integer](v) || is[*array](v)
}

// onTrees gives nil unless one side is a tree and the other can be.
func (m *machine) onTrees(op expr.Op, a, b value) value {
	if is[tree](a) && mayBeTree(b) || is[tree](b) && mayBeTree(a) {
		return m.binary(op, m.needTree(a), m.needTree(b))
	}
	return nil
}

// treeOps are the ops that scripts call by name.
var treeOps = func() map[string]expr.Op {
	ops := map[string]expr.Op{}
	names := set("abs sqrt square sin cos tan asin acos atan exp ln floor ceil round not rand min max atan2 compare and or mix")
	for op := range expr.Ops() {
		if names[op.String()] {
			ops[op.String()] = op
		}
	}
	return ops
}()

func treeFunctions() map[string]builtin {
	all := map[string]builtin{
		"axes":     {usage: "axes()", run: axes},
		"remap":    {usage: "remap(shape, x, y) or remap(shape, x, y, z), with Trees: for a constant, write 0 * x + 2", run: remap},
		"draw":     {usage: "draw(shape)", run: draw},
		"draw_rgb": {usage: "draw_rgb(shape, red, green, blue), with numbers from 0 to 1", run: drawInColor},
	}
	for name, op := range treeOps {
		usage := name + "(Tree)"
		if op.Arity() == 2 {
			usage = name + "(a, b), where a or b is a Tree"
		}
		all[name] = builtin{usage: usage, run: func(m *machine, args []value) value {
			switch {
			case len(args) != op.Arity() || !mayBeTree(args[0]):
				return nil
			case len(args) == 1:
				return m.unary(op, m.needTree(args[0]))
			}
			return m.onTrees(op, args[0], args[1])
		}}
	}
	return all
}

func axes(m *machine, args []value) value {
	if len(args) > 0 {
		return nil
	}
	m.spend(3 * mapCost)
	return &object{entries: map[string]value{"x": treeX, "y": treeY, "z": treeZ}}
}

func remap(m *machine, args []value) value {
	if len(args) == 3 {
		args = append(args, treeZ)
	}
	if len(args) == 4 {
		if to, ok := only[tree](args[1:], 3); ok {
			return m.remap(m.needTree(args[0]), to[0], to[1], to[2])
		}
	}
	return nil
}

func draw(m *machine, args []value) value {
	if len(args) != 1 {
		return nil
	}
	m.drawn = append(m.drawn, build.Shape{Field: expr.ID(m.needTree(args[0]))})
	return unit{}
}

func drawInColor(m *machine, args []value) value {
	if len(args) != 4 || vectorOf(args[1:]).size == 0 {
		return nil
	}
	var channels [3]float32
	for i, channel := range vectorOf(args[1:]).xyz {
		if channel >= 2 {
			m.report.WarnAt(m.here, "a colour's numbers go from 0 to 1", "divide them by 255.0")
		}
		if channel > 0 { // and so not NaN
			channels[i] = float32(min(channel, 1))
		}
	}
	id, b := expr.ID(m.needTree(args[0])), m.builder
	m.drawn = append(m.drawn, build.Shape{Field: id, Look: build.Look{Color: &build.Color{b.Const(channels[0]), b.Const(channels[1]), b.Const(channels[2]), b.Const(0)}}})
	return unit{}
}
