package jobs

import (
	"fmt"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/simd"
)

type vector = [Width]float32

func (r *Runner) interpret(k *Kernel, jobs []Job, a, b, out []float32) {
	r.values = slices.Grow(r.values[:0], len(k.body.Code))[:len(k.body.Code)]
	done := 0
	for _, job := range jobs {
		for run := range int(job.Repeats) {
			bases := [simd.NumBases][]float32{simd.OperandA: a[int(job.A)+run*k.StepA:], simd.OperandB: b[job.B:], simd.Result: out[done*k.StepOut:]}
			for first := 0; first < k.body.Lanes(); first += Width {
				r.runBody(&k.body, &bases, job.Imm, first)
			}
			done++
		}
	}
}

// runBody does eight lanes, from the first on.
func (r *Runner) runBody(body *simd.Program, bases *[simd.NumBases][]float32, imm float32, first int) {
	for i, in := range body.Code {
		result, word := &r.values[i], int(in.Arg/4)
		switch {
		case in.Op == simd.Store:
			*(*vector)(bases[in.Base][word+first:]) = r.values[in.A]
		case in.Op == simd.StoreSigns:
			maskIn(&bases[in.Base][word])[first/Width] = signsOf(&r.values[in.A])
		case in.Base == simd.Pool:
			splat(result, math.Float32frombits(body.Pool[word/Width]))
		case in.Base == simd.Immediate:
			splat(result, imm)
		case in.Op == simd.Splat:
			splat(result, bases[in.Base][word])
		case in.Op == simd.Load:
			*result = vector(bases[in.Base][word+first:])
		case in.Op == simd.ShiftLeft || in.Op == simd.ShiftRightSigned:
			shift(in.Op, result, &r.values[in.A], in.Arg)
		default:
			compute(in.Op, result, &r.values[in.A], &r.values[max(in.B, 0)], &r.values[max(in.C, 0)])
		}
	}
}

func splat(into *vector, v float32) { *into = vector{v, v, v, v, v, v, v, v} }

func signsOf(v *vector) (signs uint8) {
	for lane := range v {
		signs |= uint8(math.Float32bits(v[lane])>>31) << lane
	}
	return signs
}

func maskOf(holds bool) float32 { return choose(holds, math.Float32frombits(1<<32-1), 0) }

func choose(first bool, a, b float32) float32 {
	if first {
		return a
	}
	return b
}

func shift(op simd.Op, result, a *vector, count int32) {
	for lane, v := range a {
		bits := int32(math.Float32bits(v))
		if op == simd.ShiftLeft {
			bits <<= count
		} else {
			bits >>= count
		}
		result[lane] = math.Float32frombits(uint32(bits))
	}
}

// compute has the other ops that kernels may use.
func compute(op simd.Op, result, as, bs, cs *vector) {
	each := func(f func(a, b, c float32) float32) {
		for lane := range result {
			result[lane] = f(as[lane], bs[lane], cs[lane])
		}
	}
	bits, number := math.Float32bits, math.Float32frombits
	switch op {
	case simd.Add:
		each(func(a, b, _ float32) float32 { return a + b })
	case simd.Sub:
		each(func(a, b, _ float32) float32 { return a - b })
	case simd.Mul:
		each(func(a, b, _ float32) float32 { return a * b })
	case simd.Div:
		each(func(a, b, _ float32) float32 { return a / b })
	case simd.MulAdd:
		each(f32.MulAdd)
	case simd.Lesser:
		each(func(a, b, _ float32) float32 { return choose(a < b, a, b) })
	case simd.Greater:
		each(func(a, b, _ float32) float32 { return choose(a > b, a, b) })
	case simd.Sqrt:
		each(func(a, _, _ float32) float32 { return f32.Sqrt(a) })
	case simd.Floor:
		each(func(a, _, _ float32) float32 { return f32.Floor(a) })
	case simd.ToFloat:
		each(func(a, _, _ float32) float32 { return float32(int32(bits(a))) })
	case simd.Equal:
		each(func(a, b, _ float32) float32 { return maskOf(a == b) })
	case simd.Less:
		each(func(a, b, _ float32) float32 { return maskOf(a < b) })
	case simd.LessEqual:
		each(func(a, b, _ float32) float32 { return maskOf(a <= b) })
	case simd.And:
		each(func(a, b, _ float32) float32 { return number(bits(a) & bits(b)) })
	case simd.AndNot:
		each(func(a, b, _ float32) float32 { return number(bits(b) &^ bits(a)) })
	case simd.Or:
		each(func(a, b, _ float32) float32 { return number(bits(a) | bits(b)) })
	case simd.Xor:
		each(func(a, b, _ float32) float32 { return number(bits(a) ^ bits(b)) })
	case simd.Blend:
		each(func(a, b, c float32) float32 { return choose(bits(c)&f32.SignBit != 0, b, a) })
	default:
		panic(fmt.Sprint("BUG: a kernel has op ", op, ", which cannot be interpreted"))
	}
}
