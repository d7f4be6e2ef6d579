package evaltest

import (
	"math"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// walk evaluates every node straight from the op table, with no tape.
func walk[T float32 | expr.Dual | expr.Interval](f expr.Formula, leaf func(expr.Node) T, apply func(expr.Op, T, T) T, lookUp func(expr.Table, [3]T) T) T {
	all := make([]T, f.Graph.Len())
	for id := range all {
		switch n := f.Graph.Node(expr.ID(id)); {
		case n.Op == expr.Lookup:
			table, at := f.Graph.Arguments(n)
			all[id] = lookUp(table, [3]T{all[at[0]], all[at[1]], all[at[2]]})
		case n.IsLeaf():
			all[id] = leaf(n)
		default:
			all[id] = apply(n.Op, all[n.A], all[n.B])
		}
	}
	return all[f.Outputs[0]]
}

func dualInTable(t expr.Table, args [3]expr.Dual) (d expr.Dual) {
	var at, gradients [3][]float32
	for k, arg := range args {
		if f32.IsNaN(arg.Value) {
			return expr.Dual{Value: f32.NaN}
		}
		at[k], gradients[k] = []float32{min(max(arg.Value, -expr.TableReach), expr.TableReach) + 0}, []float32{0}
	}
	value := []float32{0}
	t.Eval(&at, value, &gradients)
	d.Value = value[0]
	for k, arg := range args {
		for axis, by := range arg.D {
			if by != 0 && gradients[k][0] != 0 {
				d.D[axis] += float32(by * gradients[k][0])
			}
		}
	}
	return d
}

func leafValue(n expr.Node, p [3]float32, vars []float32) float32 {
	switch n.Op {
	case expr.Axis:
		return p[n.Index()]
	case expr.Var:
		return vars[n.Index()]
	default:
		return n.Value()
	}
}

// Value is the reference for f's first output at p.
func Value(f expr.Formula, p [3]float32, vars ...float32) float32 {
	return walk(f, func(n expr.Node) float32 { return leafValue(n, p, vars) }, expr.Op.Eval, func(t expr.Table, at [3]float32) float32 {
		return dualInTable(table.Bind(t, vars), [3]expr.Dual{{Value: at[0]}, {Value: at[1]}, {Value: at[2]}}).Value
	})
}

func gradient(f expr.Formula, p [3]float32) expr.Dual {
	d := walk(f, func(n expr.Node) expr.Dual {
		d := expr.Dual{Value: leafValue(n, p, nil)}
		if n.Op == expr.Axis {
			d.D[n.Index()] = 1
		}
		return d
	}, expr.Op.Differentiate, dualInTable)
	for axis := range d.D {
		d.D[axis] += 0
		if f32.IsNaN(d.Value) {
			d.D[axis] = f32.NaN
		}
	}
	return d
}

func interval(f expr.Formula, box vm.Box) expr.Interval {
	r := walk(f, func(n expr.Node) expr.Interval {
		if n.Op == expr.Axis {
			return expr.Interval{Lo: box.Lo[n.Index()], Hi: box.Hi[n.Index()]}
		}
		return expr.Exactly(n.Value())
	}, expr.Op.Range, lookup.Range)
	return expr.Interval{Lo: r.Lo + 0, Hi: r.Hi + 0, NaN: r.NaN}
}

// Same reports whether a and b have the same bits, or are both NaN.
func Same(a, b float32) bool {
	return math.Float32bits(a) == math.Float32bits(b) || f32.IsNaN(a) && f32.IsNaN(b)
}

// SameSign reports whether a and b are both below zero, both NaN, or both neither.
func SameSign(a, b float32) bool { return a < 0 == (b < 0) && f32.IsNaN(a) == f32.IsNaN(b) }

func sameDual(a, b expr.Dual) bool {
	return Same(a.Value, b.Value) && Same(a.D[0], b.D[0]) && Same(a.D[1], b.D[1]) && Same(a.D[2], b.D[2])
}

// Extra returns the path of an optional input that is not part of the project,
// under $ZEROSET_EXTRAS or ../shared, and skips the test if it is absent.
func Extra(tb testing.TB, name string) string {
	tb.Helper()
	folder := os.Getenv("ZEROSET_EXTRAS")
	if _, thisFile, _, ok := runtime.Caller(0); ok && folder == "" {
		folder = filepath.Join(filepath.Dir(thisFile), "..", "..", "..", "..", "shared")
	}
	path := filepath.Join(folder, name)
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("optional input: %v", err)
	}
	return path
}
