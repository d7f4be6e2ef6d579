package render

import (
	"cmp"
	"context"
	"image"

	"github.com/zeroset3d/zeroset/internal/eval/gpuplan"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A planner culls a 3D picture for a device, down to cubes whose face is a column.
type planner struct {
	*Renderer
	// Each sample lies from its place in before to that in after.
	before, after *grid
	transform     *vm.Tape
}

const _ = uint(columnSide-gpuplan.TileSide) + uint(gpuplan.TileSide-columnSide) // they are equal

func (g *grid) samples() (s gpuplan.Grid) {
	for axis, n := range g.size {
		s[axis] = g.coords[axis][:n]
	}
	return s
}

func (r *Renderer) resetPlan(size image.Point) {
	r.plan.Reset(ceilDiv(size.X, columnSide), ceilDiv(size.Y, columnSide))
}

// enclose takes in the slice in front too, since the surface may lie between the two.
func (p planner) enclose(boxes *vm.Boxes, lane int, tile image.Rectangle, front, back int) {
	first, end := [...]int{tile.Min.X, tile.Min.Y, max(front-1, 0)}, [...]int{tile.Max.X, tile.Max.Y, back}
	for axis := range boxes {
		a, b := p.before.coords[axis][first[axis]], p.after.coords[axis][min(end[axis], p.after.size[axis])-1]
		boxes[axis].Lo[lane], boxes[axis].Hi[lane] = min(a, b), max(a, b)
	}
}

// view starts the plan with the tiles that may be seen.
func (p planner) view(ctx context.Context, signs vm.Func, projection gpuplan.Projection) (gpuplan.View, error) {
	p.resetPlan(p.before.pixels())
	err := p.traverse(ctx, &traversal{
		f: signs, size: p.before.pixels(), leafSide: columnSide, transform: p.transform, isDecided: expr.Interval.Outside, leaf: p.planColumn,
		enclose: func(boxes *vm.Boxes, lane int, tile image.Rectangle) bool {
			p.enclose(boxes, lane, tile, 0, p.before.size[2])
			return true
		},
	})
	return gpuplan.View{Plan: &p.plan, Projection: projection, Before: p.before.samples(), After: p.after.samples()}, cmp.Or(err, p.plan.Err())
}

// planColumn goes from the front, as far as the first tile that is all inside.
func (p planner) planColumn(w *worker, t *vm.Tape, face image.Rectangle) {
	var tiles []gpuplan.Tile
	var routines []gpuplan.Routine
	l, deep, isClosed := w.levels[len(w.levels)-1], ceilDiv(p.before.size[2], columnSide), false
	for first := 0; first < deep && !isClosed; first += vm.Lanes {
		lanes := min(deep-first, vm.Lanes)
		for lane := range lanes {
			p.enclose(&w.boxes, lane, face, (first+lane)*columnSide, (first+lane+1)*columnSide)
		}
		w.evaluateIntervals(t, p.transform, l)
		for lane := 0; lane < lanes && !isClosed; lane++ {
			r, routine := l.intervals[0].At(lane), gpuplan.Solid
			if r.Outside() {
				continue
			}
			isClosed = r.Inside()
			if !isClosed {
				routine = p.plan.Add(&w.encoder, l.trace.Simplify(lane, &l.storage))
			}
			tiles = append(tiles, gpuplan.Tile{X: int32(face.Min.X), Y: int32(face.Min.Y), Slice: int32((first + lane) * columnSide)})
			routines = append(routines, routine)
		}
	}
	p.plan.AddColumn(tiles, routines)
}

// add gives each tile of the view its routine for another function.
func (p planner) add(ctx context.Context, f vm.Func) (gpuplan.Function, error) {
	function := p.plan.AddFunction()
	err := p.traverse(ctx, &traversal{
		f: f, size: p.before.pixels(), leafSide: columnSide, transform: p.transform, enclose: p.encloseTiles,
		leaf: func(w *worker, t *vm.Tape, face image.Rectangle) {
			l, column := w.levels[len(w.levels)-1], p.plan.ColumnAt(face.Min.X, face.Min.Y)
			for first, end := int(column.First), int(column.First+column.Count); first < end; first += vm.Lanes {
				tiles := p.plan.Tiles[first:min(first+vm.Lanes, end)]
				for lane, tile := range tiles {
					p.enclose(&w.boxes, lane, face, int(tile.Slice), int(tile.Slice)+columnSide)
				}
				w.evaluateIntervals(t, p.transform, l)
				for lane := range tiles {
					p.plan.Of(function)[first+lane] = p.plan.Add(&w.encoder, l.trace.Simplify(lane, &l.storage))
				}
			}
		},
	})
	return function, cmp.Or(err, p.plan.Err())
}

// encloseTiles sets a lane to the tiles that lie behind part of the picture, or reports that there are none.
func (p planner) encloseTiles(boxes *vm.Boxes, lane int, face image.Rectangle) bool {
	front, back := p.before.size[2], 0
	for y := face.Min.Y; y < face.Max.Y; y += columnSide {
		for x := face.Min.X; x < face.Max.X; x += columnSide {
			if c := p.plan.ColumnAt(x, y); c.Count > 0 {
				front, back = min(front, int(p.plan.Tiles[c.First].Slice)), max(back, int(p.plan.Tiles[c.First+c.Count-1].Slice)+columnSide)
			}
		}
	}
	if back > 0 {
		p.enclose(boxes, lane, face, front, back)
	}
	return back > 0
}

// planFlat runs a flat traversal down to tiles of a column's side, and makes a plan of those in place of sampling them.
func (r *Renderer) planFlat(ctx context.Context, tr *traversal) error {
	r.resetPlan(tr.size)
	tr.leafSide, tr.leaf = columnSide, func(w *worker, t *vm.Tape, tile image.Rectangle) {
		r.plan.AddColumn([]gpuplan.Tile{{X: int32(tile.Min.X), Y: int32(tile.Min.Y)}}, []gpuplan.Routine{r.plan.Add(&w.encoder, t)})
	}
	return cmp.Or(r.traverse(ctx, tr), r.plan.Err())
}
