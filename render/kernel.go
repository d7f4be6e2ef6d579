package render

import (
	"unsafe"

	"github.com/zeroset3d/zeroset/internal/simd/jobs"
	"github.com/zeroset3d/zeroset/vm"
)

// What shading does to every sample is vector code, which works in place on a batch in a worker's buffers.
// A kernel names a buffer by its field in layout, and so can be read beside the Go that fills that in.

// layout is used only for the addresses of its fields.
var layout buffers

// A word is what a lane holds.
type word interface{ float32 | normal | [4]uint8 }

func wordOf[T word](field *T) int {
	return int(uintptr(unsafe.Pointer(field))-uintptr(unsafe.Pointer(&layout))) / 4
}

func (b *buffers) words() []float32 { return (*[unsafe.Sizeof(*b) / 4]float32)(unsafe.Pointer(b))[:] }

// load takes the field of the batch's first sample, as store does.
func load[T word](k jobs.Writer, first *T) jobs.Value { return k.LoadA(wordOf(first)) }

func store[T word](k jobs.Writer, first *T, v jobs.Value) { k.StoreA(wordOf(first), v) }

// uniform reads a number that is the same for all the batch.
func uniform(k jobs.Writer, field *float32) jobs.Value { return k.SplatB(wordOf(field)) }

// maskWords is the room for one mask of a batch, with a word for each vector.
const maskWords = vm.BatchSize / jobs.Width

// storeMask keeps a mask for [worker.mask].
func storeMask(k jobs.Writer, index int, mask jobs.Value) { k.OutMask(index*maskWords, mask) }

func newKernel(write func(jobs.Writer)) *jobs.Kernel {
	return &jobs.Kernel{Write: write, IsWide: true, StepA: jobs.Widest, StepOut: 1}
}

// run runs a kernel on the first n samples of the batch, and may go on to the end of their last vector.
func (w *worker) run(k *jobs.Kernel, n int) {
	if n > 0 {
		w.job[0] = jobs.Job{Repeats: uint32(ceilDiv(n, jobs.Widest))}
		w.runner.Run(k, w.job[:], w.words(), w.words(), w.masks[:])
	}
}

// mask has a bit for each of the first n samples, from one of the last kernel's masks.
func (w *worker) mask(index, n int) (bits [vm.BatchSize / 64]uint64) {
	for i, vector := 0, index*maskWords; i < n; i, vector = i+jobs.Widest, vector+1 {
		bits[i/64] |= jobs.WideMask(&w.masks[vector]) << (i % 64)
	}
	if n%64 != 0 {
		bits[n/64] &= 1<<(n%64) - 1
	}
	return bits
}
