package jit

import (
	"runtime"
	"unsafe"

	"github.com/zeroset3d/zeroset/internal/tape"
	"github.com/zeroset3d/zeroset/jit/internal/amd64"
	"github.com/zeroset3d/zeroset/jit/internal/simd"
	"github.com/zeroset3d/zeroset/vm"
)

// An engine is the [vm.Engine] that calls generated code. That code checks
// nothing, so the lengths that it relies on are checked here.
type engine struct {
	// scratch holds the spilled vectors, and after them the slots.
	scratch []byte
	slots   tape.Slots
	// The call's buffers are held here, which also keeps them off the stack.
	tape            *vm.Tape
	inputs, outputs unsafe.Pointer

	valueLoop, gradientLoop loop
	compiler                loopCompiler
	unwanted                vm.Trace
}

func address[T byte | uint32 | uintptr | tape.Instr](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }

func vectors(n, perRun int) uintptr {
	return uintptr((min(max(n, 1), vm.BatchSize) + perRun*simd.Width - 1) / (perRun * simd.Width))
}

func (e *engine) Intervals(t *vm.Tape, boxes *vm.Boxes, _ int, out []vm.Intervals, trace *vm.Trace) {
	if trace == nil {
		trace = &e.unwanted
	}
	choices := tape.Record(trace, t)
	e.tape, e.inputs, e.outputs = t, unsafe.Pointer(boxes), first(out, t)
	e.runHandlers(&intervalFamily, &simd.Frame{Choice: address(&choices[tape.First-1])})
	runtime.KeepAlive(choices)
}

func (e *engine) Block(t *vm.Tape, block *vm.Block, out []vm.Values) {
	e.tape, e.inputs, e.outputs = t, unsafe.Pointer(block), first(out, t)
	if block.Flat {
		e.runHandlers(&flatFamily, &simd.Frame{})
	} else {
		e.runHandlers(&deepFamily, &simd.Frame{})
	}
}

func (e *engine) Batch(t *vm.Tape, points *vm.Points, n int, out []vm.Values) {
	e.tape, e.inputs, e.outputs = t, unsafe.Pointer(points), first(out, t)
	if e.valueLoop.ready(&e.compiler, t, n, false) {
		e.runLoop(&e.valueLoop, n)
	} else {
		e.runHandlers(&batchFamily, &simd.Frame{Repeats: vectors(n, batchUnroll)})
	}
}

func (e *engine) Gradients(t *vm.Tape, points *vm.Points, n int, out []vm.Gradients) {
	e.tape, e.inputs, e.outputs = t, unsafe.Pointer(points), first(out, t)
	if e.gradientLoop.ready(&e.compiler, t, n, true) {
		e.runLoop(&e.gradientLoop, n)
	} else {
		e.runHandlers(&gradientFamily, &simd.Frame{Repeats: vectors(n, 1)})
	}
}

// first points at out, and panics unless it has room for t's outputs.
func first[T vm.Intervals | vm.Values | vm.Gradients](out []T, t *vm.Tape) unsafe.Pointer {
	_ = out[t.Outputs()-1]
	return unsafe.Pointer(&out[0])
}

func (e *engine) runHandlers(f *family, frame *simd.Frame) {
	// Compile has made the handlers, unless the tape is another back end's.
	if err := needHandlers(e.tape); err != nil {
		panic(err)
	}
	code := tape.Instructions(e.tape)
	slots, slotCount := e.slots.For(e.tape, f.slotBytes)
	frame.Code, frame.Handlers = f.handlers[tape.Encode(enter, 0, 0)], address(&f.handlers[0])
	frame.Instr, frame.Slot, frame.SlotTable = address(&code[tape.First-1]), address(&slots[tape.First-1]), address(&slots[0])
	e.call(frame, handlerSpillBytes+slotCount*f.slotBytes)
}

func (e *engine) runLoop(l *loop, n int) {
	e.call(&simd.Frame{Code: l.entry, Repeats: vectors(n, 1)}, l.spillBytes)
}

func (e *engine) call(frame *simd.Frame, scratchBytes int) {
	if len(e.scratch) <= scratchBytes {
		// Go aligns an allocation this large to a page.
		e.scratch = make([]byte, max(scratchBytes+scratchBytes/4, 128<<10))
	}
	frame.Inputs, frame.Outputs = uintptr(e.inputs), uintptr(e.outputs)
	frame.Spills, frame.Memory = address(&e.scratch[0]), address(&e.scratch[handlerSpillBytes])
	amd64.Call(frame)
	runtime.KeepAlive(e)
}
