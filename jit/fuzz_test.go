//go:build unix

package jit

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/internal/eval/affine"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	cells "github.com/zeroset3d/zeroset/internal/table/grid"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/internal/testing/guardtest"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A recipe has three bytes for each step: an op, and how far back its operands are. These
// take the place of the ops that have no operands, or that need a table.
const (
	addOutput = expr.Axis
	addCrowd  = expr.Var // as many values as the third byte says, all live at once
	addEdge   = expr.Data
	addBits   = expr.Const // the high half of a float32
	addGrid   = expr.Argument
	addNaN    = expr.Lookup
)

func formulaOf(recipe []byte) expr.Formula {
	const mostNodes, mostLookups = 3000, 12
	g, lookups := expr.NewGraph(), 0
	nodes, outputs := []expr.ID{expr.Z, expr.Y, expr.X}, []expr.ID(nil)
	table := cells.New(2, 3)
	copy(table.Row(0), []float32{1, -2, 0.5})
	for ; len(recipe) >= 3 && g.Len() < mostNodes; recipe = recipe[3:] {
		back := func(n byte) expr.ID { return nodes[len(nodes)-1-int(n)%len(nodes)] }
		op, a, b := expr.Op(recipe[0])%opcode.Count, back(recipe[1]), back(recipe[2])
		switch {
		case op == addOutput && len(outputs) < 40:
			outputs = append(outputs, a)
		case op == addCrowd:
			a = crowd(g, a, int(recipe[2]))
		case op == addEdge:
			a = g.Const(evaltest.Edges[int(recipe[1])%len(evaltest.Edges)])
		case op == addBits:
			a = g.Const(math.Float32frombits(uint32(binary.BigEndian.Uint16(recipe[1:])) << 16))
		case op == addNaN:
			a = g.Const(f32.NaN)
		case op == addGrid && lookups < mostLookups:
			a, lookups = g.Lookup(table, a, b, g.Const(0)), lookups+1
		case op.Arity() == 1:
			a = g.Unary(op, a)
		case op.Arity() == 2 && op != addGrid:
			a = g.Binary(op, a, b)
		}
		nodes = append(nodes, a)
	}
	return g.Formula(append(outputs, nodes[len(nodes)-1])...)
}

// FuzzAgainstVM runs every kind of generated code between guard pages, and holds it to the VM's bits.
func FuzzAgainstVM(f *testing.F) {
	compile, a := compiler(f), newArenas(f)
	for op := range byte(opcode.Count) {
		f.Add([]byte{op, 0, 1, byte(addEdge), op, 0, op, 1, 0, byte(addOutput), 2, 0, op, 2, 5, byte(expr.Min), 0, 2}, uint64(op), 7*op)
	}
	// Long enough that results share slots, and that loops spill.
	crowds := []byte{byte(addCrowd), 0, 255, byte(addOutput), 0, 0, byte(addCrowd), 3, 130, byte(expr.Max), 0, 1}
	for _, last := range []byte{0, 6, 7, 8, 30, 31, 32, 254, 255} {
		f.Add(crowds, uint64(last), last)
		f.Add(append(slices.Clip(crowds), byte(addGrid), 0, 4, byte(expr.Min), 0, 1), uint64(last), last)
	}
	f.Fuzz(func(t *testing.T, recipe []byte, seed uint64, last byte) {
		checkAgainstVM(t, a, compile(formulaOf(recipe)).Tape(), seed, int(last)+1)
	})
}

// BufferChecker compiles a formula, and runs it in guarded buffers beside the VM. It is for tests that need the front end, which imports this package.
func BufferChecker(t *testing.T) func(f expr.Formula, vars []float32, seed int) {
	compile, a := compiler(t), newArenas(t)
	return func(f expr.Formula, vars []float32, seed int) {
		bound, err := compile(f).Bind(vars)
		if err != nil {
			t.Fatal(err)
		}
		checkAgainstVM(t, a, bound.Tape(), uint64(seed), 1+2*seed%vm.BatchSize)
	}
}

// The interface asks for at most a batch, but generated code must not rely on that.
func TestAnyCountStaysInTheBuffers(t *testing.T) {
	whole, a := compiler(t)(crowded(30)).Tape(), newArenas(t)
	for _, side := range []guardtest.Side{guardtest.Start, guardtest.End} {
		g := newGuarded(t, a, side)
		for range 2 {
			for _, n := range []int{math.MinInt, -1, 0, vm.BatchSize + 1, 1000} {
				values, gradients, points := make([]vm.Values, 1), make([]vm.Gradients, 1), new(vm.Points)
				points.Set(0, 1, 2, 3)
				g.Batch(whole, points, n, values)
				g.Gradients(whole, points, n, gradients)
				if want := evaltest.Value(crowded(30), [3]float32{1, 2, 3}); values[0].V[0] != want || gradients[0].V[0] != want {
					t.Errorf("%d points: the first gives %g and %g, want %g", n, values[0].V[0], gradients[0].V[0], want)
				}
			}
			g = newGuarded(t, a, side)
			if !g.compileLoops(whole) {
				t.Fatal("the tape was not compiled")
			}
		}
	}
}

