package render

import (
	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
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
)

// A marchingBatch is the rays of some edge pixels. Where each is now is in the worker's points.
type marchingBatch struct {
	from, step [vm.BatchSize]float32
	// least is the least value so far, and closest where that was.
	least, closest [vm.BatchSize]float32
	// depth is that of the first step inside, and width how far back the surface may be from there.
	depth, width [vm.BatchSize]float32
	// share is that of a step since each ray was last outside. Side is how many steps from the closest it goes next.
	share, side float32
	_           [14]float32 // to the end of the cache line
}

// aim sets the u and v of one of the worker's points to those of a ray.
func (e *edges) aim(w *worker, i int, p *edgePixel, ray int) {
	w.points[0].V[uint8(i)] = e.grid.coords[0][p.x] + float32(jitter[ray][0])*w.camera.pixel
	w.points[1].V[uint8(i)] = e.grid.coords[1][p.y] - float32(jitter[ray][1])*w.camera.pixel
}

// gatherHits aims the worker's points at those rays of some pixels that have a hit.
func (e *edges) gatherHits(w *worker, pixels []edgePixel, first int) (indices []int) {
	n := 0
	for i, depth := range e.depth[first:][:len(pixels)*raysPerEdge] {
		e.aim(w, n, &pixels[i/raysPerEdge], i%raysPerEdge)
		if w.offsets[uint8(n)] = first + i; depth != f32.Inf {
			n++
		}
	}
	return w.offsets[:n]
}

// trace finds the depths, the normals and the shade of a batch's rays.
func (e *edges) trace(w *worker, t *vm.Tape, gb *gBuffer, pixels []edgePixel, first int) {
	depths, b := e.depth[first:][:len(pixels)*raysPerEdge], &w.brackets
	copy(w.marching.depth[:], depths)
	thickness := e.march(w, t, pixels)
	copy(depths, w.marching.depth[:])
	indices := e.gatherHits(w, pixels, first)
	for i, index := range indices {
		b.inside[uint8(i)], b.width[uint8(i)] = e.depth[index], w.marching.width[uint8(index-first)]
	}
	w.bisect(t, e.job.transform, len(indices), float64(thickness), thinBracket*e.job.projection.pixel)
	e.findNormals(w, t, e.job.transform, indices)
	var like neighbours
	for i, index := range indices {
		if p := &pixels[(index-first)/raysPerEdge]; p != like.of {
			like.gather(gb, p)
		}
		e.depth[index], e.shade[index] = w.surface.depth[uint8(i)], like.shadeOf(&e.normals[index])
	}
}

// march lowers the depths of the worker's marching rays, which are those of some pixels, and gives the longest step.
// A ray that clips a sharp edge may have no step inside, so it also tries each side of the one with the least value.
func (e *edges) march(w *worker, t *vm.Tape, pixels []edgePixel) (longest float32) {
	m, n := &w.marching, len(pixels)*raysPerEdge
	for i := range pixels {
		if deep := pixels[i].to - pixels[i].from; deep > longest {
			longest = deep
		}
	}
	count := min(max(int(longest/(stepInPixels*w.camera.pixel)), fewestSteps), mostSteps)
	for i := range pixels {
		p := &pixels[i]
		step := (p.to - p.from) / float32(count+1)
		for ray := range raysPerEdge {
			at := uint8(i*raysPerEdge + ray)
			e.aim(w, int(at), p, ray)
			m.from[at], m.step[at], w.points[2].V[at] = p.from, step, p.from+step*float32(jitter[ray][2]+1)
		}
	}
	m.closest = w.points[2].V
	fill(m.least[:n], f32.Inf)
	clear(m.width[:n])
	sample := func(share float32) (isOpen bool) {
		w.Batch(t, w.transformed(e.job.transform, n), n, w.values[:])
		m.share = share
		w.run(advanceRays, n)
		return w.mask(0, n) != [vm.BatchSize / 64]uint64{}
	}
	longest /= float32(count + 1)
	for range count {
		if !sample(1) {
			return longest
		}
	}
	for _, m.side = range [...]float32{-1. / 3, 1. / 3} {
		w.run(stepAside, n)
		sample(0.5 - m.side/2)
	}
	return longest
}

// advanceRays takes in the values at the rays, and moves them on. Its mask has those that may still find a nearer hit.
var advanceRays = newKernel(func(k jobs.Writer) {
	m := &layout.marching
	value, at, step, depth := load(k, &layout.values[0].V[0]), load(k, &layout.points[2].V[0]), load(k, &m.step[0]), load(k, &m.depth[0])
	isFresh, isLeast := k.And(k.Less(value, k.Const(0)), k.Less(at, depth)), k.Less(value, load(k, &m.least[0]))
	width := k.Lesser(k.Mul(uniform(k, &m.share), step), k.Sub(at, load(k, &m.from[0])))
	depth = k.Select(isFresh, at, depth)
	store(k, &m.depth[0], depth)
	store(k, &m.width[0], k.Select(isFresh, width, load(k, &m.width[0])))
	store(k, &m.least[0], k.Select(isLeast, value, load(k, &m.least[0])))
	store(k, &m.closest[0], k.Select(isLeast, at, load(k, &m.closest[0])))
	storeMask(k, 0, k.Less(at, depth))
	store(k, &layout.points[2].V[0], k.Add(at, step))
})

// stepAside also ends the search for the closest step.
var stepAside = newKernel(func(k jobs.Writer) {
	m := &layout.marching
	store(k, &layout.points[2].V[0], k.Add(load(k, &m.closest[0]), k.Mul(uniform(k, &m.side), load(k, &m.step[0]))))
	store(k, &m.least[0], k.Const(-f32.Inf))
})

// neighbours are the pixels round an edge pixel that see its surface. They lend its rays their shade.
type neighbours struct {
	of      *edgePixel
	count   int
	normals [9]normal
	shades  [9]float32
}

// gather puts the pixel itself first, if it is one.
func (n *neighbours) gather(gb *gBuffer, p *edgePixel) {
	own, area := gb.index(p.point()), gb.around(p.point())
	add := func(index int) {
		if gb.depth[index] <= p.to {
			n.normals[n.count], n.shades[n.count] = gb.normals[index], gb.shade[index]
			n.count++
		}
	}
	n.of, n.count = p, 0
	add(own)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for index := y*gb.grid.size[0] + area.Min.X; index < y*gb.grid.size[0]+area.Max.X; index++ {
			if index != own {
				add(index)
			}
		}
	}
}

// shadeOf goes by the first that faces much as a ray does, or else the likest. It also lends a normal to a ray that has none.
func (n *neighbours) shadeOf(own *normal) float32 {
	const alike = 0.95
	if *own == 0 {
		if *own = facesTheEye; n.count > 0 {
			*own = n.normals[0]
		}
	}
	shade, most := float32(0), -f32.Inf
	for i := 0; i < n.count && most < alike; i++ {
		if dot := own.dot(n.normals[i]); dot > most {
			shade, most = n.shades[i], dot
		}
	}
	return shade
}
