//go:build cgo

package gpu

import (
	"image"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/eval/gpuplan"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// settings is the uniform block of glsl/plan.glsl, which says what they mean.
type settings struct {
	target, right, up, forward [4]float32
	tint                       [4]float32
	size, area                 [4]int32

	columnsAcross, atlasAcross, tileCount int32
	function                              gpuplan.Function
	grid, spent, count, mode              int32
	isFirst, hasTints, two                int32

	spread, pixelWidth, reach, bed, thickness float32
	taps                                      [64][4]int32
}

// load gives the GPU a plan and its grid. A solid has a second, of the same size, for the corners of its pixels.
func (d *driver) load(p *gpuplan.Plan, projection gpuplan.Projection, grids ...gpuplan.Grid) {
	d.calibrate()
	vector := func(v [3]float64) [4]float32 { return [4]float32{float32(v[0]), float32(v[1]), float32(v[2])} }
	d.settings = settings{
		target: vector(projection.Target), right: vector(projection.Right), up: vector(projection.Up), forward: vector(projection.Forward), spread: float32(projection.Spread),
		columnsAcross: int32(p.Across), atlasAcross: 1, tileCount: int32(len(p.Tiles)), function: gpuplan.Main, two: 2,
	}
	for s := &d.settings; s.atlasAcross*s.atlasAcross < s.tileCount; {
		s.atlasAcross *= 2
	}
	var all []float32
	for _, g := range grids {
		for axis, list := range g {
			all, d.settings.size[axis] = append(all, list...), int32(len(list))
		}
	}
	upload(d, coordinates, all)
	upload(d, columns, p.Columns)
	upload(d, tiles, p.Tiles)
	upload(d, routines, p.Routines)
	upload(d, steps, p.Steps)
	d.loadTables(p)
	d.clearReport()
}

// pixels is the size of the grids, from the front.
func (d *driver) pixels() image.Point {
	return image.Pt(int(d.settings.size[0]), int(d.settings.size[1]))
}

// atlas is the size of an image with a square for each tile.
func (d *driver) atlas(side int) image.Point {
	across := int(d.settings.atlasAcross)
	return image.Pt(across, max(ceilDiv(int(d.settings.tileCount), across), 1)).Mul(side)
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// loadTables keeps the last picture's tables if they will do, as they do while the camera moves.
// The buffer starts with the place of each.
func (d *driver) loadTables(p *gpuplan.Plan) {
	d.needsTables = len(p.Tables) > 0
	if slices.Equal(d.tables, p.Tables) {
		return
	}
	d.tables = nil
	words := make([]float32, len(p.Tables))
	for i := 0; i < len(p.Tables) && d.ok(); i++ {
		packed, err := table.Pack(p.Tables[i])
		d.fail(err)
		words[i] = math.Float32frombits(1<<30 | uint32(len(words))) // an ordinary number, which no driver will flush
		words = append(words, packed...)
	}
	upload(d, tables, words)
	if d.ok() {
		d.tables = append([]expr.Table(nil), p.Tables...)
	}
}

// costOf is that of a function's costliest routine.
func costOf(p *gpuplan.Plan, f gpuplan.Function) (cost int) {
	for _, routine := range p.Of(f) {
		cost = max(cost, int(routine.Cost))
	}
	return cost
}
