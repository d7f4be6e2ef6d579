package jit

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/evaltest"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func compiler(tb testing.TB) evaltest.Compiler {
	tb.Helper()
	if !supported() {
		tb.Skip("no JIT for this processor")
	}
	return func(f expr.Formula) vm.Func {
		compiled, err := Compile(f)
		if err != nil {
			panic(err)
		}
		return compiled
	}
}

func TestJIT(t *testing.T) { evaltest.Run(t, compiler(t)) }

// crowded keeps about n values live at once, in 3n operations.
func crowded(n int) expr.Formula {
	g := expr.NewGraph()
	terms, total := make([]expr.ID, n), expr.Y
	for i := range terms {
		terms[i] = g.Binary(expr.Mul, expr.X, g.Const(float32(i+2)))
		total = g.Binary(expr.Add, total, terms[i])
	}
	for _, term := range terms {
		total = g.Binary(expr.Sub, term, total)
	}
	return g.Formula(total)
}

func runUntilCompiled(t *testing.T, f vm.Func) *loop {
	t.Helper()
	e := new(engine)
	for range compileAfter(f.Tape())/vm.BatchSize + 1 {
		e.Batch(f.Tape(), new(vm.Points), vm.BatchSize, make([]vm.Values, 1))
	}
	l := e.valueLoops.recent[0].match
	if l == nil {
		t.Fatal("the tape was not compiled")
	}
	return l
}

// The shared suite tests what loops compute. This shows that it reaches them,
// even with its largest tape.
func TestLoopsSpillOnlyWhenRegistersRunOut(t *testing.T) {
	for live, spills := range map[int]bool{12: false, 24: true, 2700: true} {
		if l := runUntilCompiled(t, compiler(t)(crowded(live))); (l.spillBytes > 0) != spills {
			t.Errorf("%d live values spill %d bytes", live, l.spillBytes)
		}
	}
}

func TestReusedStorageIsCompiledAfresh(t *testing.T) {
	g := expr.NewGraph()
	f := compiler(t)(g.Formula(g.Binary(expr.Min, expr.X, expr.Y)))
	e, storage := f.NewEvaluator(), new(vm.Tape)
	for _, p := range [][3]float32{{1, 2}, {4, 3}} {
		var trace vm.Trace
		want := e.Point(f.Tape(), p, &trace)[0]
		short := trace.Simplify(0, storage)
		n := 2 * compileAfter(short)
		got := make([]float32, n)
		if err := e.Slice(short, slices.Repeat(p[0:1], n), slices.Repeat(p[1:2], n), got, got); err != nil || got[0] != want || got[n-1] != want {
			t.Fatalf("at %v: got %g and then %g, want %g; error %v", p, got[0], got[n-1], want, err)
		}
	}
}

func TestNoPageIsWritableAndExecutable(t *testing.T) {
	l := runUntilCompiled(t, compiler(t)(crowded(3)))
	maps, err := os.ReadFile("/proc/self/maps")
	if err != nil {
		t.Skip(err)
	}
	found := false
	for line := range strings.Lines(string(maps)) {
		var start, end uintptr
		var access string
		if _, err := fmt.Sscanf(line, "%x-%x %s", &start, &end, &access); err != nil || strings.Contains(access, "wx") {
			t.Errorf("mapping %q: %v", line, err)
		}
		found = found || start <= l.region.Address(0) && l.entry < end && access == "r-xp"
	}
	if !found {
		t.Error("the generated code is not in a read-and-execute mapping")
	}
}

// BenchmarkLoop gives the figures behind compileAfter.
func BenchmarkLoop(b *testing.B) {
	for _, spheres := range []int{2, 50, 900} {
		g := expr.NewGraph()
		union := g.Const(1)
		for i := range spheres {
			term := func(axis expr.ID) expr.ID {
				return g.Unary(expr.Square, g.Binary(expr.Sub, axis, g.Const(float32(i)+0.5)))
			}
			sum := g.Binary(expr.Add, g.Binary(expr.Add, term(expr.X), term(expr.Y)), term(expr.Z))
			union = g.Binary(expr.Min, union, g.Binary(expr.Sub, g.Unary(expr.Sqrt, sum), g.Const(1)))
		}
		tape := compiler(b)(g.Formula(union)).Tape()
		points, out := new(vm.Points), make([]vm.Values, 1)
		for name, step := range map[string]func(*engine){
			"handlers": func(e *engine) {
				e.valueLoops.tallies[e.valueLoops.recent[0].hash%numTallies].points = 0
				e.Batch(tape, points, vm.BatchSize, out)
			},
			"loop":    func(e *engine) { e.Batch(tape, points, vm.BatchSize, out) },
			"compile": func(e *engine) { e.valueLoops.compile(&e.compiler, tape, false) },
		} {
			b.Run(fmt.Sprintf("%d-ops/%s", tape.Len(), name), func(b *testing.B) {
				e := new(engine)
				for b.Loop() {
					step(e)
				}
			})
		}
	}
}
