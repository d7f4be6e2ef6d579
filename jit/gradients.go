package jit

import (
	"unsafe"

	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/jit/internal/kernel"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A gradient slot is a vm.Gradients, padded.
const (
	gradientsBytes    = int(unsafe.Sizeof(vm.Gradients{}))
	gradientSlotBytes = gradientsBytes + slotPadding
)

var gradientFamily = family{slotBytes: gradientSlotBytes, write: writeGradients, lookUp: lookUpGradients}

// inputDual is a coordinate of the input points, with its derivatives.
func inputDual(w kernel.Writer, axis int) kernel.Dual {
	d := kernel.Dual{Value: w.Read(simd.Load, simd.OperandA, axis*valuesBytes)}
	d.D[axis] = w.Const(1)
	return d
}

func storeDual(w kernel.Writer, offset int, d kernel.Dual) {
	w.Write(simd.Store, simd.Result, offset, d.Value)
	for axis, v := range d.D {
		w.Write(simd.Store, simd.Result, offset+(1+axis)*batchBytes, v)
	}
}

func writeGradients(w kernel.Writer, op expr.Op, kindA, kindB tape.Kind) simd.Routine {
	routine := streaming(op, simd.ForEachPoint, w.Lanes())
	a, b := operands(op, kindA, kindB, func(base simd.Base, kind tape.Kind) kernel.Dual {
		if kind == tape.Immediate {
			return kernel.Dual{Value: immediate(w)}
		}
		load := func(part int) simd.Value { return w.Read(simd.Load, base, part*batchBytes) }
		return kernel.Dual{Value: load(0), D: [3]simd.Value{load(1), load(2), load(3)}}
	})
	switch {
	case op == enter:
		for axis := range 3 {
			storeDual(w, (1+axis)*gradientSlotBytes, inputDual(w, axis))
		}
	case isOutput(op):
		routine.OutputBytes = gradientsBytes
		storeDual(w, 0, w.Canonical(a))
	default:
		storeDual(w, 0, w.Gradient(op, a, b))
	}
	return routine
}
