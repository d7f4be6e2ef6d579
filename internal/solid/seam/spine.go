package seam

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
)

// These are a tenth of a second's worth, and a few seconds'.
const usualCells, mostCells = 1_000_000, 8_000_000

var errTooLong = errors.New("the seam is too long, or flush faces too wide, for so small a size: finding it takes more than 8 million cells; blend has no such limit")

// A node is a point of the lattice, or the cell whose lowest corner that is.
type node [3]int32

func (n node) plus(corner int, size int32) node {
	return node{n[0] + int32(corner&1)*size, n[1] + int32(corner>>1&1)*size, n[2] + int32(corner>>2)*size}
}

// A curve is the rough course of a stretch of the spine.
type curve struct {
	points   []geom.Vec
	isClosed bool
}

// cell is the lattice's step. The spine bends no tighter than the ball, but at its kinks.
func (r *roller) cell() float64 { return max(0.6*r.pilot, 2*bounds.World/(1<<30)) }

// place is shifted, so that the lattice meets no round number.
func (r *roller) place(n node, plus float64) geom.Vec {
	p := geom.XYZ(float64(n[0])+plus+0.3183, float64(n[1])+plus+0.1415, float64(n[2])+plus+0.4142).Scale(r.cell())
	if r.isFlat {
		p.Z = 0
	}
	return p
}

func (r *roller) cornersOfCell() int {
	if r.isFlat {
		return 4
	}
	return 8
}

// find chooses the pilot, and gives its rough spine and a box round the fillets. The window may be nil.
func (r *roller) find(ctx context.Context, window *bounds.Box) ([]curve, bounds.Box, error) {
	r.pilot = r.Size / 3
	curves, box, err := r.roughSpine(ctx, window, usualCells)
	if errors.Is(err, errTooLong) { // a larger pilot takes fewer cells, and misses only narrow places
		r.pilot = r.Size
		return r.roughSpine(ctx, window, mostCells)
	}
	return curves, box, err
}

func (r *roller) roughSpine(ctx context.Context, window *bounds.Box, limit int) ([]curve, bounds.Box, error) {
	cells, err := r.cellsOnSpine(ctx, window, limit)
	if err != nil || len(cells) == 0 {
		return nil, bounds.Box{}, err
	}
	box := geom.Around(r.place(cells[0], 0), 0)
	for _, n := range cells {
		box = box.With(r.place(n, 0))
	}
	if box = box.Grown(2 * r.Size); r.isFlat {
		box.Lo.Z, box.Hi.Z = 0, 0
	}
	return r.march(cells), bounds.Box{Lo: box.Lo.Array(), Hi: box.Hi.Array()}, nil
}

// cellsOnSpine goes down an octree. A distance changes by no more than a step is long, so its value at the middle of a cell may rule that out.
func (r *roller) cellsOnSpine(ctx context.Context, window *bounds.Box, limit int) ([]node, error) {
	size := int32(1) << int(max(math.Ceil(math.Log2(bounds.World/r.cell())), 0))
	corners := r.cornersOfCell()
	cells := []node{{-size, -size, -size}}
	for ; size > 0 && len(cells) > 0; size /= 2 {
		if len(cells)*corners > limit {
			return nil, errTooLong
		}
		children, middles := make([]node, 0, corners*len(cells)), make([]geom.Vec, 0, corners*len(cells))
		side := float64(size) * r.cell()
		for _, n := range cells {
			for corner := range corners {
				child := n.plus(corner, size)
				if middle := r.place(child, float64(size)/2); window == nil || r.isInWindow(middle, side/2, window) {
					children, middles = append(children, child), append(middles, middle)
				}
			}
		}
		cells = cells[:0]
		reach := side * math.Sqrt(math.Log2(float64(corners))) / 2 * 1.01
		for i, d := range r.distances(middles) {
			if math.Abs(d[0]-r.pilot) <= reach && math.Abs(d[1]-r.pilot) <= reach {
				if cells = append(cells, children[i]); window == nil && side < bounds.World/16 && middles[i].Len() > bounds.World/2 {
					return nil, boundary.ErrEndless
				}
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if size == flushCheckSize {
			cells = r.withoutFlush(cells)
		}
	}
	return cells, nil
}

// flushCheckSize is the side of a cell in which no seam can hide between the corners.
const flushCheckSize = 4

// withoutFlush drops the cells well within faces that the two solids share. Distances cannot rule those out.
func (r *roller) withoutFlush(cells []node) (kept []node) {
	corners := r.cornersOfCell()
	for batch := range slices.Chunk(cells, 1024) {
		var points []geom.Vec
		for _, n := range batch {
			points = append(points, r.place(n, flushCheckSize/2))
			for corner := range corners {
				points = append(points, r.place(n.plus(corner, flushCheckSize+2), -1))
			}
		}
		distances := r.distances(points)
		for i, n := range batch {
			isOwn := func(d [2]float64) bool { return max(d[0], d[1]) > 0 && math.Abs(d[0]-d[1]) > bias*r.pilot/2 }
			if slices.ContainsFunc(distances[i*(1+corners):][:1+corners], isOwn) {
				kept = append(kept, n)
			}
		}
	}
	return kept
}

func (r *roller) isInWindow(middle geom.Vec, half float64, window *bounds.Box) bool {
	box := geom.Box{Lo: geom.FromArray(window.Lo), Hi: geom.FromArray(window.Hi)}
	if r.isFlat {
		box.Lo.Z, box.Hi.Z = 0, 0
	}
	return geom.Around(middle, half).Gap(box) <= 2*r.Size
}
