package picking

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Point is a place in the model, or a direction.
type Point = geom.Point

// A link is an operand, and the derivative by it. An unused one is all zero.
type link struct {
	from  expr.ID
	slope float32
}

// A sample has the value of every node of a field at one point, and how each depends on its operands.
// The back ends give only the outputs, and their derivatives only by x, y and z.
type sample struct {
	graph  *expr.Graph
	root   expr.ID
	values []float32
	links  [][3]link
}

func sampleAt(f expr.Formula, vars []float32, p Point) sample {
	g := f.Graph
	s := sample{g, f.Outputs[0], make([]float32, g.Len()), make([][3]link, g.Len())}
	for id, uses := range f.Uses() {
		switch n := g.Node(expr.ID(id)); {
		case uses == 0 || n.Op == expr.Data || n.Op == expr.Argument:
		case n.Op == expr.Axis:
			s.values[id] = float32(p[n.Index()])
		case n.Op == expr.Var:
			s.values[id] = vars[n.Index()]
		case n.Op == expr.Const:
			s.values[id] = n.Value()
		case n.Op == expr.Lookup:
			table, at := g.Arguments(n)
			s.values[id], s.links[id] = s.lookUp(expr.BindTable(table, vars), at)
		default:
			d := n.Op.Differentiate(expr.Dual{Value: s.values[n.A], D: [3]float32{1}}, expr.Dual{Value: s.values[n.B], D: [3]float32{1: 1}})
			s.values[id], s.links[id] = d.Value, [3]link{{n.A, d.D[0]}, {n.B, d.D[1]}}
		}
	}
	return s
}

func (s sample) lookUp(table expr.Table, arguments [3]expr.ID) (value float32, links [3]link) {
	var at, slopes [3][]float32
	for k, id := range arguments {
		if math.IsNaN(float64(s.values[id])) {
			return s.values[id], links
		}
		at[k], slopes[k] = []float32{min(max(s.values[id], -expr.TableReach), expr.TableReach)}, []float32{0}
	}
	values := []float32{0}
	table.Eval(&at, values, &slopes)
	for k, id := range arguments {
		links[k] = link{id, slopes[k][0]}
	}
	return values[0], links
}

func (s sample) value() float64 { return float64(s.values[s.root]) }

// times is a product in which zero beats infinity, as it does in the back ends' gradients.
func times(a float64, b float32) float64 {
	if product := a * float64(b); math.Abs(product) <= math.MaxFloat64 {
		return product
	}
	return 0
}

// gradients gives the derivatives by x, y and z, and by each of so many variables, in one pass backwards.
func (s sample) gradients(vars int) (bySpace Point, byVar []float64) {
	by, byVar := make([]float64, len(s.values)), make([]float64, vars)
	by[s.root] = 1
	for id := s.root; id > expr.Z; id-- {
		if by[id] == 0 {
			continue
		}
		if n := s.graph.Node(id); n.Op == expr.Var {
			byVar[n.Index()] = by[id]
		}
		for _, l := range s.links[id] {
			by[l.from] += times(by[id], l.slope)
		}
	}
	return Point(by[:3]), byVar
}

// distance estimates how far the point is outside the surface, whatever the field's scale. It is
// infinite or NaN where the field is flat or undefined.
func (s sample) distance(vars int) float64 {
	gradient, _ := s.gradients(vars)
	return s.value() / gradient.Length()
}
