package jit

import (
	"unsafe"

	"github.com/zeroset3d/zeroset/internal/eval/affine"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/jit/internal/kernel"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// An affine slot is a affine.Forms: a row of lanes for each of its parts.
const affineBytes = int(unsafe.Sizeof(affine.Forms{}))

var affineFamily = family{slotBytes: affineBytes, isOverBoxes: true, write: writeAffines, lookUp: lookUpAffines}

func parts(a *kernel.Affine) [affineBytes / (4 * vm.Lanes)]*simd.Value {
	return [...]*simd.Value{&a.Lo, &a.Hi, &a.NaN, &a.Center, &a.Gradient[0], &a.Gradient[1], &a.Gradient[2], &a.Error}
}

func writeAffines(w kernel.Writer, op expr.Op, kindA, kindB tape.Kind) simd.Routine {
	routine := simd.Routine{Repeat: 1}
	if op == enter {
		copyInputs(w, affineBytes, affineBytes, affineBytes)
		return routine
	}
	for vector := range vm.Lanes / w.Lanes() {
		offset := func(part int) int { return part*4*vm.Lanes + vector*simd.Bytes }
		a, b := operands(op, kindA, kindB, func(base simd.Base, kind tape.Kind) (read kernel.Affine) {
			if kind == tape.Immediate {
				return kernel.FiniteAffine(immediate(w))
			}
			for i, part := range parts(&read) {
				*part = w.Read(simd.Load, base, offset(i))
			}
			return read
		})
		if isOutput(op) {
			routine.OutputBytes = affineBytes
		} else {
			var onlyA, onlyB simd.Value
			a, onlyA, onlyB = w.Affine(op, a, b)
			if tape.IsSelection(op) {
				writeChoices(w, vector, onlyA, onlyB)
			}
		}
		for i, part := range parts(&a) {
			w.Write(simd.Store, simd.Result, offset(i), *part)
		}
	}
	return routine
}
