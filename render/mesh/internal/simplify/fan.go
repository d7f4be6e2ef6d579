package simplify

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

const (
	// Triangles whose normals have a smaller cosine than this meet in a crease.
	creaseCosine = 0.94
	// A changed triangle faces within these cosines of its old self, or of its side of the creases.
	ownCosine, sideCosine = 0.9, 0.75
	// A new edge joins no normals that are further apart than this, so that a thin wire stays round.
	edgeCosine = 0.6
	// mostSlides is how many neighbours a vertex tries.
	mostSlides = 3
	// lengthCost, times an edge's length cubed, counts as volume. It puts short edges first on a plane.
	lengthCost = 1e-4
)

// A fan is the triangles round the vertex that is being considered, which is its hub.
type fan struct {
	hub    uint32
	blades []blade
	// creases is how many spokes are sharp.
	creases int
	// slides are the best places for the hub to go, the cheapest first.
	slides []slide
	// These are for keepsNear.
	facets []facet
	loads  []load
}

// A blade is the triangle from the hub to two neighbours, anticlockwise.
type blade struct {
	corner, from, to uint32
	// next is the blade that starts where this ends.
	next uint32
	// spoke is from the hub to the first neighbour, and normal is as long as twice the area.
	spoke, normal geom.Vec
	// sharp says that the spoke is a crease.
	sharp bool
}

// A slide goes along one blade's spoke.
type slide struct {
	blade uint32
	cost  float64
}

// spread fills in the fan round a vertex.
func (b *block) spread(v uint32) {
	f, hub := &b.fan, b.at(v)
	f.hub, f.blades, f.slides = v, f.blades[:0], f.slides[:0]
	b.visit++
	b.around(v, func(t *triangle, corner uint32) {
		from := t.corners[(corner+1)%3]
		b.vertices[from].visited, b.vertices[from].blade = b.visit, uint32(len(f.blades))
		f.blades = append(f.blades, blade{corner: corner, from: from, to: t.corners[(corner+2)%3], spoke: b.at(from).Sub(hub)})
	})
	// A slide's cost is the sum of the squares of the volumes that its triangles sweep.
	var x, y, z geom.Vec
	for i := range f.blades {
		blade := &f.blades[i]
		blade.next = b.vertices[blade.to].blade
		n := blade.spoke.Cross(f.blades[blade.next].spoke)
		blade.normal, x, y, z = n, x.AddScaled(n, n.X), y.AddScaled(n, n.Y), z.AddScaled(n, n.Z)
	}
	if f.creases = 0; b.vertices[v].rank >= Crease {
		f.creases = b.markCreases()
	}
	for i := range f.blades {
		if blade := &f.blades[i]; b.maySlide(blade) {
			d, length2 := blade.spoke, blade.spoke.Dot(blade.spoke)
			f.offer(slide{uint32(i), d.Dot(geom.Vec{X: x.Dot(d), Y: y.Dot(d), Z: z.Dot(d)}) + lengthCost*lengthCost*length2*length2*length2})
		}
	}
}

// maySlide keeps a vertex on its plane or its crease, and a corner where it is.
func (b *block) maySlide(along *blade) bool {
	rank, onto, creases := b.vertices[b.fan.hub].rank, b.vertices[along.from].rank, b.fan.creases
	switch {
	case rank < Crease:
		return onto >= rank
	case onto < Crease:
		return creases == 0 && b.changesNothing(along)
	case creases == 0:
		return rank == Crease || b.changesNothing(along)
	}
	return along.sharp && (creases == 2 || creases == 1 && onto >= rank) || b.changesNothing(along)
}

// changesNothing reports whether a slide stays in the plane of each triangle, but for noise.
func (b *block) changesNothing(along *blade) bool {
	for i := range b.fan.blades {
		blade, noise2 := &b.fan.blades[i], b.Noise*b.Noise
		off, area2, other := blade.normal.Dot(along.spoke), blade.normal.Dot(blade.normal), b.fan.blades[blade.next].spoke
		if off*off > noise2*area2 && area2 > noise2*max(blade.spoke.Dot(blade.spoke), other.Dot(other)) {
			return false
		}
	}
	return true
}

func (b *block) markCreases() (count int) {
	for _, blade := range b.fan.blades {
		next := &b.fan.blades[blade.next]
		if b.vertices[next.from].rank >= Crease && !facesAlike(blade.normal, next.normal, creaseCosine) {
			next.sharp = true
			count++
		}
	}
	return count
}

func facesAlike(a, b geom.Vec, cosine float64) bool {
	dot := a.Dot(b)
	return dot > 0 && dot*dot > cosine*cosine*a.Dot(a)*b.Dot(b)
}

func (f *fan) offer(s slide) {
	if len(f.slides) < mostSlides {
		f.slides = append(f.slides, s)
	} else if s.cost >= f.slides[mostSlides-1].cost {
		return
	}
	i := len(f.slides) - 1
	for ; i > 0 && f.slides[i-1].cost > s.cost; i-- {
		f.slides[i] = f.slides[i-1]
	}
	f.slides[i] = s
}

// isNoise reports whether a slide is so short that it can turn only slivers, which face anywhere as it is.
func (b *block) isNoise(along uint32) bool {
	spoke := b.fan.blades[along].spoke
	return spoke.Dot(spoke) < b.Noise*b.Noise
}

