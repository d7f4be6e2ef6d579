package bvh

import (
	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
)

// Away from the surface, a group has far more rivals than any eight of its points need. So this file sifts them by
// their leaves. Each vector of points tries the leaves that are nearest to them, and then any that can be nearer.

// mostSifted is how many leaves a sieve may have: one for each bit of a word.
const mostSifted = 64

// A sieve is a list of triangles in order, by leaf.
type sieve struct {
	// boxes has a job for each leaf, whose Imm is its place here. Its triangles start at firsts of that.
	boxes  []jobs.Job
	firsts []int32
}

func (s *sieve) set(t *Tree, triangles []jobs.Job) {
	s.boxes, s.firsts = s.boxes[:0], s.firsts[:0]
	last := -1
	for i := range triangles {
		if leaf := int(triangles[i].Imm) / Width; leaf != last {
			s.boxes = append(s.boxes, jobs.Job{B: uint32((t.Levels[0].FirstBlock+leaf/Width)*BlockWords + leaf%Width), Imm: float32(len(s.boxes))})
			s.firsts, last = append(s.firsts, int32(i)), leaf
		}
	}
	s.firsts = append(s.firsts, int32(len(triangles)))
}

// pays reports whether its leaves are so much fewer than its triangles that testing them saves time.
func (s *sieve) pays() bool {
	const overhead = 10
	return int(s.firsts[len(s.boxes)]) > len(s.boxes)+overhead
}

// The rows of the steps are free until signs are found.
const rowLeafSquared, rowLeaf = rowSteps, rowSteps + rowWords

// These measure eight points against one leaf's box.
var (
	nearestLeafKernel = &jobs.Kernel{StepA: Width, Write: func(w jobs.Writer) {
		squared, least := squaredFromBox(w), w.LoadA(rowLeafSquared)
		w.StoreA(rowLeaf, w.Select(w.Less(squared, least), w.Imm(), w.LoadA(rowLeaf)))
		w.StoreA(rowLeafSquared, w.Lesser(squared, least))
	}}
	nearerLeafKernel = &jobs.Kernel{StepA: Width, StepOut: 1, Write: func(w jobs.Writer) {
		w.OutMask(0, w.AtMost(squaredFromBox(w), w.LoadA(rowLeast)))
	}}
)

func squaredFromBox(with jobs.Writer) value {
	w := writer{with}
	box := w.box(w.SplatB, jobs.VecAt(w.LoadA, rowPoints, rowWords))
	return w.leastSquared(&box)
}

// sift has the result of tryAll, for the triangles that a sieve was set to.
func (q *Query) sift(from, to int, s *sieve, triangles []jobs.Job) {
	b, vectors := &q.batch, wholes(to-from)
	add := func(vector, leaf int) {
		for _, job := range triangles[s.firsts[leaf]:s.firsts[leaf+1]] {
			b.jobs = append(b.jobs, jobs.Job{Repeats: 1, A: uint32(from + vector*Width), B: job.B, Imm: job.Imm})
		}
	}
	fill(b.row(rowLeafSquared, from, to), f32.Inf)
	fill(b.row(rowLeaf, from, to), 0)
	q.runOn(from, to, nearestLeafKernel, s.boxes, q.Blocks)
	var tried [MaxPoints / Width]uint64
	b.jobs = b.jobs[:0]
	for i, leaf := range b.row(rowLeaf, from, to) {
		if bit := uint64(1) << uint8(leaf); tried[i/Width]&bit == 0 {
			tried[i/Width] |= bit
			add(i/Width, int(leaf))
		}
	}
	q.Runner.Run(b.kernel(), b.jobs, b.words[:], q.frames, nil)

	q.Runner.Run(nearerLeafKernel, s.boxes, b.words[:], q.Blocks, q.front.out[:])
	b.jobs = b.jobs[:0]
	inUse := uint8(0xff >> (vectors*Width - (to - from))) // of the last vector's lanes
	for leaf := range s.boxes {
		marks := q.front.out[leaf*vectors:][:vectors]
		for vector := range marks {
			lanes := jobs.Mask(&marks[vector])
			if vector == vectors-1 {
				lanes &= inUse
			}
			if lanes != 0 && tried[vector]>>leaf&1 == 0 {
				add(vector, leaf)
			}
		}
	}
	q.Runner.Run(b.kernel(), b.jobs, b.words[:], q.frames, nil)
}
