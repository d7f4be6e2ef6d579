package bvh

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
)

// A Query is one goroutine's memory for searching a tree. What it returns is valid until its next search.
type Query struct {
	*Tree
	Runner jobs.Runner

	probe [probeWords]float32
	// open has a job for each block of one level, or each leaf, with its number. The results are in out.
	open, next []jobs.Job
	out        []float32
	stack      []waiting
	candidates []Candidate
	crossings  []Crossing
	batch      batch
	front      wavefront
	last       recollection
}

var spareQueries = sync.Pool{New: func() any {
	q := &Query{out: make([]float32, 1024)}
	for i := range 3 * Width {
		q.probe[probeCorners+i] = float32(i%Width>>(i/Width)&1*2 - 1)
	}
	return q
}}

// Query gives one, to be released after use.
func (t *Tree) Query() *Query {
	q := spareQueries.Get().(*Query)
	q.Tree = t
	q.last.begin(t.serial)
	return q
}

// Release keeps the memory for another query.
func (q *Query) Release() {
	q.Tree = nil
	spareQueries.Put(q)
}

func (q *Query) setProbe(word int, v geom.Vec) {
	q.probe[word], q.probe[word+1], q.probe[word+2] = float32(v.X), float32(v.Y), float32(v.Z)
}

// aimFrom starts a probe, with a margin for what rounding does to its centre.
func (q *Query) aimFrom(center geom.Vec, margin float64) {
	q.setProbe(probeCenter, center)
	q.probe[probeMargin] = float32(margin + 2*geom.Of(center.Float32()).Sub(center).Norm1() + 4*q.rounding)
}

func (q *Query) aim(r *Region, limit float64) {
	size := 0.0
	for k, axis := range &r.Axes {
		q.setProbe(probeAxes+3*k, axis)
		size += axis.Norm1()
	}
	q.aimFrom(r.Center, slack*size+2*r.Margin)
	q.probe[probeLimit] = float32(limit * (1 + slack))
}

// under is the job for what a box holds. The root is box 0 of the level above the last.
func (t *Tree) under(level, box int) jobs.Job {
	if level == 0 {
		return jobs.Job{Repeats: 1, B: uint32(box * leafWords), Imm: float32(box)}
	}
	return jobs.Job{Repeats: 1, B: uint32((t.Levels[level-1].FirstBlock + box) * BlockWords), Imm: float32(box)}
}

// test runs a search's kernel on what the open boxes of a level hold, and gives the words of out for each.
func (q *Query) test(s search, level int) (step int) {
	k, words := s.boxes, q.Blocks
	if level == 0 {
		k, words = s.triangles, q.frames
	}
	if need := len(q.open) * k.StepOut; need > len(q.out) {
		q.out = slices.Grow(q.out[:0], need)[:need]
	}
	q.Runner.Run(k, q.open, q.probe[:], words, q.out)
	return k.StepOut
}

// A Candidate is a triangle that a search marked.
type Candidate struct {
	Triangle int32
	out      int32 // where its lane of the results starts
}

// gather lists all that a search marks, a level at a time. It gives up if it has to open more than some boxes of one level.
// It does not open a box that takes is true for, unless that is nil.
func (q *Query) gather(s search, most int, takes func(level, box int) bool) (marked []Candidate, ok bool) {
	q.open = append(q.open[:0], q.under(len(q.Levels), 0))
	for level := len(q.Levels); level > 0; level-- {
		step, next := q.test(s, level), q.next[:0]
		for i := range q.open {
			first := int(q.open[i].Imm) * Width
			for lanes := jobs.Mask(&q.out[i*step+outMask]); lanes != 0; lanes &= lanes - 1 {
				if box := first + bits.TrailingZeros8(lanes); takes == nil || !takes(level-1, box) {
					next = append(next, q.under(level-1, box))
				}
			}
		}
		q.open, q.next = next, q.open
		if len(next) == 0 || len(next) > most {
			return nil, len(next) == 0
		}
	}
	step, marked := q.test(s, 0), q.candidates[:0]
	for i := range q.open {
		first := int32(q.open[i].Imm) * Width
		for lanes := jobs.Mask(&q.out[i*step+outMask]); lanes != 0; lanes &= lanes - 1 {
			lane := int32(bits.TrailingZeros8(lanes))
			marked = append(marked, Candidate{first + lane, int32(i*step) + lane})
		}
	}
	q.candidates = marked
	return marked, true
}

// A waiting box has been marked, and is not yet opened.
type waiting struct {
	key        float32
	level, box int32
}

// branchAndBound opens the marked boxes depth first, the least key first. It calls found for each marked triangle,
// which may lower the probe's limit. It starts with a leaf that is likely to lower it, unless that is below zero.
func (q *Query) branchAndBound(s search, likely int32, found func(triangle int32, key float32)) {
	stack := q.stack[:0]
	stack = append(stack, waiting{-nowhere, int32(len(q.Levels)), 0})
	if likely >= 0 {
		stack = append(stack, waiting{-nowhere, 0, likely})
	}
	q.open = append(q.open[:0], jobs.Job{})
	for len(stack) > 0 {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if top.key > q.probe[probeLimit] {
			continue
		}
		q.open[0] = q.under(int(top.level), int(top.box))
		q.test(s, int(top.level))
		bottom, keys := len(stack), (*[Width]float32)(q.out[outKeys:])
		for lanes := jobs.Mask(&q.out[outMask]); lanes != 0; lanes &= lanes - 1 {
			lane := int32(bits.TrailingZeros8(lanes)) % Width
			child := waiting{keys[lane], top.level - 1, top.box*Width + lane}
			switch {
			case top.level == 0:
				found(child.box, child.key)
			case child.level > 0 || child.box != likely:
				at := len(stack)
				for stack = append(stack, child); at > bottom && stack[at-1].key < child.key; at-- {
					stack[at] = stack[at-1]
				}
				stack[at] = child
			}
		}
	}
	q.stack = stack
}
