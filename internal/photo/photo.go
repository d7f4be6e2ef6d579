// Package photo makes photographs of a solid, by path tracing.
//
// Scattered rays defeat the batches that make tapes fast. So a [Scene] is the model's mesh, made to within a quarter of a pixel,
// with the field's own normals and colours. A [Photo] traces it a pass at a time, and can be developed after any.
//
//	scene.go, faces.go    the mesh, and what the field says of each face
//	paint.go              colours and materials, on the faces where they vary
//	rig.go, lights.go     the sky, softboxes and a bulb; glow.go has the faces that are lights
//	bsdf.go               how materials scatter; microfacet.go has GGX
//	lens.go, sampler.go   the camera's rays, and Sobol's points
//	trace.go, scatter.go  a wavefront of paths, with next-event estimation and multiple importance sampling (MIS)
//	film.go, develop.go   the sums of each pixel; denoising, tone and the background
//
// The floor is endless and diffuse, and lights the model as a real one would. But the camera sees only how the model
// changes its light, and that is laid on the background. So there is no horizon.
//
// Every number that a path draws depends only on its pixel and its sample, and one thread adds a pixel's samples in
// order. So the picture does not depend on the threads.
package photo

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/render"
)

// The limits of a photograph.
const (
	MaxPixels  = 1 << 24
	MaxSamples = 1 << 14
)

// Settings say how to take a photograph.
type Settings struct {
	Size   image.Point
	Camera render.Camera
	// FStop is the f-number of the lens, or 0 to have everything sharp.
	FStop float64
	Rig   *Rig
	// Background replaces the rig's, if it is not nil. It is the floor's colour too.
	Background *color.RGBA
	// Transparent leaves out the background, but not the shadow on it.
	Transparent bool
	NoFloor     bool
	// Samples is for each pixel. With 0, each part of the picture gets what it needs.
	Samples int
	// Threads is 0 for one per processor.
	Threads int
}

// A Photo is a photograph that is being exposed. It is for one goroutine at a time.
type Photo struct {
	Settings
	scene  *Scene
	lights *lights
	lens   *lens

	hasFloor bool
	// floor is its height. OpenFloor is the light on it where the model makes no difference.
	floor                             float64
	background, floorColor, openFloor vec

	film []pixel
	// tiles are in rows of columns. Due lists those that are in the next pass, after which they have had goal samples.
	tiles       []tile
	columns     int
	due         []*tile
	goal        int
	hiddenNoise float64
	progress    float64
	tracers     sync.Pool
}

type tile struct {
	area    image.Rectangle
	samples int
	// rays counts those that were cast for it.
	rays  int
	noise float64
}

// worth is the variance that more samples would take away, for each ray that they would cost.
func (t *tile) worth() float64 { return t.noise * t.noise / float64(t.rays) }

// New starts a photograph.
func New(s *Scene, settings Settings) *Photo {
	p := &Photo{Settings: settings, scene: s, film: make([]pixel, settings.Size.X*settings.Size.Y), floor: -endless, goal: waveSamples}
	p.lights, p.lens = newLights(s, p.Rig, p.Camera.Azimuth), newLens(s, p.Camera, p.Size, p.FStop)
	p.hiddenNoise = hiddenNoiseOf(p.Size)
	p.tracers.New = func() any { return newTracer(p) }
	if p.background = linearColor(p.Rig.Background); p.Background != nil {
		p.background = linearColor(*p.Background)
	}
	const whitest = 0.6 // or a pale metal, which mirrors the floor, would be lost against the background
	p.openFloor = p.lights.onFloor().Max(grey(1e-6))
	p.floorColor = over(p.background, p.openFloor).Min(grey(whitest))
	if eye := p.lens.through[0].AddScaled(p.lens.step[0], p.lens.eye); !p.NoFloor && eye.Z > s.bottom {
		p.hasFloor, p.floor = true, s.bottom-2*gap
	}
	p.columns = (p.Size.X + tileWidth - 1) / tileWidth
	for y := 0; y < p.Size.Y; y += tileHeight {
		for x := 0; x < p.Size.X; x += tileWidth {
			p.tiles = append(p.tiles, tile{area: image.Rect(x, y, x+tileWidth, y+tileHeight).Intersect(image.Rectangle{Max: p.Size})})
		}
	}
	for i := range p.tiles {
		p.due = append(p.due, &p.tiles[i])
	}
	if p.Samples > 0 {
		p.goal = min(p.goal, p.Samples)
	}
	return p
}

// IsDone reports whether it has all its samples.
func (p *Photo) IsDone() bool { return len(p.due) == 0 }

// Expose takes one pass of samples. If ctx ends, a later call goes on with that pass.
func (p *Photo) Expose(ctx context.Context) error {
	err := parallel.Each(ctx, p.Threads, len(p.due), func() func(int) error {
		return func(i int) error {
			t, tile := p.tracers.Get().(*tracer), p.due[i]
			before := t.batch.Cast
			for tile.samples < p.goal && ctx.Err() == nil {
				samples := min(waveSamples, p.goal-tile.samples)
				t.wave(tile.area, tile.samples, samples)
				tile.samples += samples
			}
			tile.noise, tile.rays = p.noiseOf(tile), tile.rays+t.batch.Cast-before
			p.tracers.Put(t)
			runtime.Gosched() // a key in the window must not wait for a thread
			return ctx.Err()
		}
	})
	if err == nil {
		p.planPass()
	}
	return err
}

