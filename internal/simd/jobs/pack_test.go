package jobs

import (
	"math"
	"testing"
)

func TestAWideKernelPacksAndUnpacks(t *testing.T) {
	const lanes = 2 * Width
	k := &Kernel{IsWide: true, StepA: Widest, StepOut: Widest, Write: func(w Writer) {
		v := w.LoadA(0)
		word := w.Or(w.Pack(v, 0, 11), w.Pack(w.Neg(v), 22, 10))
		w.Out(0, w.Unpack(word, 0, 11))
		w.Out(lanes, w.Unpack(word, 22, 10))
		w.Out(2*lanes, w.Byte(word, 0))
		w.OutMask(3*lanes, w.Less(v, w.Const(0)))
	}}
	a := []float32{0, 1.4, -1.6, 511, -511, 255, 256, -0.4, 7, -8, 9.6, 100, -100, 300, -300, 2}
	for _, interprets := range []bool{false, true} {
		out := make([]float32, 4*lanes)
		(&Runner{Interprets: interprets}).Run(k, []Job{{Repeats: uint32(lanes / Widest)}}, a, nil, out)
		for i, v := range a {
			whole, isNegative := float32(math.Round(float64(v))), WideMask(&out[3*lanes+i/Widest*Widest])>>(i%Widest)&1 != 0
			if out[i] != whole || out[lanes+i] != -whole || out[2*lanes+i] != float32(uint8(int(whole))) || isNegative != (v < 0) {
				t.Errorf("interpreted %v: %g gives %g, %g, %g and %v", interprets, v, out[i], out[lanes+i], out[2*lanes+i], isNegative)
			}
		}
	}
}
