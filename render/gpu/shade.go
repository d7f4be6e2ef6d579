//go:build cgo

package gpu

import (
	"context"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/material"
	"github.com/zeroset3d/zeroset/internal/eval/gpuplan"
)

func (d *driver) Shade(ctx context.Context, s *gpuplan.Shading) error {
	return d.do(ctx, func() {
		d.cull(s.View)
		size, set := d.pixels(), &d.settings
		set.pixelWidth, set.reach, set.bed = s.Pixel, s.Reach, s.Bed
		for k := range set.taps {
			pair := s.Taps[k/16][k%16*2:]
			set.taps[k] = [4]int32{int32(pair[0].X), int32(pair[0].Y), int32(pair[1].X), int32(pair[1].Y)}
		}
		d.march(s.View)
		d.mend(s)
		d.refine(s)
		d.draw(occludePass, normals, size, 0)
		d.draw(blurPass, normals, size, 0)
		d.tint(s)
		d.light(s)
		if download(d, colors, size, size.X, s.Colors); s.Details != nil && d.ok() {
			d.addDetails(s.View, s.Details)
		}
	})
}

func (d *driver) addDetails(v gpuplan.View, details *gpuplan.Details) {
	size := d.pixels()
	d.fail(details.Show())
	download(d, depths, size, size.X, details.Depth)
	download(d, normals, size, size.X, details.Surfaces)
	d.downloadHits(details.Hits)
	d.settings.grid = 1
	d.march(v)
	d.downloadHits(details.Corners)
}

// mend adds the hits on thin walls.
func (d *driver) mend(s *gpuplan.Shading) {
	d.settings.mode = oneIf(len(s.Walls) > 0)
	if len(s.Walls) == 0 || !d.ok() {
		return
	}
	d.uploadDepths(walls, s.Walls)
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

func (d *driver) light(s *gpuplan.Shading) {
	set, cost := &d.settings, costOf(s.Plan, s.Color)
	set.function, set.count, set.tint[0] = s.Color, 1, material.Plastic.Material().Roughness
	if s.Material != nil {
		set.mode, set.count, cost = int32(*s.Material), 2, cost+costOf(s.Plan, *s.Material)
	}
	d.draw(lightPass, colors, d.pixels(), cost)
}

func oneIf(isSet bool) int32 {
	if isSet {
		return 1
	}
	return 0
}
