package table

import (
	"math"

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
	// Smooth is the part of the error that is only the higher terms of a smooth function, and so hides no detail.
	Smooth float64
	// Steady is near 1 for an axis whose length adds next to nothing to the error, as along a prism. It is only a hint.
	Steady geom.Vec
	// Where the table follows this facet, its value is also within Lo..Hi, which are ±Inf if unknown.
	// So the cone round a corner, or a far edge, can have a large error and still be known not to cross zero.
	Lo, Hi float64
}

// A Faceted table can show that it hides no detail in a box, which lets a mesh's cells be large there.
type Faceted interface {
	expr.Table
	// Facets appends one to [MaxFacets] of them. At each point of the box, the value is within the
	// error of at least one. For a table from [Signed.Sign], that value is the one given with gradients.
	// It tries for errors no larger than accuracy, with as few facets as that allows. Where it cannot,
	// it says so quickly, with a larger error or with no facet at all, and the caller splits the box.
	Facets(into []Facet, box geom.Box, accuracy float64) []Facet
}

// A Levelled table is quicker to give facets if it is told which of its values matter.
type Levelled interface {
	// FacetsAt is as [Faceted.Facets], but need not be accurate in a box whose values are all above or all below
	// the levels. Its facets bound the values about as tightly as [expr.Table.Range] does.
	FacetsAt(into []Facet, box geom.Box, accuracy float64, levels Levels) []Facet
}

// Levels are the least and the greatest number that a table's value is compared with.
type Levels struct{ Lo, Hi float64 }

// AllLevels are for a value that is needed as it is.
var AllLevels = Levels{math.Inf(-1), math.Inf(1)}

// Between is the facet that says only that the value is within lo..hi.
func Between(lo, hi float64) Facet {
	return Facet{Value: (lo + hi) / 2, Error: (hi - lo) / 2, Lo: lo, Hi: hi}
}

// Bend is the terms of second order, at an offset from the box's centre.
func (f *Facet) Bend(d geom.Vec) float64 {
	return d.X*(f.Squares.X*d.X+f.Products.Z*d.Y) + d.Y*(f.Squares.Y*d.Y+f.Products.X*d.Z) + d.Z*(f.Squares.Z*d.Z+f.Products.Y*d.X)
}

// AddProduct adds k (a·d) (b·d) to the quadratic.
func (f *Facet) AddProduct(k float64, a, b geom.Vec) {
	f.Squares = f.Squares.AddScaled(geom.XYZ(a.X*b.X, a.Y*b.Y, a.Z*b.Z), k)
	f.Products = f.Products.AddScaled(geom.XYZ(a.Y*b.Z+a.Z*b.Y, a.Z*b.X+a.X*b.Z, a.X*b.Y+a.Y*b.X), k)
}

// Negate makes it a facet of the table's negative.
func (f *Facet) Negate() {
	f.Value, f.Lo, f.Hi = -f.Value, -f.Hi, -f.Lo
	f.Gradient, f.Squares, f.Products = f.Gradient.Scale(-1), f.Squares.Scale(-1), f.Products.Scale(-1)
}

// Span bounds the quadratic, without its error, at offsets up to half.
func (f *Facet) Span(half geom.Vec) (lo, hi float64) {
	squares := geom.XYZ(half.X*half.X, half.Y*half.Y, half.Z*half.Z)
	bend, mostBend := f.Squares.Dot(squares), f.Squares.Abs().Dot(squares)
	reach := f.Gradient.Abs().Dot(half) + f.Products.Abs().Dot(geom.XYZ(half.Y*half.Z, half.Z*half.X, half.X*half.Y)) + mostBend/2
	return f.Value + bend/2 - reach, f.Value + bend/2 + reach
}

// AllowRounding widens the facet to hold the float32 nearest to each value. Lo and Hi must be finite.
// They keep their signs.
func (f *Facet) AllowRounding() {
	f.Error += 0x1p-23*max(-f.Lo, f.Hi) + math.SmallestNonzeroFloat32
	f.Lo, f.Hi = float64(float32(f.Lo)), float64(float32(f.Hi)) // rounding is monotonic
}
