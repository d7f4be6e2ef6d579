// Package lookup applies an [expr.Table] to any float32 arguments, and to their derivatives and
// intervals. Every back end calls it, which is why they agree.
//
// The JIT's handlers return for a lookup and go on after it, so no processor needs a kernel for
// one. A table has vector kernels of its own: see package jobs.
package lookup

import (
	"math"
	"sync"
	"unsafe"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// MaxPoints is the most that a table is given at once.
const MaxPoints = 256

// A Batch is scratch memory for one goroutine. Results may overwrite arguments.
type Batch struct {
	at, gradient [3][MaxPoints]float32
	values       [MaxPoints]float32
	undefined    []int
	// These are the slices that the table sees. They are held here to keep them off the heap.
	atView, gradientView [3][]float32
}

// Duals are values, and then their derivatives by x, y and z.
type Duals [4][]float32

// clampArgument brings v within [expr.TableReach], and turns -0 into 0.
func clampArgument(v float32) float32 { return min(max(v, -expr.TableReach), expr.TableReach) + 0 }

// areUsual reports that no argument is NaN, out of reach or -0. It tests the bits of two at a time, with no branch.
func areUsual(args []float32) bool {
	const both, reach = 1<<32 + 1, 0x53800000 // the bits of expr.TableReach
	const sizes = (f32.SignBit - 1) * both
	unusual := func(pair uint64) uint64 { return (pair&sizes + sizes - reach*both) | pair&^(pair&sizes+sizes) }
	found := unusual(uint64(math.Float32bits(args[len(args)-1])))
	for _, pair := range unsafe.Slice((*[2]uint32)(unsafe.Pointer(&args[0])), len(args)/2) {
		found |= unusual(uint64(pair[0]) | uint64(pair[1])<<32)
	}
	return found&^sizes == 0
}

func (b *Batch) run(t expr.Table, at [3][]float32, n int, gradient *[3][]float32) {
	b.undefined = b.undefined[:0]
	for k := range at {
		if b.atView[k] = at[k][:n]; areUsual(b.atView[k]) {
			continue
		}
		to, last := b.at[k][:n], float32(0)
		for i, v := range at[k][:n] {
			if f32.IsNaN(v) { // a neighbour stands in, which keeps the points close together
				b.undefined = append(b.undefined, i)
			} else {
				last = clampArgument(v)
			}
			to[i] = last
		}
		b.atView[k] = to
	}
	t.Eval(&b.atView, b.values[:n], gradient)
	for _, i := range b.undefined {
		b.values[i] = f32.NaN
	}
}

// Values looks up a point for each element of out.
func (b *Batch) Values(t expr.Table, at [3][]float32, out []float32) {
	if len(out) > 0 {
		b.run(t, at, len(out), nil)
		copy(out, b.values[:])
	}
}

// Gradients applies the chain rule as [expr.Op.Differentiate] does, so zero beats infinity.
func (b *Batch) Gradients(t expr.Table, at [3]Duals, out Duals) {
	n := len(out[0])
	if n == 0 {
		return
	}
	for k := range b.gradient {
		b.gradientView[k] = b.gradient[k][:n]
		clear(b.gradientView[k])
	}
	b.run(t, [3][]float32{at[0][0], at[1][0], at[2][0]}, n, &b.gradientView)
	for part := 1; part < len(out); part++ {
		dx, dy, dz, sums := at[0][part][:n], at[1][part][:n], at[2][part][:n], out[part][:n]
		for i := range sums {
			gx, gy, gz := b.gradient[0][uint8(i)], b.gradient[1][uint8(i)], b.gradient[2][uint8(i)]
			sum := 0 + float32(dx[i]*gx) + float32(dy[i]*gy) + float32(dz[i]*gz)
			if f32.IsNaN(sum) {
				sum = 0 + product(dx[i], gx) + product(dy[i], gy) + product(dz[i], gz)
			}
			sums[i] = sum
		}
	}
	copy(out[0], b.values[:])
}

// product is zero if either factor is, though the other be infinite or NaN.
func product(a, b float32) float32 {
	if a == 0 || b == 0 {
		return 0
	}
	return float32(a * b)
}

var spareBatches = sync.Pool{New: func() any { return new(Batch) }}

// Value looks up one point.
func Value(t expr.Table, at [3]float32) float32 {
	var out [1]float32
	b := spareBatches.Get().(*Batch)
	defer spareBatches.Put(b)
	b.Values(t, [3][]float32{at[0:1], at[1:2], at[2:3]}, out[:])
	return out[0]
}

// Range is an interval that holds the value at every point of a box.
func Range(t expr.Table, at [3]expr.Interval) expr.Interval {
	lo, hi, nan := Corners(at)
	least, most := t.Range(lo, hi)
	return expr.Interval{Lo: least, Hi: most, NaN: nan}
}

// Corners gives the box that a table sees for some arguments, and whether the result may be NaN.
func Corners(at [3]expr.Interval) (lo, hi [3]float32, nan expr.NaNState) {
	for k, a := range at {
		nan |= a.NaN
		lo[k], hi[k] = Clamped(a.Lo, a.Hi)
	}
	return lo, hi, nan
}

// Clamped gives the ends of one side of that box.
func Clamped(lo, hi float32) (float32, float32) {
	switch {
	case -expr.TableReach <= lo && lo <= hi && hi <= expr.TableReach:
		return lo + 0, hi + 0
	case lo <= hi:
		return clampArgument(lo), clampArgument(hi)
	}
	return -expr.TableReach, expr.TableReach // as in a lane that is not in use
}
