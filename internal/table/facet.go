package table

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// MaxFacets is the most that a [Faceted] table gives for one box.
const MaxFacets = 6

// A Facet is a quadratic that a table follows in some part of a box. At an offset d from the box's centre it is
//
//	Value + Gradient·d + Squares·(dx², dy², dz²) + Products·(dy dz, dz dx, dx dy) ± Error
type Facet struct {
	Value                       float64
	Gradient, Squares, Products geom.Vec
	Error                       float64
	// Where the table follows this facet, its value is also within Lo..Hi, which are ±Inf if unknown.
	// So the cone round a corner, or a far edge, can have a large error and still be known not to cross zero.
	Lo, Hi float64
}

// A Faceted table can show that it hides no detail in a box, which lets a mesh's cells be large there.
type Faceted interface {
	expr.Table
	// Facets appends one to [MaxFacets] of them. At each point of the box, the value is within the
	// error of at least one. For a table from [Sided.Side], that value is the one given with gradients.
	// It tries for errors no larger than accuracy, with as few facets as that allows. Where it cannot,
	// it says so quickly, with a larger error or with no facet at all, and the caller splits the box.
	Facets(into []Facet, box geom.Box, accuracy float64) []Facet
}
