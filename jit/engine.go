package jit

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/eval/affine"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/internal/simd/native"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// An engine is the [vm.Engine] that calls generated code. That code checks
// nothing, so the lengths that it relies on are checked here.
type engine struct {
	points vm.Points // first, so that it is aligned
	// scratch holds the trap's mark, the largest angles, the spilled vectors, and after them the slots.
	scratch []byte
	slots   tape.Slots
	// The call's buffers are held here, which also keeps them off the stack.
	tape            *vm.Tape
	inputs, outputs unsafe.Pointer

	valueLoops, gradientLoops loopCache
	suspects                  suspects
	compiler                  loopCompiler
	interpreter               vm.Engine
	discardedTrace            vm.Trace
	lookups                   lookup.Batch
	regions                   [vm.Lanes]lookup.Region
	slabs                     [vm.Lanes]lookup.Slab
	spread                    [3][vm.BatchSize]float32

	// intercept, which only tests set, makes each call with its buffers moved between guard pages.
	intercept func(frame simd.Frame, scratchBytes int)
}

const spillsStart = -trappedOffset

func address[T byte | uint32 | uint64 | atomic.Uintptr | tape.Instr](p *T) uintptr {
	return uintptr(unsafe.Pointer(p))
}

// runs is how often a body runs for n points, if it takes so many at a time.
func runs(n, step int) uintptr { return uintptr((min(max(n, 1), vm.BatchSize) + step - 1) / step) }

// vectorStep is the points in one run of a loop, or of a handler for gradients.
var vectorStep = (&simd.Program{IsWide: isWide}).Lanes()

func (e *engine) Intervals(t *vm.Tape, boxes *vm.Boxes, n int, out []vm.Intervals, trace *vm.Trace) {
	e.tape, e.inputs, e.outputs = t, unsafe.Pointer(boxes), first(out, t)
	e.runTraced(&intervalFamily, n, trace)
}

func (e *engine) Affines(t *vm.Tape, in *[3]affine.Forms, out []affine.Forms, trace *vm.Trace) {
	e.tape, e.inputs, e.outputs = t, unsafe.Pointer(in), first(out, t)
	e.runTraced(&affineFamily, vm.Lanes, trace)
}

func (e *engine) runTraced(f *family, n int, trace *vm.Trace) {
	if trace == nil {
		trace = &e.discardedTrace
	}
	choices := tape.Record(trace, e.tape)
	e.runHandlers(f, n, &simd.Frame{Choice: address(&choices[0])})
	runtime.KeepAlive(choices)
}

func (e *engine) Block(t *vm.Tape, block *vm.Block, out []vm.Values) {
	f := &deepFamily
	if block.Flat {
		f = &flatFamily
	}
	// A short tape saves less in a loop than it takes to look for one.
	const worthALoop = 24
	if t.Len() >= worthALoop && e.valueLoops.find(&e.compiler, t, request{points: vm.BatchSize, blockAxes: f.axes}) != nil {
		e.tape, e.inputs, e.outputs = blockPoints(), unsafe.Pointer(block), unsafe.Pointer(&e.points)
		e.runHandlers(f, vm.BatchSize, &simd.Frame{})
		e.Batch(t, &e.points, vm.BatchSize, out)
		return
	}
	e.tape, e.inputs, e.outputs = t, unsafe.Pointer(block), first(out, t)
	e.runHandlers(f, vm.BatchSize, &simd.Frame{})
	if e.metLargeNumber() {
		e.interpreter.Block(t, block, out)
	}
}

// blockPoints gives x, y and z as they are, which spreads a block's coordinates over its points.
var blockPoints = sync.OnceValue(func() *vm.Tape { return vm.Compile(expr.NewGraph().Formula(expr.X, expr.Y, expr.Z)).Tape() })

func (e *engine) Batch(t *vm.Tape, points *vm.Points, n int, out []vm.Values) {
	e.tape, e.inputs, e.outputs = t, unsafe.Pointer(points), first(out, t)
	if l := e.valueLoops.find(&e.compiler, t, request{points: n}); l != nil {
		e.runLoop(l, n)
	} else {
		e.runHandlers(&batchFamily, n, &simd.Frame{Repeats: runs(n, batchStep)})
	}
	if e.metLargeNumber() {
		e.interpreter.Batch(t, points, n, out)
	}
}

