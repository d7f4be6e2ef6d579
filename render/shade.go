package render

import (
	"context"
	"image"
	"unsafe"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm"
)

// These are shifts of a grid, in pixels and slices.
var centres, corners = [3]float64{}, [3]float64{0.5, 0.5, 0}

// A shading is one call of [Renderer.Shade].
type shading struct {
	layer      Layer
	radius     float64
	projection *projection
	slices     int
	transform  *vm.Tape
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
		layer: layer, radius: model.Radius, projection: proj, slices: proj.sliceCount(style), transform: proj.transform(),
		ground: newGroundGrid(proj, camera, style), style: style, img: img,
	}
	if gb.prepare(job); !style.Draft {
		r.edges.corners = resized(r.edges.corners, len(gb.hits))
	}
	for _, w := range r.team() {
		w.camera = proj.constants()
		w.tapping.set(proj, job.radius)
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
	const band = 32 // rows; each band estimates the occlusion of four more
	gb, proj, layer := &r.gBuffer, job.projection, job.layer
	width := proj.size.X
	err := r.findHits(ctx, layer.Signs, gb.grid, gb.transform, r.walls.mended(keepRows(gb.hits, width)))
	if err == nil {
		err = r.eachRow(ctx, proj.size.Y, func(y int) {
			gb.findSpan(y)
			fill(gb.depth[y*width:][:width], f32.Inf)
			clear(gb.colors[y*width:][:width])
		})
	}
	if err == nil {
		err = r.traverse(ctx, gb.eachSample(layer.interior(), func(w *worker, t *vm.Tape, indices []int) { gb.refineHits(w, t, indices, r.walls.depths) }))
	}
	if err == nil && gb.lacksNormals.Load() {
		err = r.eachRow(ctx, proj.size.Y, func(y int) { gb.mendNormals(y, proj.spread) })
	}
	if err == nil {
		err = r.paint(ctx, job, &gb.samples, gb.eachSample)
	}
	if err != nil {
		return err
	}
	occlusion := newSSAO(gb, proj, job.radius)
	return r.eachBand(ctx, proj.size.Y, band, func(w *worker, top, bottom int) {
		occlusion.shadeRows(w, top, bottom, func(y int) { gb.light(w, y*width+gb.spans[y].from, y*width+gb.spans[y].to) })
	})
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
		behind := style.backdrop(y, proj.size.Y)
		r.gBuffer.resolve(img, y, behind)
		if job.shadow != nil {
			job.shadow.drawRow(&r.gBuffer, img, y, behind)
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

// backdrop is the colour behind one of so many rows.
func (s Style) backdrop(y, height int) [4]uint8 {
	if s.Transparent {
		return [4]uint8{}
	}
	return s.palette().backdropTop.mix(s.palette().backdropBottom, float32(y)/float32(height)).bytes()
}

// resolve writes one row of the model, over the backdrop.
func (gb *gBuffer) resolve(img *image.RGBA, y int, behind [4]uint8) {
	width := img.Rect.Dx()
	row := unsafe.Slice((*[4]uint8)(img.Pix[y*img.Stride:]), width)
	fill(row, behind)
	from, to := gb.spans[y].from, gb.spans[y].to
	for x, own := range gb.colors[y*width:][from:to] {
		switch own[3] {
		case 0:
		case 255:
			row[from+x] = own
		default:
			row[from+x] = composite(own, behind)
		}
	}
}
