package tape

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/vm/expr"
)

func TestEmitEqualsThePortableOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		g := expr.NewGraph()
		for range 1 + random.IntN(300) {
			recent := func() expr.ID { return expr.ID(max(g.Len()-1-random.IntN(6), 0)) }
			g.Binary([]expr.Op{expr.Min, expr.Sub}[random.IntN(2)], recent(), []expr.ID{recent(), recent(), g.Const(2)}[random.IntN(3)])
		}
		source := Lower(g.Formula(expr.ID(g.Len()-1), expr.ID(g.Len()-2))).Bind(nil)
		var trace Trace
		for i := range Record(&trace, source) {
			if onlyA := random.Uint32() & random.Uint32() >> Lanes; IsSelection(source.code[i].Code.Op()) {
				trace.choices[i] = onlyA | random.Uint32()&^(onlyA<<Lanes)>>Lanes<<Lanes
			}
		}
		for lane := range Lanes {
			got := trace.Simplify(lane, new(Tape))
			if !source.CanSimplify() {
				continue
			}
			want := make([]Instr, len(source.code))
			want = want[:emitPortably(&want[0], &source.code[0], &trace.moved[0], &trace.choices[0], trace.live, lane)]
			if !slices.Equal(got.code, want) {
				t.Fatalf("lane %d: got %v, want %v", lane, got.code, want)
			}
		}
	}
}

func TestALongChainSharesItsSlots(t *testing.T) {
	g, chain := expr.NewGraph(), expr.X
	for i := range 10_000 {
		chain = g.Binary(expr.Min, g.Binary(expr.Sub, expr.Y, g.Const(float32(i))), chain)
	}
	if _, count := new(Slots).For(Lower(g.Formula(chain)).Bind(nil), 1024); count != First+3 {
		t.Errorf("%d slots, want the inputs and three more", count)
	}
}

func TestLabelsStayWithTheirInstructions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	g, chain := expr.NewGraph(), expr.X
	for i := range 100 {
		chain = g.Binary(expr.Min, g.Binary(expr.Sub, expr.Y, g.Const(float32(i))), chain)
	}
	short := LowerLabelled(g.Formula(chain), func(id expr.ID) int32 { return int32(id) }).Bind(nil)
	for range 3 {
		var trace Trace
		for i := range Record(&trace, short) {
			if in := short.code[i]; in.Code.Op() == expr.Min && random.IntN(3) == 0 { // drop the sub
				trace.choices[i] = map[bool]uint32{true: 1, false: 1 << Lanes}[short.code[in.B].Code.Op() == expr.Sub]
			}
		}
		before := short.Len()
		short = trace.Simplify(0, new(Tape))
		if short.Len() >= before || len(Labels(short)) != len(short.code) {
			t.Fatalf("%d instructions became %d, with %d labels", before, short.Len(), len(Labels(short)))
		}
		for i := First; i < len(short.code)-1; i++ {
			in, n := short.code[i], g.Node(expr.ID(Labels(short)[i]))
			if in.Code.Op() != n.Op || n.Op == expr.Sub && in.Imm != g.Node(n.B).Value() {
				t.Fatalf("%v has the label of %v", in, n)
			}
		}
	}
}
