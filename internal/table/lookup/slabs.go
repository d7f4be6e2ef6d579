package lookup

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// MaxRegions is the most that a [Linear] table is given at once.
const MaxRegions = 16

// A Region is where a table's arguments may be. They are in the box, whose corners are float32 numbers within
// [expr.TableReach] of zero. They are also in the parallelepiped, which is much the smaller when it is turned.
type Region struct {
	geom.Box
	// Slanted is the box itself, if no better is known.
	Slanted geom.Parallelepiped
}

// RegionOf is all of a box.
func RegionOf(b geom.Box) Region { return Region{b, geom.ParallelepipedOf(b)} }

// A Slab puts a table's values in a region between two planes. At an offset d from the centre of its box,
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
	// Slabs sets one for each region. Those are usually neighbours, and the same regions always give the same slabs.
	Slabs(regions []Region, slabs []Slab)
}
