package amd64

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"github.com/zeroset3d/zeroset/internal/simd"
)

// eachInstruction tries every op with random operands, among so many registers.
func eachInstruction(registers int, check func(simd.Op, fields)) {
	random := rand.New(rand.NewPCG(1, 1))
	register := func() uint8 { return uint8(random.IntN(registers)) }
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
				f.last = somewhere(random)
			}
			check(op, f)
		}
	}
}

func somewhere(random *rand.Rand) place {
	bases := []uint8{1, 2, 3, 6, 7, 11, 13}
	offsets := []int32{0, 4, 127, 128, -128, 4096, 8192, 1 << 20}
	return place{true, bases[random.IntN(len(bases))], offsets[random.IntN(len(offsets))]}
}

func TestPatchedStencilsEqualTheAssembler(t *testing.T) {
	eachInstruction(16, func(op simd.Op, f fields) {
		if got, want := stencils()[op].patch(nil, op, f), viaAssembler(op, f, ymm); !bytes.Equal(got, want) {
			t.Fatalf("%v %+v: got % x, want % x", recipes[op].as, f, got, want)
		}
	})
}

func TestWideInstructionsEqualTheAssembler(t *testing.T) {
	zmm := func(r uint8) operand { return reg(x86.REG_Z0 + int16(r)) }
	random, k := rand.New(rand.NewPCG(2, 2)), reg(x86.REG_K1)
	eachInstruction(32, func(op simd.Op, f fields) {
		var want []byte
		switch r := recipes[op]; {
		case r.as == x86.AVCMPPS:
			want = slices.Concat(assemble(r.as, imm(r.control-1), f.last.operand(zmm), zmm(f.a), k), assemble(x86.AVPMOVM2D, k, zmm(f.result)))
		case op == simd.IntEqual:
			want = slices.Concat(assemble(r.as, f.last.operand(zmm), zmm(f.a), k), assemble(x86.AVPMOVM2D, k, zmm(f.result)))
		case op == simd.Blend:
			want = slices.Concat(assemble(x86.AVPMOVD2M, zmm(f.extra), k), assemble(x86.AVBLENDMPS, f.last.operand(zmm), zmm(f.a), k, zmm(f.result)))
		case op == simd.StoreSigns:
			f.a, f.last = f.result, somewhere(random)
			want = slices.Concat(assemble(x86.AVPMOVD2M, zmm(f.a), k), assemble(x86.AKMOVW, k, f.last.operand(zmm)))
		case r.as == x86.AVROUNDPS:
			want = assemble(x86.AVRNDSCALEPS, imm(r.control-1), f.last.operand(zmm), zmm(f.result))
		default:
			want = viaAssembler(op, f, zmm)
		}
		a := Assembler{stencils: stencils()}
		if a.putWide(op, f); !bytes.Equal(a.code, want) {
			t.Fatalf("%v %+v: got % x, want % x", recipes[op].as, f, a.code, want)
		}
	})
}
