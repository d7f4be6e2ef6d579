package render

import (
	"context"
	"image"

	"github.com/zeroset3d/zeroset/vm"
)

// These are shifts of a grid, in pixels and slices.
var centres, corners = [3]float64{}, [3]float64{0.5, 0.5, 0}

// A shading is one call of [Renderer.Shade].
type shading struct {
	layer            Layer
	radius           float64
	projection       *projection
	slices           int
	transform, lamps *vm.Tape
	// These two may be nil.
	ground *groundGrid
	shadow *contactShadow
	style  Style
	img    *image.RGBA
}

func (j *shading) grid(shift [3]float64) *grid { return j.projection.grid(j.slices, shift) }

// Shade draws a lit picture of the part of a layer that is within model, which
// should hold all of it. It takes more samples at edges, to smooth them.
func (r *Renderer) Shade(ctx context.Context, layer Layer, model Ball, camera Camera, style Style, img *image.RGBA) error {
	gb, proj := &r.gBuffer, newProjection(camera, model, img.Rect.Size())
	job := &shading{
		layer: layer, radius: model.Radius, projection: proj, slices: proj.sliceCount(style), transform: proj.transform(), lamps: proj.lamps(),
		ground: newGroundGrid(proj, camera, style), style: style, img: img,
	}
	pixels := proj.size.X * proj.size.Y
	gb.grid, gb.transform, gb.hits = job.grid(centres), job.transform, resized(gb.hits, pixels)
	gb.resize(pixels, style)
	if !style.Draft {
		r.edges.corners = resized(r.edges.corners, pixels)
	}
	err := r.castShadow(ctx, job)
	if err == nil {
		err = r.walls.find(ctx, r, layer.Signs, proj, style)
	}
	if err == nil {
		err = r.walls.search(ctx, r, gb.grid)
	}
	if err != nil {
		return err
	}
	shade := r.shadeOnCPU
	if r.device != nil {
		shade = r.shadeOnDevice
	}
	if err = shade(ctx, job); err == nil && !style.Draft {
		err = r.smoothEdges(ctx, job)
	}
	if err != nil {
		return err
	}
	return r.show(ctx, job)
}

// shadeOnCPU lights the centre of each pixel. But for a draft, it then finds the hits at their corners.
func (r *Renderer) shadeOnCPU(ctx context.Context, job *shading) error {
	if err := r.lightCentres(ctx, job); err != nil || job.style.Draft {
		return err
	}
	if err := r.showFirstPass(ctx, job); err != nil {
		return err
	}
	return r.findCorners(ctx, job)
}

func (r *Renderer) lightCentres(ctx context.Context, job *shading) error {
	gb, proj, layer := &r.gBuffer, job.projection, job.layer
	gb.occlusion = resized(gb.occlusion, len(gb.hits))
	clear(gb.colors)
	err := r.findHits(ctx, layer.Signs, gb.grid, gb.transform, r.walls.mended(keepRows(gb.hits, proj.size.X)))
	if err == nil {
		err = r.traverse(ctx, gb.eachSample(layer.interior(), func(w *worker, t *vm.Tape, indices []int) {
			gb.refineHits(w, t, indices, proj, r.walls.depths)
		}))
	}
	if err == nil {
		err = r.tint(ctx, job, &gb.samples, gb.eachSample)
	}
	occlusion := newSSAO(gb, proj, job.radius)
	if err == nil {
		err = r.eachRow(ctx, proj.size.Y, occlusion.row)
	}
	if err != nil {
		return err
	}
	return r.traverse(ctx, gb.eachSample(layer.Color, func(w *worker, t *vm.Tape, indices []int) {
		for _, index := range indices {
			gb.shade[index] = occlusion.at(index)
		}
		job.light(w, t, &gb.samples, indices)
	}))
}

// showFirstPass shows the picture before its edges are smoothed, if the style asks for that.
func (r *Renderer) showFirstPass(ctx context.Context, job *shading) error {
	if job.style.OnFirstPass == nil {
		return nil
	}
	err := r.show(ctx, job)
	if err == nil {
		job.style.OnFirstPass()
	}
	return err
}

// show writes the image.
func (r *Renderer) show(ctx context.Context, job *shading) error {
	proj, style, img := job.projection, job.style, job.img
	err := r.eachRow(ctx, proj.size.Y, func(y int) {
		r.gBuffer.resolve(img, y, style)
		if job.shadow != nil {
			job.shadow.drawRow(&r.gBuffer, img, y)
		}
		if job.ground != nil {
			job.ground.drawRow(&r.gBuffer, img, y)
		}
	})
	switch {
	case err != nil:
		return err
	case style.Section != nil:
		return r.drawSection(ctx, proj, style, img)
	}
	return r.showHiddenTints(ctx, proj, style, img)
}

// resolve writes one row of the model, over the backdrop.
func (gb *gBuffer) resolve(img *image.RGBA, y int, style Style) {
	var behind [4]uint8
	if p := style.palette(); !style.Transparent {
		behind = p.backdropTop.mix(p.backdropBottom, float32(y)/float32(img.Rect.Dy())).bytes()
	}
	row := img.Pix[y*img.Stride:]
	for x, own := range gb.colors[y*img.Rect.Dx():][:img.Rect.Dx()] {
		switch pixel := (*[4]uint8)(row[4*x:]); own[3] {
		case 0:
			*pixel = behind
		case 255:
			*pixel = own
		default:
			*pixel = composite(own, behind)
		}
	}
}