// Take exposes a photograph fully, and develops it. Progress may be nil.
func Take(ctx context.Context, s *Scene, settings Settings, progress func(share float64), img *image.RGBA) error {
	p := New(s, settings)
	if err := p.Finish(ctx, progress); err != nil {
		return err
	}
	return p.Develop(ctx, img)
}

// Finish takes all the passes that are left. It tells progress, unless that is nil, after each.
func (p *Photo) Finish(ctx context.Context, progress func(share float64)) (err error) {
	for !p.IsDone() && err == nil {
		if err = p.Expose(ctx); progress != nil {
			progress(p.Progress())
		}
	}
	return err
}

// Progress is about the share of the work that is done, and never falls. Noise falls with the square root of the samples.
func (p *Photo) Progress() float64 {
	done, left, cast := 1.0, 0.0, 0.0
	for i := range p.tiles {
		done, cast = done+float64(p.tiles[i].samples), cast+float64(p.tiles[i].rays)
	}
	for _, t := range p.due {
		needed := float64(p.Samples)
		if had := float64(t.samples); needed == 0 {
			needed = min(max(had*t.noise*t.noise/(p.hiddenNoise*p.hiddenNoise), float64(p.goal)), usualSamples)
		}
		left += needed - float64(t.samples)
	}
	if p.progress = max(p.progress, done/(done+left)); p.Samples == 0 {
		p.progress = max(p.progress, min(cast/float64(p.budget()), 0.99))
	}
	return p.progress
}

// Unless the samples are given, a tile gets more until the denoiser can hide its noise.
const (
	usualSamples = 256
	// fewestOnModel is enough for a pixel's variance to be trusted.
	fewestOnModel = 16
	// A picture that would need more rays than these spends them where they do most good.
	usualRays, usualRaysPerPixel = 60_000_000, 80
)

// planPass doubles the samples of each tile that is noisy, or is beside one that is.
func (p *Photo) planPass() {
	had, last := p.goal, usualSamples
	if p.Samples > 0 {
		last = p.Samples
	}
	p.goal, p.due = min(2*had, last), p.due[:0]
	for i := range p.tiles {
		noise := p.tiles[i].noise
		for _, beside := range [...]int{i - 1, i + 1, i - p.columns, i + p.columns} {
			if beside >= 0 && beside < len(p.tiles) {
				noise = max(noise, 0.8*p.tiles[beside].noise)
			}
		}
		if had < last && (p.Samples > 0 || noise > p.hiddenNoise) {
			p.due = append(p.due, &p.tiles[i])
		}
	}
	if p.Samples == 0 && p.goal > fewestOnModel {
		p.keepWithin(p.budget())
	}
}

// hiddenNoiseOf is in shares of white. It is less in a small picture, whose details have fewer pixels to average.
func hiddenNoiseOf(size image.Point) float64 {
	const usualPixels = 1920 * 1080
	return min(max(0.05*math.Pow(float64(size.X*size.Y)/usualPixels, 0.25), 0.03), 0.05)
}

func (p *Photo) budget() int { return usualRays + usualRaysPerPixel*len(p.film) }

// keepWithin drops the tiles of least worth from the next pass, until it would not bring the picture's rays past a budget.
func (p *Photo) keepWithin(budget int) {
	for i := range p.tiles {
		budget -= p.tiles[i].rays
	}
	slices.SortStableFunc(p.due, func(a, b *tile) int { return cmp.Compare(b.worth(), a.worth()) })
	for i, t := range p.due {
		if budget -= t.rays * (p.goal - t.samples) / t.samples; budget < 0 {
			p.due = p.due[:i]
			break
		}
	}
	// Neighbours find much the same in the cache.
	slices.SortFunc(p.due, func(a, b *tile) int { return cmp.Or(a.area.Min.Y-b.area.Min.Y, a.area.Min.X-b.area.Min.X) })
}

// noiseOf is the RMS of the standard errors of a tile's pixels, about as they are shown.
func (p *Photo) noiseOf(t *tile) float64 {
	// slope is the square of that of sRGB and the tone curve.
	slope := func(light float64) float64 {
		return 0.25 / ((greater(light, 0) + 0.02) * (1 + light*light*light*light))
	}
	sum, samples := 0.0, float64(t.samples)
	for y := t.area.Min.Y; y < t.area.Max.Y; y++ {
		for x := t.area.Min.X; x < t.area.Max.X; x++ {
			px := &p.film[y*p.Size.X+x]
			seen := float64(px.seen)
			if seen > 0 && samples < fewestOnModel {
				return 1.2 * p.hiddenNoise
			} else if seen > 0 {
				const outline = 0.6 // stands for the variance of a sample there, which the denoiser cannot hide
				guided, variance := px.onModel()
				albedo := mean(geom.Of(px.albedo)) / seen
				sum += variance * albedo * albedo * slope(mean(guided)*albedo) * seen / samples
				if seen < samples {
					sum += outline / samples
				}
			}
			if seen < samples {
				const smooth = 0.25 // the floor is easier to denoise
				change, variance := px.onFloor(samples - seen)
				level := mean(p.background)
				sum += smooth * variance * level * level * slope(level*(1+mean(change))) * (1 - seen/samples)
			}
		}
	}
	return math.Sqrt(sum / float64(t.area.Dx()*t.area.Dy()))
}

// FloorColor is the floor's albedo.
func (p *Photo) FloorColor() geom.Vec { return p.floorColor }
