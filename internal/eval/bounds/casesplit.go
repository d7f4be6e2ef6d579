package bounds

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Two things make a finite model look endless to intervals. A taper such as abs(x / z) < 1
// may be anything where z is near 0, however large x is. And a twist x cos(a) + y sin(a) may
// be 0 far from its axis, in any box over which a changes much. Neither is so once the sign of
// z, or roughly the angle a, is known. So such a model is rewritten by case splitting: as a
// union of copies, in each of which z or a is clamped to a narrow interval, and which is empty
// wherever the clamp changes anything.

const (
	// sectors is the number of cases for an angle.
	sectors = 16
	// mostCaseNodes is how much the cases may add to a graph.
	mostCaseNodes = 100_000
)

// A constraint says that a node's value is between two numbers.
type constraint struct {
	node   expr.ID
	lo, hi float32
}

// A caseSplit lists cases, each a list of constraints. Every point is in some case, except
// perhaps those of one plane.
type caseSplit [][]constraint

// SplitTapersAndTwists splits the tapers and twists of f into cases, for a second search if f seemed endless.
// The result is inside wherever f is. It reports false if f has neither.
func SplitTapersAndTwists(f expr.Formula, vars []float32) (expr.Formula, bool) {
	splits := append(tapers(f.Graph, vars), twists(f.Graph)...)
	return splitIntoCases(f, splits), len(splits) > 0
}

// SplitTapers splits only the tapers of f into cases. The result is inside wherever f is.
func SplitTapers(f expr.Formula, vars []float32) expr.Formula {
	return splitIntoCases(f, tapers(f.Graph, vars))
}

// tapers splits on the sign of each divisor that is zero only on a plane.
func tapers(g *expr.Graph, vars []float32) (splits []caseSplit) {
	linear, atOrigin, seen := make([]bool, g.Len()), make([]expr.Dual, g.Len()), map[expr.ID]bool{}
	fixed := func(id expr.ID) bool { return linear[id] && atOrigin[id].D == [3]float32{} }
	for id := range expr.ID(g.Len()) {
		n := g.Node(id)
		switch n.Op {
		case expr.Axis:
			linear[id], atOrigin[id].D[n.Index()] = true, 1
		case expr.Var:
			linear[id], atOrigin[id].Value = true, vars[n.Index()]
		case expr.Const:
			linear[id], atOrigin[id].Value = true, n.Value()
		case expr.Data:
		case expr.Neg, expr.Add, expr.Sub:
			linear[id] = linear[n.A] && linear[n.B]
		case expr.Mul, expr.Div:
			linear[id] = linear[n.A] && fixed(n.B) || n.Op == expr.Mul && fixed(n.A) && linear[n.B]
		default:
			linear[id] = fixed(n.A) && fixed(n.B)
		}
		if linear[id] && !n.IsLeaf() {
			atOrigin[id] = n.Op.Differentiate(atOrigin[n.A], atOrigin[n.B])
		}
		if n.Op == expr.Div && linear[n.B] && !fixed(n.B) && !seen[n.B] {
			seen[n.B] = true
			splits = append(splits, caseSplit{{{n.B, f32.SmallestNormal, f32.Inf}}, {{n.B, -f32.Inf, -f32.SmallestNormal}}})
		}
	}
	return splits
}

// twists splits into sectors each angle whose sine and cosine multiply the same thing.
func twists(g *expr.Graph) (splits []caseSplit) {
	type turn struct{ angle, factor expr.ID }
	waves, seen := map[turn]expr.ID{}, map[expr.ID]bool{}
	for id := range expr.ID(g.Len()) {
		n := g.Node(id)
		if n.Op != expr.Mul {
			continue
		}
		for _, pair := range [...][2]expr.ID{{n.A, n.B}, {n.B, n.A}} {
			wave := g.Node(pair[0])
			if wave.Op != expr.Sin && wave.Op != expr.Cos || g.Node(pair[1]).Op == expr.Const || seen[wave.A] {
				continue
			}
			key := turn{wave.A, pair[1]}
			if other, ok := waves[key]; ok && other != pair[0] {
				seen[wave.A] = true
				splits = append(splits, circleSectors(pair[0], other))
			}
			waves[key] = pair[0]
		}
	}
	return splits
}

