package render

import (
	"context"
	"image"
	"math"
	"math/bits"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm"
)

// jitter is where an edge pixel's rays go, in pixels and steps. Each has a row, a column and a depth of its own. The centre's
// ray is not among them, since it may have stepped over a sharp edge.
var jitter = [...][3]float64{
	{1. / 16, -3. / 16, -7. / 16}, {-1. / 16, 3. / 16, 1. / 16}, {5. / 16, 1. / 16, -3. / 16}, {-3. / 16, -5. / 16, 5. / 16},
	{-5. / 16, 5. / 16, -5. / 16}, {-7. / 16, -1. / 16, 3. / 16}, {3. / 16, 7. / 16, -1. / 16}, {7. / 16, -7. / 16, 7. / 16},
}

const (
	raysPerEdge  = len(jitter)
	edgesInBatch = vm.BatchSize / raysPerEdge
	// A ray crosses its pixel's depths in steps of so many pixels, within these counts.
	stepInPixels, fewestSteps, mostSteps = 0.75, 6, 16
	// edgesInBand limits the memory for rays, in a picture that is mostly edges.
	edgesInBand = 1 << 17
)

// edgeRays are the rays of a band of the picture. One that hits nothing has an infinite depth.
type edgeRays struct {
	samples
	// The band is some rows of microtiles. Starts has the number of each one's first pixel.
	firstRow, endRow int
	starts           []int
	grid             *grid
	transform        *vm.Tape
	pixel            float32
}

// sampleEdges finds the colours of the edge pixels in the band that starts at a row.
func (r *Renderer) sampleEdges(ctx context.Context, job *shading, firstRow int) error {
	gb, e, count := &r.gBuffer, &r.edges, 0
	e.starts, e.firstRow = resized(e.starts, len(e.rows)), firstRow
	for e.endRow = firstRow; e.endRow < len(e.rows) && count < edgesInBand; e.endRow++ {
		e.starts[e.endRow], count = count, count+len(e.rows[e.endRow])
	}
	e.resize(count*raysPerEdge, job.style)
	for i := range e.depth {
		e.depth[i] = f32.Inf
	}
	err := r.searchEdgeWalls(ctx, job)
	if err == nil {
		err = r.traverse(ctx, e.traversal(job.layer.interior(), func(w *worker, t *vm.Tape, pixels []edgePixel, first int) {
			e.trace(w, t, gb, job.projection, pixels, first)
		}))
	}
	if err == nil {
		err = r.tint(ctx, job, &e.samples, e.eachSample)
	}
	if err == nil {
		err = r.traverse(ctx, e.eachSample(job.layer.Color, func(w *worker, t *vm.Tape, indices []int) { job.light(w, t, &e.samples, indices) }))
	}
	if err != nil {
		return err
	}
	return r.eachBand(ctx, e.endRow-firstRow, 1, func(i int) { e.average(gb, firstRow+i) })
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
			if t.first < t.end {
				depths = depths.with(t.depthRange)
			}
		}
	}
	return depths
}

// enclose sets a lane to all of a tile's pixels at some depths, or reports that there are none.
func (e *edges) enclose(boxes *vm.Boxes, lane int, tile image.Rectangle, depths depthRange) bool {
	e.grid.enclose(boxes, lane, tile, 0, 1)
	for axis := range 2 {
		boxes[axis].Lo[lane], boxes[axis].Hi[lane] = boxes[axis].Lo[lane]-e.pixel/2, boxes[axis].Hi[lane]+e.pixel/2
	}
	boxes[2].Lo[lane], boxes[2].Hi[lane] = depths.from, depths.to
	return depths != noDepths
}

