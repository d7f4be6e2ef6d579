package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/bvh"
)

// This file fits a quadric to some of the surface. Its points are measured from the centre of the box whose
// facets are wanted.

// maxCorners is what a rectangle may have, once the six sides of a box have cut it.
const maxCorners = 10

// A patch is a convex polygon that some of the surface lies within thickness of.
type patch struct {
	corners   []geom.Vec
	normal    geom.Vec // of length 1, or 0 for a sliver, whose normal says nothing of the surface
	thickness float64
}

// clipped is the part of a convex polygon that is in a box, by the method of Sutherland and Hodgman.
// It overwrites the polygon.
func clipped(polygon *[maxCorners]geom.Vec, n int, box *geom.Box) []geom.Vec {
	x, y, z := emptySpan, emptySpan, emptySpan
	for _, p := range polygon[:n] {
		x, y, z = x.with(p.X), y.with(p.Y), z.with(p.Z)
	}
	for axis, s := range [...]span{x, y, z} {
		if hi := box.Hi.At(axis); s.hi > hi {
			n = cut(polygon, n, geom.Axis(axis), hi)
		}
		if lo := box.Lo.At(axis); s.lo < lo {
			n = cut(polygon, n, geom.Axis(axis).Scale(-1), -lo)
		}
	}
	return polygon[:n]
}

// cut keeps the part of a polygon that is within reach along a direction, and counts its corners.
func cut(polygon *[maxCorners]geom.Vec, n int, direction geom.Vec, reach float64) int {
	if n == 0 {
		return 0
	}
	var room [2 * maxCorners]geom.Vec
	kept, last := room[:0], polygon[n-1]
	lastBeyond := direction.Dot(last) - reach
	for _, p := range polygon[:n] {
		beyond := direction.Dot(p) - reach
		if (beyond > 0) != (lastBeyond > 0) {
			kept = append(kept, last.AddScaled(p.Sub(last), lastBeyond/(lastBeyond-beyond)))
		}
		if beyond <= 0 {
			kept = append(kept, p)
		}
		last, lastBeyond = p, beyond
	}
	if len(kept) > maxCorners { // only rounding can make so many, and it is safe not to cut
		return n
	}
	return copy(polygon[:], kept)
}

// A span is the least and the greatest of some numbers.
type span struct{ lo, hi float64 }

var emptySpan = span{math.MaxFloat64, -math.MaxFloat64}

// with branches, since min and max are slowed by their care for NaN.
func (s span) with(v float64) span {
	if v < s.lo {
		s.lo = v
	}
	if v > s.hi {
		s.hi = v
	}
	return s
}

// A sheet is a quadric that is a height field: along its normal, the quadratic grows at the rate of 1.
// Its error is how far the quadratic may be from zero on its patches.
type sheet struct {
	table.Facet
	normal geom.Vec
}

// planeSheet is yet to be measured.
func planeSheet(normal, through geom.Vec) sheet {
	return sheet{table.Facet{Value: -normal.Dot(through), Gradient: normal, Lo: math.Inf(-1), Hi: math.Inf(1)}, normal}
}

// hessian gives how the gradient changes along each axis.
func (s *sheet) hessian() (x, y, z geom.Vec) {
	return geom.XYZ(2*s.Squares.X, s.Products.Z, s.Products.Y), geom.XYZ(s.Products.Z, 2*s.Squares.Y, s.Products.X), geom.XYZ(s.Products.Y, s.Products.X, 2*s.Squares.Z)
}

// slope bounds the part of the gradient that is square to the normal, at offsets up to half.
func (s *sheet) slope(half geom.Vec) float64 {
	x, y, z := s.hessian()
	x, y, z = x.Scale(half.X), y.Scale(half.Y), z.Scale(half.Z)
	change := x.Dot(x) + y.Dot(y) + z.Dot(z) + 2*(math.Abs(x.Dot(y))+math.Abs(y.Dot(z))+math.Abs(z.Dot(x)))
	return s.Gradient.Sub(s.normal).Len() + math.Sqrt(change)
}

// steepest bounds the length of the gradient at offsets up to half.
func (s *sheet) steepest(half geom.Vec) float64 {
	slope := s.slope(half)
	return math.Sqrt(1 + slope*slope)
}

// depth bounds the height from a point at an offset up to half, to the far side of the sheet's error.
func (s *sheet) depth(half geom.Vec) float64 {
	lo, hi := s.Span(half)
	return max(-lo, hi) + s.Error
}

// ceiling is a plane above that height. It slopes if the box is all on one side of the sheet.
func (s *sheet) ceiling(half geom.Vec) bvh.Plane {
	lo, hi := s.Span(half)
	if lo < 0 && hi > 0 {
		return bvh.Plane{Height: s.depth(half)}
	}
	return bvh.Plane{Height: s.depth(half) - s.Gradient.Abs().Dot(half), Gradient: s.Gradient.Scale(math.Copysign(1, lo+hi))}
}

// rise bounds how far it is from a plane with the same normal and the given value, over offsets up to half.
func (s *sheet) rise(value float64, half geom.Vec) float64 {
	above := s.Facet
	above.Value, above.Gradient = s.Value-value, s.Gradient.Sub(s.normal)
	lo, hi := above.Span(half)
	return max(-lo, hi) + s.Error
}

