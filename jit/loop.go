package jit

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/internal/simd/native"
	"github.com/zeroset3d/zeroset/jit/internal/kernel"
	"github.com/zeroset3d/zeroset/vm"
)

// suspects has a bit for each point whose gradient a loop may have got wrong.
type suspects [vm.BatchSize / 64]uint64

// A loopCompiler turns a whole tape into one loop over the points, with its values in
// registers. It holds the memory that doing so reuses.
type loopCompiler struct {
	body      simd.Program
	assembler native.Assembler
	results   []kernel.Dual
}

func (c *loopCompiler) compile(t *vm.Tape, gradients bool) (entry, spillBytes int) {
	c.body.IsWide = isWide
	w := kernel.NewWriter(&c.body)
	code := tape.Instructions(t)
	c.results = slices.Grow(c.results[:0], len(code))[:len(code)]
	for axis := range 3 {
		c.results[1+axis] = inputDual(w, axis)
	}
	output, suspect := 0, simd.Zero
	for i := tape.First; i < len(code); i++ {
		in, op := code[i], code[i].Code.Op()
		if in.A == 0 || in.B == 0 {
			c.results[0] = kernel.Dual{Value: w.Const(in.Imm)}
		}
		switch a, b := c.results[in.A], c.results[in.B]; {
		case isOutput(op) && gradients:
			storeDual(w, output*gradientsBytes, w.Canonical(a))
			suspect = w.Binary(simd.Or, suspect, w.Suspect(a))
			output++
		case isOutput(op):
			w.Write(simd.Store, simd.Result, output*valuesBytes, a.Value)
			w.Write(simd.StoreSigns, simd.OperandB, output*valuesBytes, w.Inside(a.Value))
			output++
		case gradients:
			c.results[i] = w.FastGradient(op, a, b)
		default:
			c.results[i].Value = w.Value(op, a.Value, b.Value)
		}
	}
	w.Report()
	routine := streaming(tape.Return, simd.ForEachPoint, w.Lanes())
	routine.Body = &c.body
	if gradients {
		w.Write(simd.StoreSigns, simd.Choices, 0, suspect)
		routine.Stride[simd.Choices] = w.Lanes() / 8
	}
	c.assembler.Reset()
	return c.assembler.Add(&routine)
}
