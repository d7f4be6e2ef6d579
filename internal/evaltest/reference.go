package evaltest

import (
	"math"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/zeroset3d/zeroset/internal/f32"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// walk evaluates every node straight from the op table, with no tape.
func walk[T float32 | expr.Dual | expr.Interval](f expr.Formula, leaf func(expr.Node) T, apply func(expr.Op, T, T) T) T {
	all := make([]T, f.Graph.Len())
	for id := range all {
		if n := f.Graph.Node(expr.ID(id)); n.IsLeaf() {
			all[id] = leaf(n)
		} else {
			all[id] = apply(n.Op, all[n.A], all[n.B])
		}
	}
	return all[f.Outputs[0]]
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
	return walk(f, func(n expr.Node) float32 { return leafValue(n, p, vars) }, expr.Op.Eval)
}

func gradient(f expr.Formula, p [3]float32) expr.Dual {
	d := walk(f, func(n expr.Node) expr.Dual {
		d := expr.Dual{Value: leafValue(n, p, nil)}
		if n.Op == expr.Axis {
			d.D[n.Index()] = 1
		}
		return d
	}, expr.Op.Differentiate)
	for axis := range d.D {
		if d.D[axis] += 0; f32.IsNaN(d.Value) {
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
	}, expr.Op.Range)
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
		folder = filepath.Join(filepath.Dir(thisFile), "..", "..", "..", "shared")
	}
	path := filepath.Join(folder, name)
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("optional input: %v", err)
	}
	return path
}
