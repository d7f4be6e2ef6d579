package amd64

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/zeroset3d/zeroset/internal/simd"
)

func TestPatchedStencilsEqualTheAssembler(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	register := func() uint8 { return uint8(random.IntN(numRegisters)) }
	for op := range simd.NumOps {
		form := recipes[op].form
		if op == simd.Least || op == simd.Most {
			continue
		}
		for range 200 {
			f := fields{result: register(), last: place{reg: register()}, extra: register()}
			if form == binaryForm || form == blendForm {
				f.a = register()
			}
			mayBeMemory := form != shiftForm && form != signsForm
			if form == loadForm || form == storeForm || mayBeMemory && random.IntN(2) == 0 {
				bases := []uint8{1, 2, 3, 6, 7, 11, 13}
				offsets := []int32{0, 4, 127, 128, -128, 4096, 1 << 20}
				f.last = place{true, bases[random.IntN(len(bases))], offsets[random.IntN(len(offsets))]}
			}
			if got, want := stencils()[op].patch(nil, op, f), viaAssembler(op, f); !bytes.Equal(got, want) {
				t.Fatalf("%v %+v: got % x, want % x", recipes[op].as, f, got, want)
			}
		}
	}
}
