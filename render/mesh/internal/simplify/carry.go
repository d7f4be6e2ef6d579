package simplify

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A load is a vertex that has gone, by its number in the whole mesh, and the triangle to carry it.
type load struct{ vertex, triangle uint32 }

// A facet is a triangle as a slide would leave it, measured from the slide's end.
type facet struct {
	blade  *blade
	p, q   geom.Vec
	normal geom.Vec
	// A point over the plane is u p + v q, where u and v are its dot products with these.
	byP, byQ geom.Vec
}

func (b *block) carry(vertex, t uint32) {
	b.nextCarried[vertex], b.triangles[t].carried = b.triangles[t].carried, vertex
}

// keepsNear reports whether a slide leaves the hub, and all that its triangles carry, within
// their slack. If so, the fan's loads say which triangle is to carry each.
func (b *block) keepsNear(along uint32) bool {
	f := &b.fan
	f.facets, f.loads = f.facets[:0], f.loads[:0]
	for i := f.blades[along].next; f.blades[i].next != along; i = f.blades[i].next {
		blade := &f.blades[i]
		p, q := blade.spoke.Sub(f.blades[along].spoke), f.blades[blade.next].spoke.Sub(f.blades[along].spoke)
		n := p.Cross(q)
		scale := 1 / n.Dot(n)
		f.facets = append(f.facets, facet{blade, p, q, n.Scale(math.Sqrt(scale)), q.Cross(n).Scale(scale), n.Cross(p).Scale(scale)})
	}
	hub, origin, last := b.vertices[f.hub].global, b.at(f.blades[along].from), 0
	place := func(v uint32) bool {
		at := geom.Of(b.Vertices[v]).Sub(origin)
		if b.Ranks[v] >= Crease && (v != hub || f.creases > 0) {
			last = b.creaseNear(at, float64(b.Slack[v]), f.blades[along].from)
		} else if last = f.facetNear(at, float64(b.Slack[v]), last); last >= 0 && !b.sidesKeepNear(at, v, last) {
			return false
		}
		if last < 0 {
			return false
		}
		f.loads = append(f.loads, load{v, f.facets[last].blade.corner / 3})
		return true
	}
	if !place(hub) {
		return false
	}
	if b.restored[hub] || hub%planeWitnesses != 0 && b.staysInPlane(along) {
		f.loads = f.loads[:0]
	}
	for i := range f.blades {
		for v := b.triangles[f.blades[i].corner/3].carried; v != none; v = b.nextCarried[v] {
			if !place(v) {
				return false
			}
		}
	}
	return true
}

// creaseNear finds a facet with a side between creases that is within slack of a point, or else -1.
// To be near a facet is not enough: a flat face could grow over a hole, and still hold its rim.
func (b *block) creaseNear(at geom.Vec, slack float64, target uint32) int {
	best := -1
	for i := range b.fan.facets {
		facet := &b.fan.facets[i]
		ends, points := [...]uint32{target, facet.blade.from, facet.blade.to}, [...]geom.Vec{{}, facet.p, facet.q}
		for k := range ends {
			if next := (k + 1) % 3; b.vertices[ends[k]].rank >= Crease && b.vertices[ends[next]].rank >= Crease {
				if distance := bulge(at, points[k], points[next]); distance <= slack {
					best, slack = i, distance
				}
			}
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

// sidesKeepNear checks the new edges that pass close to a vertex against its tangent plane. Where
// they are ridges or valleys, they are further from the surface than any triangle is from a vertex.
func (b *block) sidesKeepNear(at geom.Vec, v uint32, near int) bool {
	facets := b.fan.facets
	if math.Abs(facets[near].normal.Dot(at)) < b.Tolerance/2 {
		return true
	}
	for i := max(near-1, 1); i <= min(near+2, len(facets)-1); i++ {
		side := facets[i].p
		if share := side.Dot(at) / side.Dot(side); share > 0 && share < 1 {
			if to := side.Scale(share).Sub(at); to.Dot(to) < b.Cell*b.Cell/2 && math.Abs(to.Dot(geom.Of(b.Normals[v]))) > b.Tolerance {
				return false
			}
		}
	}
	return true
}

// A plane needs few vertices to vouch for it, so one in this many is carried.
const planeWitnesses = 31

func (b *block) staysInPlane(along uint32) bool {
	for _, blade := range b.fan.blades {
		if b.vertices[blade.from].rank != Flat {
			return false
		}
	}
	normal := geom.Of(b.Normals[b.vertices[b.fan.hub].global])
	return b.vertices[b.fan.hub].rank == Flat && math.Abs(normal.Dot(b.fan.blades[along].spoke)) < b.Noise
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
		facet := &f.facets[i]
		distance := math.Abs(facet.normal.Dot(at))
		if distance > slack {
			continue
		}
		if u, v := facet.byP.Dot(at), facet.byQ.Dot(at); u < 0 || v < 0 || u+v > 1 {
			if distance = math.Inf(1); u < 0 {
				distance = geom.SegmentDistance(at, geom.Vec{}, facet.q)
			}
			if v < 0 {
				distance = min(distance, geom.SegmentDistance(at, geom.Vec{}, facet.p))
			}
			if u+v > 1 {
				distance = min(distance, geom.SegmentDistance(at, facet.p, facet.q))
			}
		}
		if distance <= slack {
			best, slack = i, distance
		}
	}
	return best
}
