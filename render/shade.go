package render

import (
	"context"
	"image"

	"github.com/zeroset3d/zeroset/vm"
)

// shifts are where each pass samples, within a pixel and a layer: the centre, and
// then so that every pass has a row, a column and a depth of its own.
var shifts = [...][3]float64{
	{0, 0, 0}, {3. / 7, 1. / 7, -2. / 7}, {-1. / 7, 3. / 7, 3. / 7}, {-3. / 7, -1. / 7, 2. / 7},
	{1. / 7, -3. / 7, -3. / 7}, {2. / 7, -2. / 7, 1. / 7}, {-2. / 7, 2. / 7, -1. / 7},
}

// A shading is one call of [Renderer.Shade].
type shading struct {
	layer  Layer
	radius float64
	lens   *lens
	layers int
	// floor may be nil.
	floor *floor
	style Style
	img   *image.RGBA
}

func (j *shading) shifts() [][3]float64 {
	if j.style.Draft {
		return shifts[:1]
	}
	return shifts[:]
}

// shows reports whether a picture is made after a pass.
func (j *shading) shows(pass int) bool {
	return pass == len(j.shifts())-1 || pass == 0 && j.style.OnFirstPass != nil
}

// Shade draws a lit picture of the part of a layer that is within model, which
// should hold all of it. It averages several passes to smooth the edges.
func (r *Renderer) Shade(ctx context.Context, layer Layer, model Ball, camera Camera, style Style, img *image.RGBA) error {
	s, l := &r.surface, newLens(camera, model, img.Rect.Size())
	job, pixels := &shading{layer, model.Radius, l, l.layers(style), newFloor(l, camera, style), style, img}, l.size.X*l.size.Y
	s.warp, s.hits, s.depth, s.sums = l.warp(), resized(s.hits, pixels), resized(s.depth, pixels), resized(s.sums, pixels)
	if r.device != nil {
		return r.shadeOnDevice(ctx, job)
	}
	s.normals, s.occlusion = resized(s.normals, pixels), resized(s.occlusion, pixels)
	clear(s.sums)
	for pass := range job.shifts() {
		err := r.addPass(ctx, job, pass)
		if err == nil && job.shows(pass) {
			err = r.show(ctx, job, pass)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *Renderer) addPass(ctx context.Context, job *shading, pass int) error {
	s, l, layer := &r.surface, job.lens, job.layer
	err := r.findSurface(ctx, layer.Signs, l.grid(job.layers, shifts[pass]), s.warp, s.keepRows)
	if err == nil {
		err = r.run(ctx, s.sweep(layer.interior(), s.byPixels(func(w *worker, t *vm.Tape, pixels []image.Point) { s.refine(w, t, pixels, l) })))
	}
	if err == nil {
		err = r.tintSurface(ctx, l, job.style)
	}
	shadows := newOccluder(s, l, job.radius, pass)
	if err == nil {
		err = r.eachRow(ctx, l.size.Y, shadows.row)
	}
	if err != nil {
		return err
	}
	return r.run(ctx, s.sweep(layer.Color, s.byPixels(func(w *worker, t *vm.Tape, pixels []image.Point) { s.light(w, t, pixels, l, shadows) })))
}

// show makes a picture of the passes up to one.
func (r *Renderer) show(ctx context.Context, job *shading, pass int) error {
	l, style, img, passes := job.lens, job.style, job.img, pass+1
	err := r.eachRow(ctx, l.size.Y, func(y int) {
		r.surface.develop(img, y, passes, style)
		if job.floor != nil {
			job.floor.drawRow(&r.surface, img, y, passes)
		}
	})
	switch {
	case err != nil:
	case style.Section != nil:
		err = r.drawSection(ctx, l, style, passes, img)
	default:
		err = r.showHiddenTints(ctx, l, style, img)
	}
	if err == nil && passes < len(job.shifts()) {
		style.OnFirstPass()
	}
	return err
}

// develop writes one row of the average of the passes so far.
func (s *surface) develop(img *image.RGBA, y, passes int, style Style) {
	behind := [4]uint32{}
	if p := style.palette(); !style.Transparent {
		c := p.backdropTop.mix(p.backdropBottom, float32(y)/float32(img.Rect.Dy())).bytes()
		behind = [4]uint32{uint32(c[0]), uint32(c[1]), uint32(c[2]), 255}
	}
	plain := [4]uint8{uint8(behind[0]), uint8(behind[1]), uint8(behind[2]), uint8(behind[3])}
	row, share := img.Pix[y*img.Stride:], uint32(1<<16/passes+1)
	for x, sum := range s.sums[y*img.Rect.Dx():][:img.Rect.Dx()] {
		pixel := (*[4]uint8)(row[4*x:])
		if sum[3] == 0 {
			*pixel = plain
			continue
		}
		missed := uint32(passes) - uint32(sum[3])
		sum[3] *= 255
		for c := range pixel {
			pixel[c] = uint8((uint32(sum[c]) + missed*behind[c]) * share >> 16)
		}
	}
}
