package photo

import (
	"image/color"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/srgb"
)

func grey(v float64) vec { return vec{X: v, Y: v, Z: v} }

func times(a, b vec) vec { return vec{X: a.X * b.X, Y: a.Y * b.Y, Z: a.Z * b.Z} }

func over(a, b vec) vec { return vec{X: a.X / b.X, Y: a.Y / b.Y, Z: a.Z / b.Z} }

func mean(c vec) float64 { return (c.X + c.Y + c.Z) * (1.0 / 3) }

func brightest(c vec) float64 { return greater(greater(c.X, c.Y), c.Z) }

// greater is b if either is NaN, which makes it quicker than max.
func greater(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

func lesser(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

// unit is NaN for a vector with no direction.
func unit(v vec) vec { return v.Scale(1 / math.Sqrt(v.Dot(v))) }

const linearSteps, encodedSteps = 4 * 255, 1 << 13

var linearOf, encodedOf = func() (linear [linearSteps + 1]float32, encoded [encodedSteps + 1]uint8) {
	for i := range linear {
		linear[i] = float32(srgb.Decode(float64(i) / linearSteps))
	}
	level := 0
	for i := range encoded {
		for level < 255 && float32(i)/encodedSteps > linear[4*level+2] {
			level++
		}
		encoded[i] = uint8(level)
	}
	return linear, encoded
}()

// step rounds v from 0..1 to 0..n. NaN gives 0.
func step(v float64, n int) int { return int(lesser(greater(v, 0), 1)*float64(n) + 0.5) }

func toLinear(v float32) float64 { return float64(linearOf[step(float64(v), linearSteps)]) }

func linearColor(c color.RGBA) vec {
	return vec{X: toLinear(float32(c.R) / 255), Y: toLinear(float32(c.G) / 255), Z: toLinear(float32(c.B) / 255)}
}

func toSRGB(v float64) uint8 { return encodedOf[step(v, encodedSteps)] }

// tone is the filmic curve, after Khronos's PBR Neutral. It keeps a colour as it is up to a knee. Brighter ones
// roll off towards 1 and pale towards white.
func tone(c vec, knee float64) vec {
	const paling = 0.15
	peak := brightest(c)
	if peak <= knee {
		return c
	}
	room := 1 - knee
	shown := 1 - room*room/(peak-knee+room)
	kept := 1 / (paling*(peak-shown) + 1)
	return c.Scale(kept * shown / peak).Add(grey((1 - kept) * shown))
}

// toe takes out the veil that a dielectric's reflection lays on its colour, so that dark ones stay deep.
func toe(c vec) vec {
	const veil = 0.03
	least := lesser(lesser(lesser(c.X, c.Y), c.Z), 2*veil)
	return c.Sub(grey(least - least*least/(4*veil)))
}
