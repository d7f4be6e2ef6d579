package table

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Varying table is computed from the graph's variables. Until it is bound, they are 0.
type Varying interface {
	expr.Table
	// Vars lists the variables that it reads, in order.
	Vars() []int
	// Bind returns the table for the values of all the graph's variables.
	Bind(vars []float32) expr.Table
}

// A Signed table can tell the sign of a value faster than it can give the value.
type Signed interface {
	expr.Table
	// Sign returns a table whose values are below zero, zero, or above it just where this one's are. Their sizes
	// may be anything, unless gradients are asked for. Likewise its affine forms need hold only some value of the right sign.
	// In all else it is this table. It is the same each time.
	Sign() expr.Table
}

// Negligible is a size below which a [Signed] table's values, and their multiples, may count as any other of their sign.
const Negligible = 0x1p-100

// A Solid table is faster still for normals, which need values only below zero.
type Solid interface {
	expr.Table
	// Interior returns a table that is like the one from [Signed.Sign], but that has this one's values and
	// gradients only where it is below zero. Its intervals there are as tight. It is the same each time.
	Interior() expr.Table
}

// A Capped table is quicker if its values are only compared with numbers that are within some reach of zero, as in an offset.
type Capped interface {
	expr.Table
	// Cap returns a table whose values are clamped to a little more than the reach, unless gradients are asked for. Its intervals
	// hold both those and this table's. If isSolid, they are as tight as this table's wherever they may be below the reach.
	// In all else it is this table. It is the same each time.
	Cap(reach float32, isSolid bool) expr.Table
}

// A Polyhedral table is the signed distance to some triangles, which the mesher can use as they are.
type Polyhedral interface {
	expr.Table
	// TrianglesIn numbers all that may meet a region, in order. It gives none if they are more than most. Any may be
	// buried, and the rest face away from where the table is below zero.
	TrianglesIn(region *geom.Parallelepiped, most int) []int32
	Triangle(number int32) geom.Triangle
}

// Bind binds t if it is [Varying].
func Bind(t expr.Table, vars []float32) expr.Table {
	if varying, ok := t.(Varying); ok {
		return varying.Bind(vars)
	}
	return t
}
