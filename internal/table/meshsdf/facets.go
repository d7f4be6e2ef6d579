package meshsdf

import (
	"math"
	"sync"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
)

// Beyond these, a box has too much detail.
const (
	maxPatches = 128
	maxVisits  = 400 // to nodes
)

// smoothCos is the cosine of the greatest angle between a sheet's patches and the first of them.
const smoothCos = 0.8

// A facetQuery covers one box. It is too large to clear for each, so it is kept in a pool.
type facetQuery struct {
	nearestQuery // from the centre of the box
	cover        table.Cover
	// allowed is how far the surface may stray from a sheet that stands for it.
	allowed float64
	// doubt is more than rounding can do to a distance in the box.
	doubt float64

	// patches hold all of the surface that is no further from some point of the box than within is there.
	patches  []patch
	within   plane
	facing   geom.Vec // if it is not 0, they must all face about this way
	visits   int
	room     [maxPatches]patch
	polygons [maxPatches][maxCorners]geom.Vec

	tangents  [table.MaxFacets]tangentPlane
	nTangents int
}

var spareFacetQueries = sync.Pool{New: func() any { return new(facetQuery) }}

// Facets implements [table.Faceted]. Beside one smooth sheet of the surface, or clear of the surface, they follow
// the distance all over the box. Otherwise they follow only the surface, and catch-alls have the rest.
func (f *Field) Facets(into []table.Facet, box geom.Box, accuracy float64) []table.Facet {
	q := spareFacetQueries.Get().(*facetQuery)
	defer spareFacetQueries.Put(q)
	if !q.cover.Begin(box, accuracy) {
		return into
	}
	q.nearestQuery = nearestQuery{bvh: f.bvh, ceiling: math.Inf(1)}
	q.begin(q.cover.Center, 0)
	q.traverse(&f.nodes[0])
	radius := q.cover.Half.Len()
	q.doubt = 4*f.rounding + 1e-12*(q.p.Len()+radius)
	q.allowed = 0.9 * min(accuracy, q.bound+radius)
	q.addFacets(q.cover.Margin() + 2*q.doubt)
	if q.cover.Failed() && radius <= accuracy/2 {
		q.cover.Begin(box, accuracy)
		q.cover.Add(table.Between(-q.upperBound(q.cover.Half)-q.doubt, q.upperBound(q.cover.Half)+q.doubt))
	}
	q.bvh = nil // so that the pool does not keep the mesh
	return q.cover.AppendTo(into)
}

// addFacets takes the box to be clear of the surface if it is at least margin away.
func (q *facetQuery) addFacets(margin float64) {
	q.patches = nil
	if q.bound <= q.cover.Half.Len()+margin && !q.gather(plane{value: margin}, geom.Vec{}) {
		q.cover.Fail()
		return
	}
	if len(q.patches) == 0 {
		if !q.addSmooth(planeSheet(q.offset.Unit(), q.offset.Scale(-1))) {
			q.addClear(margin - q.doubt)
		}
		return
	}
	var room [table.MaxFacets - 2]sheet
	sheets := q.followSurface(room[:0], margin)
	if sheets == nil {
		q.cover.Fail()
		return
	}
	// To follow the distance takes a wider search, which is not made where it would fail.
	if len(sheets) == 1 && sheets[0].distanceFacet(q.cover.Half).Error <= q.allowed && q.addSmooth(sheets[0]) {
		return
	}
	for i := range sheets {
		q.cover.Add(sheets[i].Facet)
	}
	most := q.upperBound(q.cover.Half) + q.doubt
	q.cover.AddCatchAlls(-most, most, margin-q.doubt)
}

// region is half the size of the box that the patches are clipped to.
func (q *facetQuery) region() geom.Vec {
	by := q.within.value + q.within.gradient.Abs().Dot(q.cover.Half) + q.thinnest()
	return q.cover.Half.Add(geom.XYZ(by, by, by))
}

