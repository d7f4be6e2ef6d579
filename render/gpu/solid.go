//go:build cgo

package gpu

import (
	"context"
	"image"

	"github.com/zeroset3d/zeroset/internal/eval/gpuplan"
)

// A tile of 64³ samples is culled twice more: as 4³ bricks, and then as 16³ subbricks.
const bricksPerSide, subbricksPerSide = 4, 16

func (d *driver) Hits(ctx context.Context, v gpuplan.View, out []uint16) error {
	return d.do(ctx, func() {
		d.cull(v)
		d.march(v)
		d.downloadHits(out)
	})
}

func (d *driver) Normals(ctx context.Context, v gpuplan.View, f gpuplan.Function, out *image.RGBA) error {
	return d.do(ctx, func() {
		d.cull(v)
		d.march(v)
		d.settings.function = f
		d.draw(gradientsPass, colors, d.pixels(), costOf(v.Plan, f))
		download(d, colors, d.pixels(), out.Stride/4, out.Pix)
	})
}

// cull loads a view, and finds the subbricks that intervals cannot rule out.
func (d *driver) cull(v gpuplan.View) {
	const intervalCost = 3
	d.load(v.Plan, v.Projection, v.Before, v.After)
	cost := intervalCost * costOf(v.Plan, gpuplan.Main)
	d.draw(cullPass, bricks, d.atlas(bricksPerSide), cost)
	d.settings.mode = 1
	d.draw(cullPass, subbricks, d.atlas(subbricksPerSide), bricksPerSide*cost)
}

// march finds the hits, in as many rounds as the costliest column could need.
func (d *driver) march(v gpuplan.View) {
	costliest := 1
	for _, column := range v.Columns {
		cost := 0
		for _, routine := range v.Of(gpuplan.Main)[column.First:][:column.Count] {
			cost += subbricksPerSide * int(routine.Cost)
		}
		costliest = max(costliest, cost)
	}
	s := &d.settings
	s.function, s.count = gpuplan.Main, gpuplan.MaxCost
	for spent := 0; spent < costliest; spent += gpuplan.MaxCost {
		s.spent = int32(spent)
		d.draw(marchPass, hits, d.pixels(), min(costliest-spent, gpuplan.MaxCost))
	}
}

func (d *driver) downloadHits(out []uint16) {
	d.draw(slicesPass, shorts, d.pixels(), 0)
	download(d, shorts, d.pixels(), d.pixels().X, out)
}