// A comparison runs the same tapes on both back ends.
type comparison struct {
	t   *testing.T
	src evaltest.Source
	jit *guarded
	vm  vm.Engine
}

// checkAgainstVM tries n points, with handlers and with loops, on a tape and on a shortened one.
func checkAgainstVM(t *testing.T, a *arenas, whole *vm.Tape, seed uint64, n int) {
	c := comparison{t: t, src: evaltest.NewSource(seed), vm: vm.Compile(expr.NewGraph().Formula(expr.X)).NewEvaluator().Engine}
	for _, side := range []guardtest.Side{guardtest.Start, guardtest.End} {
		c.jit = newGuarded(t, a, side)
		c.points(c.boxes(whole, (n-1)%vm.Lanes+1), n)
		c.points(whole, n)
		if c.jit.compileLoops(whole) {
			c.points(whole, n)
		}
	}
}

// boxes returns the tape for one of them.
func (c comparison) boxes(whole *vm.Tape, n int) *vm.Tape {
	var boxes vm.Boxes
	var planes [3]affine.Forms
	for lane := range vm.Lanes {
		boxes.Set(lane, c.src.Box())
	}
	for axis := range planes {
		planes[axis].Intervals = boxes[axis]
		for lane := range vm.Lanes {
			lo, hi := boxes[axis].Lo[lane], boxes[axis].Hi[lane]
			planes[axis].Center[lane], planes[axis].Gradient[axis][lane] = lo/2+hi/2, hi/2-lo/2
		}
	}
	var trace vm.Trace
	c.jit.Affines(whole, &planes, make([]affine.Forms, whole.Outputs()), &trace) // the VM has none to compare with
	got, want := make([]vm.Intervals, whole.Outputs()), make([]vm.Intervals, whole.Outputs())
	c.vm.Intervals(whole, &boxes, n, want, nil)
	c.jit.Intervals(whole, &boxes, n, got, &trace)
	for k := range got {
		for lane := range n {
			if a, b := got[k].At(lane), want[k].At(lane); !evaltest.Same(a.Lo, b.Lo) || !evaltest.Same(a.Hi, b.Hi) || a.NaN != b.NaN {
				c.t.Fatalf("output %d over %v %v %v: got %v, want %v", k, boxes[0].At(lane), boxes[1].At(lane), boxes[2].At(lane), a, b)
			}
		}
	}
	short := trace.Simplify(n-1, new(vm.Tape))
	// It will be run outside its box, where a hash may meet a NaN. The bits of those may differ.
	if tape.Ops(short)&(1<<expr.Rand|1<<expr.Mix) != 0 {
		return whole
	}
	return short
}

func (c comparison) points(t *vm.Tape, n int) {
	var points vm.Points
	var block vm.Block
	// One huge angle sends a whole batch to the interpreter, so half the batches have none.
	reach := []float32{f32.Inf, 100}[c.src.IntN(2)]
	for axis := range points {
		for i := range points[axis].V {
			points[axis].V[i] = min(max(c.src.Number(), -reach), reach)
		}
		copy(block.Coords[axis][:], points[axis].V[:])
	}
	got, want := make([]vm.Values, t.Outputs()), make([]vm.Values, t.Outputs())
	sameValues := func(what string, n int) {
		for k := range got {
			c.same(what, got[k].V[:n], want[k].V[:n])
			for i := range n {
				if got[k].IsInside(i) != want[k].IsInside(i) {
					c.t.Fatalf("%s: %g, at point %d, has the wrong sign bit", what, got[k].V[i], i)
				}
			}
		}
	}
	c.jit.Batch(t, &points, n, got)
	c.vm.Batch(t, &points, n, want)
	sameValues("batch", n)
	for _, block.Flat = range []bool{true, false} {
		c.jit.Block(t, &block, got)
		c.vm.Block(t, &block, want)
		sameValues("block", vm.BatchSize)
	}
	gotSlopes, wantSlopes := make([]vm.Gradients, t.Outputs()), make([]vm.Gradients, t.Outputs())
	c.jit.Gradients(t, &points, n, gotSlopes)
	c.vm.Gradients(t, &points, n, wantSlopes)
	for k := range gotSlopes {
		c.same("values with gradients", gotSlopes[k].V[:n], wantSlopes[k].V[:n])
		for axis := range 3 {
			c.same("gradients", gotSlopes[k].D[axis][:n], wantSlopes[k].D[axis][:n])
		}
	}
}

func (c comparison) same(what string, got, want []float32) {
	for i := range got {
		if !evaltest.Same(got[i], want[i]) {
			c.t.Fatalf("%s, point %d: got %g, want %g", what, i, got[i], want[i])
		}
	}
}
