package grid

import (
	"fmt"

	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Host makes the grids of a saved graph as it does a script's: with its cache and its back end,
// and within its limits. A method that refuses does not return.
type Host interface {
	CheckGridSize(rows, cols int)
	// CountCells charges a grid that was read from the file against the limit on all cells.
	CountCells(g Source)
	Zeros(rows, cols int) Source
	Fit(from Source, rows, cols int) Source
	Map(from Source, function expr.Formula) Source
}

const sizeHint = "rows and columns, such as 40x60"

var sizeKeys = []string{"rows", "cols"}

// A grid that is computed is saved as its recipe, so that it still follows the parameters.
var (
	cellsForm = &table.Form{Name: "cells", Counts: sizeKeys, CountsHint: sizeHint, HasData: true, Load: loadCells}
	zerosForm = &table.Form{Name: "zeros", Counts: sizeKeys, CountsHint: sizeHint, Load: loadZeros}
	fitForm   = &table.Form{Name: "fit", Counts: sizeKeys, CountsHint: sizeHint, HasSource: true, Load: loadFit}
	mapForm   = &table.Form{Name: "map", Counts: sizeKeys, CountsHint: sizeHint, HasSource: true, HasFunction: true, Load: loadMap}
)

func record(form *table.Form, rows, cols int) table.Record {
	return table.Record{Kind: Kind, Form: form, Counts: []int{rows, cols}, Caption: fmt.Sprintf("%s %d × %d", form.Name, rows, cols)}
}

// Save gives the cells of each row from the top.
func (g *Grid) Save() table.Record {
	r := record(cellsForm, g.rows, g.cols)
	r.Data = func() []byte { return table.AppendFloats(make([]byte, 0, 4*len(g.values)), g.values) }
	return r
}

func (d *derived) Save() table.Record {
	form := zerosForm
	if d.recipe.function != nil {
		form = mapForm
	} else if d.recipe.source != nil {
		form = fitForm
	}
	r := record(form, d.rows, d.cols)
	r.Source, r.Function = d.recipe.source, d.recipe.function
	return r
}

// Save gives nothing, since a graph holds the grid that is not yet bound.
func (*bound) Save() table.Record { return table.Record{} }

// checkedSize is how the loading of every form starts.
func checkedSize(r table.Reader) (h Host, rows, cols int) {
	h, size := r.(Host), r.Counts()
	h.CheckGridSize(size[0], size[1])
	return h, size[0], size[1]
}

func sourceOf(r table.Reader) (source Source, name string) {
	t, name := r.Source()
	source, ok := t.(Source)
	if !ok {
		r.RefuseSource(fmt.Sprintf("@%.60s is not a grid", name), "an outline or a mesh has no cells")
	}
	return source, name
}

func loadCells(r table.Reader) expr.Table {
	h, rows, cols := checkedSize(r)
	loaded := r.Decode(4*rows*cols, func(data []byte) (expr.Table, error) {
		floats, err := table.CheckFloats(data, rows*cols)
		if err != nil {
			return nil, err
		}
		g := New(rows, cols)
		floats.Next(g.values)
		return g, nil
	})
	h.CountCells(loaded.(*Grid))
	return loaded
}

func loadZeros(r table.Reader) expr.Table {
	h, rows, cols := checkedSize(r)
	return h.Zeros(rows, cols)
}

func loadFit(r table.Reader) expr.Table {
	h, rows, cols := checkedSize(r)
	source, _ := sourceOf(r)
	return h.Fit(source, rows, cols)
}

func loadMap(r table.Reader) expr.Table {
	h, rows, cols := checkedSize(r)
	source, name := sourceOf(r)
	if fromRows, fromCols := source.Size(); fromRows != rows || fromCols != cols {
		r.RefuseCounts(fmt.Sprintf("this map is %dx%d, but @%.60s is %dx%d", rows, cols, name, fromRows, fromCols),
			"a map keeps the size of its grid; fit changes it")
	}
	return h.Map(source, r.Function())
}