func (e *engine) Gradients(t *vm.Tape, points *vm.Points, n int, out []vm.Gradients) {
	e.tape, e.inputs, e.outputs = t, unsafe.Pointer(points), first(out, t)
	l := e.gradientLoops.find(&e.compiler, t, request{points: n, gradients: true})
	e.suspects = suspects{}
	if l != nil {
		e.runLoop(l, n)
	}
	if l == nil || e.suspects != (suspects{}) {
		e.runHandlers(&gradientFamily, n, &simd.Frame{Repeats: runs(n, vectorStep)})
	}
	if e.metLargeNumber() {
		e.interpreter.Gradients(t, points, n, out)
	}
}

// metLargeNumber reports whether the last call met an angle or a quotient that only the
// interpreter gets right. That keeps rare cases out of the kernels, and branches with them.
func (e *engine) metLargeNumber() bool {
	const mayMeet = 1<<expr.Sin | 1<<expr.Cos | 1<<expr.Tan | 1<<expr.Mod
	if tape.Ops(e.tape)&mayMeet == 0 {
		return false
	}
	largest := (*[simd.WideBytes / 4]float32)(unsafe.Pointer(&e.scratch[spillsStart+simd.LargestOffset]))
	met := slices.ContainsFunc(largest[:], func(v float32) bool { return v > f32.LargestAngle })
	if met {
		clear(largest[:])
		if e.interpreter == nil {
			e.interpreter = vm.Compile(expr.NewGraph().Formula(expr.X)).NewEvaluator().Engine
		}
	}
	return met
}

// first points at out, and panics unless it has room for t's outputs.
func first[T vm.Intervals | affine.Forms | vm.Values | vm.Gradients](out []T, t *vm.Tape) unsafe.Pointer {
	_ = out[t.Outputs()-1]
	return unsafe.Pointer(&out[0])
}

// runHandlers runs the tape on n points or lanes. The frame's Choice is that of position 0.
func (e *engine) runHandlers(f *family, n int, frame *simd.Frame) {
	f.started.Do(f.start)
	code, choices := tape.Instructions(e.tape), frame.Choice
	slots, slotCount := e.slots.For(e.tape, f.slotBytes)
	frame.Handlers, frame.SlotTable = address(&f.handlers[0]), address(&slots[0])
	const start = tape.First - 1
	for position := start; position != 0; {
		handler := tape.Encode(enter, 0, 0)
		if position != start {
			f.lookUp(e, e.siteAt(position, slots, f.slotBytes), n)
			handler = code[position].Code
		}
		frame.Code, frame.Instr = f.handlers[handler].Load(), address(&code[position])
		frame.Slot, frame.Choice = address(&slots[position]), choices+4*uintptr(position)
		e.call(frame, handlerSpillBytes+slotCount*f.slotBytes)
		position = tape.NextLookup(e.tape, position)
		if trapped := &e.scratch[spillsStart+trappedOffset]; *trapped != 0 {
			*trapped, position = 0, start
			if err := f.complete(e.tape); err != nil { // the system granted executable memory, and has none left
				panic(err)
			}
		}
	}
}

func (e *engine) runLoop(l *loop, n int) {
	e.call(&simd.Frame{Code: l.entry, Repeats: runs(n, vectorStep), Choice: address(&e.suspects[0])}, l.spillBytes)
}

func (e *engine) call(frame *simd.Frame, scratchBytes int) {
	scratchBytes += spillsStart
	if len(e.scratch) <= scratchBytes {
		// Go aligns an allocation this large to a page.
		e.scratch = make([]byte, max(scratchBytes+scratchBytes/4, 128<<10))
	}
	frame.Inputs, frame.Outputs = uintptr(e.inputs), uintptr(e.outputs)
	frame.Spills, frame.Memory = address(&e.scratch[spillsStart]), address(&e.scratch[spillsStart+handlerSpillBytes])
	if e.intercept != nil {
		e.intercept(*frame, scratchBytes)
		return
	}
	native.Call(frame)
	runtime.KeepAlive(e)
}
