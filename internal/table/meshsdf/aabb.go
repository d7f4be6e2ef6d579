package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// normal is a triangle's. It is as long as twice the area.
func normal(t *triangle) geom.Vec { return geom.Normal(geom.Of(t[0]), geom.Of(t[1]), geom.Of(t[2])) }

// An aabb is an axis-aligned bounding box of stored points. It is not a geom.Box: it keeps float32, since
// its corners are compared with vertices, and a BVH is built on float32 centres at half the memory.
type aabb struct{ lo, hi point }

func aabbAt(p point) aabb { return aabb{p, p} }

// add grows the box to hold p. It branches, since min and max are slowed by their care for NaN.
func (b *aabb) add(p *point) {
	for axis, v := range p {
		if v < b.lo[axis] {
			b.lo[axis] = v
		} else if v > b.hi[axis] {
			b.hi[axis] = v
		}
	}
}

func (b *aabb) size() geom.Vec { return geom.Of(b.hi).Sub(geom.Of(b.lo)) }

func (b *aabb) boundingSphere() (middle geom.Vec, radius float64) {
	return geom.Of(b.lo).Add(geom.Of(b.hi)).Scale(0.5), b.size().Len() / 2
}

// gap is the least distance between two boxes.
func (b *aabb) gap(other *aabb) float64 {
	sum := 0.0
	for axis := range 3 {
		d := max(float64(b.lo[axis])-float64(other.hi[axis]), float64(other.lo[axis])-float64(b.hi[axis]), 0)
		sum += d * d
	}
	return math.Sqrt(sum)
}
