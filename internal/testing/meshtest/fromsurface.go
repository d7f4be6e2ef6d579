package meshtest

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A cell is a cube of an octree, with the field pruned for it.
type cell struct {
	field  field
	center geom.Vec
}

// fromSurface finds the point of the surface that is furthest from a mesh. It climbs from each spot,
// and from the worst points near the mesh's corners and in each level of an octree.
func fromSurface(f field, mesh *bvh, corners []geom.Vec, spots []Spot) (worst Gap) {
	climbFrom := func(start Gap, radius float64) {
		if g := climb(f, mesh, start, radius); g.Distance > worst.Distance {
			worst = g
		}
	}
	climbFromWorst := func(starts []Gap, n int, radius float64) {
		slices.SortStableFunc(starts, worstFirst)
		for _, start := range starts[:min(len(starts), n)] {
			if start.Distance > 0 {
				climbFrom(start, radius)
			}
		}
	}
	for _, s := range spots {
		climbFrom(Gap{At: s.At}, s.Radius)
	}
	var nearCorners []Gap
	reach := 2 * f.tolerance
	for _, p := range corners {
		near, _ := f.within(geom.Around(p, reach))
		nearCorners = append(nearCorners, furthest(near, mesh, near.crossings(f.scatter(p, reach, 128), 12), Gap{}))
	}
	climbFromWorst(nearCorners, 60, reach)
	// The cube is off centre, so that no face of a symmetrical model lies between cells.
	size := f.bounds.Size()
	half := 0.55 * max(size.X, size.Y, size.Z)
	cells := []cell{{f, f.bounds.Center().AddScaled(geom.XYZ(0.031, 0.047, 0.023), half)}}
	for half > 2*f.tolerance {
		half /= 2
		var starts []Gap
		groups := subdivide(cells, half)
		cells = slices.Concat(groups...)
		for _, group := range groups {
			var best Gap
			for _, c := range group {
				points := make([]geom.Vec, 32)
				for i := range points {
					points[i] = c.center.AddScaled(f.inCube(), half)
				}
				best = furthest(c.field, mesh, c.field.crossings(points, 4), best)
			}
			starts = append(starts, best)
		}
		climbFromWorst(starts, 12, half)
	}
	return worst
}

func worstFirst(a, b Gap) int { return cmp.Compare(b.Distance, a.Distance) }

// sharpest gives up to n vertices: those whose angle-weighted normals cancel the most.
func sharpest(triangles []Triangle, n int) []geom.Vec {
	type vertex struct {
		at, normal geom.Vec
		angle      float64
	}
	var vertices []vertex
	indexes := map[Point]int{}
	for _, t := range triangles {
		for k, p := range t {
			i, ok := indexes[p]
			if !ok {
				i, indexes[p], vertices = len(vertices), len(vertices), append(vertices, vertex{at: geom.Of(p)})
			}
			v := &vertices[i]
			a, b := geom.Of(t[(k+1)%3]).Sub(v.at), geom.Of(t[(k+2)%3]).Sub(v.at)
			angle := math.Atan2(a.Cross(b).Len(), a.Dot(b))
			v.normal, v.angle = v.normal.AddScaled(a.Cross(b).Unit(), angle), v.angle+angle
		}
	}
	slices.SortFunc(vertices, func(a, b vertex) int { return cmp.Compare(a.normal.Len()/a.angle, b.normal.Len()/b.angle) })
	points := make([]geom.Vec, min(n, len(vertices)))
	for i := range points {
		points[i] = vertices[i].at
	}
	return points
}

// subdivide gives some of the children that may hold the surface, grouped by the length of their tapes.
// The groups have equal shares, so an edge, a corner or a small feature is not lost among plain faces.
func subdivide(cells []cell, half float64) [][]cell {
	const mostCells = 1200
	byLength := map[int][]cell{}
	for _, c := range cells {
		for k := range 8 {
			center := c.center.AddScaled(geom.XYZ(float64(k&1*2-1), float64(k&2-1), float64(k&4/2-1)), half)
			if pruned, mayCross := c.field.within(geom.Around(center, half)); mayCross {
				byLength[pruned.tape.Len()] = append(byLength[pruned.tape.Len()], cell{pruned, center})
			}
		}
	}
	var groups [][]cell
	for _, length := range slices.Sorted(maps.Keys(byLength)) {
		groups = append(groups, byLength[length])
	}
	slices.SortStableFunc(groups, func(a, b []cell) int { return len(a) - len(b) })
	left := mostCells
	for i, group := range groups {
		group[0].field.Shuffle(len(group), func(a, b int) { group[a], group[b] = group[b], group[a] })
		groups[i] = group[:min(len(group), max(1, left/(len(groups)-i)))]
		left -= len(groups[i])
	}
	return groups
}

// climb moves a point over the surface and away from the mesh, by random search in ever smaller balls.
// So it ends in the bottom of a lost dimple, or on the tip of a blunted corner.
func climb(f field, mesh *bvh, best Gap, radius float64) Gap {
	const shrink = 0.6
	f, _ = f.within(geom.Around(best.At, radius/(1-shrink)+f.tolerance))
	for samples := 512; radius > f.tolerance/50; radius, samples = radius*shrink, 96 {
		best = furthest(f, mesh, f.crossings(f.scatter(best.At, radius, samples), samples/8), best)
		if best.Distance+4*radius < f.tolerance/2 {
			break
		}
	}
	return best
}

// furthest gives the change of sign that is furthest from the mesh, if it is real and beats the best so far.
func furthest(f field, mesh *bvh, crossings []geom.Vec, best Gap) Gap {
	var gaps []Gap
	enough := max(best.Distance, negligible*f.tolerance)
	for _, p := range crossings {
		if d := mesh.distance(p, enough, math.Inf(1)); d > enough {
			gaps = append(gaps, Gap{d, p})
		}
	}
	slices.SortFunc(gaps, worstFirst)
	for _, g := range gaps {
		if p, isReal := f.confirm(g.At); isReal {
			if d := mesh.distance(p, enough, math.Inf(1)); d > enough {
				return Gap{d, p}
			}
			break
		}
	}
	return best
}
