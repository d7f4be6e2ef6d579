package simplify

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

const (
	// A turn with a smaller cosine than this is rough, and leaves a vertex this share of its slack.
	roughCosine, roughShare = 0.75, 0.4
	// A plane or a straight line needs few vertices to vouch for it, so of idle slides one in this many leaves a relic.
	idleWitnesses = 31
)

// A relic is what is kept of a vertex, in one place since a collapse reads so many.
type relic struct {
	// home is where it was at the start.
	home [3]float32
	// The rest is set when it goes. Next is another that the same triangle carries.
	slack             float32
	next              uint32
	isCrease, isRough bool
	// isCarried stays set if it is put back.
	isCarried bool
}

// A load is a vertex that has gone, by its number in the whole mesh, and the triangle to carry it.
type load struct{ vertex, triangle uint32 }

func (b *block) carry(vertex, t uint32) {
	b.relics[vertex].next, b.triangles[t].carried = b.triangles[t].carried, vertex
}

// keepsNear reports whether a slide leaves the hub, and all that its triangles carry, within
// their slack. If so, the fan's loads say which triangle is to carry each.
func (b *block) keepsNear(along uint32, isIdle bool) bool {
	f := &b.fan
	f.facets, f.folds, f.loads = f.facets[:0], f.folds[:0], f.loads[:0]
	isIdle = isIdle && b.vertices[f.hub].global%idleWitnesses != 0
	if isIdle && !slices.ContainsFunc(f.blades, func(blade blade) bool { return b.triangles[blade.corner/3].carried != none }) {
		return true
	}
	for i := f.blades[along].next; f.blades[i].next != along; i = f.blades[i].next {
		blade := &f.blades[i]
		p, q := blade.spoke.Sub(f.blades[along].spoke), f.blades[blade.next].spoke.Sub(f.blades[along].spoke)
		extend(&f.facets).set(blade, p, q)
	}
	hub, origin, last := b.vertices[f.hub].global, b.at(f.blades[along].from), 0
	place := func(v uint32) bool {
		r := &b.relics[v]
		if at := geom.Of(r.home).Sub(origin); !r.isCrease {
			last = f.facetNear(at, float64(r.slack), last)
		} else {
			if len(f.folds) == 0 {
				b.findFolds(along)
			}
			last = f.foldNear(at, float64(r.slack))
		}
		if last < 0 {
			return false
		}
		f.loads = append(f.loads, load{v, f.facets[last].blade.corner / 3})
		return true
	}
	if !b.relics[hub].isCarried && !isIdle {
		if b.describeHub(&b.relics[hub]); !place(hub) {
			return false
		}
	}
	for i := range f.blades {
		for v := b.triangles[f.blades[i].corner/3].carried; v != none; v = b.relics[v].next {
			if !place(v) {
				return false
			}
		}
	}
	return true
}

func (b *block) describeHub(r *relic) {
	hub := &b.vertices[b.fan.hub]
	if r.slack, r.isCrease, r.isRough = b.Slack[hub.global], b.fan.creases > 0, b.isRough(); r.isRough {
		r.slack *= roughShare
	} else if hub.rank != Flat {
		r.slack *= leeway
	}
}

// isRough reports whether the surface, or the hub's crease, turns sharply there. The draft may have cut a tip off,
// and so have used most of the tolerance, though its vertices show nothing of that.
func (b *block) isRough() bool {
	f, normal := &b.fan, geom.Of(b.normals[b.fan.hub])
	var first geom.Vec
	for i := range f.blades {
		blade := &f.blades[i]
		switch other := geom.Of(b.normals[blade.from]); {
		case blade.sharp && first == geom.Vec{}:
			first = blade.spoke.Scale(-1)
		case blade.sharp && !facesAlike(first, blade.spoke, roughCosine):
			return true
		case normal.Dot(other) < roughCosine && normal != geom.Vec{} && other != geom.Vec{}:
			return true
		}
	}
	return false
}
