package bounds

import (
	"math/bits"

	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A term is a position in a tape or, at position 0, a number.
type term struct {
	position uint32
	number   float32
}

func (t term) atMost(other term) bool {
	return t.position == other.position && t.number <= other.number
}

// An inequality says that one term is below another.
type inequality struct{ less, more term }

func (q inequality) reversed() inequality { return inequality{q.more, q.less} }

func (q inequality) opposes(r inequality) bool { return q.more.atMost(r.less) && r.more.atMost(q.less) }

// Contradicts reports whether a short tape is nowhere below zero, because that would take both
// a < b and b < a. It is so on a face that has been cut away flush, as in max(z - 5, 5 - z), where
// every interval reaches zero or below.
//
// The mins and maxes at the tape's root are read as a Boolean formula of inequalities, and its truth
// table is worked out for up to six opposed pairs of them, a row in each bit of a word.
func Contradicts(t *vm.Tape) bool {
	const longest = 64
	code := tape.Instructions(t)
	if len(code) > longest {
		return false
	}
	result := code[len(code)-1].A
	// These are sets of positions: the mins and maxes at the root, and the inequalities that they join.
	var connectives, tests uint64
	var reads [longest]inequality
	for todo := uint64(1) << result; todo != 0; {
		i := uint32(bits.Len64(todo) - 1)
		todo &^= 1 << i
		if op := code[i].Code.Op(); op < opcode.Count && (op.Plain() == expr.Min || op.Plain() == expr.Max || op == expr.NanFill) {
			connectives, todo = connectives|1<<i, todo|1<<code[i].A|1<<code[i].B
		} else {
			tests, reads[i] = tests|1<<i, belowZero(code, i)
		}
	}
	// Of each opposed pair at least one fails. Each bit is one choice of which, and fails has it set
	// where the value at a position is then not below zero.
	var fails [longest]uint64
	columns := []uint64{0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff}
	for rest := tests; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest)
		for others := rest & (rest - 1); others != 0 && len(columns) > 0; others &= others - 1 {
			if j := bits.TrailingZeros64(others); reads[i].opposes(reads[j]) {
				fails[i], fails[j], columns = fails[i]|columns[0], fails[j]|^columns[0], columns[1:]
			}
		}
	}
	for ; connectives != 0; connectives &= connectives - 1 {
		i := bits.TrailingZeros64(connectives)
		if a, b := fails[code[i].A], fails[code[i].B]; code[i].Code.Op().Plain() == expr.Max {
			fails[i] = a | b
		} else {
			fails[i] = a & b
		}
	}
	return ^fails[result] == 0
}

// belowZero is what holds wherever the value at a position is below zero.
func belowZero(code []tape.Instr, position uint32) inequality {
	in := code[position]
	operand := func(position uint32) term {
		if position == 0 {
			return term{number: in.Imm}
		}
		return term{position: position}
	}
	switch op := in.Code.Op(); {
	case op == expr.Neg:
		return belowZero(code, in.A).reversed()
	case op == expr.Sub && operand(in.A) == term{}:
		return belowZero(code, in.B).reversed()
	case op == expr.Sub:
		return inequality{operand(in.A), operand(in.B)}
	}
	return inequality{less: term{position: position}}
}
