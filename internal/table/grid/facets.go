package grid

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
)

// maxScanned is the most cells that are read to show that a quadratic fits them.
const maxScanned = 1 << 18

// Facets implements [table.Faceted]. It gives one quadratic if that fits. Otherwise it cuts the box at its
// creases, if they are few: the lines through the centres of cells, or else the outermost of those.
func (g *Grid) Facets(into []table.Facet, box geom.Box, accuracy float64) []table.Facet {
	var cover table.Cover
	box.Lo.Z, box.Hi.Z = 0, 0
	if !cover.Begin(box, accuracy) {
		return into
	}
	cols, rows := float64(g.cols), float64(g.rows)
	across, down := g.stretches(&box)
	add := func(s surface) { cover.Add(s.facet(across.middle(), down.middle(), cols, rows)) }

	whole := g.fit(across, down, accuracy)
	if whole.error > accuracy {
		var room [2][maxParts]stretch
		columns, bands := across.cut(room[0][:0], g.cols), down.cut(room[1][:0], g.rows)
		if n := len(columns) * len(bands); n > 1 && n <= table.MaxFacets {
			var parts [table.MaxFacets]surface
			fits := true
			for i := 0; i < n && fits; i++ {
				parts[i] = g.fit(columns[i%len(columns)], bands[i/len(columns)], accuracy)
				fits = parts[i].error <= accuracy
			}
			if fits {
				for _, s := range parts[:n] {
					add(s)
				}
				return cover.AppendTo(into)
			}
		}
	}
	add(whole)
	return cover.AppendTo(into)
}

func (b *bound) Facets(into []table.Facet, box geom.Box, accuracy float64) []table.Facet {
	return b.grid().Facets(into, box, accuracy)
}

// A stretch is a range of columns or of rows, counted from the centre of the first. It may go beyond the grid.
type stretch struct{ from, to float64 }

func (g *Grid) stretches(b *geom.Box) (across, down stretch) {
	cols, rows := float64(g.cols), float64(g.rows)
	return stretch{b.Lo.X*cols - 0.5, b.Hi.X*cols - 0.5}, stretch{(1-b.Hi.Y)*rows - 0.5, (1-b.Lo.Y)*rows - 0.5}
}

func (s stretch) middle() float64 { return (s.from + s.to) / 2 }

func (s stretch) half() float64 { return (s.to - s.from) / 2 }

// creases gives the first and the last of the lines through some cells' centres that are strictly within s.
func (s stretch) creases(cells int) (first, last int) {
	within := func(at float64) int { return int(min(max(at, -1), float64(cells))) }
	return max(within(math.Floor(s.from)+1), 0), min(within(math.Ceil(s.to)-1), cells-1)
}

// maxParts is the most that [stretch.cut] gives.
const maxParts = 4

// cut appends the parts between creases, or if those are many, the parts that are before, in and after the grid.
func (s stretch) cut(into []stretch, cells int) []stretch {
	first, last := s.creases(cells)
	step := 1
	if last-first+2 > maxParts {
		step = last - first
	}
	for at := first; at <= last; at += step {
		if step == 1 || at == 0 || at == cells-1 {
			into, s.from = append(into, stretch{s.from, float64(at)}), float64(at)
		}
	}
	return append(into, s)
}

// widestStep bounds the distance between creases, or from an end to the crease that is next to it.
func (s stretch) widestStep(cells int) float64 {
	return min(s.to-s.from, max(1, -s.from, s.to-float64(cells-1)))
}

// A surface is a quadratic in x columns and y rows from a point, which the grid follows within an error.
type surface struct {
	col, row                float64
	value, x, y, xx, xy, yy float64
	error                   float64
	within                  interval
}

func (s *surface) at(col, row float64) float64 {
	x, y := col-s.col, row-s.row
	return s.value + x*(s.x+x*s.xx+y*s.xy) + y*(s.y+y*s.yy)
}

// facet is the surface about another point, in u and v.
func (s *surface) facet(col, row, cols, rows float64) table.Facet {
	x, y := col-s.col, row-s.row
	// Columns and rows are rounded, here and for a point.
	slack := 0x1p-48 * (math.Abs(col) + math.Abs(row) + math.Abs(x) + math.Abs(y) + cols + rows) * (float64(s.within.most) - float64(s.within.least))
	return table.Facet{
		Value:    s.at(col, row),
		Gradient: geom.XYZ((s.x+2*x*s.xx+y*s.xy)*cols, -(s.y+2*y*s.yy+x*s.xy)*rows, 0),
		Squares:  geom.XYZ(s.xx*cols*cols, s.yy*rows*rows, 0),
		Products: geom.XYZ(0, 0, -s.xy*cols*rows),
		Error:    s.error + slack,
		Lo:       float64(s.within.least), Hi: float64(s.within.most),
	}
}

