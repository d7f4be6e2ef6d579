package ir_test

import (
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A watched function notes each run of its map, which is when it is bound.
type watched struct {
	vm.Func
	ran func()
}

func (w watched) Bind(vars []float32) (vm.Func, error) {
	w.ran()
	return w.Func.Bind(vars)
}

func TestOnlyTheMapsThatReadAChangeRunAgain(t *testing.T) {
	// Map 2 reads what map 0 writes, and map 3 captures what map 1 writes.
	sources := []frontend.Source{{Name: "m.ir", Text: `zeroset ir 1
param a = 1
param b = 10
param c = 100
param lift = 0
fn @plus(i, j, v; $k) {
  %sum = add v, $k
  return %sum
}
fn @copy(i, j, v; @from) {
  %1 = lookup @from, 0, 0, 0
  return %1
}
@zero = zeros 2x2
@0 = map 2x2 @zero, @plus($a)
@1 = map 2x2 @zero, @plus($b)
@2 = map 2x2 @0, @plus($c)
@3 = map 2x2 @zero, @copy(@1)
%2 = lookup @2, x, y, 0
%3 = lookup @3, x, y, 0
%both = add %2, %3
%all = add %both, $lift
solid %all
end`}, {Name: "m.zs", Text: `param a = 1; param b = 10; param c = 100; param lift = 0
plus = fn(g, k) { map(g, fn(i, j, v) { v + k }) }
g0 = plus(grid(2, 2), a); g1 = plus(grid(2, 2), b); g2 = plus(g0, c)
g3 = map(grid(2, 2), fn(i, j, v) { sample(g1, 0, 0) })
sample(g2, x, y) + sample(g3, x, y) + lift`}}
	for _, src := range sources {
		var ran []int
		maps := 0
		p := must(frontend.Compile(t.Context(), src, frontend.Options{Backend: func(f expr.Formula) vm.Func {
			index := maps
			maps++
			return watched{vm.Compile(f), func() { ran = append(ran, index) }}
		}}))
		for _, c := range []struct {
			name   string
			number float64
			runs   []int
			want   float32
		}{{"lift", 1000, nil, 1111}, {"c", 200, []int{2}, 1211}, {"a", 2, []int{0, 2}, 1212}, {"b", 20, []int{1, 3}, 1222}, {"b", 20, nil, 1222}} {
			ran = nil
			p, _ = p.With(c.name, c.number)
			got := valueAt(p, p.Solid.Field, 0, 0)
			if slices.Sort(ran); got != c.want || !slices.Equal(ran, c.runs) {
				t.Errorf("%s: after %s changed, maps %v ran and gave %g; want %v and %g", src.Name, c.name, ran, got, c.runs, c.want)
			}
		}
	}
}
