// Package grid holds matrices of numbers, such as the greys of a photograph, and reads them as fields.
//
// A grid covers the unit square, with row 0 at the top. Each cell's value is at its centre; between
// centres the field is bilinear, and beyond the outermost it stays level:
//
//	v = 1 ┌───────┬───────┐
//	      │   ·   │   ·   │  row 0
//	      ├───────┼───────┤
//	      │   ·   │   ·   │  row 1
//	v = 0 └───────┴───────┘
//	    u = 0           u = 1
package grid

import (
	"context"
	"math"
	"sync"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// MaxCells is the size of the largest grid.
const MaxCells = 1 << 27

// A Source is a grid, or a way to make one from the variables of a graph.
type Source interface {
	expr.Table
	Size() (rows, cols int)
	// Vars lists the variables that it depends on, in order.
	Vars() []int
	// Cells makes the grid, and fails only if ctx ends.
	Cells(ctx context.Context, vars []float32) (*Grid, error)
}

// A Grid has at least one cell, and every value is finite. It does not change once it has been read.
type Grid struct {
	rows, cols int
	values     []float32
	// Undefined counts the cells that are 0 because a map gave NaN.
	Undefined int

	built  sync.Once
	mipmap []mipLevel
}

// New returns a grid of zeros.
func New(rows, cols int) *Grid {
	return &Grid{rows: rows, cols: cols, values: make([]float32, rows*cols)}
}

// Row gives the cells of one row, from the left.
func (g *Grid) Row(row int) []float32 { return g.values[row*g.cols:][:g.cols] }

// Size is the number of rows and columns.
func (g *Grid) Size() (rows, cols int) { return g.rows, g.cols }

// Vars is empty.
func (g *Grid) Vars() []int { return nil }

// Cells is g itself.
func (g *Grid) Cells(context.Context, []float32) (*Grid, error) { return g, nil }

// cellCoordinate gives the position at a share of the way along some cells, counted from the centre of the
// first and clamped at the edges.
func cellCoordinate(share float64, cells int) float64 {
	at := float64(share*float64(cells)) - 0.5
	if at < 0 {
		return 0
	}
	if last := float64(cells - 1); at > last {
		return last
	}
	return at
}

func (g *Grid) column(u float32) float64 { return cellCoordinate(float64(u), g.cols) }

func (g *Grid) row(v float32) float64 { return cellCoordinate(1-float64(v), g.rows) }

// lerp is not fused, so that it is alike on every processor.
func lerp(a, b, t float64) float64 { return float64(a*(1-t)) + float64(b*t) }

// corners gives the values at the top left, top right, bottom left and bottom right of a bilinear patch.
func (g *Grid) corners(row, col int) (a, b, c, d float64) {
	top, bottom, right := row*g.cols, min(row+1, g.rows-1)*g.cols, min(col+1, g.cols-1)
	return float64(g.values[top+col]), float64(g.values[top+right]), float64(g.values[bottom+col]), float64(g.values[bottom+right])
}

func (g *Grid) bilinear(row, col float64) float64 {
	a, b, c, d := g.corners(int(row), int(col))
	across := col - float64(int(col))
	return lerp(lerp(a, b, across), lerp(c, d, across), row-float64(int(row)))
}

// Eval takes u and v.
func (g *Grid) Eval(at *[3][]float32, values []float32, gradient *[3][]float32) {
	us, vs := at[0][:len(values)], at[1][:len(values)]
	for i := range values {
		row, col := g.row(vs[i]), g.column(us[i])
		top, left := int(row), int(col)
		a, b, c, d := g.corners(top, left)
		down, across := row-float64(top), col-float64(left)
		values[i] = float32(lerp(lerp(a, b, across), lerp(c, d, across), down))
		if gradient == nil {
			continue
		}
		if col > 0 {
			gradient[0][i] = float32(lerp(b-a, d-c, down) * float64(g.cols))
		}
		if row > 0 {
			gradient[1][i] = float32(lerp(a-c, b-d, across) * float64(g.rows))
		}
	}
}

// Range takes u and v. It is exact, but for rounding, in a box no wider than a cell.
func (g *Grid) Range(lo, hi [3]float32) (least, most float32) {
	left, right, top, bottom := g.column(lo[0]), g.column(hi[0]), g.row(hi[1]), g.row(lo[1])
	all := g.minMax(int(top), int(math.Ceil(bottom)), int(left), int(math.Ceil(right)))
	if right-left > 1 || bottom-top > 1 || all.least == all.most {
		return all.least, all.most
	}
	// A bilinear patch is highest and lowest at its corners, and the box has up to four patches.
	low, high := math.Inf(1), math.Inf(-1)
	for _, row := range [...]float64{top, max(math.Floor(bottom), top), bottom} {
		for _, col := range [...]float64{left, max(math.Floor(right), left), right} {
			v := g.bilinear(row, col)
			low, high = min(low, v), max(high, v)
		}
	}
	rounding := 0x1p-22*float64(max(-all.least, all.most)) + 0x1p-149
	return max(float32(low-rounding), all.least), min(float32(high+rounding), all.most)
}
