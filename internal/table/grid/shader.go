package grid

import (
	"github.com/zeroset3d/zeroset/internal/table/shader"
)

// This file reads what pack.go writes. It is translated into each shading language, with its names
// and the comments on its functions: see package shader.

// firstCell is the word after the header and the grid's size.
const firstCell = shader.HeaderWords + 2

// between gives the place at a share of the way along some cells, counted from the centre of the first.
func between(share float32, cells int32) float32 {
	at := share*float32(cells) - 0.5
	if at > 0 {
		return min(at, float32(cells-1))
	}
	return 0
}

func blend(a, b, t float32) float32 { return a + (b-a)*t }

func gridSample(words []float32, table int32, p shader.Vector) shader.Sample {
	rows := int32(words[table+shader.HeaderWords])
	cols := int32(words[table+shader.HeaderWords+1])
	row := between(1-p.Y, rows)
	col := between(p.X, cols)
	top := table + firstCell + int32(row)*cols
	bottom := top
	if int32(row)+1 < rows {
		bottom += cols
	}
	left := int32(col)
	right := left
	if left+1 < cols {
		right++
	}
	a := words[top+left]
	b := words[top+right]
	c := words[bottom+left]
	d := words[bottom+right]
	across := col - float32(left)
	down := row - float32(int32(row))
	s := shader.Sample{Value: min(max(blend(blend(a, b, across), blend(c, d, across), down), words[table+shader.Least]), words[table+shader.Most]), Dx: 0, Dy: 0, Dz: 0}
	if col > 0 {
		s.Dx = blend(b-a, d-c, down) * float32(cols)
	}
	if row > 0 {
		s.Dy = blend(a-c, b-d, across) * float32(rows)
	}
	return s
}
