package amd64

import "github.com/zeroset3d/zeroset/internal/simd"

// A wide instruction has the opcode of its AVX2 twin, behind an EVEX prefix. But AVX-512 keeps masks in
// registers of their own, so an op that makes or reads one goes by way of K1.
const maskReg = 1

// These are VPMOVM2D, VPMOVD2M, VBLENDMPS and KMOVW, which have no twins.
var (
	maskToVector = stencil{opcodeMap: 2, sizeAndPrefix: 2, opcode: 0x38}
	vectorToMask = stencil{opcodeMap: 2, sizeAndPrefix: 2, opcode: 0x39}
	blendByMask  = stencil{opcodeMap: 2, sizeAndPrefix: 1, opcode: 0x65}
	storeMask    = stencil{opcodeMap: 1, opcode: 0x91}
)

func (a *Assembler) putWide(op simd.Op, f fields) {
	s, r := &a.stencils[op], &recipes[op]
	put := func(s *stencil, result, first uint8, last place, mask byte, ending []byte) {
		unit := int32(simd.WideBytes)
		if op == simd.Splat {
			unit = 4
		}
		a.code = append(last.encode(s.evex(a.code, result, first, last, mask), result&7<<3, len(ending), unit), ending...)
	}
	switch op {
	case simd.Equal, simd.NotEqual, simd.Unordered, simd.Less, simd.LessEqual, simd.IntEqual:
		put(s, maskReg, f.a, f.last, 0, r.ending(f))
		put(&maskToVector, f.result, 0, place{reg: maskReg}, 0, nil)
	case simd.Blend:
		put(&vectorToMask, maskReg, 0, place{reg: f.extra}, 0, nil)
		put(&blendByMask, f.result, f.a, f.last, maskReg, nil)
	case simd.StoreSigns:
		put(&vectorToMask, maskReg, 0, place{reg: f.a}, 0, nil)
		a.code = f.last.encode(storeMask.vex(a.code, maskReg, 0, f.last), maskReg<<3, 0, 1)
	case simd.ShiftLeft, simd.ShiftRight, simd.ShiftRightSigned:
		put(s, s.extension, f.result, f.last, 0, r.ending(f))
	default:
		put(s, f.result, f.a, f.last, 0, r.ending(f))
	}
}

// evex appends the prefix for 512 bits, and the opcode. The prefix has the high bits of the registers, inverted.
func (s *stencil) evex(code []byte, regField, vvvv uint8, last place, mask byte) []byte {
	const notLength, always, length512 = 0x83, 4, 0x40
	return append(code, 0x62,
		^regField&8<<4|^last.reg&24<<2|^regField&16|s.opcodeMap,
		^vvvv&15<<3|always|s.sizeAndPrefix&notLength,
		length512|^vvvv&16>>1|mask,
		s.opcode)
}
