package render

import (
	"context"
	"image"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
)

const (
	// edgesInBand limits the memory for rays, in a picture that is mostly edges.
	edgesInBand = 1 << 17
	// depthStep is how many pixels apart in depth two edge pixels are given different tapes.
	depthStep = 2 * microtileSide
)

// edgeRays are the rays of a band of the picture.
type edgeRays struct {
	samples
	// The band is some rows of microtiles. Starts has the number of each one's first pixel.
	firstRow, endRow int
	starts           []int
}

// sampleEdges finds the colours of the edge pixels in the band that starts at a row.
func (r *Renderer) sampleEdges(ctx context.Context, firstRow int) error {
	gb, e, job, count := &r.gBuffer, &r.edges, r.edges.job, 0
	e.starts, e.firstRow = resized(e.starts, len(e.rows)), firstRow
	for e.endRow = firstRow; e.endRow < len(e.rows) && count < edgesInBand; e.endRow++ {
		e.starts[e.endRow], count = count, count+len(e.rows[e.endRow])
	}
	e.resize(count*raysPerEdge, job)
	e.depth = resized(e.depth, count*raysPerEdge)
	fill(e.depth, f32.Inf)
	err := r.searchEdgeWalls(ctx, job)
	if err == nil {
		err = r.traverse(ctx, e.traversal(job.layer.interior(), func(w *worker, t *vm.Tape, pixels []edgePixel, first int) { e.trace(w, t, gb, pixels, first) }))
	}
	if err == nil {
		err = r.paint(ctx, job, &e.samples, e.eachSample)
	}
	if err != nil {
		return err
	}
	return r.eachBand(ctx, e.endRow-firstRow, 1, func(w *worker, i, _ int) {
		row := firstRow + i
		e.light(w, e.starts[row]*raysPerEdge, (e.starts[row]+len(e.rows[row]))*raysPerEdge)
		e.average(gb, row)
	})
}

// pixelsOf gives a microtile's, and the index of their first ray.
func (e *edges) pixelsOf(microtile image.Rectangle) (pixels []edgePixel, first int) {
	row := microtile.Min.Y / microtileSide
	tile := &e.tiles[row*e.across+microtile.Min.X/microtileSide]
	return e.rows[row][tile.first:tile.end], (e.starts[row] + int(tile.first)) * raysPerEdge
}

// depthsIn is the range of a tile's pixels that are in the band.
func (e *edges) depthsIn(tile image.Rectangle) depthRange {
	depths := noDepths
	for row := max(tile.Min.Y/microtileSide, e.firstRow); row < e.endRow && row*microtileSide < tile.Max.Y; row++ {
		for _, t := range e.tiles[row*e.across:][tile.Min.X/microtileSide : ceilDiv(tile.Max.X, microtileSide)] {
			depths = depths.with(t.depthRange)
		}
	}
	return depths
}

// enclose sets a lane to all of a tile's pixels at some depths, or reports that there are none.
func (e *edges) enclose(boxes *vm.Boxes, lane int, tile image.Rectangle, depths depthRange) bool {
	half := float32(e.job.projection.pixel / 2)
	e.grid.enclose(boxes, lane, tile, 0, 1)
	for axis := range 2 {
		boxes[axis].Lo[lane], boxes[axis].Hi[lane] = boxes[axis].Lo[lane]-half, boxes[axis].Hi[lane]+half
	}
	boxes[2].Lo[lane], boxes[2].Hi[lane] = depths.from, depths.to
	return depths != noDepths
}

// traversal visits the band's pixels a batch at a time, with the index of their first ray.
func (e *edges) traversal(f vm.Func, visit func(w *worker, t *vm.Tape, pixels []edgePixel, first int)) *traversal {
	const worthShortening = 48 // instructions
	return &traversal{
		f: f, size: e.grid.pixels(), leafSide: microtileSide, transform: e.job.transform,
		enclose: func(boxes *vm.Boxes, lane int, tile image.Rectangle) bool {
			return e.enclose(boxes, lane, tile, e.depthsIn(tile))
		},
		leaf: func(w *worker, t *vm.Tape, microtile image.Rectangle) {
			pixels, first := e.pixelsOf(microtile)
			var storage [vm.Lanes][]edgePixel
			shortens := t.Len() > worthShortening && t.CanSimplify()
			batches := e.batchesOf(storage[:0], pixels, shortens)
			visitBatch := func(lane int, own *vm.Tape) {
				visit(w, own, batches[lane], first)
				first += len(batches[lane]) * raysPerEdge
			}
			if shortens && len(batches) > 1 {
				w.eachShortened(t, e.job.transform, len(batches), func(lane int) { e.enclose(&w.boxes, lane, microtile, depthsOf(batches[lane])) }, visitBatch)
				return
			}
			for lane := range batches {
				visitBatch(lane, t)
			}
		},
	}
}