// thinnest is half the thickness of the thickest node that is taken as one patch.
func (q *facetQuery) thinnest() float64 { return min(q.allowed, q.cover.Half.Len()/8) / 5 }

// followSurface gives sheets that hold wherever the distance is less than margin, given the patches that are
// so near to the box. It gives nil if they do not fit in the room that it is given.
func (q *facetQuery) followSurface(room []sheet, margin float64) []sheet {
	for rest := q.patches; len(rest) > 0; {
		if len(room) == cap(room) {
			return nil
		}
		var s sheet
		s, rest = q.takeSheet(rest)
		s.Error += margin*(1+s.steepest(q.region())) + q.doubt
		room = append(room, s)
	}
	return room
}

// takeSheet fits the patches that face about as the first does, or else only those in its plane.
// It gives the patches left over.
func (q *facetQuery) takeSheet(patches []patch) (s sheet, rest []patch) {
	region := q.region()
	toFront(patches, func(p *patch) bool { return p.normal != geom.Vec{} })
	seed := patches[0]
	n := toFront(patches, func(p *patch) bool { return p.normal.Dot(seed.normal) > smoothCos })
	if n == 0 { // only slivers are left
		n = len(patches)
	}
	if s = fitSheet(patches[:n], region, q.allowed); s.Error > q.allowed && seed.normal != (geom.Vec{}) {
		s, n = planeSheet(seed.normal, seed.corners[0]), 0
	}
	steepest, roughness := s.steepest(region), min(4*s.Error, q.allowed)
	n += toFront(patches[n:], func(p *patch) bool {
		limit := q.allowed
		switch cos := p.normal.Dot(seed.normal); {
		case cos < 0:
			return false // the other side of a thin wall is another sheet
		case cos <= smoothCos && p.normal != geom.Vec{}:
			limit = roughness // a flat face stays exact, and a rough one takes in its steep specks
		}
		lo, hi := s.over(p, steepest)
		fits := max(-lo, hi) <= limit+q.doubt || &p.corners[0] == &seed.corners[0]
		if fits {
			s.Error = max(s.Error, -lo, hi)
		}
		return fits
	})
	return s, patches[n:]
}

// toFront moves the patches that are wanted to the front, in order, and counts them.
func toFront(patches []patch, wanted func(*patch) bool) (n int) {
	for i := range patches {
		if wanted(&patches[i]) {
			patches[i], patches[n] = patches[n], patches[i]
			n++
		}
	}
	return n
}

// addSmooth adds one facet if that is accurate all over the box. It starts from a guess at the sheet.
//
// Say that all the surface near the box is in a thin slab round a sheet, and the slab's two sides differ in sign.
// Then the surface is no nearer to a point than the slab is, and no further than the slab's other side.
func (q *facetQuery) addSmooth(s sheet) bool {
	half := q.cover.Half
	const tries = 2 // the first may show that it must look further
	for range tries {
		facing := s.normal
		if facing.Dot(normal(&q.triangles[q.nearest])) < 0 {
			facing = facing.Scale(-1)
		}
		within := s.ceiling(half)
		within.value += 2*q.standOff() + q.allowed/2
		if !q.gather(within, facing) || len(q.patches) == 0 {
			return false
		}
		s = fitSheet(q.patches, q.region(), q.allowed)
		f := s.distanceFacet(half)
		if !(f.Error <= q.allowed) {
			return false
		}
		if within.shortfall(s.ceiling(half), half)+q.standOff()+q.doubt <= 0 {
			f.Error += q.doubt
			return q.addSigned(f, &s)
		}
	}
	return false
}

// standOff is how far from a slab its sides are tested, so that rounding cannot hide a crossing.
func (q *facetQuery) standOff() float64 { return q.allowed/16 + 2*q.doubt }

