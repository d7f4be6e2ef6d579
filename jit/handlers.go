package jit

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/zeroset3d/zeroset/internal/tape"
	"github.com/zeroset3d/zeroset/jit/internal/execmem"
	"github.com/zeroset3d/zeroset/jit/internal/kernel"
	"github.com/zeroset3d/zeroset/jit/internal/simd"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// enter is the op of the handler that starts a tape, by copying x, y and z to
// their slots. No tape holds it.
const enter = expr.Axis

// handlerSpillBytes is more than any handler spills.
const handlerSpillBytes = 64 * simd.Bytes

// A family is the handlers for one kind of evaluation.
type family struct {
	slotBytes int
	// encloses says that it works on boxes, and not on points.
	encloses bool
	// axes are those that tell one handler from another.
	axes tape.Kind
	// write adds a handler's body to the program, and says how to run it.
	write func(w kernel.Writer, op expr.Op, a, b tape.Kind) simd.Routine

	// handlers has the address for each code of the ops that are made.
	handlers [tape.NumCodes]uintptr
	made     atomic.Uint64 // a tape.OpSet
	making   sync.Mutex
	regions  []*execmem.Region
}

// need makes the handlers for those ops of t that have none yet. Most processes use
// few families and few ops, and making them all would take longer than most pictures.
func (f *family) need(t *vm.Tape) error {
	needed := uint64(tape.Ops(t) | 1<<enter)
	if needed&^f.made.Load() == 0 {
		return nil
	}
	f.making.Lock()
	defer f.making.Unlock()
	missing := needed &^ f.made.Load()
	if missing == 0 {
		return nil
	}
	entries := map[tape.Code]int{}
	var code assembler
	var body simd.Program
	for ; missing != 0; missing &= missing - 1 {
		f.generate(&code, &body, expr.Op(bits.TrailingZeros64(missing)), entries)
	}
	region, err := execmem.Load(code.Code(), nil)
	if err != nil {
		return err
	}
	for code, entry := range entries {
		f.handlers[code] = region.Address(entry)
	}
	f.regions = append(f.regions, region)
	f.made.Or(needed)
	return nil
}

// generate adds op's handlers, and notes the entry for each place in f's table.
func (f *family) generate(code *assembler, body *simd.Program, op expr.Op, entries map[tape.Code]int) {
	distinct := map[[2]tape.Kind]int{}
	for _, kinds := range operandKinds(op) {
		key := [2]tape.Kind{kinds[0] & (f.axes | tape.Immediate), kinds[1] & (f.axes | tape.Immediate)}
		if _, ok := distinct[key]; !ok {
			distinct[key] = f.assemble(code, body, op, key)
		}
		entries[tape.Encode(op, kinds[0], kinds[1])] = distinct[key]
	}
}

func (f *family) assemble(code *assembler, body *simd.Program, op expr.Op, kinds [2]tape.Kind) (entry int) {
	w := kernel.NewWriter(body)
	routine := f.write(w, op, kinds[0], kinds[1])
	if !f.encloses {
		w.Report()
	}
	if routine.Body = body; op != tape.Return {
		routine.SlotBytes = f.slotBytes
	}
	entry, spillBytes := code.Add(&routine)
	if spillBytes > handlerSpillBytes {
		panic("BUG: a handler spills more than its callers allow for")
	}
	return entry
}

func isOutput(op expr.Op) bool { return op == tape.Output || op == tape.Return }

func isBinary(op expr.Op) bool { return !isOutput(op) && op.Arity() == 2 }

// operandKinds lists the pairs of kinds that op can have in a tape.
func operandKinds(op expr.Op) (pairs [][2]tape.Kind) {
	switch op {
	case enter:
		return [][2]tape.Kind{{}}
	case expr.Const:
		return [][2]tape.Kind{{tape.Immediate, tape.Immediate}}
	}
	for a := range tape.AllAxes + 1 {
		for b := range tape.AllAxes + 1 {
			if a == b || isBinary(op) {
				pairs = append(pairs, [2]tape.Kind{a, b})
			}
		}
		if tape.TakesImmediate(op) {
			pairs = append(pairs, [2]tape.Kind{a, tape.Immediate}, [2]tape.Kind{tape.Immediate, a})
		}
	}
	return pairs
}

// operands reads an instruction's two operands, which are one for a unary op.
func operands[T simd.Value | kernel.Interval | kernel.Affine | kernel.Dual](op expr.Op, a, b tape.Kind, read func(simd.Base, tape.Kind) T) (T, T) {
	first := read(simd.OperandA, a)
	if !isBinary(op) {
		return first, first
	}
	return first, read(simd.OperandB, b)
}

func immediate(w kernel.Writer) simd.Value { return w.Read(simd.Splat, simd.Immediate, 0) }

// copyInputs is the body of an enter handler: for each axis it copies some bytes
// from the inputs to that axis's slot.
func copyInputs(w kernel.Writer, bytes, inputStride, slotBytes int) {
	for axis := range 3 {
		for offset := 0; offset < bytes; offset += simd.Bytes {
			w.Write(simd.Store, simd.Result, (1+axis)*slotBytes+offset, w.Read(simd.Load, simd.OperandA, axis*inputStride+offset))
		}
	}
}