func clamp(at float64, cells int) float64 { return min(max(at, 0), float64(cells-1)) }

// clamped is the value anywhere.
func (g *Grid) clamped(col, row float64) float64 {
	return g.bilinear(clamp(row, g.rows), clamp(col, g.cols))
}

// fit gives a quadratic for a rectangle, or if that is no better, the constant in the middle of its range.
func (g *Grid) fit(across, down stretch, accuracy float64) surface {
	top, bottom := int(clamp(down.from, g.rows)), int(math.Ceil(clamp(down.to, g.rows)))
	left, right := int(clamp(across.from, g.cols)), int(math.Ceil(clamp(across.to, g.cols)))
	within := g.minMax(top, bottom, left, right)
	least, most := float64(within.least), float64(within.most)
	level := surface{value: (least + most) / 2, error: (most - least) / 2, within: within}
	if level.error <= accuracy/128 || (bottom-top+1)*(right-left+1) > maxScanned {
		return level
	}
	s := g.leastSquares(across, down)
	lo, hi := g.residuals(&s, across, down, 2*accuracy)
	// Between creases, the residual is bilinear but for the squares.
	for _, sag := range [...]float64{s.xx * square(across.widestStep(g.cols)/2), s.yy * square(down.widestStep(g.rows)/2)} {
		lo, hi = lo+min(sag, 0), hi+max(sag, 0)
	}
	s.value, s.error, s.within = s.value+(lo+hi)/2, (hi-lo)/2, within
	if s.error < level.error {
		return s
	}
	return level
}

func square(v float64) float64 { return v * v }

// narrowest is in cells. Across less, rounding would swamp the differences.
const narrowest = 1e-6

// leastSquares fits a quadratic to 3 × 3 values. They are at the Chebyshev nodes, for a small worst error.
func (g *Grid) leastSquares(across, down stretch) surface {
	const node = 0.8660254037844386
	s := surface{col: across.middle(), row: down.middle()}
	dx, dy := node*across.half(), node*down.half()
	var v [3][3]float64
	var inColumn, inRow [3]float64 // means
	for j := range 3 {
		for i := range 3 {
			v[j][i] = g.clamped(s.col+float64(i-1)*dx, s.row+float64(j-1)*dy)
			inColumn[i], inRow[j] = inColumn[i]+v[j][i]/3, inRow[j]+v[j][i]/3
		}
	}
	s.value = inColumn[1] + inRow[1] - (inRow[0]+inRow[1]+inRow[2])/3
	if dx > narrowest {
		s.x, s.xx = (inColumn[2]-inColumn[0])/(2*dx), (inColumn[0]+inColumn[2]-2*inColumn[1])/(2*dx*dx)
	}
	if dy > narrowest {
		s.y, s.yy = (inRow[2]-inRow[0])/(2*dy), (inRow[0]+inRow[2]-2*inRow[1])/(2*dy*dy)
	}
	if dx > narrowest && dy > narrowest {
		s.xy = (v[0][0] + v[2][2] - v[0][2] - v[2][0]) / (4 * dx * dy)
	}
	return s
}

// residuals bounds the grid less the surface, where the creases and the rectangle's sides cross.
// In a large rectangle it gives up, with an endless range, once the range is wider than limit.
func (g *Grid) residuals(s *surface, across, down stretch, limit float64) (lo, hi float64) {
	left, right := across.creases(g.cols)
	top, bottom := down.creases(g.rows)
	lo, hi = math.Inf(1), math.Inf(-1)
	take := func(residual float64) {
		if residual < lo {
			lo = residual
		}
		if residual > hi {
			hi = residual
		}
	}
	takeAt := func(col, row float64) { take(g.clamped(col, row) - s.at(col, row)) }
	const few = 4
	// Rows are taken in strides, so that a misfit shows soon wherever it is.
	stride := max((bottom-top+1)/few, 1)
	for start := top; start < top+stride; start++ {
		for row := start; row <= bottom; row += stride {
			y := float64(row) - s.row
			value, slope := s.value+y*(s.y+y*s.yy), s.x+y*s.xy
			for col, cells := left, g.Row(row); col <= right; col++ {
				x := float64(col) - s.col
				take(float64(cells[col]) - value - x*(slope+x*s.xx))
			}
			takeAt(across.from, float64(row))
			takeAt(across.to, float64(row))
			if hi-lo > limit && max(bottom-top, right-left) > few {
				return math.Inf(-1), math.Inf(1)
			}
		}
	}
	for _, row := range [...]float64{down.from, down.to} {
		takeAt(across.from, row)
		takeAt(across.to, row)
		for col := left; col <= right; col++ {
			takeAt(float64(col), row)
		}
	}
	return lo, hi
}
