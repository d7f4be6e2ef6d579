package render

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"math"

	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// voxels is a grid as many slices deep as the image is wide.
func voxels(bounds Box, size image.Point) (*grid, error) {
	if size.X > maxSlices {
		return nil, fmt.Errorf("a depth map is at most %d pixels wide", maxSlices)
	}
	return newGrid(bounds, size, size.X), nil
}

// Depth looks straight down through a grid of N slices, N being the image's width.
// A pixel is round(65535 (k+1) / N) for the highest voxel k, from 0 at the bottom,
// whose centre is inside, and 0 if there is none.
func (r *Renderer) Depth(ctx context.Context, signs vm.Func, bounds Box, img *image.Gray16) error {
	g, err := voxels(bounds, img.Rect.Size())
	if err != nil {
		return err
	}
	n := g.size[2]
	grey := make([]uint16, n+1)
	for hit := 1; hit <= n; hit++ {
		grey[hit] = uint16(math.Round(math.MaxUint16 * float64(n+1-hit) / float64(n)))
	}
	if r.device != nil {
		return r.depthOnDevice(ctx, signs, g, grey, img)
	}
	return r.raycast(ctx, signs, g, nil, func(tile image.Rectangle, c *column) {
		rows(tile, img.Pix, img.Stride, 2, func(y int, row []uint8) {
			if c == nil {
				clear(row)
				return
			}
			var whole [2 * columnSide]uint8
			for x, from := 0, &c.hits[y-tile.Min.Y]; x < columnSide; x += 4 {
				a, b, c, d := grey[from[x]], grey[from[x+1]], grey[from[x+2]], grey[from[x+3]]
				binary.BigEndian.PutUint64(whole[2*x:], uint64(a)<<48|uint64(b)<<32|uint64(c)<<16|uint64(d))
			}
			copy(row, whole[:])
		})
	})
}

// Normals finds the same voxels as [Renderer.Depth], and gives each the colour
// 127.5 (n+1), for the unit gradient n at its centre. Where the gradient has no
// direction, n is straight up. Other pixels are black.
func (r *Renderer) Normals(ctx context.Context, layer Layer, bounds Box, img *image.RGBA) error {
	g, err := voxels(bounds, img.Rect.Size())
	if err != nil {
		return err
	}
	if r.device != nil {
		return r.normalsOnDevice(ctx, layer, g, img)
	}
	gb, colors := &r.gBuffer, normalColors()
	if err := r.findHits(ctx, layer.Signs, g, nil, func(tile image.Rectangle, _ *column) { paint(img, tile, rgb{}) }); err != nil {
		return err
	}
	return r.traverse(ctx, gb.traversal(layer.interior(), func(w *worker, t *vm.Tape, tile image.Rectangle, slices sliceRange) {
		n := gb.gatherHits(w.buffers, tile, slices, img.Stride, 4)
		w.Gradients(t, &w.points, n, w.gradients[:])
		for axis := range w.points {
			copy(w.points[axis].V[:n], w.gradients[0].D[axis][:])
		}
		w.Batch(colors, &w.points, n, w.values[:])
		scatterColors(img.Pix, w.offsets[:n], w.values[0].V[:n])
	}))
}

// gatherHits sets b's points to the samples that a tile's pixels hit, and its offsets to
// where those pixels are, given the steps to the next row and to the next pixel.
func (gb *gBuffer) gatherHits(b *buffers, tile image.Rectangle, slices sliceRange, stride, step int) (n int) {
	hits, xs := gb.columnAt(tile.Min), gb.grid.coords[0][tile.Min.X:tile.Max.X]
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		n = b.gatherRow(n, slices, hits.row(tile, y), xs, gb.grid.coords[2], gb.grid.coords[1][y], y*stride+step*tile.Min.X, step)
	}
	return n
}

// gatherRow is apart so that its loop has the registers to itself.
//
//go:noinline
func (b *buffers) gatherRow(n int, slices sliceRange, hits []uint16, xs, zs []float32, y float32, offset, step int) int {
	for i, x := range xs[:len(hits)] {
		if hit := hits[i]; slices.holds(hit) {
			b.points.Set(int(uint8(n)), x, y, zs[hit-1])
			b.offsets[uint8(n)] = offset + step*i
			n++
		}
	}
	return n
}

func scatterColors(pix []uint8, offsets []int, colors []float32) {
	for i, offset := range offsets {
		binary.LittleEndian.PutUint32(pix[offset:offset+4:offset+4], uint32(int32(colors[i])))
	}
}

// normalColors takes a gradient to its red + 2^8 green + 2^16 blue - 2^24. A float32 holds
// that exactly, and as an int32 it has an opaque alpha. As a tape, it runs on vectors.
func normalColors() *vm.Tape {
	const straightUp = 128 + 128<<8 + 255<<16
	g := expr.NewGraph()
	largest := g.Binary(expr.Max, g.Binary(expr.Max, g.Unary(expr.Abs, expr.X), g.Unary(expr.Abs, expr.Y)), g.Unary(expr.Abs, expr.Z))
	var parts, squares [3]expr.ID
	for axis := range expr.Z + 1 {
		parts[axis] = g.Binary(expr.Div, axis, largest) // so that no square overflows
		squares[axis] = g.Unary(expr.Square, parts[axis])
	}
	sum := func(v [3]expr.ID) expr.ID { return g.Binary(expr.Add, g.Binary(expr.Add, v[0], v[1]), v[2]) }
	scale := g.Binary(expr.Div, g.Const(127.5), g.Unary(expr.Sqrt, sum(squares)))
	for axis, part := range parts {
		channel := g.Unary(expr.Floor, g.Binary(expr.Add, g.Binary(expr.Mul, part, scale), g.Const(128)))
		parts[axis] = g.Binary(expr.Mul, channel, g.Const(float32(int(1)<<(8*axis))))
	}
	color := g.Binary(expr.NanFill, sum(parts), g.Const(straightUp))
	return vm.Compile(g.Formula(g.Binary(expr.Sub, color, g.Const(1<<24)))).Tape()
}
