package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

type vector = geom.Vec

// normal is as long as twice the area.
func normal(t *triangle) vector { return geom.Normal(geom.Of(t[0]), geom.Of(t[1]), geom.Of(t[2])) }

// A box lies along the axes.
type box struct{ lo, hi point }

func boxAt(p point) box { return box{p, p} }

func (b *box) add(p *point) {
	for axis, v := range p {
		if v < b.lo[axis] {
			b.lo[axis] = v
		} else if v > b.hi[axis] {
			b.hi[axis] = v
		}
	}
}

func (b *box) size() vector { return geom.Of(b.hi).Sub(geom.Of(b.lo)) }

func (b *box) ball() (middle vector, radius float64) {
	return geom.Of(b.lo).Add(geom.Of(b.hi)).Scale(0.5), b.size().Len() / 2
}

// gap is the least distance between two boxes.
func (b *box) gap(other *box) float64 {
	sum := 0.0
	for axis := range 3 {
		d := max(float64(b.lo[axis])-float64(other.hi[axis]), float64(other.lo[axis])-float64(b.hi[axis]), 0)
		sum += d * d
	}
	return math.Sqrt(sum)
}
