package pathsdf

import "github.com/zeroset3d/zeroset/internal/base/geom"

// A tiling is a uniform grid of squares, counted row by row. Its first row and column are a border, which
// nothing reaches, so that square 0 can stand for all that is beyond the grid.
type tiling struct {
	// A point p is at (p - corner) * scale, in squares.
	corner     geom.Vec2
	scale      float64
	cols, rows int
}

func newTiling(over geom.Box2, scale float64) tiling {
	const border = 2 // one to spare, for rounding
	t := tiling{corner: over.Grown(border / scale).Lo, scale: scale}
	col, row := t.place(over.Hi)
	t.cols, t.rows = col+border, row+border
	return t
}

// fitTiling halves the scale until the squares that some boxes cover, and those of the whole tiling, are no more than most.
func fitTiling(over geom.Box2, boxes []geom.Box2, scale float64, most int) tiling {
	squaresIn := func(b geom.Box2) float64 { return (b.Size().X*scale + 1) * (b.Size().Y*scale + 1) }
	for ; ; scale /= 2 {
		covered := 0.0
		for _, b := range boxes {
			covered += squaresIn(b)
		}
		if max(covered, squaresIn(over)) <= float64(most) {
			return newTiling(over, scale)
		}
	}
}

func (t *tiling) place(p geom.Vec2) (col, row int) {
	return int((p.X - t.corner.X) * t.scale), int((p.Y - t.corner.Y) * t.scale)
}

func (t *tiling) centerOf(square int) geom.Vec2 {
	return t.corner.Add(geom.XY(float64(square%t.cols)+0.5, float64(square/t.cols)+0.5).Scale(1 / t.scale))
}

// squareAt has no branch to mispredict.
func (t *tiling) squareAt(p geom.Vec2) int {
	col, row := t.place(p)
	return (row*t.cols + col) & (((col - t.cols) & (row - t.rows) &^ (col | row)) >> 63)
}

// eachRow visits the runs of squares that a box within the tiling meets.
func (t *tiling) eachRow(b geom.Box2, visit func(from, to int)) {
	left, bottom := t.place(b.Lo)
	right, top := t.place(b.Hi)
	for row := bottom; row <= top; row++ {
		visit(row*t.cols+left, row*t.cols+right+1)
	}
}
