package specialize

import (
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// What this package needs to know of an op is worked out from its row.
func TestWhatIsKnownOfOps(t *testing.T) {
	type facts struct {
		jumps, rounded bool
		zeros          [2]bool
	}
	for op, want := range map[expr.Op]facts{
		expr.Add: {rounded: true}, opcode.MulRelaxed: {rounded: true}, expr.Sqrt: {rounded: true}, expr.Mod: {rounded: true},
		expr.Min: {}, opcode.UnionSign: {}, expr.NanFill: {}, opcode.Within: {}, expr.Abs: {}, expr.Ln: {}, expr.Lookup: {},
		expr.Floor: {jumps: true}, expr.Compare: {jumps: true}, expr.Not: {jumps: true},
		expr.Div:   {rounded: true, zeros: [2]bool{false, true}},
		expr.Atan2: {zeros: [2]bool{true, true}},
		expr.Rand:  {jumps: true, zeros: [2]bool{true, false}},
		expr.Mix:   {jumps: true, zeros: [2]bool{true, true}},
	} {
		if got := (facts{isJump(op), !isJump(op) && isRounded(op), tellsZerosApart()[op]}); got != want {
			t.Errorf("%v: got %+v, want %+v", op, got, want)
		}
	}
}
