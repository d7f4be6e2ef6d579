package seam

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
)

var errTooLong = errors.New("the seam is too long, or flush faces too wide, for so small a size")

// A node is a point of a lattice, or the cell whose lowest corner that is.
type node [3]int32

func (n node) plus(corner int, size int32) node {
	return node{n[0] + int32(corner&1)*size, n[1] + int32(corner>>1&1)*size, n[2] + int32(corner>>2)*size}
}

// A lattice has cubic cells, or square ones if it is flat.
type lattice struct {
	cell   float64
	isFlat bool
	// window, if it is not nil, holds all that matters.
	window *bounds.Box
}

func newLattice(cell float64, isFlat bool, window *bounds.Box) lattice {
	return lattice{max(cell, 2*bounds.World/(1<<30)), isFlat, window}
}

// place is shifted, so that the lattice meets no round number.
func (l lattice) place(n node, plus float64) geom.Vec {
	p := geom.XYZ(float64(n[0])+plus+0.3183, float64(n[1])+plus+0.1415, float64(n[2])+plus+0.4142).Scale(l.cell)
	if l.isFlat {
		p.Z = 0
	}
	return p
}

func (l lattice) box(n node, side int32) geom.Box {
	return geom.Box{Lo: l.place(n, 0), Hi: l.place(n, float64(side))}
}

func (l lattice) cornersOfCell() int {
	if l.isFlat {
		return 4
	}
	return 8
}

// A sieve keeps the cells that may hold what is looked for. Their side is in steps of the lattice.
type sieve func(cells []node, side int32) []node

// search goes down an octree, which may have so many cells at a level.
func (l lattice) search(ctx context.Context, limit int, keep sieve) ([]node, error) {
	side := int32(1) << int(max(math.Ceil(math.Log2(bounds.World/l.cell)), 0))
	corners := l.cornersOfCell()
	cells := []node{{-side, -side, -side}}
	for ; side > 0 && len(cells) > 0; side /= 2 {
		if len(cells)*corners > limit {
			return nil, fmt.Errorf("%w: finding it takes more than %d million cells; blend has no such limit", errTooLong, limit/1_000_000)
		}
		children := make([]node, 0, corners*len(cells))
		for _, n := range cells {
			for corner := range corners {
				if child := n.plus(corner, side); l.window == nil || l.isInWindow(l.box(child, side)) {
					children = append(children, child)
				}
			}
		}
		cells = keep(children, side)
		if l.window == nil && float64(side)*l.cell < bounds.World/16 {
			for _, n := range cells {
				if l.box(n, side).Center().Len() > bounds.World/2 {
					return nil, boundary.ErrEndless
				}
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return cells, nil
}

func (l lattice) isInWindow(cell geom.Box) bool {
	box := geom.Box{Lo: geom.FromArray(l.window.Lo), Hi: geom.FromArray(l.window.Hi)}
	if l.isFlat {
		box.Lo.Z, box.Hi.Z = 0, 0
	}
	return cell.Gap(box) == 0
}