// distanceFacet follows the distance to a surface that is within the sheet's error, at offsets up to half.
//
// From a height h, the sheet at l to the side is at least h - slope l - curvature l²/2 below. So the square
// of the distance is at least h² (1 - slope²/(1 - h curvature)).
func (s *sheet) distanceFacet(half geom.Vec) table.Facet {
	x, y, z := s.hessian()
	slope, depth, curvature := s.slope(half), s.depth(half), math.Sqrt(x.Dot(x)+y.Dot(y)+z.Dot(z))
	least := 0.0 // of the distance, over the height
	if room := 1 - depth*curvature; room > slope*slope {
		least = math.Sqrt(1 - slope*slope/room)
	}
	f, k := s.Facet, (1+least)/2
	f.Value, f.Gradient, f.Squares, f.Products = k*f.Value, f.Gradient.Scale(k), f.Squares.Scale(k), f.Products.Scale(k)
	if f.Error += (1 - k) * depth; depth*curvature < 0.5 { // well short of where the distance to the sheet has a crease
		f.Smooth = (1 - k) * depth
	}
	return f
}

// over bounds the quadratic on a patch, given the steepest that it is.
func (s *sheet) over(p *patch, steepest float64) (lo, hi float64) {
	var at [maxCorners]float64
	values, bends := emptySpan, span{}
	for i, corner := range p.corners {
		at[i] = s.Value + s.Gradient.Dot(corner) + s.Bend(corner)
		values = values.with(at[i])
	}
	// In a triangle, a quadratic is short of its linear interpolant by up to a third of its bend along an edge.
	// The middles of the edges make four triangles, with a quarter of that.
	if s.Squares != (geom.Vec{}) || s.Products != (geom.Vec{}) {
		for i := 1; i < len(p.corners); i++ {
			bend := s.Bend(p.corners[i].Sub(p.corners[0]))
			values, bends = values.with((at[i]+at[0])/2-bend/4), bends.with(bend)
			if i > 1 {
				bend = s.Bend(p.corners[i].Sub(p.corners[i-1]))
				values, bends = values.with((at[i]+at[i-1])/2-bend/4), bends.with(bend)
			}
		}
	}
	return values.lo - bends.hi/12 - p.thickness*steepest, values.hi - bends.lo/12 + p.thickness*steepest
}

// measure sets the error for some patches in a box, and moves the sheet to the middle of them.
func (s *sheet) measure(patches []patch, half geom.Vec) {
	steepest, lo, hi := s.steepest(half), math.Inf(1), math.Inf(-1)
	for i := range patches {
		least, most := s.over(&patches[i], steepest)
		lo, hi = min(lo, least), max(hi, most)
	}
	s.Value, s.Error = s.Value-(lo+hi)/2, (hi-lo)/2
}

// meanNormal has a length of 1, even if the patches are all slivers.
func meanNormal(patches []patch) geom.Vec {
	var normal geom.Vec
	for i := range patches {
		normal = normal.Add(patches[i].normal)
	}
	if normal.Len() < 0.5 {
		return geom.Vec{Z: 1}
	}
	return normal.Unit()
}

// fitSheet gives a plane for some patches in a box if its error is well within allowed, and else the better of
// that and a quadric.
func fitSheet(patches []patch, normal, half geom.Vec, allowed float64) sheet {
	plane := planeSheet(normal, geom.Vec{})
	plane.measure(patches, half)
	if plane.Error <= allowed/4 {
		return plane
	}
	quadric := leastSquares(patches, plane.normal, half.Len())
	quadric.measure(patches, half)
	if quadric.Error < plane.Error {
		return quadric
	}
	return plane
}

// leastSquares fits the heights of the patches' corners along a normal. No corner is further off than reach.
func leastSquares(patches []patch, normal geom.Vec, reach float64) sheet {
	const terms = 6 // 1, u, v, u², uv and v²
	across := normal.Cross(geom.Vec{X: 1})
	if math.Abs(normal.X) > 0.7 {
		across = normal.Cross(geom.Vec{Y: 1})
	}
	across = across.Unit().Scale(1 / reach)
	along := normal.Cross(across)

	var rows [terms][terms + 1]float64 // the upper triangle of the normal equations
	const enough = 8                   // patches; of more, only some corners are taken
	stride := min(1+len(patches)/enough, 3)
	for i := range patches {
		for corner := i % stride; corner < len(patches[i].corners); corner += stride {
			p := patches[i].corners[corner]
			u, v := across.Dot(p), along.Dot(p)
			basis := [terms + 1]float64{1, u, v, u * u, u * v, v * v, normal.Dot(p)}
			for j := range terms {
				for k := j; k <= terms; k++ {
					rows[j][k] += basis[j] * basis[k]
				}
			}
		}
	}
	// A ridge keeps the sheet flat in whatever way the corners leave open, as between the two ends of slivers.
	for j, ridge := range [terms]float64{0, 1e-9, 1e-9, 1e-6, 1e-6, 1e-6} {
		rows[j][j] += ridge * rows[0][0]
	}
	for j := range terms {
		for i := j + 1; i < terms; i++ {
			factor := rows[j][i] / rows[j][j]
			for k := i; k <= terms; k++ {
				rows[i][k] -= factor * rows[j][k]
			}
		}
	}
	var c [terms]float64
	for j := terms - 1; j >= 0; j-- {
		sum := rows[j][terms]
		for k := j + 1; k < terms; k++ {
			sum -= rows[j][k] * c[k]
		}
		c[j] = sum / rows[j][j]
	}
	s := planeSheet(normal, normal.Scale(c[0]))
	s.Gradient = normal.AddScaled(across, -c[1]).AddScaled(along, -c[2])
	s.AddProduct(-c[3], across, across)
	s.AddProduct(-c[4], across, along)
	s.AddProduct(-c[5], along, along)
	return s
}