// traversal visits the band's pixels a batch at a time, with the index of their first ray.
func (e *edges) traversal(f vm.Func, visit func(w *worker, t *vm.Tape, pixels []edgePixel, first int)) *traversal {
	const worthShortening = 48 // instructions
	return &traversal{
		f: f, size: e.grid.pixels(), leafSide: microtileSide, transform: e.transform,
		enclose: func(boxes *vm.Boxes, lane int, tile image.Rectangle) bool {
			return e.enclose(boxes, lane, tile, e.depthsIn(tile))
		},
		leaf: func(w *worker, t *vm.Tape, microtile image.Rectangle) {
			pixels, first := e.pixelsOf(microtile)
			var storage [vm.Lanes][]edgePixel
			shortens := t.Len() > worthShortening && t.CanSimplify()
			batches, l := e.batchesOf(storage[:0], pixels, shortens), w.levels[len(w.levels)-1]
			if shortens = shortens && len(batches) > 1; shortens {
				for lane, batch := range batches {
					depths := noDepths
					for i := range batch {
						depths = depths.with(batch[i].depthRange)
					}
					e.enclose(&w.boxes, lane, microtile, depths)
				}
				w.evaluateIntervals(t, e.transform, l)
			}
			for lane, batch := range batches {
				own := t
				if shortens {
					own = l.trace.Simplify(lane, &l.storage)
				}
				visit(w, own, batch, first)
				first += len(batch) * raysPerEdge
			}
		},
	}
}

// batchesOf appends no more than there are lanes. It may also end them at steps in depth, so that their tapes are shorter.
func (e *edges) batchesOf(batches [][]edgePixel, pixels []edgePixel, byDepth bool) [][]edgePixel {
	const step, spareLanes = 2 * microtileSide, vm.Lanes - microtileSide*microtileSide/edgesInBatch - 1
	for len(pixels) > 0 {
		n := 1
		for n < min(len(pixels), edgesInBatch) && !(byDepth && len(batches) < spareLanes && pixels[n].from-pixels[0].from > step*e.pixel) {
			n++
		}
		batches, pixels = append(batches, pixels[:n]), pixels[n:]
	}
	return batches
}

// aim sets the u and v of one of the worker's points to those of a ray.
func (e *edges) aim(w *worker, i int, p *edgePixel, ray int) {
	w.points[0].V[uint8(i)] = e.grid.coords[0][p.x] + float32(jitter[ray][0])*e.pixel
	w.points[1].V[uint8(i)] = e.grid.coords[1][p.y] - float32(jitter[ray][1])*e.pixel
}

// eachSample is the [sampleTraversal] of the band.
func (e *edges) eachSample(f vm.Func, v sampleVisitor) *traversal {
	return e.traversal(f, func(w *worker, t *vm.Tape, pixels []edgePixel, first int) { v(w, t, e.gatherHits(w, pixels, first)) })
}

