package photo

import (
	"math"
	"math/bits"
)

// Samples are Sobol's points in the plane. Each pair of dimensions has them in another order, by Owen's scrambling of the
// index, and each pixel flips their bits in its own way (Burley 2020; Kollig and Keller 2002). So a number depends only
// on the pixel, the sample and the dimension.

// The pairs of dimensions. Each bounce has the last two.
const (
	dimPixel = iota
	dimLens
	dimLight
	dimScatter
	dimsPerBounce = 2
)

// A point has x in its high half, and y in its low one.
type point uint64

func hash(v uint64) uint64 {
	v = (v ^ v>>30) * 0xbf58476d1ce4e5b9
	v = (v ^ v>>27) * 0x94d049bb133111eb
	return v ^ v>>31
}

// scramble flips each bit by a hash of those above it.
func scramble(v uint32, seed uint64) uint32 {
	v = bits.Reverse32(v)
	for range 4 {
		seed = hash(seed + 1)
		v += uint32(seed)
		v ^= v * (uint32(seed>>32) &^ 1)
	}
	return bits.Reverse32(v)
}

func sobol(sample, dim int) point {
	seed := uint64(dim) << 32
	index := scramble(uint32(sample), seed)
	y := uint32(0)
	for i, column := index, uint32(1)<<31; i != 0; i, column = i>>1, column^column>>1 {
		y ^= column * (i & 1)
	}
	return point(scramble(bits.Reverse32(index), seed+1<<16))<<32 | point(scramble(y, seed+2<<16))
}

// at gives two numbers from 0 to just under 1.
func (p point) at(pixel uint64, dim int) (u, v float64) {
	flipped := uint64(p) ^ hash(pixel+uint64(dim)<<40)
	return float64(uint32(flipped>>32)) * 0x1p-32, float64(uint32(flipped)) * 0x1p-32
}

// tent is from -1 to 1, and most often near 0. As a pixel's filter, it gives smoother edges than a box.
func tent(u float64) float64 { return math.Copysign(1-math.Sqrt(1-math.Abs(2*u-1)), u-0.5) }

// circle gives the point that is some share of the way round, from the Taylor series of a quarter of the angle.
func circle(turns float64) (x, y float64) {
	a := (turns - 0.5) * (math.Pi / 2)
	aa := a * a
	x = 1 + aa*(-1.0/2+aa*(1.0/24+aa*(-1.0/720+aa*(1.0/40320))))
	y = a * (1 + aa*(-1.0/6+aa*(1.0/120+aa*(-1.0/5040+aa*(1.0/362880)))))
	x, y = x*x-y*y, 2*x*y
	return x*x - y*y, 2 * x * y
}

// A frame is three axes at right angles.
type frame struct{ x, y, z vec }

// frameOf is that of Duff and others (2017).
func frameOf(z vec) frame {
	sign := math.Copysign(1, z.Z)
	a := -1 / (sign + z.Z)
	b := z.X * z.Y * a
	return frame{vec{X: 1 + sign*z.X*z.X*a, Y: sign * b, Z: -sign * z.X}, vec{X: b, Y: sign + z.Y*z.Y*a, Z: -z.Y}, z}
}

func (f *frame) local(v vec) vec { return vec{X: v.Dot(f.x), Y: v.Dot(f.y), Z: v.Dot(f.z)} }

func (f *frame) world(v vec) vec { return f.x.Scale(v.X).AddScaled(f.y, v.Y).AddScaled(f.z, v.Z) }

// cosineWeighted is a direction about z, whose density is z/π.
func cosineWeighted(u, v float64) vec {
	x, y := circle(v)
	r := math.Sqrt(u)
	return vec{X: r * x, Y: r * y, Z: math.Sqrt(1 - u)}
}

// inCone is a direction about z, whose z is uniform from 1 - height to 1.
func inCone(height, u, v float64) vec {
	x, y := circle(v)
	drop := u * height
	r := math.Sqrt(drop * (2 - drop))
	return vec{X: r * x, Y: r * y, Z: 1 - drop}
}
