//go:build unix

package jit

import (
	"bytes"
	"slices"
	"testing"
	"unsafe"

	"github.com/zeroset3d/zeroset/internal/eval/affine"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/internal/simd/native"
	"github.com/zeroset3d/zeroset/internal/testing/guardtest"
	"github.com/zeroset3d/zeroset/vm"
)

// arenas has one for each buffer that generated code is given.
type arenas [7]guardtest.Arena

func newArenas(tb testing.TB) (all *arenas) {
	all = new(arenas)
	for i := range all {
		all[i] = guardtest.New(tb)
	}
	return all
}

// A guarded engine runs generated code on copies of its buffers, each of just the size that it
// is meant to be, against a guard page. Code that strays crashes the test.
type guarded struct {
	*engine
	t      *testing.T
	arenas *arenas
	side   guardtest.Side
	// These are the buffers that the caller gave.
	in, out, choices []byte
}

func newGuarded(t *testing.T, a *arenas, side guardtest.Side) *guarded {
	g := &guarded{engine: new(engine), t: t, arenas: a, side: side}
	g.intercept = g.moveAndCall
	return g
}

func bytesAt[T vm.Boxes | vm.Points | vm.Block | [3]affine.Forms | suspects](p *T) []byte {
	return guardtest.Bytes(unsafe.Slice(p, 1))
}

func (g *guarded) Intervals(t *vm.Tape, boxes *vm.Boxes, n int, out []vm.Intervals, trace *vm.Trace) {
	g.in, g.out, g.choices = bytesAt(boxes), guardtest.Bytes(out), guardtest.Bytes(tape.Record(trace, t))
	g.engine.Intervals(t, boxes, n, out, trace)
}

func (g *guarded) Affines(t *vm.Tape, in *[3]affine.Forms, out []affine.Forms, trace *vm.Trace) {
	g.in, g.out, g.choices = bytesAt(in), guardtest.Bytes(out), guardtest.Bytes(tape.Record(trace, t))
	g.engine.Affines(t, in, out, trace)
}

func (g *guarded) Batch(t *vm.Tape, points *vm.Points, n int, out []vm.Values) {
	g.in, g.out, g.choices = bytesAt(points), guardtest.Bytes(out), nil
	g.engine.Batch(t, points, n, out)
}

func (g *guarded) Gradients(t *vm.Tape, points *vm.Points, n int, out []vm.Gradients) {
	g.in, g.out, g.choices = bytesAt(points), guardtest.Bytes(out), bytesAt(&g.suspects)
	g.engine.Gradients(t, points, n, out)
}

func (g *guarded) Block(t *vm.Tape, block *vm.Block, out []vm.Values) {
	g.in, g.out, g.choices = bytesAt(block)[:unsafe.Sizeof(block.Coords)], guardtest.Bytes(out), nil
	g.engine.Block(t, block, out)
}

// compileLoops makes the engine use loops for t from now on, and reports whether it can.
func (g *guarded) compileLoops(t *vm.Tape) bool {
	enough := compileAfter(t) + 1
	return g.valueLoops.find(&g.compiler, t, request{points: enough}) != nil &&
		g.gradientLoops.find(&g.compiler, t, request{points: enough, gradients: true}) != nil
}

// A buffer is memory that generated code is given, and the frame's pointers into it.
type buffer struct {
	name     string
	data     []byte
	writable bool
	pointers []*uintptr
}

func (g *guarded) buffers(frame *simd.Frame, scratchBytes int) []buffer {
	// A block that goes to a loop is first spread over the engine's own points.
	given := func(data []byte, at uintptr) []byte {
		if own := bytesAt(&g.points); at == address(&own[0]) {
			return own
		}
		return data
	}
	all := []buffer{
		{"inputs", given(g.in, frame.Inputs), false, []*uintptr{&frame.Inputs}},
		{"outputs", given(g.out, frame.Outputs), true, []*uintptr{&frame.Outputs}},
		{"scratch", g.scratch[:scratchBytes], true, []*uintptr{&frame.Spills, &frame.Memory}},
	}
	if g.choices != nil && frame.Choice >= address(&g.choices[0]) { // or else it is all but nil
		all = append(all, buffer{"choices", g.choices, true, []*uintptr{&frame.Choice}})
	}
	if frame.Handlers == 0 {
		return all
	}
	families := []*family{&intervalFamily, &affineFamily, &batchFamily, &flatFamily, &deepFamily, &gradientFamily}
	f := families[slices.IndexFunc(families, func(f *family) bool { return address(&f.handlers[0]) == frame.Handlers })]
	slots, _ := g.slots.For(g.tape, f.slotBytes)
	return append(all,
		buffer{"tape", guardtest.Bytes(tape.Instructions(g.tape)), false, []*uintptr{&frame.Instr}},
		buffer{"slot table", guardtest.Bytes(slots), false, []*uintptr{&frame.SlotTable, &frame.Slot}},
		buffer{"handlers", guardtest.Bytes(f.handlers[:]), false, []*uintptr{&frame.Handlers}},
	)
}

func (g *guarded) moveAndCall(frame simd.Frame, scratchBytes int) {
	buffers := g.buffers(&frame, scratchBytes)
	copies := make([][]byte, len(buffers))
	for i, b := range buffers {
		copies[i] = guardtest.Copy(g.arenas[i], g.side, b.data)
		for _, p := range b.pointers {
			*p += address(&copies[i][0]) - address(&b.data[0])
		}
	}
	native.Call(&frame)
	for i, b := range buffers {
		if b.writable {
			copy(b.data, copies[i])
		} else if !bytes.Equal(b.data, copies[i]) {
			g.t.Fatalf("generated code wrote to its %s", b.name)
		}
	}
}
