package jit

import (
	"math"
	"sync"
	"unsafe"

	"github.com/zeroset3d/zeroset/internal/eval/affine"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Tables are Go code, which generated code cannot call. So the handler of a lookup's first
// instruction returns, Go works on the slots, and the handler of the second goes on from there.

// A lookupSite is a lookup in the tape that is being run.
type lookupSite struct {
	table expr.Table
	// slots and kinds are those of the three arguments, and then of the result.
	slots [4]unsafe.Pointer
	kinds [4]tape.Kind
}

func (e *engine) siteAt(position int, slots []uint32, slotBytes int) (s lookupSite) {
	code := tape.Instructions(e.tape)
	table, at := tape.Arguments(e.tape, position)
	for k, operand := range [...]uint32{at[0], at[1], at[2], uint32(position)} {
		s.slots[k] = unsafe.Pointer(&e.scratch[spillsStart+handlerSpillBytes+int(slots[operand])*slotBytes])
	}
	s.kinds[0], s.kinds[1] = code[position-1].Code.Kinds()
	_, s.kinds[2] = code[position].Code.Kinds()
	s.table, s.kinds[3] = table, code[position].Code.Axes()
	return s
}

func (s lookupSite) values(k int) []float32 { return (*[vm.BatchSize]float32)(s.slots[k])[:] }

func lookUpBatch(e *engine, s lookupSite, n int) {
	e.lookups.Values(s.table, [3][]float32{s.values(0), s.values(1), s.values(2)}, s.values(3)[:n])
}

func lookUpGradients(e *engine, s lookupSite, n int) {
	var duals [4]lookup.Duals
	for k, slot := range s.slots {
		g := (*vm.Gradients)(slot)
		duals[k] = lookup.Duals{g.V[:n], g.D[0][:n], g.D[1][:n], g.D[2][:n]}
	}
	e.lookups.Gradients(s.table, [3]lookup.Duals(duals[:3]), duals[3])
}

func lookUpIntervals(_ *engine, s lookupSite, n int) {
	lanes := func(k int) *vm.Intervals { return (*vm.Intervals)(s.slots[k]) }
	var last [3]expr.Interval
	var r expr.Interval
	for lane := range vm.Lanes {
		// Tiles above one another look up the same piece of a picture or an outline.
		if at := [3]expr.Interval{lanes(0).At(lane), lanes(1).At(lane), lanes(2).At(lane)}; lane == 0 || lane < n && at != last {
			r, last = lookup.Range(s.table, at), at
		}
		lanes(3).Set(lane, r)
	}
}

// lookUpAffines gives an affine form with zero gradient, from the interval.
func lookUpAffines(e *engine, s lookupSite, n int) {
	lookUpIntervals(e, s, n)
	a := (*affine.Forms)(s.slots[3])
	a.Gradient = [3][vm.Lanes]float32{}
	for lane := range vm.Lanes {
		lo, hi := a.Lo[lane], a.Hi[lane]
		a.Center[lane] = lo/2 + hi/2
		a.Error[lane] = math.Nextafter32(max(hi-a.Center[lane], a.Center[lane]-lo, 0x1p-60), float32(math.Inf(1)))
	}
}

// lookUp gives the function for blocks of this shape. It spreads each argument over the axes that
// any of them varies with, so a picture on a box's top is read once for each column.
func (g blockShape) lookUp() func(*engine, lookupSite, int) {
	const kinds = tape.AllAxes + 1
	projections := sync.OnceValue(func() *[kinds][kinds][vm.BatchSize]uint8 {
		var all [kinds][kinds][vm.BatchSize]uint8
		for from := range kinds {
			for to := range kinds {
				for i := range g.size(from) {
					all[from][to][i] = uint8(g.project(i, from, to))
				}
			}
		}
		return &all
	})
	return func(e *engine, s lookupSite, _ int) {
		n := g.size(s.kinds[3])
		var at [3][]float32
		for k := range at {
			at[k] = s.values(k)
			if s.kinds[k] != s.kinds[3] {
				packed := (*[vm.BatchSize]float32)(s.slots[k])
				for i, from := range projections()[s.kinds[3]][s.kinds[k]][:n] {
					e.spread[k][i] = packed[from]
				}
				at[k] = e.spread[k][:]
			}
		}
		e.lookups.Values(s.table, at, s.values(3)[:n])
	}
}
