package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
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
func clipped(polygon *[maxCorners]geom.Vec, n int, half geom.Vec) []geom.Vec {
	for axis, reach := range half.Array() {
		for _, sign := range [...]float64{1, -1} {
			var beyond [maxCorners]float64
			cuts := false
			for i := range n {
				beyond[i] = sign*polygon[i].At(axis) - reach
				cuts = cuts || beyond[i] > 0
			}
			if !cuts {
				continue
			}
			var kept [2 * maxCorners]geom.Vec
			count := 0
			for i, last := 0, n-1; i < n; i, last = i+1, i {
				if (beyond[i] > 0) != (beyond[last] > 0) {
					kept[count] = polygon[last].AddScaled(polygon[i].Sub(polygon[last]), beyond[last]/(beyond[last]-beyond[i]))
					count++
				}
				if beyond[i] <= 0 {
					kept[count] = polygon[i]
					count++
				}
			}
			if count <= maxCorners { // only rounding can make more, and then it is safe not to cut
				n = copy(polygon[:], kept[:count])
			}
		}
	}
	return polygon[:n]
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

// steepest bounds the length of the gradient at offsets up to half.
func (s *sheet) steepest(half geom.Vec) float64 {
	squares, products := s.Squares.Abs(), s.Products.Abs()
	change := geom.XYZ(2*squares.X*half.X+products.Z*half.Y+products.Y*half.Z,
		2*squares.Y*half.Y+products.X*half.Z+products.Z*half.X,
		2*squares.Z*half.Z+products.Y*half.X+products.X*half.Y)
	tilt := s.Gradient.Sub(s.normal).Len() + change.Len() // both are square to the normal
	return math.Sqrt(1 + tilt*tilt)
}

// over bounds the quadratic on a patch, given the steepest that it is.
func (s *sheet) over(p *patch, steepest float64) (lo, hi float64) {
	lo, hi = math.Inf(1), math.Inf(-1)
	for _, corner := range p.corners {
		v := s.At(corner)
		lo, hi = min(lo, v), max(hi, v)
	}
	// In a triangle, a quadratic is short of its linear interpolant by up to a third of its bend along an edge.
	least, most := 0.0, 0.0
	if s.Squares != (geom.Vec{}) || s.Products != (geom.Vec{}) {
		for i := 1; i < len(p.corners); i++ {
			spoke, side := s.Bend(p.corners[i].Sub(p.corners[0])), s.Bend(p.corners[i].Sub(p.corners[i-1]))
			least, most = min(least, spoke, side), max(most, spoke, side)
		}
	}
	return lo - most/3 - p.thickness*steepest, hi - least/3 + p.thickness*steepest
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

// fitSheet gives a plane for some patches in a box if its error is within allowed, and else the better of
// that and a quadric.
func fitSheet(patches []patch, half geom.Vec, allowed float64) sheet {
	var normal geom.Vec
	for i := range patches {
		normal = normal.Add(patches[i].normal)
	}
	if normal.Len() < 0.5 {
		normal = geom.Vec{Z: 1}
	}
	plane := planeSheet(normal.Unit(), geom.Vec{})
	plane.measure(patches, half)
	if plane.Error <= allowed/2 {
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
	for i := range patches {
		for _, p := range patches[i].corners {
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
