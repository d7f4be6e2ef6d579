//go:build cgo

package gpu

import (
	"context"
	"image"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/eval/gpuplan"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func (d *driver) Points(ctx context.Context, p *gpuplan.Plan, at gpuplan.Grid, out []expr.Dual) error {
	const width = 256
	if len(out) == 0 {
		return nil
	}
	return d.do(ctx, func() {
		d.load(p, gpuplan.NoProjection, at)
		d.settings.mode = 1
		size := image.Pt(width, ceilDiv(len(out), width))
		d.draw(samplesPass, samples, size, costOf(p, gpuplan.Main))
		rows := make([]expr.Dual, size.X*size.Y)
		download(d, samples, size, size.X, rows)
		for i := range out {
			out[i] = rows[i]
			if f32.IsNaN(rows[i].Value) {
				out[i].D = [3]float32{f32.NaN, f32.NaN, f32.NaN}
			}
		}
	})
}

func (d *driver) Inside(ctx context.Context, p *gpuplan.Plan, g gpuplan.Grid, out []gpuplan.TileBits) error {
	const side = len(gpuplan.TileBits{})
	return d.do(ctx, func() {
		d.load(p, gpuplan.NoProjection, g)
		size := d.atlas(side)
		d.draw(insidePass, shorts, size, 4*costOf(p, gpuplan.Main))
		words, across := make([]uint16, size.X*size.Y), size.X/side
		download(d, shorts, size, size.X, words)
		for tile := range out {
			for microtile := range out[tile] {
				out[tile][microtile] = [side]uint16(words[(tile/across*side+microtile)*size.X+tile%across*side:])
			}
		}
	})
}

func (d *driver) Colors(ctx context.Context, p *gpuplan.Plan, g gpuplan.Grid, perSide int, out [][4]uint8) error {
	return d.do(ctx, func() {
		d.load(p, gpuplan.NoProjection, g)
		d.settings.count = int32(perSide)
		size := d.pixels().Div(perSide)
		d.draw(paintPass, colors, size, costOf(p, gpuplan.Main))
		download(d, colors, size, size.X, out)
	})
}

func (d *driver) Gradients(ctx context.Context, p *gpuplan.Plan, g gpuplan.Grid, out []expr.Dual) error {
	return d.do(ctx, func() {
		d.load(p, gpuplan.NoProjection, g)
		d.draw(samplesPass, samples, d.pixels(), costOf(p, gpuplan.Main))
		download(d, samples, d.pixels(), d.pixels().X, out)
	})
}
