package meshsdf

import (
	"math"
	"sync"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/bvh"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
)

// Beyond these, a box has too much detail.
const (
	maxPatches = 128
	maxLeaves  = 48
)

// smoothCos is the cosine of the greatest angle between a sheet's patches and the first of them.
const smoothCos = 0.8

// facingCos is the same, once a sheet is found. The long slivers of a twisted face tilt far more than it does.
const facingCos = 0.5

// A facetQuery covers one box. It is too large to clear for each, so it is kept in a pool.
type facetQuery struct {
	enclosure
	cover table.Cover
	// allowed is how far the surface may stray from a sheet that stands for it.
	allowed float64
	// doubt is more than rounding can do to a distance in the box.
	doubt  float64
	levels table.Levels
	// roomy is half the size of the box, and more than rounding can do to a point of the mesh that is measured from its centre.
	roomy geom.Vec
	// steady is the hint for all the facets.
	steady geom.Vec

	// patches hold all of the surface that is no further from some point of the box than within is there.
	patches  []patch
	within   bvh.Plane
	facing   geom.Vec // if it is not 0, they must all face about this way
	isAmiss  bool     // they are too many, or one faces another way
	room     [maxPatches]patch
	polygons [maxPatches][maxCorners]geom.Vec

	features  features
	stretches []stretch
}

var spareFacetQueries = sync.Pool{New: func() any { return new(facetQuery) }}

// Facets implements [table.Faceted].
func (f *Field) Facets(into []table.Facet, box geom.Box, accuracy float64) []table.Facet {
	return f.FacetsAt(into, box, accuracy, table.AllLevels)
}

// FacetsAt implements [table.Levelled]. Beside one smooth sheet of the surface, or clear of the surface, they follow
// the distance all over the box. Otherwise they follow only the surface, and catch-alls have the rest.
func (f *Field) FacetsAt(into []table.Facet, box geom.Box, accuracy float64, levels table.Levels) []table.Facet {
	q := spareFacetQueries.Get().(*facetQuery)
	defer spareFacetQueries.Put(q)
	if !q.cover.Begin(box, accuracy) {
		return into
	}
	search := f.tree.Query()
	defer search.Release()
	nearest, _ := search.Nearest(q.cover.Center.Float32())
	region := lookup.RegionOf(box)
	q.begin(f, search, &region, nearest, 0)
	q.doubt, q.levels = search.Doubt(q.most), levels
	q.roomy = q.cover.Half.AddScaled(geom.XYZ(1, 1, 1), 1e-9*(q.most+f.tree.Bounds.Size().Norm1()))
	q.allowed = 0.9 * min(accuracy, q.most)
	q.addFacets(q.cover.Margin() + 2*q.doubt)
	if q.cover.Failed() && q.radius <= accuracy/2 {
		q.cover.Begin(box, accuracy)
		q.cover.Add(table.Between(-q.most, q.most))
	}
	q.enclosure = enclosure{} // so that the pool does not keep the mesh
	facets := q.cover.AppendTo(into)
	for i := len(into); i < len(facets); i++ {
		facets[i].Steady = q.steady
	}
	return facets
}

// addFacets takes the box to be clear of the surface if it is at least margin away.
func (q *facetQuery) addFacets(margin float64) {
	q.patches, q.steady = nil, geom.Vec{}
	mayTouch, isOffset := q.least <= margin && !q.isWire, q.levels.Lo > margin || q.levels.Hi < -margin
	if mayTouch && isOffset {
		q.most, q.winding = min(q.most, q.q.CeilingOf(q.near, &q.region).Most), q.windingAtCenter()
		if q.missesLevels() || q.touchesCrease(margin) {
			q.addInterval()
			return
		}
	}
	if mayTouch && !q.gather(bvh.Plane{Height: margin}, geom.Vec{}, nil) {
		q.cover.Fail()
		return
	}
	if len(q.patches) == 0 {
		q.addClear(margin - q.doubt)
		return
	}
	if isOffset {
		q.addTouching()
		return
	}
	// In front of most surface is the outside, which one ray shows.
	if q.q.Winding(q.cover.Center.AddScaled(q.tree.Normal(q.near), 1.1*q.radius)) != 0 && q.isAllBuried() {
		q.cover.Add(table.Between(-q.most, -bvh.Tiny))
		return
	}
	var room [table.MaxFacets - 2]sheet
	sheets := q.followSurface(room[:0], margin)
	if sheets == nil {
		q.cover.Fail()
		return
	}
	// To follow the distance takes a wider search, which is not made where it would fail.
	if len(sheets) == 1 && sheets[0].distanceFacet(q.cover.Half).Error <= q.allowed && q.addSmooth(sheets[0], q.allowed) {
		return
	}
	for i := range sheets {
		q.cover.Add(sheets[i].Facet)
	}
	q.cover.AddCatchAlls(-q.most, q.most, margin-q.doubt)
}

