package jit

import (
	"unsafe"

	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/jit/internal/kernel"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const (
	batchBytes  = 4 * vm.BatchSize
	valuesBytes = int(unsafe.Sizeof(vm.Values{}))
	signsOffset = int(unsafe.Offsetof(vm.Values{}.Inside))
	// Slots are padded so that they do not all fall in the same sets of the cache.
	slotPadding    = 64
	valueSlotBytes = batchBytes + slotPadding
	// batchStep is the number of points in one run of a batch handler's body.
	batchStep = 32
)

var (
	flatGrid, deepGrid = blockShape((&vm.Block{Flat: true}).Shape()), blockShape((&vm.Block{}).Shape())

	batchFamily = family{slotBytes: valueSlotBytes, write: writeBatch, lookUp: lookUpBatch}
	flatFamily  = family{slotBytes: valueSlotBytes, axes: 3, write: flatGrid.write, lookUp: flatGrid.lookUp()}
	deepFamily  = family{slotBytes: valueSlotBytes, axes: 7, write: deepGrid.write, lookUp: deepGrid.lookUp()}
)

// writeValue adds op for one vector of a handler's result, which starts at a point.
func writeValue(w kernel.Writer, op expr.Op, point int, a, b simd.Value) {
	if isOutput(op) {
		w.Write(simd.StoreSigns, simd.OperandB, point/8, w.Inside(a))
	} else {
		a = w.Value(op, a, b)
	}
	w.Write(simd.Store, simd.Result, 4*point, a)
}

// streaming is a routine that steps through values, some points at a time.
func streaming(op expr.Op, repeat, points int) simd.Routine {
	step := 4 * points
	r := simd.Routine{Repeat: repeat, Stride: [simd.NumBases]int{simd.OperandA: step, simd.Result: step}}
	if isOutput(op) {
		r.OutputBytes, r.SignOffset, r.Stride[simd.OperandB] = valuesBytes, signsOffset, points/8
	} else if isBinary(op) {
		r.Stride[simd.OperandB] = step
	}
	return r
}

func writeBatch(w kernel.Writer, op expr.Op, kindA, kindB tape.Kind) simd.Routine {
	routine := streaming(op, simd.ForEachPoint, batchStep)
	if op == enter {
		copyInputs(w, 4*batchStep, valuesBytes, valueSlotBytes)
		return routine
	}
	for point := 0; point < batchStep; point += w.Lanes() {
		a, b := operands(op, kindA, kindB, func(base simd.Base, kind tape.Kind) simd.Value {
			if kind == tape.Immediate {
				return immediate(w)
			}
			return w.Read(simd.Load, base, 4*point)
		})
		writeValue(w, op, point, a, b)
	}
	return routine
}

// A blockShape is the shape of a block. A slot holds a value only along the axes that
// it depends on, packed: 8 numbers if that is y alone, in an 8×8×4 block.
type blockShape [3]int

// size is how many numbers a value of the given kind has.
func (g blockShape) size(kind tape.Kind) int {
	size := 1
	for axis, n := range g {
		if kind>>axis&1 != 0 {
			size *= n
		}
	}
	return size
}

// project takes the index of a number in a value of kind from, to the index of
// the same point in a value of kind to.
func (g blockShape) project(index int, from, to tape.Kind) (projected int) {
	stride := 1
	for axis, n := range g {
		if to>>axis&1 != 0 {
			projected += index % n * stride
			stride *= n
		}
		if from>>axis&1 != 0 {
			index /= n
		}
	}
	return projected
}

func (g blockShape) write(w kernel.Writer, op expr.Op, kindA, kindB tape.Kind) simd.Routine {
	if op == enter {
		const axisBytes = int(unsafe.Sizeof(vm.Block{}.Coords[0]))
		copyInputs(w, axisBytes, axisBytes, valueSlotBytes)
		return simd.Routine{Repeat: 1}
	}
	result := (kindA | kindB) & tape.AllAxes
	if isOutput(op) {
		result = tape.AllAxes
	}
	// A full block is done in quarters: unrolled whole, a few handlers would fill
	// the processor's cache of decoded instructions.
	points, repeat := g.size(result), 1
	if points == vm.BatchSize {
		points, repeat = points/4, 4
	}
	routine := streaming(op, repeat, points)
	for point := 0; point < points; point += simd.Width {
		a, b := operands(op, kindA, kindB, func(base simd.Base, kind tape.Kind) simd.Value {
			routine.Stride[base] = 4 * g.project(points, result, kind)
			offset := 4 * g.project(point, result, kind)
			switch alongVector := result & -result; {
			case kind == tape.Immediate:
				return immediate(w)
			case kind&alongVector == 0:
				return w.Read(simd.Splat, base, offset)
			default:
				return w.Read(simd.Load, base, offset)
			}
		})
		writeValue(w, op, point, a, b)
	}
	return routine
}
