package jit

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/tape"
	"github.com/zeroset3d/zeroset/jit/internal/amd64"
	"github.com/zeroset3d/zeroset/jit/internal/execmem"
	"github.com/zeroset3d/zeroset/jit/internal/kernel"
	"github.com/zeroset3d/zeroset/jit/internal/simd"
	"github.com/zeroset3d/zeroset/vm"
)

// maxLoopLen is the longest tape that is compiled, since compiling cannot be cancelled.
const maxLoopLen = 100_000

// compileAfter is how many points in a row a tape must be given before it is compiled.
// By then the handlers have lost about what compiling costs, so the total is never far
// from the best choice. BenchmarkLoop has the figures.
func compileAfter(t *vm.Tape) int {
	// What compiling an instruction and changing the pages' protection cost, in
	// instructions run on a batch by the handlers.
	const perInstruction, perLoop = 8, 600
	return vm.BatchSize * (perInstruction + perLoop/t.Len())
}

// A loop is the one tape that an engine has compiled whole, for values or for
// gradients, and the count that decides when another takes its place.
type loop struct {
	compiled   tape.Identity
	region     *execmem.Region
	entry      uintptr
	spillBytes int

	candidate tape.Identity
	points    int
}

// A loopCompiler is the memory that compiling reuses.
type loopCompiler struct {
	body      simd.Program
	assembler amd64.Assembler
	results   []kernel.Dual
}

// ready reports whether t is compiled, and compiles it if n more points earn that.
func (l *loop) ready(c *loopCompiler, t *vm.Tape, n int, gradients bool) bool {
	id := tape.Identify(t)
	if id == l.compiled {
		return true
	}
	if id != l.candidate {
		l.candidate, l.points = id, 0
	}
	if l.points += n; l.points <= compileAfter(t) || t.Len() > maxLoopLen {
		return false
	}
	l.compiled, l.points = tape.Identity{}, 0
	entry, spillBytes := c.compile(t, gradients)
	region, err := execmem.Load(c.assembler.Code(), l.region)
	if l.region = region; err != nil {
		return false // the handlers give the same result
	}
	l.compiled, l.entry, l.spillBytes = id, region.Address(entry), spillBytes
	return true
}

func (c *loopCompiler) compile(t *vm.Tape, gradients bool) (entry, spillBytes int) {
	c.body.Reset()
	w := kernel.Writer{Program: &c.body}
	code := tape.Instructions(t)
	c.results = slices.Grow(c.results[:0], len(code))[:len(code)]
	for axis := range 3 {
		c.results[1+axis] = inputDual(w, axis)
	}
	output := 0
	for i := tape.First; i < len(code); i++ {
		in, op := code[i], code[i].Code.Op()
		c.results[0] = kernel.Dual{Value: w.Const(in.Imm)}
		switch a, b := c.results[in.A], c.results[in.B]; {
		case isOutput(op) && gradients:
			storeDual(w, output*gradientsBytes, w.Finished(a))
			output++
		case isOutput(op):
			w.Write(simd.Store, simd.Result, output*valuesBytes, a.Value)
			w.Write(simd.StoreSigns, simd.OperandB, output*valuesBytes, w.Inside(a.Value))
			output++
		case gradients:
			c.results[i] = w.Gradient(op, a, b)
		default:
			c.results[i].Value = w.Value(op, a.Value, b.Value)
		}
	}
	routine := sweep(tape.Return, simd.ForEachPoint, 1)
	routine.Body = &c.body
	c.assembler.Reset()
	return c.assembler.Add(&routine)
}