func (q *facetQuery) windingAtCenter() int32 {
	return q.q.WindingOfBall(q.cover.Center, q.radius-q.through)
}

// touchesCrease reports quickly whether triangles that face different ways may be within a margin of the box. It then sets the hint.
func (q *facetQuery) touchesCrease(margin float64) (touches bool) {
	var across geom.Vec
	near, _ := q.q.Within(&q.region, margin, maxLeaves)
	for _, c := range near {
		normal := q.tree.Normal(c.Triangle)
		across, touches = across.Max(normal.Abs()), touches || normal.Dot(q.tree.Normal(q.near)) < facingCos
	}
	if touches {
		q.steady = steadiness(across)
	}
	return touches
}

// addTouching is for a box that meets the surface, when only values away from that matter. Unless it has just one
// sheet, it must be halved across the surface until it is clear.
func (q *facetQuery) addTouching() {
	var across geom.Vec
	isOne := true
	for i := range q.patches {
		normal := q.patches[i].normal
		across, isOne = across.Max(normal.Abs()), isOne && (normal.Dot(q.tree.Normal(q.near)) > smoothCos || normal == geom.Vec{})
	}
	if q.steady = steadiness(across); !isOne || !q.addSmooth(fitSheet(q.patches, meanNormal(q.patches), q.clipped(), q.allowed), q.allowed) {
		q.addInterval()
	}
}

func (q *facetQuery) addInterval() {
	lo, hi := q.interval()
	q.cover.Add(table.Between(float64(lo), float64(hi)))
}

// clipped is half the size of the box that the patches are clipped to.
func (q *facetQuery) clipped() geom.Vec {
	by := q.within.Height + q.within.Gradient.Abs().Dot(q.cover.Half) + q.thinnest()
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
		s.Error += margin*(1+s.steepest(q.clipped())) + q.doubt
		room = append(room, s)
	}
	return room
}

