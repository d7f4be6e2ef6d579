package jobs

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/simd"
)

func randomWords(r *rand.Rand, n int) []float32 {
	words := make([]float32, n)
	for i := range words {
		words[i] = float32(r.IntN(9)-4) * []float32{1, r.Float32()}[r.IntN(2)]
	}
	return words
}

func bothRunners() []*Runner { return []*Runner{{}, {Interprets: true}} }

func TestJobsWalkTheirArrays(t *testing.T) {
	k := &Kernel{StepA: Width, StepOut: Width + 1, Write: func(w Writer) {
		sum := w.Fused(w.SplatB(1), w.Imm(), w.LoadA(0))
		w.StoreA(0, sum)
		w.Out(0, w.Sub(sum, w.LoadB(0)))
		w.OutMask(Width, w.Less(sum, simd.Zero))
	}}
	r := rand.New(rand.NewPCG(1, 2))
	jobs := []Job{{Repeats: 3, A: 8, B: 5, Imm: 2}, {Repeats: 1, A: 16, B: 0, Imm: -3}, {Repeats: 2, A: 1, B: 12, Imm: 0.5}}
	for _, runner := range bothRunners() {
		a, b, out := randomWords(r, 32), randomWords(r, 20), make([]float32, 6*k.StepOut)
		want := slices.Clone(a)
		runner.Run(k, jobs, a, b, out)
		for _, job := range jobs {
			for run := range int(job.Repeats) {
				for lane := range Width {
					sum := &want[int(job.A)+run*Width+lane]
					*sum = f32.MulAdd(b[job.B+1], job.Imm, *sum)
					if out[lane] != *sum-b[int(job.B)+lane] || Mask(&out[Width])>>lane&1 == 1 != (*sum < 0) {
						t.Fatalf("job %v, run %d, lane %d gave %v", job, run, lane, out[:k.StepOut])
					}
				}
				out = out[k.StepOut:]
			}
		}
		if !slices.Equal(a, want) {
			t.Errorf("the state is %v, want %v", a, want)
		}
	}
}

func TestInterpretedOpsGiveTheSameBits(t *testing.T) {
	const results, runs = 17, 200
	k := &Kernel{StepA: 3 * Width, StepOut: results * Width, Write: func(w Writer) {
		a, b, c := w.LoadA(0), w.LoadA(Width), w.LoadA(2*Width)
		for i, v := range [results]Value{
			w.Add(a, b), w.Sub(a, b), w.Mul(a, b), w.Div(a, w.Add(b, w.Const(5))), w.Fused(a, b, c), w.Lesser(a, b), w.Greater(a, b),
			w.Sqrt(w.Abs(a)), w.Unary(simd.Floor, a), w.Equal(a, b), w.Less(a, b), w.AtMost(a, b), w.And(a, b), w.Unless(a, b), w.Or(a, b),
			w.Neg(a), w.Select(c, a, b),
		} {
			w.Out(i*Width, v)
		}
	}}
	a := randomWords(rand.New(rand.NewPCG(3, 4)), runs*k.StepA)
	var outs [2][runs * results * Width]float32
	for i, runner := range bothRunners() {
		runner.Run(k, []Job{{Repeats: runs}}, a, nil, outs[i][:])
	}
	for i := range outs[0] {
		if math.Float32bits(outs[0][i]) != math.Float32bits(outs[1][i]) {
			t.Fatalf("result %d is %v as machine code, and %v interpreted", i/Width%results, outs[0][i], outs[1][i])
		}
	}
}

func TestAJobOutsideItsArraysIsRefused(t *testing.T) {
	k := &Kernel{StepA: Width, StepOut: Width, Write: func(w Writer) { w.Out(0, w.Add(w.LoadA(0), w.SplatB(3))) }}
	for _, job := range []Job{{}, {Repeats: 1, A: 17}, {Repeats: 2, A: 9}, {Repeats: 1, B: 5}, {Repeats: 3}} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("%v was run", job)
				}
			}()
			new(Runner).Run(k, []Job{job}, make([]float32, 24), make([]float32, 8), make([]float32, 16))
		}()
	}
}
