//go:build unix

package tape

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/internal/testing/guardtest"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Shortening a tape and sharing its slots check no bounds.
func TestShorteningStaysInItsBuffers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	var a [7]guardtest.Arena
	for i := range a {
		a[i] = guardtest.New(t)
	}
	for round := range 400 {
		g, side := expr.NewGraph(), guardtest.Side(round%2)
		for range 1 + round/2 {
			op := []expr.Op{expr.Min, expr.Sub, opcode.AddRelaxed, opcode.MulRelaxed}[random.IntN(4)]
			g.Binary(op, expr.ID(g.Len()-1), expr.ID(random.IntN(g.Len())))
		}
		source := Lower(g.Formula(expr.ID(g.Len() - 1))).Bind(nil)
		var plain Trace
		for i := range Record(&plain, source) {
			if onlyA := random.Uint32() & random.Uint32() >> Lanes; IsSelection(source.code[i].Code.Op()) {
				plain.choices[i] = onlyA | random.Uint32()&random.Uint32()&^(onlyA<<Lanes)>>Lanes<<Lanes
			}
		}
		source.code = guardtest.Copy(a[0], side, source.code)
		guarded := plain
		guarded.choices = guardtest.Copy(a[1], side, plain.choices)
		plain.findLive()
		guarded.live = guardtest.Copy(a[2], side, plain.live)
		guarded.moved = guardtest.Copy(a[3], side, plain.moved[:len(source.code)])
		storage := &Tape{code: guardtest.Copy(a[4], side, make([]Instr, len(source.code)+1))}
		for lane := range Lanes {
			if got, want := guarded.Simplify(lane, storage), plain.Simplify(lane, new(Tape)); !slices.Equal(got.code, want.code) {
				t.Fatalf("lane %d: got %v, want %v", lane, got.code, want.code)
			}
		}

		var want Slots
		want.share(source.code)
		free := make([]uint32, len(source.code)+2)
		got := Slots{table: guardtest.Copy(a[5], side, want.table), free: guardtest.Copy(a[6], side, free), count: uint32(len(free))}
		got.share(source.code)
		if !slices.Equal(got.table, want.table) || slices.Max(got.table) >= got.count {
			t.Fatalf("got %d slots, %v; want %v", got.count, got.table, want.table)
		}
	}
}