// circleSectors covers the unit circle with overlapping boxes.
func circleSectors(u, v expr.ID) (d caseSplit) {
	const half = 1.05 * math.Pi / sectors
	for k := range sectors {
		sin, cos := math.Sincos(2 * math.Pi * float64(k) / sectors)
		d = append(d, []constraint{{u, float32(cos - half), float32(cos + half)}, {v, float32(sin - half), float32(sin + half)}})
	}
	return d
}

// splitIntoCases gives a formula that is inside wherever f is. Each part of f's union must also be
// inside in one of the cases of each split that it depends on.
func splitIntoCases(f expr.Formula, splits []caseSplit) expr.Formula {
	if len(splits) == 0 {
		return f
	}
	old := f.Graph
	same := make([]expr.ID, old.Len())
	g := f.Rewrite(func(g *expr.Graph, id expr.ID, n expr.Node) expr.ID {
		same[id] = g.Add(n)
		return same[id]
	}).Graph
	parts, uses := unionParts(f), f.Uses()
	narrowed := make([]expr.ID, len(parts))
	for i, part := range parts {
		narrowed[i] = nanOutside(g, same[part])
	}
	for _, d := range splits {
		if g.Len()+len(d)*old.Len() > old.Len()+mostCaseNodes {
			break
		}
		inCases := make([][]expr.ID, len(parts))
		for _, constraints := range d {
			moved, holds := clamped(g, old, uses, same, constraints)
			for i, part := range parts {
				if moved[part] != same[part] {
					inCases[i] = append(inCases[i], nanOutside(g, g.Binary(expr.Max, moved[part], holds)))
				}
			}
		}
		for i, cases := range inCases {
			if len(cases) > 0 {
				narrowed[i] = g.Binary(expr.Max, narrowed[i], union(g, cases))
			}
		}
	}
	return g.Formula(union(g, narrowed)).Clone()
}

// clamped adds to g a copy of the old graph in which the constrained nodes are clamped, and a node that is
// below zero where clamping them changes nothing.
func clamped(g, old *expr.Graph, uses []int32, same []expr.ID, constraints []constraint) (moved []expr.ID, holds expr.ID) {
	moved, holds = make([]expr.ID, len(same)), g.Const(-1)
	for id := range expr.ID(len(same)) {
		n := old.Node(id)
		moved[id] = same[id]
		if uses[id] > 0 && !n.IsLeaf() {
			moved[id] = g.Binary(n.Op, moved[n.A], moved[n.B])
		}
		for _, l := range constraints {
			if l.node == id && uses[id] > 0 {
				lo, hi := g.Const(l.lo), g.Const(l.hi)
				moved[id] = g.Binary(expr.Min, g.Binary(expr.Max, same[id], lo), hi)
				holds = g.Binary(expr.Max, holds, g.Binary(expr.Max, g.Binary(expr.Sub, lo, same[id]), g.Binary(expr.Sub, same[id], hi)))
			}
		}
	}
	return moved, g.Binary(expr.NanFill, holds, g.Const(-1))
}

// unionParts lists the shapes that f joins.
func unionParts(f expr.Formula) (parts []expr.ID) {
	joined := make([]bool, f.Graph.Len())
	joined[f.Outputs[0]] = true
	for id := f.Outputs[0]; id >= 0; id-- {
		switch n := f.Graph.Node(id); {
		case !joined[id]:
		case n.Op == expr.Min || n.Op == expr.NanFill:
			joined[n.A], joined[n.B] = true, true
		default:
			parts = append(parts, id)
		}
	}
	return parts
}

// nanOutside puts a shape's NaN outside it, so that it does not spoil a union.
func nanOutside(g *expr.Graph, shape expr.ID) expr.ID {
	return g.Binary(expr.NanFill, shape, g.Const(1))
}

func union(g *expr.Graph, shapes []expr.ID) expr.ID {
	if len(shapes) == 1 {
		return shapes[0]
	}
	return g.Binary(expr.Min, union(g, shapes[:len(shapes)/2]), union(g, shapes[len(shapes)/2:]))
}
