package simplify

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A stray whose sag is more than this share of the tolerance is made smaller. Its corners stay centred.
const centredShare = 0.2

// mendFaults centres the vertices, and goes back until no triangles stray or cross, which they did not when the block was loaded.
func (b *block) mendFaults(r *region) {
	for attempt := 0; b.ctx.Err() == nil; attempt++ {
		for b.ctx.Err() == nil {
			// That is also for those that have been restored. At home they would make strays of their neighbours.
			b.center(r)
			strays := b.strays()
			if len(strays) == 0 {
				break
			}
			for _, i := range strays {
				t := &b.triangles[i]
				needsCentring := t.step != 0 && math.Abs(float64(t.sag)) > centredShare*b.Tolerance
				if !t.unmeasured && (needsCentring || !b.putBack(i)) {
					b.reject(i)
				}
			}
		}
		var pairs [][2]uint32
		b.crossings(func(i, j uint32) { pairs = append(pairs, [2]uint32{i, j}) })
		mended := false
		for _, pair := range pairs {
			i, j := pair[0], pair[1]
			if b.triangles[i].step < b.triangles[j].step {
				i, j = j, i
			}
			if b.triangles[i].untested || b.triangles[j].untested {
				continue
			}
			if b.putBack(i) || b.putBack(j) {
				mended = true
				continue
			}
			// Each search is costly, so a stubborn crossing is undone ever further.
			for n := 0; n <= attempt/2 && b.reject(i); n++ {
				mended = true
			}
		}
		if !mended {
			return
		}
	}
}

// strays lists the unmeasured triangles that are too far from the surface, or it from them.
func (b *block) strays() []uint32 {
	b.trials, b.which, b.culprits = b.trials[:0], b.which[:0], b.culprits[:0]
	b.spots = b.spots[:0]
	for _, i := range b.live {
		t := &b.triangles[i]
		if !t.unmeasured {
			continue
		}
		switch t.unmeasured = false; {
		case t.step == 0 && !b.hasMoved(t):
		case !b.holdsCarried(t):
			b.culprits = append(b.culprits, i)
		default:
			b.trials, b.which = append(b.trials, b.trial(i)), append(b.which, i)
		}
	}
	for k, strays := range b.gauge.Strays(b.points, b.homes, b.trials) {
		if strays {
			b.culprits = append(b.culprits, b.which[k])
		}
	}
	return b.culprits
}

// holdsCarried reports whether a triangle has area, and is within the tolerance of all that it carries.
func (b *block) holdsCarried(t *triangle) bool {
	p, q, r := cornersOf(b.points, t.corners)
	if !geom.HasArea(p, q, r) {
		return false
	}
	if t.carried == none {
		return true
	}
	var f facet
	f.set(nil, q.Sub(p), r.Sub(p))
	for v := t.carried; v != none; v = b.relics[v].next {
		relic, limit := &b.relics[v], b.Tolerance
		if relic.isRough {
			limit = float64(relic.slack)
		}
		if at := geom.Of(relic.home).Sub(p); f.distance(at, limit) > limit || relic.isCrease && f.sideDistance(at) > limit {
			return false
		}
	}
	return true
}

// trial notes which of a triangle's sides are creases, and leaves each to one of its two triangles.
func (b *block) trial(i uint32) Trial {
	t := &b.triangles[i]
	trial := Trial{Corners: t.corners, Spots: b.spotsOf(t)}
	for k, from := range t.corners {
		if b.vertices[from].rank < Crease && b.vertices[t.corners[(k+1)%3]].rank < Crease {
			continue
		}
		twin := b.twin(3*i + uint32(k))
		if twin == none {
			continue
		}
		other, cosine := &b.triangles[twin/3], creaseCosine
		if min(b.vertices[from].rank, b.vertices[t.corners[(k+1)%3]].rank) >= Crease {
			cosine = foldCosine
		}
		if isLater := other.unmeasured && (other.step != 0 || b.hasMoved(other)); !isLater && !facesAlike(b.normal(i), b.normal(twin/3), cosine) {
			trial.IsCrease[k], trial.Across[k] = true, other.corners[(twin+2)%3]
		}
	}
	return trial
}

// spotsOf lists points across a thin triangle, abreast of each vertex that it carries. A feature
// may lie between samples that are evenly spread, but the draft had vertices on it.
func (b *block) spotsOf(t *triangle) []geom.Vec {
	const thinness = 6
	if t.carried == none {
		return nil
	}
	p, q, r := cornersOf(b.points, t.corners)
	for q.Sub(p).Len() < max(r.Sub(q).Len(), p.Sub(r).Len()) {
		p, q, r = q, r, p
	}
	base, first := q.Sub(p), len(b.spots)
	if base.Dot(base) < thinness*geom.Normal(p, q, r).Len() {
		return nil
	}
	shareOf := func(at geom.Vec) float64 { return at.Sub(p).Dot(base) / base.Dot(base) }
	apex := shareOf(r)
	height := r.Sub(p).AddScaled(base, -apex)
	for v := t.carried; v != none; v = b.relics[v].next {
		if share := shareOf(geom.Of(b.relics[v].home)); share > 0 && share < 1 {
			foot, across := p.AddScaled(base, share), height.Scale(min(share/max(apex, 0), (1-share)/max(1-apex, 0)))
			b.spots = append(b.spots, foot, foot.AddScaled(across, 0.5), foot.Add(across))
		}
	}
	return b.spots[first:]
}
