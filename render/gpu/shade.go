//go:build cgo

package gpu

import (
	"context"
	"math"

	"github.com/zeroset3d/zeroset/internal/eval/gpuplan"
)

func (d *driver) Shade(ctx context.Context, s *gpuplan.Shading) error {
	return d.do(ctx, func() {
		var grids []gpuplan.Grid
		for _, pass := range s.Passes {
			grids = append(grids, pass.Grid)
		}
		d.cull(s.View, grids...)
		size, set := d.pixels(), &d.settings
		set.pixelWidth, set.reach, set.bed = s.Pixel, s.Reach, s.Bed
		for i, pass := range s.Passes {
			set.grid = int32(2 + i)
			for k := range set.taps {
				tap := pass.Taps[k/4][k%4]
				set.taps[k] = [4]int32{int32(tap.X), int32(tap.Y)}
			}
			d.march(s.View)
			d.mend(s, pass)
			d.refine(s)
			d.draw(occludePass, normals, size, 0)
			d.tint(s)
			set.function, set.isFirst = s.Color, oneIf(i == 0)
			d.draw(lightPass, sums, size, costOf(s.Plan, s.Color))
			if pass.Show != nil {
				d.show(s, pass)
			}
		}
	})
}

// mend adds the hits on a pass's thin walls.
func (d *driver) mend(s *gpuplan.Shading, pass gpuplan.Pass) {
	d.settings.mode = oneIf(pass.Walls != nil)
	if pass.Walls == nil || !d.ok() {
		return
	}
	found, err := pass.Walls()
	d.fail(err)
	d.uploadDepths(walls, found)
	d.settings.thickness = s.Thickness
	d.draw(mendPass, hits, d.pixels(), 0)
}

// refine finds the depths to a sixth of a pixel, and the normals. Where those must come from the
// depths, it goes on to a hundredth.
func (d *driver) refine(s *gpuplan.Shading) {
	const mostCuts = 4
	set, cost := &d.settings, costOf(s.Plan, s.Interior)
	set.function, set.thickness = s.Interior, s.Thickness
	narrow := func(isFirst bool, thin float32) {
		cuts := min(max(math.Ceil(math.Log(float64(set.thickness/thin))/math.Log(5)), 0), mostCuts)
		set.isFirst, set.count = oneIf(isFirst), int32(cuts)
		d.draw(narrowPass, depths, d.pixels(), int(cuts)*cost)
		set.thickness /= float32(math.Pow(5, cuts))
	}
	narrow(true, s.Pixel/6)
	d.draw(normalPass, normals, d.pixels(), cost)
	narrow(false, s.Pixel/100)
}

func (d *driver) tint(s *gpuplan.Shading) {
	set := &d.settings
	set.hasTints = 0
	lay := func(p *pass, color [4]float32, cost int) {
		set.tint, set.isFirst, set.hasTints = color, 1-set.hasTints, 1
		d.draw(p, tints, d.pixels(), cost)
	}
	if s.Overhangs[3] > 0 {
		lay(overhangPass, s.Overhangs, 0)
	}
	for _, tint := range s.Tints {
		set.function, set.mode = tint.Field, oneIf(tint.IsSkin)
		lay(markPass, tint.Color, costOf(s.Plan, tint.Field))
	}
}

func (d *driver) show(s *gpuplan.Shading, pass gpuplan.Pass) {
	size := d.pixels()
	download(d, sums, size, size.X, s.Sums)
	if s.Depth != nil {
		download(d, depths, size, size.X, s.Depth)
		d.downloadHits(s.Hits)
	}
	if d.ok() {
		d.fail(pass.Show())
	}
}

func oneIf(isSet bool) int32 {
	if isSet {
		return 1
	}
	return 0
}
