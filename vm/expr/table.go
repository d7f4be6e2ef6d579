package expr

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/f32"
)

// TableReach is how far from zero the arguments of a [Table] may be. Those beyond are brought back to it.
const TableReach = 1 << 40

// A Table is a function of up to three numbers that is data, and not a formula: a picture,
// or the distance to an outline or a mesh. Goroutines share it, and it never changes.
//
// Its arguments are never NaN, and lie within [TableReach] of zero. Those that it does not
// take are 0. Its results are finite.
type Table interface {
	// Eval sets values[i] to the value at (at[0][i], at[1][i], at[2][i]), and unless gradients is
	// nil, gradients[k][i] to its derivative by argument k, which is 0 beforehand. There are 1 to
	// 256 points, usually close together. No result may depend on which others there are.
	Eval(at *[3][]float32, values []float32, gradients *[3][]float32)
	// Range holds every value that Eval gives from lo to hi, and every value of the real
	// function that those are roundings of.
	Range(lo, hi [3]float32) (least, most float32)
}

// varsOf lists the variables that a table is computed from, as a mapped grid may be.
func varsOf(t Table) []int {
	if varying, ok := t.(interface{ Vars() []int }); ok {
		return varying.Vars()
	}
	return nil
}

// Data adds the leaf that stands for a table, which must be comparable, as a pointer is.
func (g *Graph) Data(t Table) ID {
	index := slices.Index(g.tables, t)
	if index < 0 {
		index, g.tables = len(g.tables), append(g.tables, t)
	}
	return g.intern(Node{Op: Data, A: ID(index)})
}

// Lookup adds the value of a table at (a, b, c), which is NaN if any of them is. A node has
// only two operands, so this is lookup(argument(argument(data, a), b), c).
func (g *Graph) Lookup(t Table, a, b, c ID) ID {
	return g.Binary(Lookup, g.Binary(Argument, g.Binary(Argument, g.Data(t), a), b), c)
}

// Table returns the table of a [Data] node.
func (g *Graph) Table(n Node) Table { return g.tables[n.Index()] }

// Tables lists the tables that the outputs read.
func (f Formula) Tables() (tables []Table) {
	for id, uses := range f.Uses() {
		if n := f.Graph.nodes[id]; uses > 0 && n.Op == Data {
			tables = append(tables, f.Graph.Table(n))
		}
	}
	return tables
}

// Arguments takes a [Lookup] node apart.
func (g *Graph) Arguments(n Node) (t Table, at [3]ID) {
	second := g.nodes[n.A]
	first := g.nodes[second.A]
	return g.Table(g.nodes[first.A]), [3]ID{first.B, second.B, n.B}
}

// Without its table, all that is known of a lookup is that it is finite where it is defined.
var unknownTable = opInfo{
	arity: 2,
	value: func(_, _ float32) float32 { return f32.NaN },
	interval: func(a, b Interval) Interval {
		return Interval{Lo: -math.MaxFloat32, Hi: math.MaxFloat32, NaN: a.NaN | b.NaN}
	},
}

func (r opInfo) named(name string) opInfo {
	r.name = name
	return r
}
