package table

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Cover gathers the facets for one box, and keeps them few. It merges those that are alike. If there are
// still too many, those that do not cross zero give way to two catch-alls: one above zero, and one below.
type Cover struct {
	Center, Half geom.Vec
	Accuracy     float64

	facets [MaxFacets + 1]Facet
	count  int
	// hasCatchAll says that the table is followed closely only where it is near zero.
	hasCatchAll bool
	failed      bool
}

// Begin empties the cover. It is false for a box that is beyond [expr.TableReach], or is not a box.
func (c *Cover) Begin(box geom.Box, accuracy float64) bool {
	c.Center, c.Half, c.Accuracy = box.Center(), box.Size().Scale(0.5), accuracy
	c.Empty()
	reach := c.Center.Abs().Add(c.Half)
	return c.Half.X >= 0 && c.Half.Y >= 0 && c.Half.Z >= 0 &&
		reach.X <= expr.TableReach && reach.Y <= expr.TableReach && reach.Z <= expr.TableReach
}

// Empty starts again, in the same box.
func (c *Cover) Empty() { c.count, c.hasCatchAll, c.failed = 0, false, false }

// IsCoarse says that it has given up following the table all over the box.
func (c *Cover) IsCoarse() bool { return c.hasCatchAll || c.failed }

// Add takes a facet of the table's exact values, before they are rounded to float32.
func (c *Cover) Add(f Facet) {
	lo, hi := f.Span(c.Half)
	f.Error += 0x1p-44 * max(-lo, hi) // for the arithmetic on it
	f.Lo, f.Hi = max(f.Lo, lo-f.Error), min(f.Hi, hi+f.Error)
	if c.failed || f.Lo > f.Hi {
		return
	}
	for i := range c.count {
		if c.merge(&c.facets[i], &f) {
			return
		}
	}
	c.facets[c.count] = f
	c.count++
	if c.count > MaxFacets {
		c.fold()
	}
	if c.count > MaxFacets {
		c.Fail()
	}
}

// AddCatchAlls covers the values within lo..hi that are at least margin from zero.
func (c *Cover) AddCatchAlls(lo, hi, margin float64) {
	c.hasCatchAll = true
	c.Add(Between(max(lo, margin), hi))
	c.Add(Between(lo, min(hi, -margin)))
}

// Margin is a distance from zero for catch-alls to keep. It is small enough that the facets for what is nearer
// stay all but exact.
func (c *Cover) Margin() float64 { return min(c.Accuracy, c.Half.Len()) / 512 }

// Fail leaves the box with no facets.
func (c *Cover) Fail() { c.count, c.failed = 0, true }

// Failed says whether the box is left with no facets, whatever more is added.
func (c *Cover) Failed() bool { return c.failed }

// AppendTo gives the facets, widened for rounding.
func (c *Cover) AppendTo(into []Facet) []Facet {
	if c.hasCatchAll {
		c.fold()
	}
	for i := range c.count {
		c.facets[i].AllowRounding()
	}
	return append(into, c.facets[:c.count]...)
}

// merge moves f towards g, and widens it to hold both, if that leaves it accurate enough.
func (c *Cover) merge(f, g *Facet) bool {
	const share = 0.75 // the rest is for rounding, and for what the caller does with the value
	most, turn := share*c.Accuracy, g.Gradient.Sub(f.Gradient)
	if turn.Abs().Dot(c.Half) > 2*most {
		return false
	}
	difference := Facet{Value: g.Value - f.Value, Gradient: turn, Squares: g.Squares.Sub(f.Squares), Products: g.Products.Sub(f.Products)}
	lo, hi := difference.Span(c.Half)
	own, other, apart := f.Error-f.Smooth, g.Error-g.Smooth, max(-lo, hi)
	wild, moved := max(own, other, (own+other+apart)/2), 0.0
	if !(wild <= most) {
		return false
	}
	if apart > 0 {
		moved = min((wild-own)/apart, 1)
	}
	f.Value, f.Gradient = f.Value+moved*difference.Value, f.Gradient.AddScaled(turn, moved)
	f.Squares, f.Products = f.Squares.AddScaled(difference.Squares, moved), f.Products.AddScaled(difference.Products, moved)
	f.Smooth = max(f.Smooth, g.Smooth)
	f.Error, f.Lo, f.Hi = wild+f.Smooth, min(f.Lo, g.Lo), max(f.Hi, g.Hi)
	return true
}

// fold puts the facets that do not cross zero into the catch-alls.
func (c *Cover) fold() {
	above, below := Facet{Lo: math.Inf(1)}, Facet{Hi: math.Inf(-1)}
	kept := c.facets[:0]
	for i := range c.count {
		switch f := &c.facets[i]; {
		case f.Lo > 0:
			above = Between(min(above.Lo, f.Lo), max(above.Hi, f.Hi))
		case f.Hi < 0:
			below = Between(min(below.Lo, f.Lo), max(below.Hi, f.Hi))
		default:
			kept = append(kept, *f)
		}
	}
	if above.Lo <= above.Hi {
		kept = append(kept, above)
	}
	if below.Lo <= below.Hi {
		kept = append(kept, below)
	}
	c.count, c.hasCatchAll = len(kept), true
}
