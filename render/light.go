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
	// Halfway between the key and the eye is where a surface glints.
	glintRight, glintUp, glintOut = -0.248, 0.342, 0.906
)

// place gives the points of the model that some pixels see.
func (s *surface) place(w *worker, pixels []image.Point) *vm.Points {
	for i, p := range pixels {
		w.points.Set(i, s.grid.coords[0][p.X], s.grid.coords[1][p.Y], s.depth[s.index(p)])
	}
	return w.warped(s.warp, len(pixels))
}

func (s *surface) light(w *worker, t *vm.Tape, pixels []image.Point, l *lens, shadows *occluder) {
	distinct := len(pixels)
	if t.IsConstant() {
		distinct = 1
	}
	w.Batch(t, s.place(w, pixels[:distinct]), distinct, w.values[:])
	var own [3]float32
	skyUp, skyOut := float32(l.up[2]), float32(-l.forward[2])
	for i, p := range pixels {
		if i < distinct {
			own = w.colorAt(i).linear()
		}
		index := s.index(p)
		red, green, blue, glow := own[0], own[1], own[2], float32(0)
		if len(s.tints) > 0 && s.tints[index][3] > 0 {
			tinted := w.colorAt(min(i, distinct-1)).under(s.tints[index]).linear()
			red, green, blue, glow = tinted[0], tinted[1], tinted[2], 0.3/255*float32(s.tints[index][3]) // so that it shows in shadow
		}
		right, up, out := s.normal(index)
		open := 1 - shadows.at(index)
		facing := func(r, u, o float32) float32 { return positive(right*r + up*u + out*o) }

		sky := (0.27 + 0.13*(up*skyUp+out*skyOut)) * open * open
		key := 0.80 * facing(keyRight, keyUp, keyOut) * (0.3 + 0.7*open)
		key += glow * (1 - key/0.80)
		fill := 0.20 * facing(fillRight, fillUp, fillOut) * open
		sheen := facing(glintRight, glintUp, glintOut)
		sheen *= sheen
		sheen *= sheen
		sheen *= sheen
		glint := sheen * sheen
		glint *= glint
		rim := 1 - f32.Abs(out)
		white := (0.20*glint*glint + 0.03*sheen + 0.10*rim*rim*rim) * open

		r := toSRGB(red*(0.96*sky+1.03*key+0.85*fill) + white)
		g := toSRGB(green*(sky+key+0.97*fill) + white)
		b := toSRGB(blue*(1.08*sky+0.94*key+1.15*fill) + white)
		sum := &s.sums[index]
		sum[0], sum[1], sum[2], sum[3] = sum[0]+uint16(r), sum[1]+uint16(g), sum[2]+uint16(b), sum[3]+1
	}
}

// positive is max(v, 0), without the cost of Go's rules for NaN and -0.
func positive(v float32) float32 { return (v + f32.Abs(v)) / 2 }
