package render

import (
	"context"
	"encoding/binary"
	"image"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/gpuplan"
	"github.com/zeroset3d/zeroset/vm"
)

// depthOnDevice takes the grey for each hit.
func (r *Renderer) depthOnDevice(ctx context.Context, signs vm.Func, g *grid, grey []uint16, img *image.Gray16) error {
	gb, width := &r.gBuffer, g.size[0]
	gb.hits = resized(gb.hits, width*g.size[1])
	view, err := planner{r, g, g, nil}.view(ctx, signs, gpuplan.NoProjection)
	if err == nil {
		err = r.device.Hits(ctx, view, gb.hits)
	}
	if err != nil {
		return err
	}
	return r.eachRow(ctx, g.size[1], func(y int) {
		row := img.Pix[y*img.Stride:]
		for x, hit := range gb.hits[y*width:][:width] {
			binary.BigEndian.PutUint16(row[2*x:], grey[hit])
		}
	})
}

func (r *Renderer) normalsOnDevice(ctx context.Context, layer Layer, g *grid, img *image.RGBA) error {
	p := planner{r, g, g, nil}
	view, err := p.view(ctx, layer.Signs, gpuplan.NoProjection)
	if err != nil {
		return err
	}
	interior, err := p.add(ctx, layer.interior())
	if err != nil {
		return err
	}
	return r.device.Normals(ctx, view, interior, img)
}

// shadeOnDevice is as shadeOnCPU, with one plan for the centres and the corners.
func (r *Renderer) shadeOnDevice(ctx context.Context, job *shading) error {
	gb, proj, style := &r.gBuffer, job.projection, job.style
	p := planner{r, gb.grid, job.grid(corners), gb.transform}
	view, err := p.view(ctx, job.layer.Signs, gpuplan.Projection{Target: proj.target.Array(), Right: proj.right.Array(), Up: proj.up.Array(), Forward: proj.forward.Array(), Spread: proj.spread})
	add := func(f vm.Func) (function gpuplan.Function) {
		if err == nil {
			function, err = p.add(ctx, f)
		}
		return function
	}
	work := gpuplan.Shading{
		View: view, Interior: add(job.layer.interior()), Color: add(job.layer.Color), Taps: proj.occlusionTaps(job.radius), Walls: r.walls.depths,
		Pixel: float32(proj.pixel), Thickness: float32(gb.grid.step[2]), Reach: float32(proj.occlusionReach(job.radius)), Colors: gb.colors,
	}
	if job.layer.Material != nil {
		work.Material = new(add(job.layer.Material))
	}
	for _, tint := range style.Tints {
		c, alpha := tint.paint()
		work.Tints = append(work.Tints, gpuplan.Tint{Field: add(tint.Field), Color: [4]float32{c[0], c[1], c[2], alpha}, IsSkin: tint.Reach == Skin})
	}
	if err != nil {
		return err
	}
	if c := overhangColor; style.Overhangs {
		work.Overhangs, work.Bed = [4]float32{c[0], c[1], c[2], overhangAlpha}, float32(proj.aboveBed(style.Bed))
	}
	fill(gb.spans, span{0, proj.size.X})
	if style.Draft {
		return r.device.Shade(ctx, &work)
	}
	r.staged.surfaces = resized(r.staged.surfaces, len(gb.hits))
	work.Details = &gpuplan.Details{Show: func() error { return r.showFirstPass(ctx, job) }, Hits: gb.hits, Corners: r.edges.corners, Depth: gb.depth, Surfaces: r.staged.surfaces}
	if err := r.device.Shade(ctx, &work); err != nil {
		return err
	}
	return r.eachRow(ctx, proj.size.Y, func(y int) {
		for index := y * proj.size.X; index < (y+1)*proj.size.X; index++ {
			s := &r.staged.surfaces[index]
			gb.normals[index] = newNormal(geom.XYZ(float64(int16(s[0])), float64(int16(s[1])), float64(int16(s[2]))).Scale(1. / math.MaxInt16))
			gb.shade[index] = float32(s[3]) / math.MaxUint16
		}
		gb.findSpan(y)
	})
}
