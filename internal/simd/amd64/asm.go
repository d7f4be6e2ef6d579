package amd64

import (
	"fmt"
	"sync"

	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"
	"github.com/twitchyliquid64/golang-asm/objabi"
)

// An operand is a comparable obj.Addr.
type operand struct {
	kind       obj.AddrType
	reg, index int16
	scale      int16
	offset     int32
}

func reg(r int16) operand { return operand{kind: obj.TYPE_REG, reg: r} }
func imm(v int) operand   { return operand{kind: obj.TYPE_CONST, offset: int32(v)} }
func mem(base int16, off int) operand {
	return operand{kind: obj.TYPE_MEM, reg: base, offset: int32(off)}
}
func item(base, i, scale int16) operand {
	return operand{kind: obj.TYPE_MEM, reg: base, index: i, scale: scale}
}

// An instruction has its operands in the order of Go's assembler: the result last.
type instruction struct {
	as       obj.As
	count    int
	operands [4]operand
}

// golang-asm takes microseconds an instruction, so it is asked for each only once.
var assembler struct {
	sync.Mutex
	link *obj.Link
	done map[instruction][]byte
}

// assemble returns the bytes of one instruction. They must not be changed.
func assemble(as obj.As, operands ...operand) []byte {
	in := instruction{as: as, count: len(operands)}
	copy(in.operands[:], operands)

	assembler.Lock()
	defer assembler.Unlock()
	if assembler.link == nil {
		link := obj.Linknew(&x86.Linkamd64)
		link.Headtype, link.IsAsm = objabi.Hlinux, true // IsAsm: no padding before jumps
		// By default it only prints its errors.
		link.DiagFunc = func(format string, args ...any) { panic("BUG: " + fmt.Sprintf(format, args...)) }
		x86.Linkamd64.Init(link)
		assembler.link, assembler.done = link, map[instruction][]byte{}
	}
	code, ok := assembler.done[in]
	if !ok {
		code = in.encode(assembler.link)
		assembler.done[in] = code
	}
	return code
}

func (in instruction) encode(link *obj.Link) []byte {
	p := link.NewProg()
	p.As = in.as
	for i, o := range in.operands[:in.count] {
		addr := obj.Addr{Type: o.kind, Reg: o.reg, Index: o.index, Scale: o.scale, Offset: int64(o.offset)}
		switch i {
		case in.count - 1:
			p.To = addr
		case 0:
			p.From = addr
		default:
			p.RestArgs = append(p.RestArgs, addr)
		}
	}
	text := link.NewProg() // the first Prog stands for TEXT
	text.As, text.Link = obj.ANOP, p
	symbol := &obj.LSym{Func: &obj.FuncInfo{Text: text}}
	x86.Linkamd64.Assemble(link, symbol, link.NewProg)
	return symbol.P
}
