package render

import (
	"context"
	"image"

	"github.com/zeroset3d/zeroset/vm"
)

// jitter is where each pass samples, within a pixel and a slice: the centre, and
// then so that every pass has a row, a column and a depth of its own.
var jitter = [...][3]float64{
	{0, 0, 0}, {3. / 7, 1. / 7, -2. / 7}, {-1. / 7, 3. / 7, 3. / 7}, {-3. / 7, -1. / 7, 2. / 7},
	{1. / 7, -3. / 7, -3. / 7}, {2. / 7, -2. / 7, 1. / 7}, {-2. / 7, 2. / 7, -1. / 7},
}

// A shading is one call of [Renderer.Shade].
type shading struct {
	layer      Layer
	radius     float64
	projection *projection
	slices     int
	// ground may be nil.
	ground *groundGrid
	style  Style
	img    *image.RGBA
}

func (j *shading) jitter() [][3]float64 {
	if j.style.Draft {
		return jitter[:1]
	}
	return jitter[:]
}

// shows reports whether a picture is made after a pass.
func (j *shading) shows(pass int) bool {
	return pass == len(j.jitter())-1 || pass == 0 && j.style.OnFirstPass != nil
}

// Shade draws a lit picture of the part of a layer that is within model, which
// should hold all of it. It averages several passes to smooth the edges.
func (r *Renderer) Shade(ctx context.Context, layer Layer, model Ball, camera Camera, style Style, img *image.RGBA) error {
	s, l := &r.gBuffer, newProjection(camera, model, img.Rect.Size())
	job, pixels := &shading{layer, model.Radius, l, l.sliceCount(style), newGroundGrid(l, camera, style), style, img}, l.size.X*l.size.Y
	s.transform, s.hits, s.depth, s.sums = l.transform(), resized(s.hits, pixels), resized(s.depth, pixels), resized(s.sums, pixels)
	if r.device != nil {
		return r.shadeOnDevice(ctx, job)
	}
	s.normals, s.occlusion = resized(s.normals, pixels), resized(s.occlusion, pixels)
	clear(s.sums)
	for pass := range job.jitter() {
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

// addPass takes one sample in each pixel, and adds its colour to the sums.
func (r *Renderer) addPass(ctx context.Context, job *shading, pass int) error {
	s, l, layer := &r.gBuffer, job.projection, job.layer
	err := r.findHits(ctx, layer.Signs, l.grid(job.slices, jitter[pass]), s.transform, s.keepRows)
	if err == nil {
		err = r.traverse(ctx, s.traversal(layer.interior(), s.byPixels(func(w *worker, t *vm.Tape, pixels []image.Point) { s.refineHits(w, t, pixels, l) })))
	}
	if err == nil {
		err = r.tintHits(ctx, l, job.style)
	}
	occlusion := newSSAO(s, l, job.radius, pass)
	if err == nil {
		err = r.eachRow(ctx, l.size.Y, occlusion.row)
	}
	if err != nil {
		return err
	}
	return r.traverse(ctx, s.traversal(layer.Color, s.byPixels(func(w *worker, t *vm.Tape, pixels []image.Point) { s.light(w, t, pixels, l, occlusion) })))
}

// show writes the image from the passes so far.
func (r *Renderer) show(ctx context.Context, job *shading, pass int) error {
	l, style, img, passes := job.projection, job.style, job.img, pass+1
	err := r.eachRow(ctx, l.size.Y, func(y int) {
		r.gBuffer.resolve(img, y, passes, style)
		if job.ground != nil {
			job.ground.drawRow(&r.gBuffer, img, y, passes)
		}
	})
	switch {
	case err != nil:
	case style.Section != nil:
		err = r.drawSection(ctx, l, style, passes, img)
	default:
		err = r.showHiddenTints(ctx, l, style, img)
	}
	if err == nil && passes < len(job.jitter()) {
		style.OnFirstPass()
	}
	return err
}

// resolve writes one row of the average of the passes so far.
func (s *gBuffer) resolve(img *image.RGBA, y, passes int, style Style) {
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
