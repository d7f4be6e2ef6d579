package render

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"math"

	"github.com/zeroset3d/zeroset/vm"
)

// voxels is a grid as many layers deep as the image is wide.
func voxels(bounds Box, size image.Point) (*grid, error) {
	if size.X > MaxLayers {
		return nil, fmt.Errorf("a depth map is at most %d pixels wide", MaxLayers)
	}
	return newGrid(bounds, size, size.X), nil
}

// Depth looks straight down through a grid of N layers, N being the image's width.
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
	return r.cast(ctx, signs, g, nil, func(tile image.Rectangle, hits *columnHits) {
		rows(tile, img.Pix, img.Stride, 2, func(y int, row []uint8) {
			if hits == nil {
				clear(row)
				return
			}
			var whole [2 * columnSide]uint8
			for x, from := 0, &hits[y-tile.Min.Y]; x < columnSide; x += 4 {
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
	s := &r.surface
	if err := r.findSurface(ctx, layer.Signs, g, nil); err != nil {
		return err
	}
	paint(img, img.Rect, rgb{})
	return r.run(ctx, s.sweep(layer.Field, func(w *worker, t *vm.Tape, pixels []image.Point) {
		for i, p := range pixels {
			w.points.Set(i, g.coords[0][p.X], g.coords[1][p.Y], g.coords[2][s.hits[s.index(p)]-1])
		}
		w.Gradients(t, &w.points, len(pixels), w.gradients[:])
		for i, p := range pixels {
			x, y, z, _ := direction(&w.gradients[0], i)
			pixel := img.Pix[img.PixOffset(p.X, p.Y):][:3]
			pixel[0], pixel[1], pixel[2] = uint8(127.5*x+128), uint8(127.5*y+128), uint8(127.5*z+128)
		}
	}))
}
