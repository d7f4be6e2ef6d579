package picking

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A partial is an operand, and its node's derivative with respect to it. An unused one is all zero.
type partial struct {
	from       expr.ID
	derivative float32
}

// An evaluation has the value of every node of a field at one point, with its partial derivatives.
// It is the forward pass of reverse-mode automatic differentiation. The back ends will not do, since
// they give only the outputs, and their derivatives only by x, y and z.
type evaluation struct {
	graph    *expr.Graph
	root     expr.ID
	values   []float32
	partials [][3]partial
}

func evaluateAt(f expr.Formula, vars []float32, p geom.Vec) evaluation {
	g := f.Graph
	s := evaluation{g, f.Outputs[0], make([]float32, g.Len()), make([][3]partial, g.Len())}
	for id, uses := range f.Uses() {
		switch n := g.Node(expr.ID(id)); {
		case uses == 0 || n.Op == expr.Data || n.Op == expr.Argument:
		case n.Op == expr.Axis:
			s.values[id] = float32(p.At(n.Index()))
		case n.Op == expr.Var:
			s.values[id] = vars[n.Index()]
		case n.Op == expr.Const:
			s.values[id] = n.Value()
		case n.Op == expr.Lookup:
			t, at := g.Arguments(n)
			s.values[id], s.partials[id] = s.lookUp(table.Bind(t, vars), at)
		default:
			d := n.Op.Differentiate(expr.Dual{Value: s.values[n.A], D: [3]float32{1}}, expr.Dual{Value: s.values[n.B], D: [3]float32{1: 1}})
			s.values[id], s.partials[id] = d.Value, [3]partial{{n.A, d.D[0]}, {n.B, d.D[1]}}
		}
	}
	return s
}

func (s evaluation) lookUp(table expr.Table, arguments [3]expr.ID) (value float32, partials [3]partial) {
	var at, derivatives [3][]float32
	for k, id := range arguments {
		if math.IsNaN(float64(s.values[id])) {
			return s.values[id], partials
		}
		at[k], derivatives[k] = []float32{min(max(s.values[id], -expr.TableReach), expr.TableReach)}, []float32{0}
	}
	values := []float32{0}
	table.Eval(&at, values, &derivatives)
	for k, id := range arguments {
		partials[k] = partial{id, derivatives[k][0]}
	}
	return values[0], partials
}

func (s evaluation) value() float64 { return float64(s.values[s.root]) }

// chain is the product in the chain rule. Zero beats infinity in it, as in the back ends' gradients.
func chain(a float64, b float32) float64 {
	if product := a * float64(b); math.Abs(product) <= math.MaxFloat64 {
		return product
	}
	return 0
}

// gradients is the backward pass. It gives the derivatives by x, y and z, and by each of so many variables.
func (s evaluation) gradients(vars int) (bySpace geom.Vec, byVar []float64) {
	by, byVar := make([]float64, len(s.values)), make([]float64, vars)
	by[s.root] = 1
	for id := s.root; id > expr.Z; id-- {
		if by[id] == 0 {
			continue
		}
		if n := s.graph.Node(id); n.Op == expr.Var {
			byVar[n.Index()] = by[id]
		}
		for _, l := range s.partials[id] {
			by[l.from] += chain(by[id], l.derivative)
		}
	}
	return geom.XYZ(by[expr.X], by[expr.Y], by[expr.Z]), byVar
}

// distance is the value over the gradient's length: a first-order estimate of the signed distance,
// whatever the field's scale. It is infinite or NaN where the field is flat or undefined.
func (s evaluation) distance(vars int) float64 {
	gradient, _ := s.gradients(vars)
	return s.value() / gradient.Len()
}
