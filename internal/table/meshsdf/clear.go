package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/bvh"
)

// This file gives the facets of a box that is clear of the surface, as an offset needs. The distance there is that to
// a face, an edge or a vertex, each of which is the nearest only in a region of its own.

// fewRivals is as many as are taken one by one before a sheet is tried.
const fewRivals = 24

// Of more than manyRivals, the features are hardly ever few enough.
const manyRivals = 48

// mostTurn is how much the normals of rivals may differ for a sheet to be tried.
const mostTurn = 1.8

// addClear adds the facets of a box that is at least margin from the surface, and so has one sign.
func (q *facetQuery) addClear(margin float64) {
	ceiling := q.q.CeilingOf(q.near, &q.region)
	if q.most = min(q.most, ceiling.Most); !q.isWire {
		q.least, q.winding = max(q.least, margin), q.windingAtCenter()
	}
	var rivals []int32
	if !q.missesLevels() {
		rivals = q.findRivals(ceiling)
	}
	switch {
	case q.missesLevels() || q.isWire && rivals == nil:
		q.addInterval()
	case q.isWire:
		q.addRuns(rivals)
	default:
		q.addNearest(rivals)
	}
}

// addNearest tries the features of some rivals, which may be nil, and a sheet: first whichever is likelier to do.
func (q *facetQuery) addNearest(rivals []int32) {
	var turn geom.Vec
	if rivals != nil {
		turn = q.turnOf(rivals)
		q.steady = steadiness(turn)
	}
	areFew := rivals != nil && len(rivals) <= fewRivals
	if areFew && q.addFeatures(rivals) {
		return
	}
	// Even a rough sheet shows the caller which parts of the box are empty.
	if turn.Len() < mostTurn && q.addSmooth(planeSheet(q.offset.Unit(), q.offset.Scale(-1)), max(q.allowed, q.radius/16)) {
		return
	}
	if areFew || rivals == nil || len(rivals) > manyRivals || !q.addFeatures(rivals) {
		q.addInterval()
	}
}

// missesLevels reports whether the values are all to one side of those that matter.
func (q *facetQuery) missesLevels() bool {
	lo, hi := q.interval()
	return float64(hi) < q.levels.Lo || float64(lo) > q.levels.Hi
}

// findRivals lists the triangles that may be the nearest, or gives nil if they are too many. It raises q.least.
func (q *facetQuery) findRivals(ceiling bvh.Ceiling) []int32 {
	rivals, ok := q.q.Rivals(&q.region, ceiling, maxLeaves, nil)
	if !ok {
		q.findClearance(q.radius / 64)
		return nil
	}
	list, gap := q.features.rivals[:0], float32(q.most)
	for _, r := range rivals {
		list, gap = append(list, r.Triangle), min(gap, q.q.Gap(r))
	}
	q.features.rivals, q.least = list, max(q.least, float64(gap))
	return list
}

// turnOf says how much the normals of some triangles differ along each axis.
func (q *facetQuery) turnOf(triangles []int32) geom.Vec {
	x, y, z := emptySpan, emptySpan, emptySpan
	for _, t := range triangles {
		n := q.tree.Normal(t)
		x, y, z = x.with(n.X), y.with(n.Y), z.with(n.Z)
	}
	return geom.XYZ(x.hi-x.lo, y.hi-y.lo, z.hi-z.lo)
}

// steadiness goes by the turn of the rivals, since the gradient lies among their normals.
func steadiness(turn geom.Vec) geom.Vec {
	const least = 1e-3 // so that no axis is ruled out
	turn = turn.Max(geom.XYZ(least, least, least))
	return geom.XYZ(1, 1, 1).AddScaled(turn, -1/max(turn.X, turn.Y, turn.Z))
}

func (q *facetQuery) addUnsigned(f table.Facet) {
	if f.Error += q.doubt; !(f.Error < q.most) {
		f = table.Between(q.least, q.most)
	}
	if f.Lo, f.Hi = q.least, q.most; q.winding != 0 {
		f.Negate()
	}
	q.cover.Add(f)
}

// meets reports whether some point of the box is at least as far along a direction as p is. Points are measured from its centre.
func (q *facetQuery) meets(p, direction geom.Vec) bool {
	return direction.Abs().Dot(q.roomy) >= direction.Dot(p)
}

// addPlane adds the distance to a plane, which may be too little by up to under.
func (q *facetQuery) addPlane(through, normal geom.Vec, under float64) {
	for _, way := range [...]float64{1, -1} {
		gradient := normal.Scale(way)
		if value := -gradient.Dot(through); value+gradient.Abs().Dot(q.cover.Half)+under >= q.least-q.doubt {
			q.addUnsigned(table.Facet{Value: value + under/2, Gradient: gradient, Error: under / 2})
		}
	}
}

// addRound adds the distance to a line, or to a point if the axis is 0, and a bias. That may be off by up to doubt.
func (q *facetQuery) addRound(through, axis geom.Vec, bias, doubt float64) {
	away := through.Scale(-1).AddScaled(axis, axis.Dot(through))
	distance := away.Len()
	f := table.Facet{Value: distance + bias, Gradient: away.Scale(1 / distance), Error: math.Inf(1)}
	across := axis.Cross(f.Gradient)
	width := across.Abs().Dot(q.cover.Half)
	if axis == (geom.Vec{}) {
		width = q.radius
	}
	if u, v := width/distance, f.Gradient.Abs().Dot(q.cover.Half)/distance; v < 0.75 {
		// Beyond its tangent plane the distance is exactly the square of the way across, times a factor within least..most.
		least, most := 1/(distance*(math.Sqrt((1+v)*(1+v)+u*u)+1+v)), 1/(2*distance*(1-v))
		bend := (least + most) / 2
		if f.AddProduct(bend, across, across); axis == (geom.Vec{}) {
			f.Squares = geom.XYZ(bend, bend, bend)
			f.AddProduct(-bend, f.Gradient, f.Gradient)
		}
		f.Smooth = width * width * (most - least) / 2
		f.Error = f.Smooth + doubt
	}
	q.addUnsigned(f)
}
