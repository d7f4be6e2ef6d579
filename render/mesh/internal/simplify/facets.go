package simplify

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A crease may come to be as blunt as this cosine, and still hold the vertices that were on it.
const foldCosine = 0.99

// A facet is a triangle measured from one of its corners. In a fan it is a blade as a slide would leave it.
type facet struct {
	blade  *blade
	p, q   geom.Vec
	normal geom.Vec
	// A point over the plane is u p + v q, where u and v are its dot products with these.
	byP, byQ geom.Vec
}

func (f *facet) set(blade *blade, p, q geom.Vec) {
	n := p.Cross(q)
	scale := 1 / n.Dot(n)
	f.blade, f.p, f.q = blade, p, q
	f.normal, f.byP, f.byQ = n.Scale(math.Sqrt(scale)), q.Cross(n).Scale(scale), n.Cross(p).Scale(scale)
}

// distance is exact up to a limit.
func (f *facet) distance(at geom.Vec, limit float64) float64 {
	distance := math.Abs(f.normal.Dot(at))
	u, v := f.byP.Dot(at), f.byQ.Dot(at)
	if distance > limit || u >= 0 && v >= 0 && u+v <= 1 {
		return distance
	}
	if distance = math.Inf(1); u < 0 {
		distance = geom.SegmentDistance(at, geom.Vec{}, f.q)
	}
	if v < 0 {
		distance = min(distance, geom.SegmentDistance(at, geom.Vec{}, f.p))
	}
	if u+v > 1 {
		distance = min(distance, geom.SegmentDistance(at, f.p, f.q))
	}
	return distance
}

func (f *facet) sideDistance(at geom.Vec) float64 {
	return min(geom.SegmentDistance(at, geom.Vec{}, f.p), geom.SegmentDistance(at, geom.Vec{}, f.q), geom.SegmentDistance(at, f.p, f.q))
}

// facetNear finds a facet within slack of a point, or else -1. It starts from a guess, and
// walks round the fan towards the point.
func (f *fan) facetNear(at geom.Vec, slack float64, guess int) int {
	for i, turn := guess, 0; i >= 0 && i < len(f.facets); i += turn {
		facet := &f.facets[i]
		u, v := facet.byP.Dot(at), facet.byQ.Dot(at)
		switch {
		case u < 0 && turn >= 0:
			turn = 1
			continue
		case v < 0 && turn <= 0:
			turn = -1
			continue
		case u >= 0 && v >= 0 && u+v <= 1 && math.Abs(facet.normal.Dot(at)) <= slack:
			return i
		}
		break
	}
	best := -1
	for i := range f.facets {
		if distance := f.facets[i].distance(at, slack); distance <= slack {
			best, slack = i, distance
		}
	}
	return best
}

// A fold is a side of a facet at which the mesh bends.
type fold struct {
	facet    int
	from, to geom.Vec
}

// findFolds lists those that a slide would leave between vertices of creases.
func (b *block) findFolds(along uint32) {
	f := &b.fan
	isCrease := func(v uint32) bool { return b.vertices[v].rank >= Crease }
	addRim := func(rim *blade, fold fold) {
		if isCrease(rim.from) && isCrease(rim.to) {
			twin := b.twin(rim.corner/3*3 + (rim.corner+1)%3)
			if twin == none || !facesAlike(f.facets[fold.facet].normal, geom.Normal(cornersOf(b.homes, b.triangles[twin/3].corners)), foldCosine) {
				f.folds = append(f.folds, fold)
			}
		}
	}
	last := len(f.facets) - 1
	addRim(&f.blades[along], fold{facet: 0, to: f.facets[0].p})
	addRim(&f.blades[f.facets[last].blade.next], fold{facet: last, to: f.facets[last].q})
	for i := range f.facets {
		facet := &f.facets[i]
		addRim(facet.blade, fold{i, facet.p, facet.q})
		if i > 0 && isCrease(f.blades[along].from) && isCrease(facet.blade.from) && facet.normal.Dot(f.facets[i-1].normal) < foldCosine {
			f.folds = append(f.folds, fold{facet: i, to: facet.p})
		}
	}
}

// foldNear finds a facet with a fold that is within slack of a point, or else -1. To be near
// a facet is not enough: a flat face could grow over a hole, and still hold its rim.
func (f *fan) foldNear(at geom.Vec, slack float64) int {
	best := -1
	for i := range f.folds {
		if distance := bulge(at, f.folds[i].from, f.folds[i].to); distance <= slack {
			best, slack = f.folds[i].facet, distance
		}
	}
	return best
}

// bulge is how far from the chord ab an arc through p goes. Near an end, p tells too little to say more than twice its own distance.
func bulge(p, a, b geom.Vec) float64 {
	chord := b.Sub(a)
	share := p.Sub(a).Dot(chord) / chord.Dot(chord)
	return geom.SegmentDistance(p, a, b) / max(4*share*(1-share), 0.5)
}
