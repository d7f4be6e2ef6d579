package jit

import (
	"unsafe"

	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/jit/internal/kernel"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// An interval slot is a vm.Intervals.
const (
	intervalBytes = int(unsafe.Sizeof(vm.Intervals{}))
	hiOffset      = int(unsafe.Offsetof(vm.Intervals{}.Hi))
	nanOffset     = int(unsafe.Offsetof(vm.Intervals{}.NaN))
)

var intervalFamily = family{slotBytes: intervalBytes, isOverBoxes: true, write: writeIntervals, lookUp: lookUpIntervals}

func writeIntervals(w kernel.Writer, op expr.Op, kindA, kindB tape.Kind) simd.Routine {
	routine := simd.Routine{Repeat: 1}
	if op == enter {
		copyInputs(w, intervalBytes, intervalBytes, intervalBytes)
		return routine
	}
	for vector := range vm.Lanes / w.Lanes() {
		offset := vector * simd.Bytes
		a, b := operands(op, kindA, kindB, func(base simd.Base, kind tape.Kind) kernel.Interval {
			if kind == tape.Immediate {
				return kernel.Finite(immediate(w))
			}
			load := func(field int) simd.Value { return w.Read(simd.Load, base, offset+field) }
			return kernel.Interval{Lo: load(0), Hi: load(hiOffset), NaN: load(nanOffset)}
		})
		var result kernel.Interval
		switch {
		case isOutput(op):
			result = kernel.Interval{Lo: w.PlainZero(a.Lo), Hi: w.PlainZero(a.Hi), NaN: a.NaN}
			routine.OutputBytes = intervalBytes
		case tape.IsSelection(op):
			var onlyA, onlyB simd.Value
			result, onlyA, onlyB = w.Choose(op, a, b)
			writeChoices(w, vector, onlyA, onlyB)
		default:
			result = w.Range(op, a, b)
		}
		w.Write(simd.Store, simd.Result, offset, result.Lo)
		w.Write(simd.Store, simd.Result, offset+hiOffset, result.Hi)
		w.Write(simd.Store, simd.Result, offset+nanOffset, result.NaN)
	}
	return routine
}

func writeChoices(w kernel.Writer, vector int, onlyA, onlyB simd.Value) {
	w.Write(simd.StoreSigns, simd.Choices, vector, onlyA)
	w.Write(simd.StoreSigns, simd.Choices, vector+vm.Lanes/8, onlyB)
}
