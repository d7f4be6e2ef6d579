package bvh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
)

// This file measures the points that are in no group. Each walks the tree depth first, the nearest box first. They
// take their steps together, so that one call of a kernel serves them all, and none waits for memory alone.

// mostLevels is enough for any tree whose triangles a float32 can number.
const mostLevels = 8

// A walk is one point's search.
type walk struct {
	// best has the bits of the least square so far, and below those its triangle.
	best uint64
	// It is about to open, or has come back to, a box of a level.
	level, box int32
	// keys has, for each level, the boxes of the block that it is in: the bits of a square, with the lane in the
	// lowest three. Those that it has opened are all ones.
	keys [mostLevels][Width]uint32
}

// A wavefront is all the walks of a batch.
type wavefront struct {
	members []uint8 // their places in the batch
	walks   [MaxPoints]walk
	// Each job's A is a place in the batch.
	blocks, leaves, next []jobs.Job
	out                  [MaxPoints * Width]float32
}

func waveKernel(key func(w writer, p vec) value) *jobs.Kernel {
	return &jobs.Kernel{StepOut: Width, Write: func(w jobs.Writer) { w.Out(0, key(writer{w}, jobs.VecAt(w.SplatA, rowPoints, rowWords))) }}
}

var wave = search{
	waveKernel(func(w writer, p vec) value { s := w.box(w.LoadB, p); return w.leastSquared(&s) }),
	waveKernel(func(w writer, p vec) value { return w.triangle(w.LoadB, p).squared }),
}

func (q *Query) measureScattered() {
	b, f := &q.batch, &q.front
	if b.wants&Distances != 0 {
		q.walkAll()
	}
	if b.wants&Signs == 0 {
		return
	}
	for _, i := range f.members {
		gap := 0.0
		if b.wants&Distances != 0 {
			gap = math.Sqrt(float64(b.words[rowLeast+int(i)]))
		}
		b.words[rowWinding+int(i)] = float32(q.WindingOfBall(geom.Of(b.point(int(i))), gap-q.Doubt(gap)))
	}
}

func (q *Query) walkAll() {
	b, f := &q.batch, &q.front
	f.blocks, f.leaves = f.blocks[:0], f.leaves[:0]
	for _, i := range f.members {
		w := &f.walks[i]
		w.best, w.level, w.box = uint64(math.Float32bits(b.limit*b.limit))<<32, int32(len(q.Levels)), 0
		q.schedule(uint32(i), w)
	}
	for len(f.blocks)+len(f.leaves) > 0 {
		q.Runner.Run(wave.boxes, f.blocks, b.words[:], q.Blocks, f.out[:])
		f.blocks, f.next = f.next[:0], f.blocks
		for n := range f.next {
			w, out := &f.walks[uint8(f.next[n].A)], (*[Width]float32)(f.out[n*Width:])
			w.level--
			key := func(lane uint32) uint32 { return math.Float32bits(out[lane])&^(Width-1) | lane }
			keys := &w.keys[w.level%mostLevels]
			keys[0], keys[1], keys[2], keys[3], keys[4], keys[5], keys[6], keys[7] = key(0), key(1), key(2), key(3), key(4), key(5), key(6), key(7)
			w.box *= Width
			q.goOn(f.next[n].A, w)
		}
		q.Runner.Run(wave.triangles, f.leaves, b.words[:], q.frames, f.out[:])
		f.leaves, f.next = f.next[:0], f.leaves
		for n := range f.next {
			w, out := &f.walks[uint8(f.next[n].A)], (*[Width]float32)(f.out[n*Width:])
			first := uint64(w.box) * Width
			key := func(lane uint64) uint64 { return uint64(math.Float32bits(out[lane]))<<32 | first | lane }
			w.best = min(w.best, min(min(key(0), key(1)), min(key(2), key(3))), min(min(key(4), key(5)), min(key(6), key(7))))
			q.goOn(f.next[n].A, w)
		}
	}
	for _, i := range f.members {
		best := f.walks[i].best
		b.words[rowLeast+int(i)], b.words[rowNearest+int(i)] = math.Float32frombits(uint32(best>>32)), float32(uint32(best))
	}
}

// goOn finds the next box that a walk must open, if there is one.
func (q *Query) goOn(place uint32, w *walk) {
	limit := uint32(w.best>>32) | (Width - 1)
	for ; int(w.level) < len(q.Levels); w.level, w.box = w.level+1, w.box/Width {
		k := &w.keys[w.level%mostLevels]
		if least := min(min(min(k[0], k[1]), min(k[2], k[3])), min(min(k[4], k[5]), min(k[6], k[7]))); least <= limit {
			k[least%Width], w.box = math.MaxUint32, w.box&^(Width-1)|int32(least%Width)
			q.schedule(place, w)
			return
		}
	}
}

func (q *Query) schedule(place uint32, w *walk) {
	if f := &q.front; w.level == 0 {
		f.leaves = append(f.leaves, jobs.Job{Repeats: 1, A: place, B: uint32(w.box) * leafWords})
	} else {
		f.blocks = append(f.blocks, jobs.Job{Repeats: 1, A: place, B: uint32(q.Levels[w.level-1].FirstBlock+int(w.box)) * BlockWords})
	}
}