func depthsOf(pixels []edgePixel) depthRange {
	depths := noDepths
	for i := range pixels {
		depths = depths.with(pixels[i].depthRange)
	}
	return depths
}

// batchesOf appends no more than there are lanes. It may also end them at steps in depth, so that their tapes are shorter.
func (e *edges) batchesOf(batches [][]edgePixel, pixels []edgePixel, byDepth bool) [][]edgePixel {
	const spareLanes = vm.Lanes - microtileSide*microtileSide/edgesInBatch - 1
	step := depthStep * float32(e.job.projection.pixel)
	for len(pixels) > 0 {
		n := 1
		for n < min(len(pixels), edgesInBatch) && !(byDepth && len(batches) < spareLanes && pixels[n].from-pixels[0].from > step) {
			n++
		}
		batches, pixels = append(batches, pixels[:n]), pixels[n:]
	}
	return batches
}

// eachSample is the [sampleTraversal] of the band.
func (e *edges) eachSample(f vm.Func, v sampleVisitor) *traversal {
	return e.traversal(f, func(w *worker, t *vm.Tape, pixels []edgePixel, first int) { v(w, t, e.gatherHits(w, pixels, first)) })
}

// searchEdgeWalls gives a depth to each ray that may meet a thin wall.
func (r *Renderer) searchEdgeWalls(ctx context.Context, job *shading) (err error) {
	e, walls := &r.edges, &r.walls
	// Slices that are much finer than the rays' steps may have seen a wall anywhere.
	isAnywhere := e.grid.step[2] < job.projection.pixel/2
	isWanted := func(tile image.Rectangle) bool {
		return (isAnywhere || walls.adjoinsWall(tile)) && e.depthsIn(tile) != noDepths
	}
	for ray := 0; ray < raysPerEdge && (isAnywhere || len(walls.depths) > 0) && err == nil; ray++ {
		s := newRaySearch(ctx, job.projection, job.grid(geom.Of(jitter[ray]).Array()), e.job.transform)
		err = r.traverse(ctx, walls.traversal(s.grid, microtileSide, isWanted, func(w *worker, t *vm.Tape, microtile image.Rectangle) {
			pixels, first := e.pixelsOf(microtile)
			for i, p := range pixels {
				w.pixels[i] = p.point()
			}
			for i, found := range s.run(w, t, microtile, w.pixels[:len(pixels)]) {
				if found.hasHit && pixels[i].from < found.t && found.t < pixels[i].to {
					e.depth[first+i*raysPerEdge+ray] = found.t
				}
			}
		}))
	}
	return err
}

// average sets the colours of a row's pixels.
func (e *edges) average(gb *gBuffer, row int) {
	const count = uint32(raysPerEdge)
	for i := range e.rows[row] {
		p, first := &e.rows[row][i], (e.starts[row]+i)*raysPerEdge
		if len(e.strays) > 0 {
			e.countStrays(gb, p, first, float32(e.job.projection.pixel))
		}
		var red, green, blue, alpha uint32
		for ray, c := range e.colors[first:][:raysPerEdge] {
			if e.depth[first+ray] == f32.Inf {
				c = gb.colorBeyond(p, &jitter[ray])
			}
			red, green, blue, alpha = red+uint32(c[0]), green+uint32(c[1]), blue+uint32(c[2]), alpha+uint32(c[3])
		}
		p.color = [4]uint8{uint8((red + count/2) / count), uint8((green + count/2) / count), uint8((blue + count/2) / count), uint8((alpha + count/2) / count)}
	}
}
