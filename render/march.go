package render

import (
	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
	"github.com/zeroset3d/zeroset/vm"
)

// jitter is where an edge pixel's rays go, in pixels and steps. Each has a row, a column and a depth of its own. The centre's
// ray is not among them, since it may have stepped over a sharp edge.
var jitter = [...][3]float32{
	{1. / 16, -3. / 16, -7. / 16}, {-1. / 16, 3. / 16, 1. / 16}, {5. / 16, 1. / 16, -3. / 16}, {-3. / 16, -5. / 16, 5. / 16},
	{-5. / 16, 5. / 16, -5. / 16}, {-7. / 16, -1. / 16, 3. / 16}, {3. / 16, 7. / 16, -1. / 16}, {7. / 16, -7. / 16, 7. / 16},
}

const (
	raysPerEdge  = len(jitter)
	edgesInBatch = vm.BatchSize / raysPerEdge
	// A ray crosses its pixel's depths in steps of so many pixels, within these counts.
	stepInPixels, fewestSteps, mostSteps = 0.75, 6, 16
)

// A marchingBatch is the rays of some edge pixels.
type marchingBatch struct {
	u, v, from, to, step [vm.BatchSize]float32
	// at is the present depth, and value the field's there.
	at, value [vm.BatchSize]float32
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
	w.points[0].V[uint8(i)] = e.grid.coords[0][p.x] + jitter[ray][0]*w.camera.pixel
	w.points[1].V[uint8(i)] = e.grid.coords[1][p.y] - jitter[ray][1]*w.camera.pixel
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
		p := &pixels[i]
		count := min(max(int((p.to-p.from)/(stepInPixels*w.camera.pixel)), fewestSteps), mostSteps)
		step := (p.to - p.from) / float32(count+1)
		if step > longest {
			longest = step
		}
		u, v := e.grid.coords[0][p.x], e.grid.coords[1][p.y]
		for ray := range raysPerEdge {
			at, shift := uint8(i*raysPerEdge+ray), &jitter[ray]
			m.u[at], m.v[at] = u+shift[0]*w.camera.pixel, v-shift[1]*w.camera.pixel
			m.from[at], m.to[at], m.step[at], m.at[at] = p.from, p.to-step/2, step, p.from+step*(shift[2]+1)
		}
	}
	m.closest, m.share = m.at, 1
	fill(m.least[:n], f32.Inf)
	clear(m.width[:n])
	for open := [...]uint64{1<<64 - 1, 1<<64 - 1, 1<<64 - 1, 1<<64 - 1}; e.sample(w, t, len(pixels), &open); {
		w.run(advanceRays, n)
		open = w.mask(0, n)
	}
	for _, m.side = range [...]float32{-1. / 3, 1. / 3} {
		w.run(stepAside, n)
		if open := w.mask(0, n); e.sample(w, t, len(pixels), &open) {
			m.share = 0.5 - m.side/2
			w.run(advanceRays, n)
		}
	}
	return longest
}

// sample finds the values at the rays of each of some pixels that has an open ray, and reports whether any has. The other values are infinite.
func (e *edges) sample(w *worker, t *vm.Tape, pixels int, open *[vm.BatchSize / 64]uint64) bool {
	raysOf := func(all *[vm.BatchSize]float32, pixel int) *[raysPerEdge]float32 {
		return (*[raysPerEdge]float32)(all[pixel%edgesInBatch*raysPerEdge:])
	}
	var storage [edgesInBatch]int
	m, sampled := &w.marching, storage[:0]
	for i := range pixels {
		if n := len(sampled); uint8(open[i/8%4]>>(i%8*raysPerEdge)) != 0 {
			*raysOf(&w.points[0].V, n), *raysOf(&w.points[1].V, n), *raysOf(&w.points[2].V, n) = *raysOf(&m.u, i), *raysOf(&m.v, i), *raysOf(&m.at, i)
			sampled = append(sampled, i)
		}
	}
	n := len(sampled) * raysPerEdge
	if n == 0 {
		return false
	}
	w.Batch(t, w.transformed(e.job.transform, n), n, w.values[:])
	for k, i := range sampled {
		*raysOf(&m.value, i) = *raysOf(&w.values[0].V, k)
	}
	return true
}

// advanceRays takes in the values at the rays, and moves them on. Its mask has those that may still find a nearer hit.
var advanceRays = newKernel(func(k jobs.Writer) {
	m := &layout.marching
	value, at, step, depth := load(k, &m.value[0]), load(k, &m.at[0]), load(k, &m.step[0]), load(k, &m.depth[0])
	isFresh, isLeast := k.And(k.Less(value, k.Const(0)), k.Less(at, depth)), k.Less(value, load(k, &m.least[0]))
	width, next := k.Lesser(k.Mul(uniform(k, &m.share), step), k.Sub(at, load(k, &m.from[0]))), k.Add(at, step)
	depth = k.Select(isFresh, at, depth)
	storeMask(k, 0, k.Less(next, k.Lesser(depth, load(k, &m.to[0]))))
	store(k, &m.depth[0], depth)
	store(k, &m.width[0], k.Select(isFresh, width, load(k, &m.width[0])))
	store(k, &m.least[0], k.Select(isLeast, value, load(k, &m.least[0])))
	store(k, &m.closest[0], k.Select(isLeast, at, load(k, &m.closest[0])))
	store(k, &m.at[0], next)
	store(k, &m.value[0], k.Const(f32.Inf))
})

// stepAside also ends the search for the closest step. Its mask has the rays with no hit.
var stepAside = newKernel(func(k jobs.Writer) {
	m := &layout.marching
	storeMask(k, 0, k.Equal(load(k, &m.depth[0]), k.Const(f32.Inf)))
	store(k, &m.at[0], k.Add(load(k, &m.closest[0]), k.Mul(uniform(k, &m.side), load(k, &m.step[0]))))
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
