package jit

import (
	"math"
	"sync"
	"unsafe"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/geom"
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
	x, y, z, result := (*vm.Intervals)(s.slots[0]), (*vm.Intervals)(s.slots[1]), (*vm.Intervals)(s.slots[2]), (*vm.Intervals)(s.slots[3])
	var lastLo, lastHi [3]float32
	var r expr.Interval
	for lane := range vm.Lanes {
		if lane < n {
			var lo, hi [3]float32
			lo[0], hi[0] = lookup.Clamped(x.Lo[lane], x.Hi[lane])
			lo[1], hi[1] = lookup.Clamped(y.Lo[lane], y.Hi[lane])
			lo[2], hi[2] = lookup.Clamped(z.Lo[lane], z.Hi[lane])
			// Tiles above one another look up the same piece of a picture or an outline.
			if lane == 0 || lo != lastLo || hi != lastHi {
				r.Lo, r.Hi = s.table.Range(lo, hi)
				lastLo, lastHi = lo, hi
			}
			r.NaN = x.NaN[lane] | y.NaN[lane] | z.NaN[lane]
		}
		result.Set(lane, r)
	}
}

// lookUpAffines puts the arguments' forms into the table's slabs. Without a slab, a lane has only its interval.
func lookUpAffines(e *engine, s lookupSite, n int) {
	result := (*affine.Forms)(s.slots[3])
	linear, ok := s.table.(lookup.Linear)
	if !ok {
		lookUpIntervals(e, s, n)
		for lane := range vm.Lanes {
			setLevel(result, lane)
		}
		return
	}
	// The result may share a slot with an argument.
	at := [3]affine.Forms{*(*affine.Forms)(s.slots[0]), *(*affine.Forms)(s.slots[1]), *(*affine.Forms)(s.slots[2])}
	for lane := range vm.Lanes {
		var lo, hi [3]float32
		lo, hi, result.NaN[lane] = lookup.Corners([3]expr.Interval{at[0].At(lane), at[1].At(lane), at[2].At(lane)})
		e.regions[lane] = regionOf(geom.Box{Lo: geom.Of(lo), Hi: geom.Of(hi)}, &at, lane)
	}
	linear.Slabs(e.regions[:], e.slabs[:])
	for lane := range vm.Lanes {
		result.Lo[lane], result.Hi[lane] = e.slabs[lane].Lo, e.slabs[lane].Hi
		setLevel(result, lane)
		compose(result, lane, &e.slabs[lane], &e.regions[lane].Box, &at)
	}
}

func mayBeClamped(box *geom.Box) bool { return box.Lo.Norm1()+box.Hi.Norm1() >= expr.TableReach }

func regionOf(box geom.Box, at *[3]affine.Forms, lane int) lookup.Region {
	x, y, z := &at[0], &at[1], &at[2]
	r := lookup.Region{Box: box}
	r.Slanted.Center = geom.Of([3]float32{x.Center[lane], y.Center[lane], z.Center[lane]})
	r.Slanted.Margin = geom.Of([3]float32{x.Error[lane], y.Error[lane], z.Error[lane]}).Len()
	for k := range r.Slanted.Axes {
		r.Slanted.Axes[k] = geom.Of([3]float32{x.Gradient[k][lane], y.Gradient[k][lane], z.Gradient[k][lane]})
	}
	if !(r.Slanted.Radius() < box.Size().Len()/2) || !box.Holds(geom.Around(r.Slanted.Center, 0)) || mayBeClamped(&box) {
		return lookup.RegionOf(box)
	}
	return r
}

// setLevel gives a lane the form that says no more than its interval.
func setLevel(a *affine.Forms, lane int) {
	lo, hi := a.Lo[lane], a.Hi[lane]
	a.Center[lane], a.Gradient[0][lane], a.Gradient[1][lane], a.Gradient[2][lane] = lo/2+hi/2, 0, 0, 0
	a.Error[lane] = math.Nextafter32(max(hi-a.Center[lane], a.Center[lane]-lo, 0x1p-60), f32.Inf)
}

// compose gives a lane the form of a slab at its arguments, if that is the tighter, and cuts its interval to that.
func compose(a *affine.Forms, lane int, slab *lookup.Slab, box *geom.Box, at *[3]affine.Forms) {
	if !(slab.Error < float64(a.Error[lane])) || mayBeClamped(box) {
		return
	}
	center, doubt, slopes, middle := slab.Value, slab.Error, slab.Gradient.Array(), box.Center().Array()
	var gradient geom.Vec
	for k, slope := range slopes {
		if arg := &at[k]; slope != 0 {
			center += slope * (float64(arg.Center[lane]) - middle[k])
			gradient = gradient.AddScaled(geom.Of([3]float32{arg.Gradient[0][lane], arg.Gradient[1][lane], arg.Gradient[2][lane]}), slope)
			doubt += math.Abs(slope) * float64(arg.Error[lane])
		}
	}
	doubt += 0x1p-22*(math.Abs(center)+gradient.Norm1()+doubt) + 0x1p-60 // for rounding to float32
	if !(doubt < float64(a.Error[lane])) {
		return
	}
	a.Center[lane], a.Error[lane] = float32(center), float32(doubt)
	a.Gradient[0][lane], a.Gradient[1][lane], a.Gradient[2][lane] = float32(gradient.X), float32(gradient.Y), float32(gradient.Z)
	reach := gradient.Norm1() + doubt
	a.Lo[lane], a.Hi[lane] = max(a.Lo[lane], float32(center-reach)), min(a.Hi[lane], float32(center+reach))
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
