package vm

import (
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const (
	// Lanes is the number of boxes that an [Engine] evaluates at once.
	Lanes = tape.Lanes
	// BatchSize is the number of points that it evaluates at once.
	BatchSize = 256
)

// An Engine is a back end's evaluator, in the fixed batches that make it fast.
// In each method, out has an element for each of the tape's outputs and does not
// overlap the input. None allocates once it has seen a tape as large.
type Engine interface {
	// Intervals evaluates the first n boxes, and records their choices in trace
	// unless that is nil.
	Intervals(t *Tape, boxes *Boxes, n int, out []Intervals, trace *Trace)
	// Batch evaluates the first n points. The rest of out is left undefined.
	Batch(t *Tape, points *Points, n int, out []Values)
	// Gradients is Batch with derivatives. They are NaN where the value is.
	Gradients(t *Tape, points *Points, n int, out []Gradients)
	// Block evaluates a small grid. It is faster than Batch, since what depends
	// on x alone is computed once per column, and likewise for the other axes.
	Block(t *Tape, block *Block, out []Values)
}

// Intervals holds an [expr.Interval] for each lane.
type Intervals struct {
	Lo, Hi [Lanes]float32
	NaN    [Lanes]expr.NaNState
}

// At returns one lane.
func (v *Intervals) At(lane int) expr.Interval {
	return expr.Interval{Lo: v.Lo[lane], Hi: v.Hi[lane], NaN: v.NaN[lane]}
}

// Set replaces one lane.
func (v *Intervals) Set(lane int, a expr.Interval) {
	v.Lo[lane], v.Hi[lane], v.NaN[lane] = a.Lo, a.Hi, a.NaN
}

// Boxes holds the x, y and z of a box for each lane.
type Boxes [3]Intervals

// Set replaces one lane.
func (b *Boxes) Set(lane int, box Box) {
	for axis := range b {
		b[axis].Set(lane, expr.Interval{Lo: box.Lo[axis], Hi: box.Hi[axis]})
	}
}

// A Box is the points from Lo to Hi, both included.
type Box struct{ Lo, Hi [3]float32 }

// Values holds a number for each point of a batch.
type Values struct {
	V [BatchSize]float32
	// Inside has a bit for each point, from the lowest, set where V is below zero.
	Inside [BatchSize / 64]uint64
	// The size is whole cache lines, so that each of an array is aligned as the first is.
	_ [32]byte
}

// IsInside reports whether the value at point i is below zero.
func (v *Values) IsInside(i int) bool { return v.Inside[i>>6]>>(i&63)&1 != 0 }

// Points holds x, y and z. The three outputs of one tape can be the points of another.
type Points [3]Values

// Set replaces one point.
func (p *Points) Set(i int, x, y, z float32) { p[0].V[i], p[1].V[i], p[2].V[i] = x, y, z }

// Gradients holds a value and its derivatives by x, y and z for each point.
type Gradients struct {
	V [BatchSize]float32
	D [3][BatchSize]float32
}

// A Block is a grid of [BatchSize] points, counted with x fastest, then y, then z.
type Block struct {
	// Coords has the coordinates along each axis; see [Block.Shape] for how many.
	Coords [3][16]float32
	Flat   bool
}

// Shape is the number of points along each axis: 16×16×1 if flat, else 8×8×4.
func (b *Block) Shape() [3]int {
	if b.Flat {
		return [3]int{16, 16, 1}
	}
	return [3]int{8, 8, 4}
}
