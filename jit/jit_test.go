package jit

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/simd/native"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func compiler(tb testing.TB) evaltest.Compiler {
	tb.Helper()
	if !native.Supported() {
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

// The tests would otherwise never run the code that a processor without AVX-512 has.
func TestNarrowVectorsToo(t *testing.T) {
	if !isWide {
		t.Skip("they are all that this processor has")
	}
	narrow := exec.CommandContext(t.Context(), os.Args[0], "-test.short", "-test.v", "-test.run=TestJIT|Narrow")
	narrow.Env = append(os.Environ(), "GODEBUG=cpu.avx512vbmi2=off")
	if output, err := narrow.CombinedOutput(); err != nil || !strings.Contains(string(output), "SKIP: "+t.Name()) {
		t.Errorf("%v\n%s", err, output)
	}
}

// crowded keeps about n values live at once, in 3n operations.
func crowded(n int) expr.Formula {
	g := expr.NewGraph()
	return g.Formula(crowd(g, expr.X, n))
}

func crowd(g *expr.Graph, of expr.ID, n int) expr.ID {
	terms, total := make([]expr.ID, n), expr.Y
	for i := range terms {
		terms[i] = g.Binary(expr.Mul, of, g.Const(float32(i+2)))
		total = g.Binary(expr.Add, total, terms[i])
	}
	for _, term := range terms {
		total = g.Binary(expr.Sub, term, total)
	}
	return total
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
	for live, spills := range map[int]bool{12: false, 40: true, 2700: true} {
		if l := runUntilCompiled(t, compiler(t)(crowded(live))); (l.spillBytes > 0) != spills {
			t.Errorf("%d live values spill %d bytes", live, l.spillBytes)
		}
	}
}

// The shared suite counts on this many points being enough.
func TestTheSuiteReachesLoops(t *testing.T) {
	for _, live := range []int{1, 30, 300} {
		if tape := compiler(t)(crowded(live)).Tape(); compileAfter(tape) >= evaltest.LongLife(tape) {
			t.Errorf("a tape of %d instructions is compiled only after %d points", tape.Len(), compileAfter(tape))
		}
	}
}

// These have offsets and branches that are too long for a processor's short forms.
func TestLongLoops(t *testing.T) {
	f := crowded(12_000)
	compiled, n := compiler(t)(f), 30*vm.BatchSize
	xs, values, duals := slices.Repeat([]float32{0.37}, n), make([]float32, n), make([]expr.Dual, n)
	e := compiled.NewEvaluator()
	if e.Slice(compiled.Tape(), xs, xs, xs, values) != nil || e.GradientSlice(compiled.Tape(), xs, xs, xs, duals) != nil {
		t.Fatal("matching slices were refused")
	}
	if loops := e.Engine.(*engine); loops.valueLoops.recent[0].match == nil || loops.gradientLoops.recent[0].match == nil {
		t.Fatal("the tape was not compiled")
	}
	if want := evaltest.Value(f, [3]float32{0.37, 0.37}); values[n-1] != want || duals[n-1].Value != want || duals[n-1] != duals[0] {
		t.Errorf("got %g and %v, want %g and %v", values[n-1], duals[n-1], want, duals[0])
	}
}

// stairs prunes to x + i where y is i, for each whole i below n.
func stairs(n int) expr.Formula {
	g := expr.NewGraph()
	lowest := g.Const(1e9)
	for i := range n {
		gate := g.Binary(expr.Sub, g.Binary(expr.Mul, g.Unary(expr.Abs, g.Binary(expr.Sub, expr.Y, g.Const(float32(i)))), g.Const(1e4)), g.Const(100))
		lowest = g.Binary(expr.Min, lowest, g.Binary(expr.Max, g.Binary(expr.Add, expr.X, g.Const(float32(i))), gate))
	}
	return g.Formula(lowest)
}

// step evaluates one batch on a freshly shortened tape, and returns the loop that ran it.
func step(t *testing.T, e *vm.Evaluator, f vm.Func, i int) *loop {
	t.Helper()
	var trace vm.Trace
	var points vm.Points
	e.Interval(f.Tape(), vm.Box{Lo: [3]float32{0, float32(i)}, Hi: [3]float32{1, float32(i)}}, &trace)
	points.Set(0, 0.5, float32(i), 0)
	out := make([]vm.Values, 1)
	e.Batch(trace.Simplify(0, new(vm.Tape)), &points, vm.BatchSize, out)
	if out[0].V[0] != float32(i)+0.5 {
		t.Fatalf("step %d gives %g", i, out[0].V[0])
	}
	return e.Engine.(*engine).valueLoops.recent[0].match
}

func TestEqualTapesShareALoopWithinOneFunc(t *testing.T) {
	f := compiler(t)(stairs(3))
	e := f.NewEvaluator()
	for range 1500 {
		step(t, e, f, 1)
	}
	if step(t, e, f, 1) == nil || step(t, e, f, 2) != nil {
		t.Error("only the tape that keeps coming should have a loop")
	}
	if step(t, e, compiler(t)(stairs(3)), 1) != nil {
		t.Error("work was carried over to a function that was compiled afresh")
	}
}

func TestMoreTapesThanLoops(t *testing.T) {
	const tapes = loopsKept + 9
	f := compiler(t)(stairs(tapes))
	e, compiled := f.NewEvaluator(), map[int]bool{}
	for round := range 1500 {
		for i := range tapes {
			if step(t, e, f, (i+round)%tapes) != nil {
				compiled[(i+round)%tapes] = true
			}
		}
	}
	if len(compiled) < loopsKept/2 {
		t.Errorf("only %d tapes were ever compiled", len(compiled))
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
	// Other tests' regions may be unmapped while the list is read, and QEMU then leaves out their neighbours too.
	const readings = 20
	found := false
	for reading := 0; reading < readings && !found; reading++ {
		maps, err := os.ReadFile("/proc/self/maps")
		if err != nil || runtime.GOOS != "linux" {
			t.Skip("this reads Linux's list of mappings")
		}
		for line := range strings.Lines(string(maps)) {
			var start, end uintptr
			var access string
			if _, err := fmt.Sscanf(line, "%x-%x %s", &start, &end, &access); err != nil || strings.Contains(access, "wx") {
				t.Errorf("mapping %q: %v", line, err)
			}
			found = found || start <= l.region.Address(0) && l.entry < end && access == "r-xp"
		}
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
				e.valueLoops.counters[e.valueLoops.recent[0].hash%numCounters].points = 0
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
