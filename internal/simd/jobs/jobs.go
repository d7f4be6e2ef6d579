// Package jobs runs the vector kernels with which tables are looked up, and pictures are shaded.
//
// A kernel is a short [simd.Program], written once. It has three arrays of words: a is its state, such as
// some points and the least distance to each; b is the table's data; and the results follow one another in out.
// One call runs it for a list of jobs, each of which names a place in a and one in b.
//
// It runs as machine code where the JIT can, whichever back end called the table. Elsewhere
// it is interpreted, with the same bits.
package jobs

import (
	"runtime"
	"sync"
	"unsafe"

	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/internal/simd/execmem"
	"github.com/zeroset3d/zeroset/internal/simd/native"
)

// Width is the number of lanes.
const Width = simd.Width

// Widest is the number of lanes of a wide kernel: twice as many, where the processor has them.
var Widest = (&simd.Program{IsWide: native.HasWide()}).Lanes()

// A Job runs a kernel Repeats times, which is at least once. Its Imm is what [Writer.Imm] reads.
type Job = simd.Job

// A Kernel is compiled when it is first run.
type Kernel struct {
	// Write adds the body.
	Write func(w Writer)
	// StepA and StepOut are the words that a and out move on by, after each run of the body.
	StepA, StepOut int
	// IsWide gives its vectors [Widest] lanes.
	IsWide bool

	compiled sync.Once
	body     simd.Program
	// reach is how many words the body touches, from each base.
	reach [simd.NumBases]int
	// region is nil if the kernel is interpreted.
	region *execmem.Region
	entry  uintptr
}

// maxSpills is more vectors than a kernel spills.
const maxSpills = 64

func (k *Kernel) compile() {
	k.body.IsWide = k.IsWide && Widest > Width
	k.body.Reset()
	k.Write(Writer{&k.body})
	for _, in := range k.body.Code {
		switch word := int(in.Arg) / 4; in.Op {
		case simd.Load, simd.Store:
			k.reach[in.Base] = max(k.reach[in.Base], word+k.body.Lanes())
		case simd.Splat, simd.StoreSigns:
			k.reach[in.Base] = max(k.reach[in.Base], word+1)
		default:
		}
	}
	if !native.Supported() {
		return
	}
	var code native.Assembler
	entry, spillBytes := code.Add(&simd.Routine{
		Body: &k.body, OverJobs: true, Stride: [simd.NumBases]int{simd.OperandA: 4 * k.StepA, simd.Result: 4 * k.StepOut},
	})
	if spillBytes > maxSpills*simd.Bytes {
		panic("BUG: a kernel spills more than its runner has room for")
	}
	if region, err := execmem.Load(code.Code(), nil); err == nil { // else the system refuses executable memory
		k.region, k.entry = region, region.Address(entry)
	}
}

// A Runner is one goroutine's memory for running kernels. The zero Runner is ready to use.
type Runner struct {
	spills [maxSpills][Width]float32
	// Interprets makes it do without machine code, for tests to compare.
	Interprets bool
	values     []vector
}

// Run does some jobs in order. Go cannot pre-empt them, so they should take less than a millisecond.
// It panics if one would leave its arrays.
func (r *Runner) Run(k *Kernel, jobs []Job, a, b, out []float32) {
	if len(jobs) == 0 {
		return
	}
	k.compiled.Do(k.compile)
	runs, lastA, lastB := 0, len(a)-k.reach[simd.OperandA], len(b)-k.reach[simd.OperandB]
	for i := range jobs {
		job := &jobs[i]
		more := int(job.Repeats) - 1
		if more|(lastA-int(job.A)-more*k.StepA)|(lastB-int(job.B)) < 0 {
			panic("BUG: a job is outside its arrays")
		}
		runs += more + 1
	}
	if (runs-1)*k.StepOut+k.reach[simd.Result] > len(out) {
		panic("BUG: the jobs have no room for their results")
	}
	if k.region == nil || r.Interprets {
		r.interpret(k, jobs, a, b, out)
		return
	}
	native.Call(&simd.Frame{
		Code: k.entry, Instr: address(&jobs[0]), Repeats: uintptr(len(jobs)), Spills: address(&r.spills[0][0]),
		Inputs: address(unsafe.SliceData(a)), Memory: address(unsafe.SliceData(b)), Outputs: address(unsafe.SliceData(out)),
	})
	runtime.KeepAlive(r)
	runtime.KeepAlive(k)
	runtime.KeepAlive(jobs)
	runtime.KeepAlive(a)
	runtime.KeepAlive(b)
	runtime.KeepAlive(out)
}

// never and escaped make the compiler keep what is addressed off the stack, which may move. Package reflect does the same.
var (
	never   bool
	escaped unsafe.Pointer //nolint:unused // Only the store matters.
)

func address[T float32 | Job](p *T) uintptr {
	if never {
		escaped = unsafe.Pointer(p)
	}
	return uintptr(unsafe.Pointer(p))
}
