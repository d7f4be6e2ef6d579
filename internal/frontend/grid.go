package frontend

import (
	"fmt"

	"github.com/zeroset3d/zeroset/internal/frontend/load"
	"github.com/zeroset3d/zeroset/internal/frontend/memo"
	"github.com/zeroset3d/zeroset/internal/table/grid"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// The limits on all the grids of a script together.
const (
	maxCells   = 2 * grid.MaxCells
	maxMapWork = 20_000_000_000 // cells times operations
)

// A matrix is a grid, as a value of the language.
type matrix struct{ grid.Source }

func (m matrix) describe() string {
	rows, cols := m.Size()
	return fmt.Sprintf("a grid of %d × %d", rows, cols)
}

// gridUse is what the script has done with grids so far.
type gridUse struct {
	counted        map[grid.Source]bool
	cells, mapWork int
	// pending are those whose cells have not been computed.
	pending []pendingGrid
	// mapping is how many calls of map are under way.
	mapping int
}

// A pendingGrid has the place where it was made.
type pendingGrid struct {
	grid.Source
	here expr.Span
	site callSite
}

type (
	pictureCache = fileCache[*grid.Grid]
	gridCache    = memo.Map[gridRecipe, grid.Source]
)

// A gridRecipe says how a grid was made: zeros if from is nil, else by a map or by fit.
type gridRecipe struct {
	from       grid.Source
	rows, cols int
	function   digest
}

var pictureFile = fileKind[*grid.Grid]{
	extensions: load.Picture.Extensions,
	maxBytes:   load.Picture.MaxBytes,
	decode:     func(data []byte, _ string) (*grid.Grid, error) { return grid.Decode(data) },
	hint:       "open it in a picture editor, and save it as a PNG or a JPEG",
}

func gridBuiltins() map[string]*builtin {
	return map[string]*builtin{
		"_image": takes("path", func(in *interpreter, args []value) value {
			g := pictureFile.load(in, &in.cache.pictures, in.needText(args[0]))
			in.countCells(g)
			return matrix{g}
		}),
		"_grid": takes("rows cols", func(in *interpreter, args []value) value {
			return in.zeros(in.needGridSize(args[0], args[1]))
		}),
		"_fit": takes("g rows cols", func(in *interpreter, args []value) value {
			from := in.needGrid(args[0])
			rows, cols := in.needGridSize(args[1], args[2])
			return in.fitted(from, rows, cols)
		}),
		"_grid_size": takes("g", func(in *interpreter, args []value) value {
			rows, cols := in.needGrid(args[0]).Size()
			return in.newList([]value{plain(float64(rows)), plain(float64(cols))})
		}),
		"_map":    takes("g f", mapGrid),
		"_sample": takes("g u v", sample),
	}
}

func (in *interpreter) needGrid(v value) grid.Source {
	m, ok := v.(matrix)
	if !ok {
		in.fail(in.here, "expected a grid, not "+v.describe(), `make one with image("photo.png") or grid(rows, cols)`)
	}
	return m.Source
}

func (in *interpreter) needGridSize(rowsGiven, colsGiven value) (rows, cols int) {
	rows, cols = in.needWhole(rowsGiven, "rows", 1), in.needWhole(colsGiven, "cols", 1)
	in.checkGridSize(rows, cols)
	return rows, cols
}

func (in *interpreter) checkGridSize(rows, cols int) {
	const longest = 1 << 24 // beyond which a float32 cannot count the cells
	if rows*cols > grid.MaxCells || max(rows, cols) > longest {
		in.fail(in.here, fmt.Sprintf("a grid has at most %d million cells, and %d million along a side", grid.MaxCells/1_000_000, longest/1_000_000),
			"a printer shows about five cells to the millimetre")
	}
}

func (in *interpreter) zeros(rows, cols int) matrix {
	return in.makeGrid(gridRecipe{rows: rows, cols: cols}, func() grid.Source { return grid.Zeros(rows, cols) })
}

func (in *interpreter) fitted(from grid.Source, rows, cols int) matrix {
	return in.makeGrid(gridRecipe{from: from, rows: rows, cols: cols}, func() grid.Source { return grid.Fit(from, rows, cols) })
}

func (in *interpreter) countCells(g grid.Source) {
	if in.counted[g] {
		return
	}
	if in.counted == nil {
		in.counted = map[grid.Source]bool{}
	}
	rows, cols := g.Size()
	if in.counted[g], in.cells = true, in.cells+rows*cols; in.cells > maxCells {
		in.fail(in.here, fmt.Sprintf("the script's grids have more than %d million cells in all", maxCells/1_000_000),
			"make a picture smaller with fit(g, rows, cols) before it is mapped")
	}
}

// makeGrid leaves the cells for later, so that a script with too many is refused before the work is done.
func (in *interpreter) makeGrid(recipe gridRecipe, create func() grid.Source) matrix {
	g := in.cache.grids.Get(recipe, create)
	in.countCells(g)
	const price = 100 // in steps
	in.spend(price)
	in.pending = append(in.pending, pendingGrid{g, in.here, in.site})
	return matrix{g}
}

// computeGrids comes before any grid is read, since reading would compute it where that cannot be cancelled.
func (in *interpreter) computeGrids() {
	if in.pending == nil {
		return
	}
	vars, site := Vars(in.params), in.site
	for _, g := range in.pending {
		cells, err := g.Cells(in.ctx, vars)
		if err != nil {
			panic(stop{err})
		}
		if in.site = g.site; cells.Undefined > 0 {
			in.warn(g.here, fmt.Sprintf("the function is undefined for %d of the cells, which are made 0", cells.Undefined),
				"look for a division of zero by zero, or the root of a negative")
		}
	}
	in.pending, in.site = nil, site
}

// sample gives a number if u and v are numbers.
func sample(in *interpreter, args []value) value {
	g := in.needGrid(args[0])
	return in.zipLeaves(args[1], args[2], func(uGiven, vGiven value) value {
		u, uIsNumber := uGiven.(number)
		v, vIsNumber := vGiven.(number)
		var node expr.ID
		if !uIsNumber || !vIsNumber || u.node != 0 || v.node != 0 || len(g.Vars()) > 0 {
			node = in.lookup(g, in.node(uGiven), in.node(vGiven), in.graph.Const(0))
		}
		if !uIsNumber || !vIsNumber {
			return field(node)
		}
		in.computeGrids()
		const price = 40 // in steps
		in.spend(price + len(in.params))
		return number{float64(lookup.Value(expr.BindTable(g, Vars(in.params)), [3]float32{float32(u.v), float32(v.v)})), node}
	})
}
