package amd64

import (
	"encoding/binary"
	"sync"

	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"github.com/zeroset3d/zeroset/internal/simd"
	"github.com/zeroset3d/zeroset/internal/simd/regalloc"
)

// A form says where an instruction's operands go in its VEX encoding.
type form uint8

const (
	binaryForm form = iota // result in reg, A in vvvv, B in r/m
	unaryForm              // result in reg, A in r/m
	blendForm              // binary, with C in the last byte
	shiftForm              // result in vvvv, A in r/m as a register, the count last
	loadForm
	storeForm
	signsForm
)

// A recipe is the instruction for a simd.Op.
type recipe struct {
	as   obj.As
	form form
	// control is the instruction's last byte plus one, or 0 if it has none.
	control int
}

const (
	roundQuietly = 8 // raise no exception

	equalQuiet     = 0
	unorderedQuiet = 3
	notEqualQuiet  = 4
	lessQuiet      = 17
	lessEqualQuiet = 18
)

var recipes = [simd.NumOps]recipe{
	simd.Load:       {as: x86.AVMOVUPS, form: loadForm},
	simd.Splat:      {as: x86.AVBROADCASTSS, form: loadForm},
	simd.Store:      {as: x86.AVMOVUPS, form: storeForm},
	simd.StoreSigns: {as: x86.AVMOVMSKPS, form: signsForm},

	simd.Add:     {as: x86.AVADDPS},
	simd.Sub:     {as: x86.AVSUBPS},
	simd.Mul:     {as: x86.AVMULPS},
	simd.Div:     {as: x86.AVDIVPS},
	simd.MulAdd:  {as: x86.AVFMADD231PS},
	simd.Lesser:  {as: x86.AVMINPS},
	simd.Greater: {as: x86.AVMAXPS},
	simd.Sqrt:    {as: x86.AVSQRTPS, form: unaryForm},
	simd.Floor:   {as: x86.AVROUNDPS, form: unaryForm, control: 1 + roundQuietly + 1},
	simd.Ceil:    {as: x86.AVROUNDPS, form: unaryForm, control: 1 + roundQuietly + 2},
	simd.Trunc:   {as: x86.AVROUNDPS, form: unaryForm, control: 1 + roundQuietly + 3},

	simd.Equal:     {as: x86.AVCMPPS, control: 1 + equalQuiet},
	simd.NotEqual:  {as: x86.AVCMPPS, control: 1 + notEqualQuiet},
	simd.Unordered: {as: x86.AVCMPPS, control: 1 + unorderedQuiet},
	simd.Less:      {as: x86.AVCMPPS, control: 1 + lessQuiet},
	simd.LessEqual: {as: x86.AVCMPPS, control: 1 + lessEqualQuiet},
	simd.And:       {as: x86.AVANDPS},
	simd.AndNot:    {as: x86.AVANDNPS},
	simd.Or:        {as: x86.AVORPS},
	simd.Xor:       {as: x86.AVXORPS},
	simd.Blend:     {as: x86.AVBLENDVPS, form: blendForm},

	simd.IntAdd:           {as: x86.AVPADDD},
	simd.IntSub:           {as: x86.AVPSUBD},
	simd.IntMul:           {as: x86.AVPMULLD},
	simd.IntEqual:         {as: x86.AVPCMPEQD},
	simd.ShiftLeft:        {as: x86.AVPSLLD, form: shiftForm},
	simd.ShiftRight:       {as: x86.AVPSRLD, form: shiftForm},
	simd.ShiftRightSigned: {as: x86.AVPSRAD, form: shiftForm},
	simd.ShiftRightBy:     {as: x86.AVPSRLVD},
	simd.ToFloat:          {as: x86.AVCVTDQ2PS, form: unaryForm},
}

// A place is a vector register, or memory at an offset from a general register.
type place struct {
	memory bool
	reg    uint8 // its number in an encoding
	offset int32
}

// inCode is the register of a place whose offset counts from the start of the code.
const inCode = 32

func (p place) operand(vector func(uint8) operand) operand {
	if p.memory {
		return mem(x86.REG_AX+int16(p.reg), int(p.offset))
	}
	return vector(p.reg)
}

func ymm(r uint8) operand { return reg(x86.REG_Y0 + int16(r)) }

// fields are the variable parts of an instruction. The result of a store is
// the register that it stores.
type fields struct {
	result, a uint8
	last      place
	extra     uint8 // a blend's mask register, or a shift's count
}

// viaAssembler encodes op the slow way, with one kind of vector register.
func viaAssembler(op simd.Op, f fields, vector func(uint8) operand) []byte {
	r, last, result := recipes[op], f.last.operand(vector), vector(f.result)
	var operands []operand
	if r.control != 0 {
		operands = append(operands, imm(r.control-1))
	}
	switch r.form {
	case binaryForm:
		operands = append(operands, last, vector(f.a), result)
	case unaryForm, loadForm:
		operands = append(operands, last, result)
	case blendForm:
		operands = append(operands, vector(f.extra), last, vector(f.a), result)
	case shiftForm:
		operands = append(operands, imm(int(f.extra)), last, result)
	case storeForm:
		operands = append(operands, result, last)
	case signsForm:
		operands = append(operands, last, reg(x86.REG_AX+int16(f.result)))
	}
	return assemble(r.as, operands...)
}

