package frontend

import (
	"fmt"

	"github.com/zeroset3d/zeroset/internal/table/grid"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// firstCellVar is above the index of any parameter. While a map's function runs, three variables
// from here on are its row, column and value, which tells them from any x, y and z that it captures.
const firstCellVar = 1 << 30

// mapGrid calls the function once, on fields, and the formula that it builds is run on every cell.
func mapGrid(in *interpreter, args []value) value {
	const example = "for example: map(g, fn(row, col, value) { 1 - value })"
	if _, ok := args[0].(*list); ok {
		in.fail(in.here, "expected a grid, not "+args[0].describe(), "to go through a list, write: for item in list { … }")
	}
	from, here := in.needGrid(args[0]), in.here
	f, ok := args[1].(*closure)
	if !ok || len(f.Params) < 3 {
		in.fail(here, "it takes a function of a row, a column and a value", example)
	}
	first := firstCellVar + 3*in.mapping
	in.mapping++
	result := in.apply(f, "map's function", arguments{unnamed: []value{field(in.graph.Var(first)), field(in.graph.Var(first + 1)), field(in.graph.Var(first + 2))}})
	in.mapping--
	in.at(here)
	switch result.(type) {
	case number, field:
	case shape:
		in.fail(here, "its function must give a number, not a comparison or a shape", "for black and white, write: if value > 0.5 { 1 } else { 0 }")
	default:
		in.fail(here, "its function must give a number, not "+result.describe(), example)
	}

	return in.mapped(from, in.cellFunction(in.node(result), first))
}

// mapped runs a function of x, y and z on the row, column and value of every cell.
func (in *interpreter) mapped(from grid.Source, function expr.Formula) matrix {
	rows, cols := from.Size()
	if in.mapWork += rows * cols * function.Size(); in.mapWork > maxMapWork {
		in.fail(in.here, fmt.Sprintf("the script's maps take more than %d billion operations", maxMapWork/1_000_000_000),
			"make the grid smaller with fit(g, rows, cols)")
	}
	in.spend(compilingPrice(function))
	return in.makeGrid(gridRecipe{from: from, function: digestOf(function)}, func() grid.Source {
		return grid.Map(from, function, in.backend(opt.New().Optimize(function)))
	})
}

// cellFunction copies result out of the draft, with x, y and z for the three variables from first on.
func (in *interpreter) cellFunction(result expr.ID, first int) expr.Formula {
	return in.copyOf(result).Rewrite(func(g *expr.Graph, _ expr.ID, n expr.Node) expr.ID {
		switch {
		case n.Op == expr.Axis:
			in.fail(in.here, "its function cannot use x, y or z", "a cell has a row and a column; to read a shape there, write field(s.remap([col, row, 0]))")
		case n.Op == expr.Var && n.Index() >= first:
			return expr.ID(n.Index() - first)
		case n.Op == expr.Var && n.Index() >= firstCellVar:
			in.fail(in.here, "its function cannot use the cell of an outer map", "make the inner grid first, and read it with sample")
		}
		return g.Add(n)
	})
}
