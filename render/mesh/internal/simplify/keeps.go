package simplify

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

const (
	// A changed triangle faces within these cosines of its old self, or of its side of the creases.
	ownCosine, sideCosine = 0.9, 0.75
	// A new edge joins no normals that are further apart than this, so that a thin wire stays round.
	edgeCosine = 0.6
	// Centring will take up some of a curved triangle's sag. A collapse counts on this share of the
	// mean, and so may leave a vertex further than its slack by the leeway.
	trustedShift, leeway = 0.42, 1.42
)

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
				if isNoise && !geom.HasArea(geom.Vec{}, p, q) || !isNoise && (!b.facesRight(n, p, q, old, side) || b.isNeedle(n, p, q, old)) {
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

// isSliver reports whether a triangle with two given sides is so thin that it may face anywhere.
func (b *block) isSliver(normal, p, q geom.Vec) bool {
	return normal.Dot(normal) <= b.Noise*b.Noise*max(p.Dot(p), q.Dot(q))
}

func (b *block) wasSliver(old *blade) bool {
	return b.isSliver(old.normal, old.spoke, b.fan.blades[old.next].spoke)
}

// facesRight judges a blade's new normal. A sliver that grows has to face as some real triangle did, or it could become a fin.
func (b *block) facesRight(normal, p, q geom.Vec, old *blade, side geom.Vec) bool {
	if !facesAlike(normal, side, sideCosine) {
		isFin := facesAlike(normal.Scale(-1), side, sideCosine) && normal.Dot(normal) > old.normal.Dot(old.normal)
		if isFin || !facesAlike(normal, old.normal, ownCosine) {
			return false
		}
	}
	if !b.wasSliver(old) || b.isSliver(normal, p, q) {
		return true
	}
	for i := range b.fan.blades {
		if other := &b.fan.blades[i]; facesAlike(normal, other.normal, sideCosine) && !b.wasSliver(other) {
			return true
		}
	}
	return false
}

// keepsPlane reports whether a slide cuts little off a plane that runs smoothly into a curve. The slack alone would let all of it tilt.
func (b *block) keepsPlane(along uint32) bool {
	const mostCut = 10 // tolerances wide
	f := &b.fan
	if b.vertices[f.hub].rank != Flat {
		return true
	}
	target, lost := f.blades[along].spoke, geom.Vec{}
	for i := range f.blades {
		if blade := &f.blades[i]; b.vertices[blade.from].rank != Curved && b.vertices[blade.to].rank != Curved {
			lost = lost.Add(blade.normal).Sub(geom.Normal(target, blade.spoke, f.blades[blade.next].spoke))
		}
	}
	return lost.Dot(geom.Of(b.normals[f.hub])) <= mostCut*b.Tolerance*target.Len()
}

// keepsTaut reports whether the surface stays near a slide's triangles, going by the normals at their
// corners. The vertices that are carried cannot tell, since a thin triangle may pass between them.
func (b *block) keepsTaut(along uint32) bool {
	blades := b.fan.blades
	if b.isNoise(along) {
		return true
	}
	target, first := blades[along].from, blades[along].next
	start, before := geom.Of(b.normals[target]), geom.Of(b.normals[blades[first].from])
	sagBefore, mostBefore := geom.Sag(start, before, blades[first].spoke.Sub(blades[along].spoke))
	for previous, i := first, blades[first].next; i != along; previous, i = i, blades[i].next {
		end := geom.Of(b.normals[blades[i].from])
		middle, most := geom.Sag(start, end, blades[i].spoke.Sub(blades[along].spoke))
		known := start != geom.Vec{} && end != geom.Vec{}
		if isNew := blades[i].next != along; isNew && (most > leeway*b.Tolerance || known && start.Dot(end) < edgeCosine) {
			return false
		}
		if known && before != (geom.Vec{}) {
			across, mostAcross := geom.Sag(before, end, blades[i].spoke.Sub(blades[previous].spoke))
			sum, shift := sagBefore+middle+across, 0.0
			if b.vertices[target].rank != Flat && b.vertices[blades[i].from].rank != Flat && b.vertices[blades[previous].from].rank != Flat {
				shift = trustedShift * sum / 3
			}
			isFar := func(middle, most float64) bool { return math.Abs(math.Copysign(most, middle)-shift) > b.Tolerance }
			if math.Abs(sum*geom.CenterSag-shift) > b.Tolerance || isFar(sagBefore, mostBefore) || isFar(middle, most) || isFar(across, mostAcross) {
				return false
			}
		}
		before, sagBefore, mostBefore = end, middle, most
	}
	return true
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