func (e *edges) gatherHits(w *worker, pixels []edgePixel, first int) (indices []int) {
	indices = w.offsets[:0]
	for i, depth := range e.depth[first:][:len(pixels)*raysPerEdge] {
		if depth != f32.Inf {
			e.aim(w, len(indices), &pixels[i/raysPerEdge], i%raysPerEdge)
			indices = append(indices, first+i)
		}
	}
	return indices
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
		s := newRaySearch(ctx, job.projection, job.grid(jitter[ray]), e.transform)
		err = r.traverse(ctx, walls.traversal(s.grid, microtileSide, isWanted, func(w *worker, t *vm.Tape, microtile image.Rectangle) {
			pixels, first := e.pixelsOf(microtile)
			for i, p := range pixels {
				w.pixels[i] = image.Pt(int(p.x), int(p.y))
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

// trace finds the depths, the normals and the shade of a batch's rays.
func (e *edges) trace(w *worker, t *vm.Tape, gb *gBuffer, proj *projection, pixels []edgePixel, first int) {
	var steps [vm.BatchSize]float32
	e.march(w, t, pixels, e.depth[first:][:len(pixels)*raysPerEdge], &steps)
	indices := e.gatherHits(w, pixels, first)
	b := brackets{n: len(indices)}
	for i, index := range indices {
		b.inside[i], b.width[i] = e.depth[index], steps[index-first]
		b.thickness = max(b.thickness, float64(b.width[i]))
	}
	b.bisect(w, t, e.transform, proj.pixel/6)
	e.findNormals(w, t, e.transform, indices, proj)
	var like neighbours
	for i, index := range indices {
		if p := &pixels[(index-first)/raysPerEdge]; p != like.of {
			like.gather(gb, p)
		}
		e.depth[index] = b.inside[i]
		e.shade[index] = like.shadeOf(&e.normals[index])
	}
}

// neighbours are the pixels round an edge pixel that see its surface. They lend its rays their shade.
type neighbours struct {
	of      *edgePixel
	count   int
	normals [9][3]int16
	shades  [9]uint8
}

// gather puts the pixel itself first, if it is one.
func (n *neighbours) gather(gb *gBuffer, p *edgePixel) {
	at := image.Pt(int(p.x), int(p.y))
	own, area := gb.index(at), gb.around(at)
	add := func(index int) {
		if gb.depthAt(index) <= p.to {
			n.normals[n.count], n.shades[n.count] = gb.normals[index], gb.shade[index]
			n.count++
		}
	}
	n.of, n.count = p, 0
	add(own)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if index := gb.index(image.Pt(x, y)); index != own {
				add(index)
			}
		}
	}
}

// shadeOf goes by the first that faces much as a ray does, or else the likest. It also lends a normal to a ray that has none.
func (n *neighbours) shadeOf(normal *[3]int16) uint8 {
	const alike = 0.95 * math.MaxInt16 * math.MaxInt16
	if n.count == 0 {
		return 0
	}
	if *normal == [3]int16{} {
		*normal = n.normals[0]
	}
	best, most := 0, math.MinInt
	for i := 0; i < n.count && float64(most) < alike; i++ {
		if dot := normalDot(normal, &n.normals[i]); dot > most {
			best, most = i, dot
		}
	}
	return n.shades[best]
}

// march lowers each ray's depth to that of its first step inside, and gives how far back the surface may be from there.
// A ray that clips a sharp edge may have no such step, so it also tries each side of the one with the least value.
func (e *edges) march(w *worker, t *vm.Tape, pixels []edgePixel, depths []float32, widths *[vm.BatchSize]float32) {
	var steps, least, closest [vm.BatchSize]float32
	var open [vm.BatchSize / 64]uint64
	at, count := w.points[2].V[:len(depths)], fewestSteps
	for i := range pixels {
		count = max(count, min(int((pixels[i].to-pixels[i].from)/(stepInPixels*e.pixel)), mostSteps))
	}
	for i := range at {
		p, ray := &pixels[i/raysPerEdge], i%raysPerEdge
		e.aim(w, i, p, ray)
		steps[i], least[i] = (p.to-p.from)/float32(count+1), f32.Inf
		at[i] = p.from + steps[i]*float32(jitter[ray][2]+1)
		closest[i], open[i/64] = at[i], open[i/64]|1<<(i%64)
	}
	// sample is told the share of a step since each ray was last outside.
	sample := func(share float32) (isOpen bool) {
		w.Batch(t, w.transformed(e.transform, len(at)), len(at), w.values[:])
		for word, inside := range w.values[0].Inside {
			for fresh := inside & open[word]; fresh != 0; fresh &= fresh - 1 {
				if i := 64*word + bits.TrailingZeros64(fresh); at[i] < depths[i] {
					depths[i], widths[i] = at[i], min(share*steps[i], at[i]-pixels[i/raysPerEdge].from)
				}
			}
			open[word] &^= inside
		}
		return open != [len(open)]uint64{}
	}
	for range count {
		if !sample(1) {
			return
		}
		for i, value := range w.values[0].V[:len(at)] {
			if value < least[i] {
				least[i], closest[i] = value, at[i]
			}
			at[i] += steps[i]
		}
	}
	for _, side := range [...]float32{-1. / 3, 1. / 3} {
		for i := range at {
			at[i] = closest[i] + side*steps[i]
		}
		sample(0.5 - side/2)
	}
}

// average sets the colours of a row's pixels.
func (e *edges) average(gb *gBuffer, row int) {
	const count = uint32(raysPerEdge)
	for i := range e.rows[row] {
		p, first := &e.rows[row][i], (e.starts[row]+i)*raysPerEdge
		if len(e.strays) > 0 {
			e.countStrays(gb, p, first)
		}
		var red, green, blue, alpha uint32
		for ray, c := range e.colors[first:][:raysPerEdge] {
			if e.depth[first+ray] == f32.Inf {
				c = gb.colorBeyond(p, jitter[ray])
			}
			red, green, blue, alpha = red+uint32(c[0]), green+uint32(c[1]), blue+uint32(c[2]), alpha+uint32(c[3])
		}
		p.color = [4]uint8{uint8((red + count/2) / count), uint8((green + count/2) / count), uint8((blue + count/2) / count), uint8((alpha + count/2) / count)}
	}
}
