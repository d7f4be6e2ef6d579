package render

import (
	"context"
	"image"
	"unsafe"

	"github.com/zeroset3d/zeroset/internal/eval/gpuplan"
	"github.com/zeroset3d/zeroset/vm"
)

// A Device is a GPU that package gpu has opened. Its methods are Name, IsSoftware, Prepare, which
// compiles the shaders ahead of need, and Close. Renderers may share one, and then take turns.
type Device = gpuplan.Device

// Use has the following pictures drawn on a device, or on the CPU if that is nil. They are the
// CPU's pictures, but for samples within rounding of the surface. One that the device cannot
// draw fails with the reason. Curves, the face of a section, and the search for thin walls
// are always the CPU's work.
func (r *Renderer) Use(d *Device) {
	r.device = nil
	if d != nil {
		r.device = gpuplan.DriverOf(d)
	}
}

// offloads reports whether the device draws a plane.
func (r *Renderer) offloads(transform *vm.Tape) bool { return r.device != nil && transform == nil }

// insideOnDevice finishes a bitmap's traversal. It passes each tile that was sampled to a function that may be nil.
func (r *Renderer) insideOnDevice(ctx context.Context, tr *traversal, g *grid, sampled func(image.Rectangle)) error {
	if err := r.planFlat(ctx, tr); err != nil {
		return err
	}
	r.staged.bits = resized(r.staged.bits, len(r.plan.Tiles))
	if err := r.device.Inside(ctx, &r.plan, g.samples(), r.staged.bits); err != nil {
		return err
	}
	return r.eachRow(ctx, len(r.plan.Tiles), func(i int) {
		corner := image.Pt(int(r.plan.Tiles[i].X), int(r.plan.Tiles[i].Y))
		tile := image.Rect(0, 0, columnSide, columnSide).Add(corner).Intersect(image.Rectangle{Max: tr.size})
		for k := range r.staged.bits[i] {
			if microtile := corner.Add(image.Pt(k%fanOut, k/fanOut).Mul(microtileSide)); microtile.In(tile) {
				r.inside.row(microtile.Y)[microtile.X/microtileSide] = *(*microtileBits)(unsafe.Pointer(&r.staged.bits[i][k]))
			}
		}
		if sampled != nil {
			sampled(tile)
		}
	})
}

// paintOnDevice finishes the traversal of a region's colours.
func (r *Renderer) paintOnDevice(ctx context.Context, tr *traversal, rg *region) error {
	tr.enclose = func(boxes *vm.Boxes, lane int, tile image.Rectangle) bool {
		some, _ := rg.inside.summary(rg.samples(tile))
		return some && rg.fine.encloseColumn(boxes, lane, rg.samples(tile))
	}
	if err := r.planFlat(ctx, tr); err != nil {
		return err
	}
	r.staged.colors = resized(r.staged.colors, tr.size.X*tr.size.Y)
	if err := r.device.Colors(ctx, &r.plan, rg.fine.samples(), rg.perSide, r.staged.colors); err != nil {
		return err
	}
	return r.eachCovered(ctx, rg, 0, func(p image.Point, pixel []uint8, coverage, _ float32) {
		c := r.staged.colors[p.Y*tr.size.X+p.X]
		rgb{float32(c[0]) / 255, float32(c[1]) / 255, float32(c[2]) / 255}.over(pixel, coverage)
	})
}

// fieldOnDevice finishes the traversal of a field's bands.
func (r *Renderer) fieldOnDevice(ctx context.Context, tr *traversal, g *grid, color bandColorer, img *image.RGBA) error {
	if err := r.planFlat(ctx, tr); err != nil {
		return err
	}
	r.staged.gradients = resized(r.staged.gradients, tr.size.X*tr.size.Y)
	if err := r.device.Gradients(ctx, &r.plan, g.samples(), r.staged.gradients); err != nil {
		return err
	}
	return r.eachRow(ctx, tr.size.Y, func(y int) {
		for x, d := range r.staged.gradients[y*tr.size.X:][:tr.size.X] {
			*(*[4]uint8)(img.Pix[img.PixOffset(x, y):]) = color(d.Value, d.D[0], d.D[1])
		}
	})
}
