package frontend

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// extentOfOutlines needs no search for texts and drawings that are only moved, scaled and
// joined. So a plate that fits a name keeps up as the name is typed.
func extentOfOutlines(f expr.Formula, vars []float32) (e extent, ok bool) {
	known := outlineFacts{f.Graph, map[expr.ID]linear{}, map[expr.ID]bounds.Box{}}
	for id, uses := range f.Uses() {
		if uses > 0 && !known.learn(expr.ID(id), vars) {
			return e, false
		}
	}
	e.Box, ok = known.boxes[f.Outputs[0]]
	for axis := range 2 {
		e.Lo[axis], e.Hi[axis] = tidyEnds(e.Lo[axis], e.Hi[axis])
	}
	return e, ok && e.Lo[0] < e.Hi[0] && e.Farthest() < bounds.World
}

// A linear is its product with [x, y, 1].
type linear [3]float64

func (l linear) isConstant() bool { return l[0] == 0 && l[1] == 0 }

func (l linear) plus(k float64, m linear) linear {
	return linear{l[0] + k*m[0], l[1] + k*m[1], l[2] + k*m[2]}
}

type outlineFacts struct {
	graph   *expr.Graph
	linears map[expr.ID]linear
	boxes   map[expr.ID]bounds.Box // of where a node is below zero
}

// learn reports whether a node is of a kind that it can follow.
func (k outlineFacts) learn(id expr.ID, vars []float32) bool {
	switch n := k.graph.Node(id); {
	case n.Op == expr.Data || n.Op == expr.Argument:
	case n.Op == expr.Lookup:
		return k.learnLookup(id, n)
	case n.Op == expr.Axis && id != expr.Z:
		var l linear
		l[n.Index()] = 1
		k.linears[id] = l
	case n.Op == expr.Const:
		k.learnConstant(id, n.Value())
	case n.Op == expr.Var:
		k.learnConstant(id, vars[n.Index()])
	default:
		return !n.IsLeaf() && (k.learnLinear(id, n) || k.learnBox(id, n))
	}
	return true
}

func (k outlineFacts) learnConstant(id expr.ID, v float32) {
	if k.linears[id] = (linear{2: float64(v)}); v >= 0 { // as is the field of a blank text
		inf := math.Inf(1)
		k.boxes[id] = bounds.Box{Lo: [3]float64{inf, inf}, Hi: [3]float64{-inf, -inf}}
	}
}

func (k outlineFacts) learnLinear(id expr.ID, n expr.Node) bool {
	if n.Op.Arity() == 1 {
		n.B = n.A
	}
	a, hasA := k.linears[n.A]
	b, hasB := k.linears[n.B]
	switch {
	case !hasA || !hasB:
		return false
	case a.isConstant() && b.isConstant():
		k.learnConstant(id, n.Op.Eval(float32(a[2]), float32(b[2])))
	case n.Op == expr.Add:
		k.linears[id] = a.plus(1, b)
	case n.Op == expr.Sub:
		k.linears[id] = a.plus(-1, b)
	case n.Op == expr.Neg:
		k.linears[id] = linear{}.plus(-1, a)
	case n.Op == expr.Mul && a.isConstant():
		k.linears[id] = linear{}.plus(a[2], b)
	case n.Op == expr.Mul && b.isConstant():
		k.linears[id] = linear{}.plus(b[2], a)
	case n.Op == expr.Div && b.isConstant():
		k.linears[id] = linear{}.plus(1/b[2], a)
	default:
		return false
	}
	return true
}

func (k outlineFacts) learnBox(id expr.ID, n expr.Node) bool {
	isPositive := func(id expr.ID) bool {
		l := k.linears[id]
		return l.isConstant() && l[2] > 0 && l[2] <= far
	}
	a, hasA := k.boxes[n.A]
	b, hasB := k.boxes[n.B]
	keepsSign := (n.Op == expr.Mul || n.Op == expr.NanFill) && (isPositive(n.A) || isPositive(n.B))
	if !hasA || !hasB || n.Op != expr.Min && !keepsSign || n.Op == expr.NanFill && isPositive(n.A) {
		return false
	}
	k.boxes[id] = a.With(b)
	return true
}

func (k outlineFacts) learnLookup(id expr.ID, n expr.Node) bool {
	table, at := k.graph.Arguments(n)
	o, ok := table.(*pathsdf.Outline)
	if !ok || o.IsEmpty() {
		return false
	}
	lo, hi := o.Bounds()
	var b bounds.Box
	for axis, ends := range [2][2]float64{{lo.X, hi.X}, {lo.Y, hi.Y}} {
		l := k.linears[at[axis]]
		if l[axis] == 0 || l[1-axis] != 0 {
			return false
		}
		from, to := (ends[0]-l[2])/l[axis], (ends[1]-l[2])/l[axis]
		b.Lo[axis], b.Hi[axis] = min(from, to), max(from, to)
	}
	k.boxes[id] = b
	return true
}