// takeSheet fits the patches that face about as the first does, or else only those in its plane.
// It gives the patches left over.
func (q *facetQuery) takeSheet(patches []patch) (s sheet, rest []patch) {
	region := q.clipped()
	toFront(patches, func(p *patch) bool { return p.normal != geom.Vec{} })
	seed := patches[0]
	n := toFront(patches, func(p *patch) bool { return p.normal.Dot(seed.normal) > smoothCos })
	if n == 0 { // only slivers are left
		n = len(patches)
	}
	if s = fitSheet(patches[:n], meanNormal(patches[:n]), region, q.allowed); s.Error > q.allowed && seed.normal != (geom.Vec{}) {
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

// addSmooth adds one facet for all of the box, if no more than roughest of its error may be detail. It starts from a guess at the sheet.
//
// Say that all the surface near the box is in a thin slab round a sheet, and the slab's two sides differ in sign.
// Then the surface is no nearer to a point than the slab is, and no further than the slab's other side.
func (q *facetQuery) addSmooth(s sheet, roughest float64) bool {
	half := q.cover.Half
	const tries = 2 // the first may show that it must look further
	for range tries {
		facing := s.normal
		if facing.Dot(q.tree.Normal(q.near)) < 0 {
			facing = facing.Scale(-1)
		}
		within := s.ceiling(half)
		within.Height += 2*q.standOff() + max(q.allowed, s.Error)/2
		value, room := s.Value, 1.25*q.radius+2*q.allowed+q.standOff()
		shadow := geom.Around(s.normal.Scale(-value), room)
		if !q.gather(within, facing, &shadow) || len(q.patches) == 0 {
			return false
		}
		s = fitSheet(q.patches, s.normal, q.clipped(), q.allowed)
		f := s.distanceFacet(half)
		if !(f.Error-f.Smooth <= roughest) || math.Hypot(q.radius, s.rise(value, half)+q.standOff()) > room {
			return false
		}
		if needed := s.ceiling(half); needed.Height+needed.Gradient.Sub(within.Gradient).Abs().Dot(half)+q.standOff()+q.doubt <= within.Height {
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
	foot := q.cover.Center.AddScaled(s.normal, -s.Value)
	behind, ahead := q.q.Winding(foot.AddScaled(s.normal, -height)), q.q.Winding(foot.AddScaled(s.normal, height))
	if behind == bvh.OnSurface || ahead == bvh.OnSurface || (behind == 0) == (ahead == 0) {
		return false
	}
	if behind == 0 {
		f.Negate()
	}
	q.cover.Add(f)
	return true
}

// gather finds the patches that are within a distance of the box. It is false if they are too many, or if facing
// is not 0 and one of them faces another way. Given a shadow, it keeps of a triangle only what is in that, or
// can be its nearest point to the box.
func (q *facetQuery) gather(within bvh.Plane, facing geom.Vec, shadow *geom.Box) bool {
	q.patches, q.within, q.facing, q.isAmiss = q.room[:0], within, facing, false
	ceiling := bvh.Ceiling{Plane: within, Most: within.Height + within.Gradient.Abs().Dot(q.cover.Half)}
	if steep := within.Gradient.Len(); steep > 1 {
		ceiling.Gradient = within.Gradient.Scale(1 / steep)
		ceiling.Height += (steep - 1) * q.radius
	}
	half, thinnest := q.clipped(), q.thinnest()
	region := geom.Box{Lo: half.Scale(-1), Hi: half}
	near, ok := q.q.Rivals(&q.region, ceiling, maxLeaves, func(level, i int) bool {
		return q.isAmiss || q.tree.Thickness(level, i) <= thinnest && q.addNode(&region, level, i)
	})
	for i := 0; i < len(near) && !q.isAmiss; i++ {
		t := &q.tree.Triangles[near[i].Triangle]
		a, b, c := geom.Of(t[0]).Sub(q.cover.Center), geom.Of(t[1]).Sub(q.cover.Center), geom.Of(t[2]).Sub(q.cover.Center)
		kept := region
		if shadow != nil && (!shadow.Surrounds(a) || !shadow.Surrounds(b) || !shadow.Surrounds(c)) {
			// The nearest point of a triangle moves no faster than the point that it is nearest to.
			feet := geom.Around(q.tree.Offset(near[i].Triangle, q.cover.Center).Scale(-1), q.radius+q.doubt)
			kept = geom.Box{Lo: region.Lo.Max(shadow.Lo.Min(feet.Lo)), Hi: region.Hi.Min(shadow.Hi.Max(feet.Hi))}
		}
		q.addPatch(&kept, facingOf(t), 0, a, b, c)
	}
	return ok && !q.isAmiss
}

// facingOf is a triangle's normal, of length 1, or 0 for a sliver.
func facingOf(t *triangle) geom.Vec {
	const slimmest = 1e-6
	ab, ac := geom.Of(t[1]).Sub(geom.Of(t[0])), geom.Of(t[2]).Sub(geom.Of(t[0]))
	facing := ab.Cross(ac)
	if area := facing.Len(); area > slimmest*(ab.Dot(ab)+ac.Dot(ac)) {
		return facing.Scale(1 / area)
	}
	return geom.Vec{}
}

// addNode lets a flat node stand for its triangles, if they lie along it, going by one of them. But a large node might
// have a hole where the box is.
func (q *facetQuery) addNode(region *geom.Box, level, i int) bool {
	n := q.tree.Box(level, i)
	if min(n.Half.X, n.Half.Y) > q.radius/2 || q.tree.Normal(bvh.FirstTriangle(level, i)).Dot(n.Axes[2]) <= smoothCos {
		return false
	}
	middle, u, v := n.Center.Sub(q.cover.Center), n.Axes[0].Scale(n.Half.X), n.Axes[1].Scale(n.Half.Y)
	q.addPatch(region, n.Axes[2], n.Half.Z, middle.Add(u).Add(v), middle.Sub(u).Add(v), middle.Sub(u).Sub(v), middle.Add(u).Sub(v))
	return true
}

func (q *facetQuery) addPatch(region *geom.Box, facing geom.Vec, thickness float64, corners ...geom.Vec) {
	n := len(q.patches)
	if n == maxPatches {
		q.isAmiss = true
		return
	}
	if inside := clipped(&q.polygons[n], copy(q.polygons[n][:], corners), region); len(inside) > 0 {
		q.patches = append(q.patches, patch{inside, facing, thickness})
		q.isAmiss = q.facing != geom.Vec{} && facing != geom.Vec{} && facing.Dot(q.facing) <= facingCos
	}
}
