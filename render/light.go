package render

import (
	"image"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm"
)

// The lamps go round with the camera: a warm key light from the upper left, and a
// cool fill from the right.
const (
	keyRight, keyUp, keyOut    = -0.45, 0.62, 0.643
	fillRight, fillUp, fillOut = 0.80, 0.05, 0.598
	// Blinn-Phong highlights use the vector halfway between the key light and the eye.
	halfwayRight, halfwayUp, halfwayOut = -0.248, 0.342, 0.906
)

// hitPoints gives the points of the model that some pixels see.
func (gb *gBuffer) hitPoints(w *worker, pixels []image.Point) *vm.Points {
	for i, p := range pixels {
		w.points.Set(i, gb.grid.coords[0][p.X], gb.grid.coords[1][p.Y], gb.depth[gb.index(p)])
	}
	return w.transformed(gb.transform, len(pixels))
}

// light shades some pixels, and adds them to the sums. The tape gives their colours.
// The GPU has the same lighting in gpu/glsl/light.glsl.
func (gb *gBuffer) light(w *worker, t *vm.Tape, pixels []image.Point, proj *projection, occlusion *ssao) {
	distinct := len(pixels)
	if t.IsConstant() {
		distinct = 1
	}
	w.Batch(t, gb.hitPoints(w, pixels[:distinct]), distinct, w.values[:])
	var own [3]float32
	skyUp, skyOut := float32(proj.up.Z), float32(-proj.forward.Z)
	var r, g, b uint8
	lastNormal, lastShade, isPlain := [3]int16{}, f32.NaN, distinct == 1 && len(gb.tints) == 0
	for i, p := range pixels {
		if i < distinct {
			own = w.colorAt(i).linear()
		}
		index := gb.index(p)
		red, green, blue, glow := own[0], own[1], own[2], float32(0)
		if len(gb.tints) > 0 && gb.tints[index][3] > 0 {
			tinted := w.colorAt(min(i, distinct-1)).under(gb.tints[index]).linear()
			red, green, blue, glow = tinted[0], tinted[1], tinted[2], 0.3/255*float32(gb.tints[index][3]) // so that it shows in shadow
		}
		sum, shade := &gb.sums[index], occlusion.at(index)
		// Along a flat face of one colour, each pixel is lit as the last was.
		if gb.normals[index] == lastNormal && shade == lastShade && isPlain {
			sum[0], sum[1], sum[2], sum[3] = sum[0]+uint16(r), sum[1]+uint16(g), sum[2]+uint16(b), sum[3]+1
			continue
		}
		lastNormal, lastShade = gb.normals[index], shade
		right, up, out := gb.normal(index)
		visibility := 1 - shade
		facing := func(r, u, o float32) float32 { return positive(right*r + up*u + out*o) }

		sky := (0.27 + 0.13*(up*skyUp+out*skyOut)) * visibility * visibility
		key := 0.80 * facing(keyRight, keyUp, keyOut) * (0.3 + 0.7*visibility)
		key += glow * (1 - key/0.80)
		fill := 0.20 * facing(fillRight, fillUp, fillOut) * visibility
		gloss := facing(halfwayRight, halfwayUp, halfwayOut)
		gloss *= gloss
		gloss *= gloss
		gloss *= gloss
		specular := gloss * gloss
		specular *= specular
		rim := 1 - f32.Abs(out)
		white := (0.20*specular*specular + 0.03*gloss + 0.10*rim*rim*rim) * visibility

		r = toSRGB(red*(0.96*sky+1.03*key+0.85*fill) + white)
		g = toSRGB(green*(sky+key+0.97*fill) + white)
		b = toSRGB(blue*(1.08*sky+0.94*key+1.15*fill) + white)
		sum[0], sum[1], sum[2], sum[3] = sum[0]+uint16(r), sum[1]+uint16(g), sum[2]+uint16(b), sum[3]+1
	}
}

// positive is max(v, 0), without the cost of Go's rules for NaN and -0.
func positive(v float32) float32 { return (v + f32.Abs(v)) / 2 }
