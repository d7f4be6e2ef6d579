package lookup

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// MaxBoxes is the most that a [Linear] table is given at once.
const MaxBoxes = 16

// A Slab puts a table's values in a box between two planes. At an offset d from the box's centre,
// the value is within Error of Value + Gradient·d. So is the real number that it is a rounding of.
type Slab struct {
	Value    float64
	Gradient geom.Vec
	// Error is infinite if there are no such planes.
	Error float64
	// Lo and Hi are as from [expr.Table.Range].
	Lo, Hi float32
}

// A Linear table has affine forms.
type Linear interface {
	expr.Table
	// Slabs sets one for each box. The corners are float32 numbers within [expr.TableReach] of zero.
	// The boxes are usually neighbours, and the same boxes always give the same slabs.
	Slabs(boxes []geom.Box, slabs []Slab)
}
