package main

import (
	"math/rand/v2"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// pointSets go from what a picture asks for to what has no order at all.
var pointSets = []struct {
	name string
	make func([]geom.Triangle, *rand.Rand) []point
}{{"blocks", inBlocks}, {"near", nearSurface}, {"anywhere", anywhere}}

func boundsOf(soup []geom.Triangle) geom.Box {
	box := geom.Around(geom.Of(soup[0][0]), 0)
	for _, t := range soup {
		box = box.With(geom.Of(t[0])).With(geom.Of(t[1])).With(geom.Of(t[2]))
	}
	return box
}

// offSurface is a 50th of the mesh's size from a random point of a random triangle.
func offSurface(soup []geom.Triangle, size float64, r *rand.Rand) geom.Vec {
	t, u, v := soup[r.IntN(len(soup))], r.Float64(), r.Float64()
	if u+v > 1 {
		u, v = 1-u, 1-v
	}
	a, b, c := geom.Of(t[0]), geom.Of(t[1]), geom.Of(t[2])
	return a.AddScaled(b.Sub(a), u).AddScaled(c.Sub(a), v).AddScaled(geom.Normal(a, b, c).Unit(), size/50)
}

func longSide(b geom.Box) float64 { return max(b.Size().X, b.Size().Y, b.Size().Z) }

// inBlocks are of 8×8×4 points, on a grid of 512 across.
func inBlocks(soup []geom.Triangle, r *rand.Rand) (points []point) {
	for size := longSide(boundsOf(soup)); len(points) < pointCount; {
		center := offSurface(soup, size, r)
		for i := range 256 {
			points = append(points, center.AddScaled(geom.XYZ(float64(i%8)-3.5, float64(i/8%8)-3.5, float64(i/64)-1.5), size/512).Float32())
		}
	}
	return points
}

func nearSurface(soup []geom.Triangle, r *rand.Rand) (points []point) {
	for size := longSide(boundsOf(soup)); len(points) < pointCount; {
		points = append(points, offSurface(soup, size, r).Float32())
	}
	return points
}

// anywhere is in the mesh's AABB.
func anywhere(soup []geom.Triangle, r *rand.Rand) (points []point) {
	box := boundsOf(soup)
	for size := box.Size(); len(points) < pointCount; {
		points = append(points, box.Lo.Add(geom.XYZ(size.X*r.Float64(), size.Y*r.Float64(), size.Z*r.Float64())).Float32())
	}
	return points
}
