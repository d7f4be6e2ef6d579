package grid

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// A derived grid is computed from another. It keeps its last result, so that it runs again only when
// a variable that it depends on has changed.
type derived struct {
	bound      // to zeros, as a varying table is until it is bound
	rows, cols int
	recipe     recipe
	vars       []int
	compute    func(ctx context.Context, vars []float32) (*Grid, error)

	mu       sync.Mutex
	last     *Grid
	lastVars []uint32
}

// A recipe says how a grid is computed: by [Map] if it has a function, by [Fit] if it has only a
// source, and else by [Zeros].
type recipe struct {
	source   Source
	function *expr.Formula
}

// vars are the variables for which the grid must be computed again: those of its function and its source.
func (r recipe) vars() (vars []int) {
	if r.function != nil {
		vars = r.function.Vars()
	}
	if r.source != nil {
		vars = append(vars, r.source.Vars()...)
	}
	slices.Sort(vars)
	return slices.Compact(vars)
}

func derive(rows, cols int, recipe recipe, compute func(context.Context, []float32) (*Grid, error)) Source {
	vars := recipe.vars()
	d := &derived{rows: rows, cols: cols, recipe: recipe, vars: vars, compute: compute}
	d.bound = d.bind(make([]float32, slices.Max(append([]int{-1}, vars...))+1))
	return d
}

// Zeros is [New], but takes no memory until its cells are asked for.
func Zeros(rows, cols int) Source {
	return derive(rows, cols, recipe{}, func(context.Context, []float32) (*Grid, error) { return New(rows, cols), nil })
}

func (d *derived) Size() (rows, cols int) { return d.rows, d.cols }

func (d *derived) Vars() []int { return d.vars }

func (d *derived) Cells(ctx context.Context, vars []float32) (*Grid, error) {
	own := make([]uint32, len(d.vars))
	for i, index := range d.vars {
		own[i] = math.Float32bits(vars[index])
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.last == nil || !slices.Equal(own, d.lastVars) {
		g, err := d.compute(ctx, vars)
		if err != nil {
			return nil, err
		}
		d.last, d.lastVars = g, own
	}
	return d.last, nil
}

// Bind computes nothing yet: each function of a model is bound, first to zeros, and few are evaluated.
func (d *derived) Bind(vars []float32) expr.Table {
	b := d.bind(slices.Clone(vars))
	return &b
}

func (d *derived) bind(vars []float32) bound {
	return bound{sync.OnceValue(func() *Grid {
		g, _ := d.Cells(context.Background(), vars) // which never ends
		return g
	})}
}

// A bound grid is a derived one for given values of the variables. It is computed when it is first read.
type bound struct{ grid func() *Grid }

func (b *bound) Eval(at *[3][]float32, values []float32, gradient *[3][]float32) {
	b.grid().Eval(at, values, gradient)
}

func (b *bound) Range(lo, hi [3]float32) (least, most float32) { return b.grid().Range(lo, hi) }
