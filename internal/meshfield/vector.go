package meshfield

import "math"

// A vector is a struct, and not an array, so that it stays in registers.
type vector struct{ x, y, z float64 }

func widen(p *point) vector { return vector{float64(p[0]), float64(p[1]), float64(p[2])} }

func (a vector) plus(b vector) vector   { return vector{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vector) minus(b vector) vector  { return vector{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vector) times(k float64) vector { return vector{a.x * k, a.y * k, a.z * k} }
func (a vector) dot(b vector) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vector) length() float64        { return math.Sqrt(a.dot(a)) }
func (a vector) unit() vector           { return a.times(1 / a.length()) }
func (a vector) abs() vector            { return vector{math.Abs(a.x), math.Abs(a.y), math.Abs(a.z)} }

func (a vector) cross(b vector) vector {
	return vector{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// normal is as long as twice the area.
func normal(t *triangle) vector {
	a := widen(&t[0])
	return widen(&t[1]).minus(a).cross(widen(&t[2]).minus(a))
}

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

func (b *box) size() vector { return widen(&b.hi).minus(widen(&b.lo)) }

func (b *box) ball() (middle vector, radius float64) {
	return widen(&b.lo).plus(widen(&b.hi)).times(0.5), b.size().length() / 2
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
