package build

import (
	"fmt"

	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/memo"
	"github.com/zeroset3d/zeroset/internal/frontend/param"
	"github.com/zeroset3d/zeroset/internal/table/grid"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// The limits on all the grids of a compile together.
const (
	maxCells   = 2 * grid.MaxCells
	maxMapWork = 20_000_000_000 // cells times operations
)

// A GridCache keeps grids from one compile to the next, by how they were made.
type GridCache = memo.Map[gridRecipe, grid.Source]

// A gridRecipe says how a grid was made: zeros if from is nil, else by a map or by fit.
type gridRecipe struct {
	from       grid.Source
	rows, cols int
	function   memo.Digest
}

// Grids makes the grids of one compile, and holds them to the limits. It leaves their cells
// for [Grids.Compute], so that a script with too many is refused before the work is done.
type Grids struct {
	report  *diag.Reporter
	budget  *Budget
	params  *param.Set
	cache   *GridCache
	backend func(expr.Formula) vm.Func

	counted        map[grid.Source]bool
	cells, mapWork int
	pending        []pendingGrid
}

// A pendingGrid has not been computed. It has the place where it was made, for a warning.
type pendingGrid struct {
	grid.Source
	here expr.Span
	call diag.CallSite
}

// NewGrids is given the back end that runs the functions of maps.
func NewGrids(b *Builder, params *param.Set, cache *GridCache, backend func(expr.Formula) vm.Func) *Grids {
	return &Grids{report: b.Report, budget: b.Budget, params: params, cache: cache, backend: backend}
}

// CheckGridSize refuses the size of one grid, before it is made.
func (gs *Grids) CheckGridSize(rows, cols int) {
	const longest = 1 << 24 // beyond which a float32 cannot count the cells
	if rows*cols > grid.MaxCells || max(rows, cols) > longest {
		gs.report.Fail(fmt.Sprintf("a grid has at most %d million cells, and %d million along a side", grid.MaxCells/1_000_000, longest/1_000_000),
			"a printer shows about five cells to the millimetre")
	}
}

// CountCells adds a grid's cells to the total, once. It is for one that was read from a file; the other methods count their own.
func (gs *Grids) CountCells(g grid.Source) {
	if gs.counted[g] {
		return
	}
	if gs.counted == nil {
		gs.counted = map[grid.Source]bool{}
	}
	gs.counted[g] = true
	rows, cols := g.Size()
	gs.cells += rows * cols
	if gs.cells > maxCells {
		gs.report.Fail(fmt.Sprintf("the script's grids have more than %d million cells in all", maxCells/1_000_000),
			"make a picture smaller with fit(g, rows, cols) before it is mapped")
	}
}

// Zeros makes a blank grid.
func (gs *Grids) Zeros(rows, cols int) grid.Source {
	return gs.add(gridRecipe{rows: rows, cols: cols}, func() grid.Source { return grid.Zeros(rows, cols) })
}

// Fit resamples a grid to another size.
func (gs *Grids) Fit(from grid.Source, rows, cols int) grid.Source {
	return gs.add(gridRecipe{from: from, rows: rows, cols: cols}, func() grid.Source { return grid.Fit(from, rows, cols) })
}

// Map runs a function on every cell, with its row, column and value for x, y and z.
func (gs *Grids) Map(from grid.Source, function expr.Formula) grid.Source {
	rows, cols := from.Size()
	gs.mapWork += rows * cols * function.Size()
	if gs.mapWork > maxMapWork {
		gs.report.Fail(fmt.Sprintf("the script's maps take more than %d billion operations", maxMapWork/1_000_000_000),
			"make the grid smaller with fit(g, rows, cols)")
	}
	gs.budget.Spend(CompileCost(function))
	return gs.add(gridRecipe{from: from, function: memo.DigestOf(function)}, func() grid.Source {
		return grid.Map(from, function, gs.backend(opt.New().Optimize(function)))
	})
}

func (gs *Grids) add(recipe gridRecipe, create func() grid.Source) grid.Source {
	g := gs.cache.Get(recipe, create)
	gs.CountCells(g)
	const cost = 100
	gs.budget.Spend(cost)
	gs.pending = append(gs.pending, pendingGrid{g, gs.report.Here, gs.report.Call})
	return g
}

// Compute fills in the grids made so far. It must come before any is read, since reading would
// compute it where that cannot be cancelled.
func (gs *Grids) Compute() {
	if gs.pending == nil {
		return
	}
	vars, call := gs.params.Vars(), gs.report.Call
	for _, g := range gs.pending {
		cells, err := g.Cells(gs.budget.ctx, vars)
		diag.Stop(err)
		if cells.Undefined > 0 {
			gs.report.Call = g.call
			gs.report.WarnAt(g.here, fmt.Sprintf("the function is undefined for %d of the cells, which are made 0", cells.Undefined),
				"look for a division of zero by zero, or the root of a negative")
		}
	}
	gs.pending, gs.report.Call = nil, call
}
