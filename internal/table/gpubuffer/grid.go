package gpubuffer

import (
	"fmt"
	"math"

	"github.com/zeroset3d/zeroset/internal/table/grid"
)

// packGrid writes, after the header:
//
//	rows, columns, and then the cells of each row from the top
func packGrid(g *grid.Grid) (Table, error) {
	rows, cols := g.Size()
	size := gridCells + rows*cols
	switch what := fmt.Sprintf("a grid of %d by %d", cols, rows); {
	case size > MaxWords:
		return Table{}, tooLarge(what, size, MaxWords)
	case max(rows, cols) > maxWhole:
		return Table{}, fmt.Errorf("%s is too long for a shader: the limit is %d cells a side", what, maxWhole)
	}
	least, most := g.Row(0)[0], g.Row(0)[0]
	var across, down float64 // the greatest steps between neighbours
	for row := range rows {
		cells, over := g.Row(row), g.Row(max(row-1, 0))
		for col, v := range cells {
			least, most = min(least, v), max(most, v)
			across = max(across, math.Abs(float64(v)-float64(cells[max(col-1, 0)])))
			down = max(down, math.Abs(float64(v)-float64(over[col])))
		}
	}
	const rounding = 1 + 0x1p-20
	across, down = across*float64(cols)*rounding, down*float64(rows)*rounding
	words := header(gridKind, size, least, most, [4]float32{float32(across), float32(down), 0, float32(math.Hypot(across, down))})
	words = append(words, float32(rows), float32(cols))
	for row := range rows {
		words = append(words, g.Row(row)...)
	}
	return Table{words}, nil
}
