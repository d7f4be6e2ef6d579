package grid

import (
	"context"
	"sync/atomic"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Map gives a function at each cell of source, with the row for x, the column for y and the value
// for z. F is that function, compiled.
func Map(source Source, function expr.Formula, f vm.Func) Source {
	rows, cols := source.Size()
	return derive(rows, cols, recipe{source, &function}, func(ctx context.Context, vars []float32) (*Grid, error) {
		from, err := source.Cells(ctx, vars)
		if err != nil {
			return nil, err
		}
		bound, err := f.Bind(vars)
		if err != nil {
			return nil, err
		}
		return from.mapped(ctx, bound)
	})
}

func (g *Grid) mapped(ctx context.Context, f vm.Func) (*Grid, error) {
	const chunk = 1 << 12
	out := New(g.rows, g.cols)
	chunks := (len(g.values) + chunk - 1) / chunk
	var undefined atomic.Int64
	err := parallel.Each(ctx, 0, chunks, func() func(int) error {
		e, rows, cols := f.NewEvaluator(), make([]float32, chunk), make([]float32, chunk)
		return func(i int) error {
			from, to := i*chunk, min((i+1)*chunk, len(g.values))
			row, col := from/g.cols, from%g.cols
			for k := range to - from {
				rows[k], cols[k] = float32(row), float32(col)
				col++
				if col == g.cols {
					row, col = row+1, 0
				}
			}
			err := e.Slice(f.Tape(), rows[:to-from], cols[:to-from], g.values[from:to], out.values[from:to])
			undefined.Add(makeFinite(out.values[from:to]))
			return err
		}
	})
	out.Undefined = int(undefined.Load())
	return out, err
}

// makeFinite turns NaN into 0, and clamps the rest to [table.MaxValue].
func makeFinite(values []float32) (undefined int64) {
	for i, v := range values {
		switch {
		case f32.Abs(v) <= table.MaxValue:
		case f32.IsNaN(v):
			values[i] = 0
			undefined++
		default:
			values[i] = min(max(v, -table.MaxValue), table.MaxValue)
		}
	}
	return undefined
}
