package bounds

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Two things make a finite model look endless to intervals. A taper such as abs(x / z) < 1
// may be anything where z is near 0, however large x is. And a twist x cos(a) + y sin(a) may
// be 0 far from its axis, in any box over which a changes much. Neither is so once the sign of
// z, or roughly the angle a, is known. So such a model is rewritten as a union of cases.

const (
	// sectors is the number of cases for an angle.
	sectors = 16
	// mostCaseNodes is how much the cases may add to a graph.
	mostCaseNodes = 100_000
)

// A limit says that a node's value is between two numbers.
type limit struct {
	node   expr.ID
	lo, hi float32
}

// A division lists cases, each a list of limits. Every point is in some case, but
// for a plane at most.
type division [][]limit

// Untangled gives a formula that is inside wherever f is, for a second search if f seemed
// endless. It reports false if f has no tapers or twists.
func Untangled(f expr.Formula, vars []float32) (expr.Formula, bool) {
	divisions := append(tapers(f.Graph, vars), twists(f.Graph)...)
	return byCases(f, divisions), len(divisions) > 0
}

// Untapered is like [Untangled], but leaves twists as they are.
func Untapered(f expr.Formula, vars []float32) expr.Formula {
	return byCases(f, tapers(f.Graph, vars))
}

// tapers divides by the sign of each divisor that is zero only on a plane.
func tapers(g *expr.Graph, vars []float32) (divisions []division) {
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
			divisions = append(divisions, division{{{n.B, f32.SmallestNormal, f32.Inf}}, {{n.B, -f32.Inf, -f32.SmallestNormal}}})
		}
	}
	return divisions
}

// twists divides into sectors each angle whose sine and cosine multiply the same thing.
func twists(g *expr.Graph) (divisions []division) {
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
				divisions = append(divisions, circleSectors(pair[0], other))
			}
			waves[key] = pair[0]
		}
	}
	return divisions
}

// circleSectors covers the unit circle with overlapping boxes.
func circleSectors(u, v expr.ID) (d division) {
	const half = 1.05 * math.Pi / sectors
	for k := range sectors {
		sin, cos := math.Sincos(2 * math.Pi * float64(k) / sectors)
		d = append(d, []limit{{u, float32(cos - half), float32(cos + half)}, {v, float32(sin - half), float32(sin + half)}})
	}
	return d
}

// byCases gives a formula that is inside wherever f is. Each part of f's union must also be
// inside in one of the cases of each division that it depends on.
func byCases(f expr.Formula, divisions []division) expr.Formula {
	if len(divisions) == 0 {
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
		narrowed[i] = defined(g, same[part])
	}
	for _, d := range divisions {
		if g.Len()+len(d)*old.Len() > old.Len()+mostCaseNodes {
			break
		}
		inCases := make([][]expr.ID, len(parts))
		for _, limits := range d {
			moved, holds := clamped(g, old, uses, same, limits)
			for i, part := range parts {
				if moved[part] != same[part] {
					inCases[i] = append(inCases[i], defined(g, g.Binary(expr.Max, moved[part], holds)))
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

// clamped adds to g a copy of the old graph in which the limits are forced, and a node that is
// below zero where forcing them changes nothing.
func clamped(g, old *expr.Graph, uses []int32, same []expr.ID, limits []limit) (moved []expr.ID, holds expr.ID) {
	moved, holds = make([]expr.ID, len(same)), g.Const(-1)
	for id := range expr.ID(len(same)) {
		n := old.Node(id)
		if moved[id] = same[id]; uses[id] > 0 && !n.IsLeaf() {
			moved[id] = g.Binary(n.Op, moved[n.A], moved[n.B])
		}
		for _, l := range limits {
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

// defined puts a shape's NaN outside it, so that it does not spoil a union.
func defined(g *expr.Graph, shape expr.ID) expr.ID {
	return g.Binary(expr.NanFill, shape, g.Const(1))
}

func union(g *expr.Graph, shapes []expr.ID) expr.ID {
	if len(shapes) == 1 {
		return shapes[0]
	}
	return g.Binary(expr.Min, union(g, shapes[:len(shapes)/2]), union(g, shapes[len(shapes)/2:]))
}