// keepsShape reports whether a slide turns no triangle over, and makes none a needle.
func (b *block) keepsShape(along uint32) bool {
	blades := b.fan.blades
	target := blades[along].spoke
	isNoise := b.isNoise(along)
	// Each side runs from one crease to the next. With none, the whole fan is one.
	for first, end := along, none; end != along; first = end {
		var side geom.Vec
		for end = first; ; {
			if side, end = side.Add(blades[end].normal), blades[end].next; end == along || blades[end].sharp {
				break
			}
		}
		for i := first; ; {
			old := &blades[i]
			if i != along && old.next != along {
				p, q := old.spoke.Sub(target), blades[old.next].spoke.Sub(target)
				n := p.Cross(q)
				if isNoise && !geom.HasArea(geom.Vec{}, p, q) ||
					!isNoise && (!facesAlike(n, side, sideCosine) && !facesAlike(n, old.normal, ownCosine) || b.isNeedle(n, p, q, old)) {
					return false
				}
			}
			if i = old.next; i == end {
				break
			}
		}
	}
	return true
}

// keepsTaut reports whether the surface stays near a slide's triangles, going by the normals at their
// corners. The vertices that are carried cannot tell, since a thin triangle may pass between them.
func (b *block) keepsTaut(along uint32) bool {
	blades := b.fan.blades
	if b.isNoise(along) {
		return true
	}
	normalAt := func(i uint32) geom.Vec { return geom.Of(b.Normals[b.vertices[blades[i].from].global]) }
	start, first := normalAt(along), blades[along].next
	before := normalAt(first)
	sagBefore, _ := sag(start, before, blades[first].spoke.Sub(blades[along].spoke))
	for previous, i := first, blades[first].next; i != along; previous, i = i, blades[i].next {
		end := normalAt(i)
		middle, most := sag(start, end, blades[i].spoke.Sub(blades[along].spoke))
		known := start != geom.Vec{} && end != geom.Vec{}
		if isNew := blades[i].next != along; isNew && (most > b.Tolerance || known && start.Dot(end) < edgeCosine) {
			return false
		}
		if known && before != (geom.Vec{}) {
			// On a quadric, a triangle's centre sags by four ninths of what its sides do together.
			across, _ := sag(before, end, blades[i].spoke.Sub(blades[previous].spoke))
			if math.Abs(sagBefore+middle+across)*4/9 > b.Tolerance {
				return false
			}
		}
		before, sagBefore = end, middle
	}
	return true
}

// sag is how far the surface is above the middle of an edge, and from it at most. It is taken
// for a cubic with the slopes at the ends, or a parabola if one is not known.
func sag(start, end, edge geom.Vec) (middle, most float64) {
	rise, fall := -start.Dot(edge), end.Dot(edge)
	if start == (geom.Vec{}) {
		rise = fall
	} else if end == (geom.Vec{}) {
		fall = rise
	}
	middle = (rise + fall) / 8
	return middle, max(math.Abs(middle), math.Abs(2*rise+fall)*2/27, math.Abs(rise+2*fall)*2/27)
}

// isNeedle reports whether a triangle with two given sides is thinner than noise, and than it was.
func (b *block) isNeedle(normal, p, q geom.Vec, old *blade) bool {
	height2 := func(normal, p, q geom.Vec) float64 {
		return normal.Dot(normal) / max(p.Dot(p), q.Dot(q), p.Sub(q).Dot(p.Sub(q)))
	}
	if area2, noise2 := normal.Dot(normal), b.Noise*b.Noise; area2 > noise2*2*(p.Dot(p)+q.Dot(q)) {
		return false
	}
	now := math.Sqrt(height2(normal, p, q))
	return now < b.Noise/256 || now < b.Noise/4 && now*now < height2(old.normal, old.spoke, b.fan.blades[old.next].spoke)/2
}

// keepsTopology reports whether the two ends of a slide share only the neighbours beside it.
func (b *block) keepsTopology(along uint32) bool {
	shared, valence := 0, 0
	b.around(b.fan.blades[along].from, func(t *triangle, corner uint32) {
		if valence++; b.vertices[t.corners[(corner+1)%3]].visited == b.visit {
			shared++
		}
	})
	return shared == 2 && valence+len(b.fan.blades) > 6
}

// collapse makes the slide that keepsNear has just passed.
func (b *block) collapse(along uint32) {
	f := &b.fan
	target := f.blades[along].from
	step := b.history.record(f.hub)
	for i, blade := range f.blades {
		t := &b.triangles[blade.corner/3]
		b.history.changes = append(b.history.changes, change{blade.corner, t.step})
		if t.step, t.removed = step, uint32(i) == along || blade.next == along; !t.removed {
			t.corners[blade.corner%3], t.next[blade.corner%3] = target, b.vertices[target].corner
			b.vertices[target].corner = blade.corner
		}
		t.carried, t.changed = none, true
	}
	for _, l := range f.loads {
		b.carry(l.vertex, l.triangle)
	}
	if b.vertices[f.hub].fixed = true; f.creases == 0 { // whatever it was taken for, no crease need stay near it
		b.Ranks[b.vertices[f.hub].global] = Curved
	}
}
