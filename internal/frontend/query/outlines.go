package query

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// boundsOfOutlines needs no search for texts and drawings that are only moved, scaled and joined.
// So a plate that fits a name keeps up as the name is typed. It is false for any other formula.
//
// It is an abstract interpretation: each node is known as an affine function of x and y, or by a box, or both.
func boundsOfOutlines(f expr.Formula, vars []float32) (box bounds.Box, ok bool) {
	known := outlineFacts{f.Graph, map[expr.ID]affine{}, map[expr.ID]bounds.Box{}}
	for id, uses := range f.Uses() {
		if uses > 0 && !known.learn(expr.ID(id), vars) {
			return box, false
		}
	}
	box, ok = known.boxes[f.Outputs[0]]
	for axis := range 2 {
		box.Lo[axis], box.Hi[axis] = tidyEnds(box.Lo[axis], box.Hi[axis])
	}
	return box, ok && box.Lo[0] < box.Hi[0] && bounds.MaxAbs(box) < bounds.World
}

// An affine has the coefficients of x and y, and then the constant term.
type affine [3]float64

func (l affine) isConstant() bool { return l[0] == 0 && l[1] == 0 }

func (l affine) plus(k float64, m affine) affine {
	return affine{l[0] + k*m[0], l[1] + k*m[1], l[2] + k*m[2]}
}

type outlineFacts struct {
	graph   *expr.Graph
	affines map[expr.ID]affine
	boxes   map[expr.ID]bounds.Box // of where a node is below zero
}

// learn reports whether a node is of a kind that it can follow.
func (k outlineFacts) learn(id expr.ID, vars []float32) bool {
	switch n := k.graph.Node(id); {
	case n.Op == expr.Data || n.Op == expr.Argument:
	case n.Op == expr.Lookup:
		return k.learnLookup(id, n)
	case n.Op == expr.Axis && id != expr.Z:
		var l affine
		l[n.Index()] = 1
		k.affines[id] = l
	case n.Op == expr.Const:
		k.learnConstant(id, n.Value())
	case n.Op == expr.Var:
		k.learnConstant(id, vars[n.Index()])
	default:
		return !n.IsLeaf() && (k.learnAffine(id, n) || k.learnBox(id, n))
	}
	return true
}

func (k outlineFacts) learnConstant(id expr.ID, v float32) {
	k.affines[id] = affine{2: float64(v)}
	if v >= 0 { // as is the field of a blank text
		inf := math.Inf(1)
		k.boxes[id] = bounds.Box{Lo: [3]float64{inf, inf}, Hi: [3]float64{-inf, -inf}}
	}
}

func (k outlineFacts) learnAffine(id expr.ID, n expr.Node) bool {
	if n.Op.Arity() == 1 {
		n.B = n.A
	}
	a, hasA := k.affines[n.A]
	b, hasB := k.affines[n.B]
	switch {
	case !hasA || !hasB:
		return false
	case a.isConstant() && b.isConstant():
		k.learnConstant(id, n.Op.Eval(float32(a[2]), float32(b[2])))
	case n.Op == expr.Add:
		k.affines[id] = a.plus(1, b)
	case n.Op == expr.Sub:
		k.affines[id] = a.plus(-1, b)
	case n.Op == expr.Neg:
		k.affines[id] = affine{}.plus(-1, a)
	case n.Op == expr.Mul && a.isConstant():
		k.affines[id] = affine{}.plus(a[2], b)
	case n.Op == expr.Mul && b.isConstant():
		k.affines[id] = affine{}.plus(b[2], a)
	case n.Op == expr.Div && b.isConstant():
		k.affines[id] = affine{}.plus(1/b[2], a)
	default:
		return false
	}
	return true
}

func (k outlineFacts) learnBox(id expr.ID, n expr.Node) bool {
	isPositive := func(id expr.ID) bool {
		l := k.affines[id]
		return l.isConstant() && l[2] > 0 && l[2] <= build.Far
	}
	a, hasA := k.boxes[n.A]
	b, hasB := k.boxes[n.B]
	keepsSign := (n.Op == expr.Mul || n.Op == expr.NanFill) && (isPositive(n.A) || isPositive(n.B))
	if !hasA || !hasB || n.Op != expr.Min && !keepsSign || n.Op == expr.NanFill && isPositive(n.A) {
		return false
	}
	k.boxes[id] = bounds.Union(a, b)
	return true
}

func (k outlineFacts) learnLookup(id expr.ID, n expr.Node) bool {
	t, at := k.graph.Arguments(n)
	extent, ok := table.PlanarExtent(t)
	if !ok {
		return false
	}
	lo, hi := extent.Lo, extent.Hi
	var b bounds.Box
	for axis, ends := range [2][2]float64{{lo.X, hi.X}, {lo.Y, hi.Y}} {
		l := k.affines[at[axis]]
		if l[axis] == 0 || l[1-axis] != 0 {
			return false
		}
		from, to := (ends[0]-l[2])/l[axis], (ends[1]-l[2])/l[axis]
		b.Lo[axis], b.Hi[axis] = min(from, to), max(from, to)
	}
	k.boxes[id] = b
	return true
}
