package jit

import (
	"sync"
	"sync/atomic"

	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/internal/simd/execmem"
	"github.com/zeroset3d/zeroset/internal/simd/native"
	"github.com/zeroset3d/zeroset/jit/internal/kernel"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// enter is the op of the handler that starts a tape, by copying x, y and z to
// their slots. No tape holds it.
const enter = expr.Axis

// handlerSpillBytes is more than any handler spills.
const handlerSpillBytes = 64 * simd.WideBytes

// isWide says that vectors have sixteen lanes, wherever they can.
var isWide = native.HasWide()

// A family is the handlers for one kind of evaluation.
type family struct {
	slotBytes int
	// isOverBoxes says that it works on boxes, and not on points.
	isOverBoxes bool
	// axes are those that tell one handler from another.
	axes tape.Kind
	// write adds a handler's body to the program, and says how to run it.
	write func(w kernel.Writer, op expr.Op, a, b tape.Kind) simd.Routine
	// lookUp does a lookup for the first n points or lanes.
	lookUp func(e *engine, s lookupSite, n int)

	// handlers has the address for each code. Making them all would take longer than most
	// pictures, so each is the trap until a tape needs it.
	handlers [tape.NumCodes]atomic.Uintptr
	started  sync.Once

	making  sync.Mutex // guards the rest
	code    native.Assembler
	body    simd.Program
	regions []*execmem.Region
}

// trappedOffset is where, from the spills, the trap leaves its mark.
const trappedOffset = simd.LargestOffset - simd.WideBytes

// A trap stands in for a handler that has not been made. It ends the run, and leaves a mark.
type trap struct {
	region *execmem.Region
	entry  uintptr
}

// loadTrap also shows whether the system grants executable memory.
var loadTrap = sync.OnceValues(func() (trap, error) {
	var code native.Assembler
	w := kernel.NewWriter(new(simd.Program))
	w.Write(simd.Store, simd.Spills, trappedOffset, w.Bits(1<<32-1))
	entry, _ := code.Add(&simd.Routine{Body: w.Program, Repeat: 1})
	region, err := execmem.Load(code.Code(), nil)
	if err != nil {
		return trap{}, err
	}
	return trap{region, region.Address(entry)}, nil
})

// start is for before the family's first run. No engine exists unless the trap does.
func (f *family) start() {
	s, _ := loadTrap()
	for i := range f.handlers {
		f.handlers[i].Store(s.entry)
	}
}

// complete makes the handlers that t lacks.
func (f *family) complete(t *vm.Tape) error {
	f.making.Lock()
	defer f.making.Unlock()
	s, _ := loadTrap()
	entries := map[tape.Code]int{}
	f.code.Reset()
	need := func(c tape.Code) {
		if _, made := entries[c]; made || f.handlers[c].Load() != s.entry {
			return
		}
		a, b := c.Kinds()
		kinds := f.distinct([2]tape.Kind{a, b})
		entry := f.assemble(c.Op(), kinds)
		entries[c] = entry
		for _, other := range operandKinds(c.Op()) {
			if f.distinct(other) == kinds {
				entries[tape.Encode(c.Op(), other[0], other[1])] = entry
			}
		}
	}
	need(tape.Encode(enter, 0, 0))
	for _, in := range tape.Instructions(t)[tape.First:] {
		need(in.Code)
	}
	if len(entries) == 0 { // another goroutine has just made them
		return nil
	}
	region, err := execmem.Load(f.code.Code(), nil)
	if err != nil {
		return err
	}
	f.regions = append(f.regions, region)
	for c, entry := range entries {
		f.handlers[c].Store(region.Address(entry))
	}
	return nil
}

// distinct leaves out what makes no difference to this family's handlers.
func (f *family) distinct(kinds [2]tape.Kind) [2]tape.Kind {
	return [2]tape.Kind{kinds[0] & (f.axes | tape.Immediate), kinds[1] & (f.axes | tape.Immediate)}
}

func (f *family) assemble(op expr.Op, kinds [2]tape.Kind) (entry int) {
	f.body.IsWide = isWide && f.axes == 0 // a row of a block is one narrow vector
	w := kernel.NewWriter(&f.body)
	routine := simd.Routine{Repeat: 1}
	if op != expr.Argument && op != expr.Lookup {
		routine = f.write(w, op, kinds[0], kinds[1])
	}
	if !f.isOverBoxes {
		w.Report()
	}
	routine.Body = &f.body
	if op != tape.Return && op != expr.Argument {
		routine.SlotBytes = f.slotBytes
	}
	entry, spillBytes := f.code.Add(&routine)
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
		for offset := 0; offset < bytes; offset += 4 * w.Lanes() {
			w.Write(simd.Store, simd.Result, (1+axis)*slotBytes+offset, w.Read(simd.Load, simd.OperandA, axis*inputStride+offset))
		}
	}
}
