package simd

// A Routine is a program with the control flow round it: either a handler, which
// does one instruction of a tape and jumps to the handler of the next, or a
// whole tape compiled to one loop.
type Routine struct {
	Body *Program
	// Repeat is how often the body runs, or [ForEachPoint].
	Repeat int
	// Stride is how far each base moves between runs, in bytes.
	Stride [NumBases]int
	// OutputBytes, if not 0, is the size of an output: Result points at the next
	// one, and OperandB SignOffset bytes into it.
	OutputBytes, SignOffset int
	// SlotBytes, if not 0, makes the routine go on to the tape's next instruction,
	// with slots of this size. Otherwise it returns.
	SlotBytes int
	// OverJobs makes it a loop over a list of [Job], each of which says how often the body runs.
	OverJobs bool
}

// A Job is some runs of a routine's body. For a list of them, a [Frame] has the first in Instr and their count in
// Repeats. OperandA starts A words into Inputs, and OperandB starts B words into Memory. Result starts at Outputs,
// and goes on from one job to the next.
type Job struct {
	Repeats, A, B uint32
	// Imm is what the base Immediate has. It is where a tape's instruction has its own.
	Imm float32
}

// ForEachPoint repeats a body [Frame.Repeats] times.
const ForEachPoint = -1

// A Frame is what generated code is called with. Whoever fills it in must keep
// what it points to alive, and off the goroutine's stack, until the call returns.
type Frame struct {
	Code      uintptr
	Repeats   uintptr
	Inputs    uintptr
	Outputs   uintptr
	Spills    uintptr
	Memory    uintptr // the slots
	Handlers  uintptr // an address for each tape.Code
	SlotTable uintptr // the slot of each instruction's result
	// These point at the entries for the instruction before the first.
	Instr, Slot, Choice uintptr
}
