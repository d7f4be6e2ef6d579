package render

import (
	"cmp"
	"context"
	"image"
	"sync/atomic"

	"github.com/zeroset3d/zeroset/internal/eval/affine"
	"github.com/zeroset3d/zeroset/internal/eval/gpuplan"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const (
	// fanOut is how many tiles lie along each side of their parent.
	fanOut = 4
	// A microtile is the smallest tile: the 16×16 samples of one flat vm.Block.
	microtileSide = 16
)

// A traversal walks the tiles of an image from the largest down, as a quadtree does but with
// 4×4 children. At each level it evaluates intervals, culls, and shortens the tape.
type traversal struct {
	f    vm.Func
	size image.Point
	// leafSide is the side of the tiles that leaf is given.
	leafSide int
	// enclose sets one lane to a box round all that will be evaluated for a tile,
	// or reports that there is nothing.
	enclose func(boxes *vm.Boxes, lane int, tile image.Rectangle) bool
	// transform, if not nil, takes those boxes from the camera's space to the model's.
	transform *vm.Tape
	// isDecided, if not nil, reports whether the first output's interval is all that a tile
	// needs. Such a tile is not split, and goes to fill if that is not nil.
	isDecided func(expr.Interval) bool
	fill      func(tile image.Rectangle, r expr.Interval, level int)
	leaf      func(w *worker, t *vm.Tape, tile image.Rectangle)

	ctx   context.Context
	sides []int
	// The largest tiles are claimed in order. A worker that finds none left steals
	// children from those that are still being drawn.
	groupsAcross int
	nextTile     atomic.Int32
	nextChild    []atomic.Int32
}

// A level is a worker's memory for the sixteen tiles that it has open at one size.
type level struct {
	tiles     [vm.Lanes]image.Rectangle // empty where there is nothing to do
	intervals [3]vm.Intervals
	affine    [1]affine.Forms
	trace     vm.Trace
	storage   vm.Tape
}

// A worker is one goroutine's memory.
type worker struct {
	*vm.Evaluator
	affineEngine affine.Engine // nil if the engine is not one
	backend      string
	levels       []*level
	*buffers
	column  column
	packets []packet
	encoder gpuplan.Encoder
	runner  jobs.Runner
	// estimates has a few rows of ambient occlusion.
	estimates []float32
	// profile is that of the tape that was last described.
	described tape.Identity
	profile   tape.Profile
}

// buffers has no pointers, so Go aligns it for vector loads.
type buffers struct {
	boxes, modelBoxes         vm.Boxes
	interval                  [1]vm.Intervals
	affineInputs, modelAffine [3]affine.Forms
	points, modelPoints       vm.Points
	values                    [3]vm.Values
	gradients                 [1]vm.Gradients
	modelGradients            [3]vm.Gradients

	// These are for the kernels.
	surface  surfaceBatch
	brackets brackets
	marching marchingBatch
	occluded occludedBatch
	tapping  tapConstants
	window   windowBatch
	masks    [markCount * maskWords]float32
	camera   cameraConstants
	scales   [3]float32
	job      [1]jobs.Job
	taps     [tapsPerPixel]jobs.Job

	block         vm.Block
	pixels        [vm.BatchSize]image.Point
	packetStorage [vm.BatchSize / packetSize]packet // a microtile's face, which is one batch
	offsets       [vm.BatchSize]int
	rays          [vm.BatchSize]ray
	openRays      [vm.BatchSize]uint8
	zeros         [vm.BatchSize]nearZero
}

func (w *worker) prepare(f vm.Func, levels int) {
	if w.backend != f.Backend() {
		w.Evaluator, w.backend = f.NewEvaluator(), f.Backend()
		w.affineEngine, _ = w.Engine.(affine.Engine)
	}
	for len(w.levels) < levels {
		w.levels = append(w.levels, new(level))
	}
}

// evaluateIntervals evaluates w.boxes, through transform if there is one.
func (w *worker) evaluateIntervals(t, transform *vm.Tape, l *level) {
	boxes := &w.boxes
	if transform != nil {
		w.Intervals(transform, boxes, vm.Lanes, w.modelBoxes[:], nil)
		boxes = &w.modelBoxes
	}
	w.Intervals(t, boxes, vm.Lanes, l.intervals[:], &l.trace)
}

// eachShortened splits a leaf into some parts, at most one for each lane. It has each enclosed in the worker's boxes, and then visits it with its own tape.
func (w *worker) eachShortened(t, transform *vm.Tape, parts int, enclose func(lane int), visit func(lane int, own *vm.Tape)) {
	for lane := range parts {
		enclose(lane)
	}
	l := w.levels[len(w.levels)-1]
	w.evaluateIntervals(t, transform, l)
	for lane := range parts {
		visit(lane, l.trace.Simplify(lane, &l.storage))
	}
}

// transformed gives the first n of w.points, through transform if there is one.
func (w *worker) transformed(transform *vm.Tape, n int) *vm.Points {
	if transform == nil {
		return &w.points
	}
	w.Batch(transform, &w.points, n, w.modelPoints[:])
	return &w.modelPoints
}

// evaluateBlock sets w.values from w.block, through transform if there is one.
func (w *worker) evaluateBlock(t, transform *vm.Tape) {
	if transform == nil {
		w.Block(t, &w.block, w.values[:])
		return
	}
	w.Block(transform, &w.block, w.modelPoints[:])
	w.Batch(t, &w.modelPoints, vm.BatchSize, w.values[:])
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// traverse shares a traversal among the workers, and waits for it.
func (r *Renderer) traverse(ctx context.Context, tr *traversal) error {
	tr.ctx, tr.sides = ctx, tr.f.Hints().Tiles
	for tr.sides[len(tr.sides)-1] < tr.leafSide {
		tr.sides = tr.sides[:len(tr.sides)-1]
	}
	groupSide := fanOut * tr.sides[0]
	tr.groupsAcross = ceilDiv(tr.size.X, groupSide)
	tr.nextChild = make([]atomic.Int32, vm.Lanes*tr.groupsAcross*ceilDiv(tr.size.Y, groupSide))
	err := r.onEachWorker(tr.work)
	return cmp.Or(err, ctx.Err())
}

// work is one worker's share.
func (tr *traversal) work(w *worker) {
	w.prepare(tr.f, len(tr.sides)+1+len(voxelSizes))
	group := -1
	join := func(i int, isOwner bool) {
		if i/vm.Lanes != group {
			group = i / vm.Lanes
			tr.split(w, 0, tr.f.Tape(), image.Pt(group%tr.groupsAcross, group/tr.groupsAcross).Mul(fanOut*tr.sides[0]))
		}
		lane, next := i%vm.Lanes, &tr.nextChild[i]
		t := tr.open(w, 0, lane, isOwner)
		if t == nil {
			next.Store(vm.Lanes)
			return
		}
		tr.split(w, 1, t, w.levels[0].tiles[lane].Min)
		for child := next.Add(1) - 1; child < vm.Lanes; child = next.Add(1) - 1 {
			tr.draw(w, 1, int(child))
		}
	}
	for i := int(tr.nextTile.Add(1)) - 1; i < len(tr.nextChild) && tr.ctx.Err() == nil; i = int(tr.nextTile.Add(1)) - 1 {
		join(i, true)
	}
	for i := range tr.nextChild {
		if tr.nextChild[i].Load() < vm.Lanes && tr.ctx.Err() == nil {
			join(i, false)
		}
	}
}

// split evaluates the sixteen tiles of a level, from a corner on.
func (tr *traversal) split(w *worker, depth int, t *vm.Tape, corner image.Point) {
	l, side := w.levels[depth], tr.sides[depth]
	for lane := range l.tiles {
		x, y := corner.X+lane%fanOut*side, corner.Y+lane/fanOut*side
		tile := image.Rectangle{image.Pt(x, y), image.Pt(min(x+side, tr.size.X), min(y+side, tr.size.Y))}
		if tile.Empty() || !tr.enclose(&w.boxes, lane, tile) {
			tile = image.Rectangle{}
		}
		l.tiles[lane] = tile
	}
	w.evaluateIntervals(t, tr.transform, l)
}

// open returns a tile's own tape, or nil if the tile needs no more work. The walk
// is depth first, so the level's last tile has finished with the storage.
func (tr *traversal) open(w *worker, depth, lane int, mayFill bool) *vm.Tape {
	l := w.levels[depth]
	if l.tiles[lane].Empty() {
		return nil
	}
	if r := l.intervals[0].At(lane); tr.isDecided != nil && tr.isDecided(r) {
		if mayFill && tr.fill != nil {
			tr.fill(l.tiles[lane], r, depth)
		}
		return nil
	}
	if tr.ctx.Err() != nil {
		return nil
	}
	return l.trace.Simplify(lane, &l.storage)
}

// draw finishes one tile, depth first.
func (tr *traversal) draw(w *worker, depth, lane int) {
	switch t, tile := tr.open(w, depth, lane, true), w.levels[depth].tiles[lane]; {
	case t == nil:
	case depth == len(tr.sides)-1:
		tr.leaf(w, t, tile)
	default:
		tr.split(w, depth+1, t, tile.Min)
		for child := range vm.Lanes {
			tr.draw(w, depth+1, child)
		}
	}
}

// eachRow shares out the rows of an image among the workers.
func (r *Renderer) eachRow(ctx context.Context, height int, draw func(y int)) error {
	return r.eachBand(ctx, height, 8, func(_ *worker, top, bottom int) {
		for y := top; y < bottom; y++ {
			draw(y)
		}
	})
}

// eachBand shares them out so many at a time.
func (r *Renderer) eachBand(ctx context.Context, height, band int, draw func(w *worker, top, bottom int)) error {
	var next atomic.Int32
	err := r.onEachWorker(func(w *worker) {
		for top := int(next.Add(1)-1) * band; top < height && ctx.Err() == nil; top = int(next.Add(1)-1) * band {
			draw(w, top, min(top+band, height))
		}
	})
	return cmp.Or(err, ctx.Err())
}

func signIsKnown(r expr.Interval) bool { return r.Outside() || r.Inside() }