// addSigned adds a facet or its negative, if just one side of a sheet is inside.
func (q *facetQuery) addSigned(f table.Facet, s *sheet) bool {
	height := s.Error + q.standOff()
	hop := crossingQuery{bvh: q.bvh, from: q.p.AddScaled(s.normal, -s.Value-height), step: s.normal.Scale(2 * height)}
	hop.traverse(&q.nodes[0])
	ray := crossingQuery{bvh: q.bvh}
	ray.castRay(hop.from)
	behind := ray.crossings
	ahead := behind - hop.crossings
	if hop.grazes && !ray.grazes {
		ray.castRay(hop.from.Add(hop.step))
		ahead = ray.crossings
	}
	if ray.grazes || (behind == 0) == (ahead == 0) {
		return false
	}
	if behind == 0 {
		f.Negate()
	}
	q.cover.Add(f)
	return true
}

// gather finds the patches that are within a distance of the box. It is false if they are too many, or if facing
// is not 0 and one of them faces another way.
func (q *facetQuery) gather(within plane, facing geom.Vec) bool {
	q.patches, q.within, q.facing, q.visits = q.room[:0], within, facing, 0
	return q.gatherUnder(&q.nodes[0], q.region())
}

func (q *facetQuery) gatherUnder(n *node, region geom.Vec) bool {
	if below := nodeFloor(n, q.p); below.shortfall(q.within, q.cover.Half) < 0 {
		return true
	}
	if q.visits++; q.visits > maxVisits {
		return false
	}
	// A flat node stands for its triangles. But a large one might have a hole where the box is.
	if n.halfSize.X <= q.thinnest() && min(n.halfSize.Y, n.halfSize.Z) <= q.cover.Half.Len()/2 && q.liesAlongFirstAxis(n) {
		middle, u, v := n.toWorld(n.center).Sub(q.p), n.axes[1].Scale(n.halfSize.Y), n.axes[2].Scale(n.halfSize.Z)
		return q.addPatch(region, n.axes[0], n.halfSize.X, middle.Add(u).Add(v), middle.Sub(u).Add(v), middle.Sub(u).Sub(v), middle.Add(u).Sub(v))
	}
	if n.children != 0 {
		return q.gatherUnder(&q.nodes[n.children], region) && q.gatherUnder(&q.nodes[n.children+1], region)
	}
	for i := n.first; i < n.first+n.count; i++ {
		t := &q.triangles[i]
		if below := triangleFloor(t, q.p); below.shortfall(q.within, q.cover.Half) < 0 {
			continue
		}
		a, b, c := geom.Of(t[0]).Sub(q.p), geom.Of(t[1]).Sub(q.p), geom.Of(t[2]).Sub(q.p)
		const slimmest = 1e-6
		facing := normal(t)
		if area := facing.Len(); area > slimmest*(b.Sub(a).Dot(b.Sub(a))+c.Sub(a).Dot(c.Sub(a))) {
			facing = facing.Scale(1 / area)
		} else {
			facing = geom.Vec{}
		}
		if !q.addPatch(region, facing, 0, a, b, c) {
			return false
		}
	}
	return true
}

// liesAlongFirstAxis says that a node's first axis is the normal of its triangles, going by one of them.
func (q *facetQuery) liesAlongFirstAxis(n *node) bool {
	facing := normal(&q.triangles[n.first])
	return facing.Dot(n.axes[0]) > smoothCos*facing.Len()
}

func (q *facetQuery) addPatch(region, facing geom.Vec, thickness float64, corners ...geom.Vec) bool {
	n := len(q.patches)
	if n == maxPatches {
		return false
	}
	inside := clipped(&q.polygons[n], copy(q.polygons[n][:], corners), region)
	if len(inside) == 0 {
		return true
	}
	q.patches = append(q.patches, patch{inside, facing, thickness})
	return q.facing == geom.Vec{} || facing == geom.Vec{} || facing.Dot(q.facing) > smoothCos
}
