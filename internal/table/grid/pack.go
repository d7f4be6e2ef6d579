package grid

import (
	"fmt"
	"math"

	"github.com/zeroset3d/zeroset/internal/table"
)

// Pack writes, after the header:
//
//	rows, columns, and then the cells of each row from the top
func (g *Grid) Pack() ([]float32, error) {
	size, what := firstCell+len(g.values), fmt.Sprintf("a grid of %d by %d", g.cols, g.rows)
	switch {
	case size > table.MaxWords:
		return nil, table.TooLarge(what, size, table.MaxWords)
	case max(g.rows, g.cols) > table.MaxWhole:
		return nil, fmt.Errorf("%s is too long for a shader: the limit is %d cells a side", what, table.MaxWhole)
	}
	words := append(g.header().Begin(size), float32(g.rows), float32(g.cols))
	return append(words, g.values...), nil
}

func (b *bound) Pack() ([]float32, error) { return b.grid().Pack() }

// header finds the Lipschitz bounds from the greatest steps between neighbouring cells.
func (g *Grid) header() table.Header {
	least, most := g.values[0], g.values[0]
	var across, down float64
	for row := range g.rows {
		cells, above := g.Row(row), g.Row(max(row-1, 0))
		for col, v := range cells {
			least, most = min(least, v), max(most, v)
			across = max(across, math.Abs(float64(v)-float64(cells[max(col-1, 0)])))
			down = max(down, math.Abs(float64(v)-float64(above[col])))
		}
	}
	const rounding = 1 + 0x1p-20
	across, down = across*float64(g.cols)*rounding, down*float64(g.rows)*rounding
	return table.Header{
		Kind: Kind, Least: least, Most: most,
		AxisLipschitz: [3]float32{float32(across), float32(down)}, Lipschitz: float32(math.Hypot(across, down)),
	}
}