// A stencil is golang-asm's encoding of an instruction with its operands cleared.
type stencil struct{ opcodeMap, sizeAndPrefix, opcode, extension byte }

var stencils = sync.OnceValue(func() *[simd.NumOps]stencil {
	var all [simd.NumOps]stencil
	for op, r := range recipes {
		if r.as == obj.AXXX { // see simd.HasExtremes
			continue
		}
		// A high register in r/m forces the three-byte prefix, which has every field.
		last := place{memory: r.form == loadForm || r.form == storeForm, reg: 8}
		code := viaAssembler(simd.Op(op), fields{last: last}, ymm)
		all[op] = stencil{code[1] & 0x1f, code[2] & 0x87, code[3], code[4] >> 3 & 7}
	}
	return &all
})

// patch appends op's stencil with the given operands.
func (s *stencil) patch(code []byte, op simd.Op, f fields) []byte {
	r, regField, vvvv := &recipes[op], f.result, f.a
	if r.form == shiftForm {
		regField, vvvv = s.extension, f.result
	}
	code = s.vex(code, regField, vvvv, f.last)
	ending := r.ending(f)
	return append(f.last.encode(code, regField&7<<3, len(ending), 1), ending...)
}

// vex appends the prefix, which has the high bits of the registers inverted, and the opcode.
func (s *stencil) vex(code []byte, regField, vvvv uint8, last place) []byte {
	notR, notB, tail := ^regField&8<<4, ^last.reg&8<<2, ^vvvv&15<<3|s.sizeAndPrefix
	if notB != 0 && s.opcodeMap == 1 && tail&0x80 == 0 {
		return append(code, 0xc5, notR|tail, s.opcode)
	}
	return append(code, 0xc4, notR|0x40|notB|s.opcodeMap, tail, s.opcode)
}

// ending is the instruction's last byte, if it has one after its operands.
func (r *recipe) ending(f fields) []byte {
	switch {
	case r.control != 0:
		return []byte{byte(r.control - 1)}
	case r.form == blendForm:
		return []byte{f.extra << 4}
	case r.form == shiftForm:
		return []byte{f.extra}
	}
	return nil
}

// encode appends the ModRM byte and what follows it. RSP and R12 are never bases,
// so there is no SIB byte. A displacement of one byte counts in units.
func (p place) encode(code []byte, regField byte, bytesAfter int, unit int32) []byte {
	const relative = 5 // with no displacement, RBP and R13 mean "from RIP"
	modRM := regField | p.reg&7
	switch {
	case !p.memory:
		return append(code, 0xc0|modRM)
	case p.reg == inCode:
		next := len(code) + 5 + bytesAfter
		return binary.LittleEndian.AppendUint32(append(code, regField|relative), uint32(int(p.offset)-next))
	case p.offset == 0 && p.reg&7 != relative:
		return append(code, modRM)
	case p.offset == unit*int32(int8(p.offset/unit)):
		return append(code, 0x40|modRM, byte(p.offset/unit))
	}
	return binary.LittleEndian.AppendUint32(append(code, 0x80|modRM), uint32(p.offset))
}

// Registers is for [regalloc.Processor].
func (a *Assembler) Registers() int { return 2 * int(a.lanes) } // 16 with AVX2, and 32 with AVX-512

// ReadsMemory is for [regalloc.Processor].
func (*Assembler) ReadsMemory(op simd.Op) bool { return recipes[op].form != shiftForm }

// Put is for [regalloc.Processor].
func (a *Assembler) Put(op simd.Op, o regalloc.Operands) {
	f := fields{result: o.Result, a: o.A, last: a.locate(o.Last), extra: o.Extra}
	if op == simd.Store {
		f.result, f.a = o.A, 0
	}
	switch {
	case a.lanes > simd.Width:
		a.putWide(op, f)
	case op == simd.StoreSigns: // by way of AX, which is register 0
		const storeByte, rexB = 0x88, 0x41
		a.code = a.stencils[op].patch(a.code, op, fields{last: place{reg: o.A}})
		if f.last.reg >= 8 {
			a.code = append(a.code, rexB)
		}
		a.code = f.last.encode(append(a.code, storeByte), 0, 0, 1)
	default:
		a.code = a.stencils[op].patch(a.code, op, f)
	}
}

func (a *Assembler) locate(p regalloc.Place) place {
	switch {
	case !p.Memory:
		return place{reg: p.Reg}
	case p.Base == simd.Pool:
		return place{true, inCode, a.pool + p.Offset/simd.Width*a.lanes}
	case p.Base == simd.Immediate:
		return place{true, number(instrReg), immediateOffset + p.Offset}
	}
	return place{true, number(baseRegs[p.Base]), p.Offset}
}
