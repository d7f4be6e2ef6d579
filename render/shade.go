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
	gb, proj := &r.gBuffer, newProjection(camera, model, img.Rect.Size())
	job, pixels := &shading{layer, model.Radius, proj, proj.sliceCount(style), newGroundGrid(proj, camera, style), style, img}, proj.size.X*proj.size.Y
	gb.transform, gb.hits, gb.depth, gb.sums = proj.transform(), resized(gb.hits, pixels), resized(gb.depth, pixels), resized(gb.sums, pixels)
	if err := r.walls.find(ctx, r, layer.Signs, proj, style); err != nil {
		return err
	}
	if r.device != nil {
		return r.shadeOnDevice(ctx, job)
	}
	gb.normals, gb.occlusion = resized(gb.normals, pixels), resized(gb.occlusion, pixels)
	clear(gb.sums)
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
	gb, proj, layer := &r.gBuffer, job.projection, job.layer
	g := proj.grid(job.slices, jitter[pass])
	err := r.walls.search(ctx, r, g)
	if err == nil {
		err = r.findHits(ctx, layer.Signs, g, gb.transform, r.walls.mended(gb.keepRows))
	}
	if err == nil {
		err = r.traverse(ctx, gb.traversal(layer.interior(), gb.byPixels(func(w *worker, t *vm.Tape, pixels []image.Point) {
			gb.refineHits(w, t, pixels, proj, r.walls.depths)
		})))
	}
	if err == nil {
		err = r.tintHits(ctx, proj, job.style)
	}
	occlusion := newSSAO(gb, proj, job.radius, pass)
	if err == nil {
		err = r.eachRow(ctx, proj.size.Y, occlusion.row)
	}
	if err != nil {
		return err
	}
	return r.traverse(ctx, gb.traversal(layer.Color, gb.byPixels(func(w *worker, t *vm.Tape, pixels []image.Point) { gb.light(w, t, pixels, proj, occlusion) })))
}

// show writes the image from the passes so far.
func (r *Renderer) show(ctx context.Context, job *shading, pass int) error {
	proj, style, img, passes := job.projection, job.style, job.img, pass+1
	err := r.eachRow(ctx, proj.size.Y, func(y int) {
		r.gBuffer.resolve(img, y, passes, style)
		if job.ground != nil {
			job.ground.drawRow(&r.gBuffer, img, y, passes)
		}
	})
	switch {
	case err != nil:
	case style.Section != nil:
		err = r.drawSection(ctx, proj, style, passes, img)
	default:
		err = r.showHiddenTints(ctx, proj, style, img)
	}
	if err == nil && passes < len(job.jitter()) {
		style.OnFirstPass()
	}
	return err
}

// resolve writes one row of the average of the passes so far.
func (gb *gBuffer) resolve(img *image.RGBA, y, passes int, style Style) {
	behind := [4]uint32{}
	if p := style.palette(); !style.Transparent {
		c := p.backdropTop.mix(p.backdropBottom, float32(y)/float32(img.Rect.Dy())).bytes()
		behind = [4]uint32{uint32(c[0]), uint32(c[1]), uint32(c[2]), 255}
	}
	plain := [4]uint8{uint8(behind[0]), uint8(behind[1]), uint8(behind[2]), uint8(behind[3])}
	row, share := img.Pix[y*img.Stride:], uint32(1<<16/passes+1)
	for x, sum := range gb.sums[y*img.Rect.Dx():][:img.Rect.Dx()] {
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
