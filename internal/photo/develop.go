package photo

import (
	"context"
	"image"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/photo/denoise"
)

// An exposure is the light at a pixel.
type exposure struct {
	// model is the radiance of the part that the model covers. Floor is the light on the rest, as a share of an empty floor's.
	model, floor vec
	coverage     float64
}

// Develop gives the picture so far, denoised. The image must have the photograph's size.
func (p *Photo) Develop(ctx context.Context, img *image.RGBA) error {
	const knee = 0.76
	floorKnee := min(max(knee, brightest(p.background)), 0.999)
	return p.eachExposure(ctx, true, func(x, y int, e exposure) {
		c, alpha := tone(toe(e.model), knee).Scale(e.coverage), 1.0
		if p.Transparent { // the shadow is black, and as opaque as it must be to darken sRGB by as much
			alpha = 1 - (1-e.coverage)*float64(toSRGB(mean(e.floor)))/255
			c = tone(toe(e.model), knee)
		} else {
			c = c.AddScaled(tone(times(p.background, e.floor), floorKnee), 1-e.coverage)
		}
		out := img.Pix[img.PixOffset(x, y):][:4]
		out[0], out[1], out[2], out[3] = toSRGB(c.X), toSRGB(c.Y), toSRGB(c.Z), uint8(step(alpha, 255))
		for k := 0; k < 3 && p.Transparent; k++ {
			out[k] = uint8(float64(out[k])*e.coverage + 0.5)
		}
	})
}

// Radiance gives the light of each pixel, in rows, as if the camera saw the floor itself. There is no tone curve.
func (p *Photo) Radiance(ctx context.Context, denoised bool) ([]geom.Vec, error) {
	light, floor := make([]vec, len(p.film)), times(p.floorColor, p.openFloor)
	return light, p.eachExposure(ctx, denoised, func(x, y int, e exposure) {
		light[y*p.Size.X+x] = e.model.Scale(e.coverage).AddScaled(times(floor, e.floor), 1-e.coverage)
	})
}

func (p *Photo) eachExposure(ctx context.Context, denoised bool, visit func(x, y int, e exposure)) error {
	columns, rows := (p.Size.X+denoise.Side-1)/denoise.Side, (p.Size.Y+denoise.Side-1)/denoise.Side
	return parallel.Each(ctx, p.Threads, columns*rows, func() func(int) error {
		model, floor := denoise.NewBlock(), denoise.NewBlock()
		return func(i int) error {
			corner := image.Pt(i%columns, i/columns).Mul(denoise.Side)
			p.load(model, floor, corner)
			if denoised {
				model.Filter(modelFilter)
				floor.Filter(floorFilter)
			}
			for y := corner.Y; y < min(corner.Y+denoise.Side, p.Size.Y); y++ {
				for x := corner.X; x < min(corner.X+denoise.Side, p.Size.X); x++ {
					px := &p.film[y*p.Size.X+x]
					e := exposure{floor: grey(1).Add(geom.Of(floor.Light(x-corner.X, y-corner.Y))).Max(vec{})}
					if px.seen > 0 {
						e.coverage = float64(px.seen) / p.samplesAt(x, y)
						e.model = times(geom.Of(model.Light(x-corner.X, y-corner.Y)), geom.Of(px.albedo)).Scale(1 / float64(px.seen))
					}
					visit(x, y, e)
				}
			}
			return nil
		}
	})
}

var (
	modelFilter = &denoise.Filter{Passes: 4, Deviations: 2}
	floorFilter = &denoise.Filter{Passes: 5, Deviations: 6, IsFlat: true}
)

// unmet is the square of what one more sample of the floor might add, if it met the model.
const unmet = 0.05

func (p *Photo) samplesAt(x, y int) float64 {
	return float64(p.tiles[y/tileHeight*p.columns+x/tileWidth].samples)
}

// load fills the blocks that start at a corner.
func (p *Photo) load(model, floor *denoise.Block, corner image.Point) {
	model.Clear()
	floor.Clear()
	area := image.Rect(0, 0, denoise.Side, denoise.Side).Inset(-denoise.Apron).Add(corner).Intersect(image.Rectangle{Max: p.Size})
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			px, samples := &p.film[y*p.Size.X+x], p.samplesAt(x, y)
			seen := float64(px.seen)
			if seen > 0 {
				light, variance := px.onModel()
				// A few samples that agree prove little.
				variance += mean(light) * mean(light) / (seen * seen * seen)
				model.Set(x-corner.X, y-corner.Y, &denoise.Pixel{
					Light: light.Float32(), Variance: float32(variance),
					Weight: float32(seen / samples), Normal: geom.Of(px.normal).Scale(1 / seen).Float32(), Depth: px.depth / px.seen,
				})
			}
			if seen < samples {
				change, variance := px.onFloor(samples - seen)
				variance += unmet / (samples * samples)
				floor.Set(x-corner.X, y-corner.Y, &denoise.Pixel{Light: change.Float32(), Variance: float32(variance), Weight: float32(1 - seen/samples)})
			}
		}
	}
}
