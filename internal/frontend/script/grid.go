package script

import (
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/grid"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// gridBuiltins make and read grids of numbers.
func gridBuiltins() map[string]*builtin {
	return map[string]*builtin{
		"_grid": takes("rows cols", func(in *interpreter, args []value) value {
			return gridValue{in.env.Grids.Zeros(needGridSize(in, args[0], args[1]))}
		}),
		"_fit": takes("g rows cols", func(in *interpreter, args []value) value {
			from := needGrid(in, args[0])
			rows, cols := needGridSize(in, args[1], args[2])
			return gridValue{in.env.Grids.Fit(from, rows, cols)}
		}),
		"_grid_size": takes("g", func(in *interpreter, args []value) value {
			rows, cols := needGrid(in, args[0]).Size()
			return in.numbers(float64(rows), float64(cols))
		}),
		"_map":    takes("g f", mapGrid),
		"_sample": takes("g u v", sample),
	}
}

func needGrid(in *interpreter, v value) grid.Source {
	m, ok := v.(gridValue)
	if !ok {
		in.report.Fail("expected a grid, not "+v.describe(), `make one with image("photo.png") or grid(rows, cols)`)
	}
	return m.Source
}

func needGridSize(in *interpreter, rowsGiven, colsGiven value) (rows, cols int) {
	rows, cols = needWhole(in, rowsGiven, "rows", 1), needWhole(in, colsGiven, "cols", 1)
	in.env.Grids.CheckGridSize(rows, cols)
	return rows, cols
}

// sample gives a number if u and v are numbers.
func sample(in *interpreter, args []value) value {
	g := needGrid(in, args[0])
	return in.zipLeaves(args[1], args[2], func(uGiven, vGiven value) value {
		u, uIsNumber := uGiven.(number)
		v, vIsNumber := vGiven.(number)
		var node expr.ID
		if !uIsNumber || !vIsNumber || u.node != 0 || v.node != 0 || len(g.Vars()) > 0 {
			node = in.builder.Lookup(g, in.node(uGiven), in.node(vGiven), in.builder.Const(0))
		}
		if !uIsNumber || !vIsNumber {
			return field(node)
		}
		in.env.Grids.Compute()
		const cost = 40 // in steps
		in.budget.Spend(cost + in.env.Params.Len())
		return number{float64(lookup.Value(table.Bind(g, in.env.Params.Vars()), [3]float32{float32(u.v), float32(v.v)})), node}
	})
}

// firstCellVar is above the index of any parameter. While a map's function runs, three variables
// from here on are its row, column and value, which tells them from any x, y and z that it captures.
const firstCellVar = 1 << 30

// mapGrid calls the function once, on fields, and the formula that it builds is run on every cell.
func mapGrid(in *interpreter, args []value) value {
	const example = "for example: map(g, fn(row, col, value) { 1 - value })"
	if _, ok := args[0].(*list); ok {
		in.report.Fail("expected a grid, not "+args[0].describe(), "to go through a list, write: for item in list { … }")
	}
	from, here := needGrid(in, args[0]), in.report.Here
	f, ok := args[1].(*closure)
	if !ok || len(f.Params) < 3 {
		in.report.FailAt(here, "it takes a function of a row, a column and a value", example)
	}
	first := firstCellVar + 3*in.openMaps
	in.openMaps++
	result := in.apply(f, "map's function", arguments{unnamed: []value{field(in.builder.Graph.Var(first)), field(in.builder.Graph.Var(first + 1)), field(in.builder.Graph.Var(first + 2))}})
	in.openMaps--
	in.at(here)
	switch result.(type) {
	case number, field:
	case shape:
		in.report.FailAt(here, "its function must give a number, not a comparison or a shape", "for black and white, write: if value > 0.5 { 1 } else { 0 }")
	default:
		in.report.FailAt(here, "its function must give a number, not "+result.describe(), example)
	}

	return gridValue{in.env.Grids.Map(from, cellFunction(in, in.node(result), first))}
}

// cellFunction copies result out of the working graph, with x, y and z for the three variables from first on.
func cellFunction(in *interpreter, result expr.ID, first int) expr.Formula {
	return in.builder.Formula(result).Rewrite(func(g *expr.Graph, _ expr.ID, n expr.Node) expr.ID {
		switch {
		case n.Op == expr.Axis:
			in.report.Fail("its function cannot use x, y or z", "a cell has a row and a column; to read a shape there, write field(s.remap([col, row, 0]))")
		case n.Op == expr.Var && n.Index() >= first:
			return expr.ID(n.Index() - first)
		case n.Op == expr.Var && n.Index() >= firstCellVar:
			in.report.Fail("its function cannot use the cell of an outer map", "make the inner grid first, and read it with sample")
		}
		return g.Add(n)
	})
}
