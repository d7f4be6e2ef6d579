// Package mesh turns a field into triangles that are closed, manifold,
// consistently oriented and free of crossings, in their float32 coordinates.
//
// It is marching cubes. Every vertex lies strictly within an edge of the grid,
// every triangle within its cell, and a cell's triangles do not cross wherever on
// their edges the vertices are; so the mesh is valid by construction. Only signs
// are used, so the field need not be a distance. Sharp edges are bevelled by up to
// a cell.
package mesh

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync/atomic"

	"github.com/zeroset3d/zeroset/internal/parallel"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
)

// The limits of one mesh.
const (
	MaxCells     = 4096 // along a side
	MaxTriangles = 50_000_000
)

// ErrEmpty says that no sample was inside.
var ErrEmpty = errors.New("no sample is inside the model")

// A Mesh is triangles, anticlockwise as seen from outside.
type Mesh struct {
	Vertices  [][3]float32
	Triangles [][3]uint32
	// Capped says that the bounds cut the solid, and that flat caps close it there.
	Capped bool
}

// A grid has a sample at the centre of each cell within the bounds, and one more
// beyond each end that counts as outside.
type grid struct {
	coords [3][]float32
	cells  [3]int // between samples
	bounds vm.Box
}

func newGrid(o render.Sampling) (*grid, error) {
	if !(o.Cell > 0) {
		return nil, fmt.Errorf("the cell must be above zero, not %g", o.Cell)
	}
	g, size := new(grid), o.Bounds.Size()
	for axis, side := range size {
		n := max(math.Ceil(side/o.Cell-1e-9), 1)
		if !(n <= MaxCells) {
			return nil, fmt.Errorf("a cell of %g mm makes more than %d along a side; the smallest for these bounds is about %.2g mm",
				o.Cell, MaxCells, 1.05*max(size[0], size[1], size[2])/MaxCells)
		}
		g.cells[axis] = int(n) + 1
		g.bounds.Lo[axis], g.bounds.Hi[axis] = float32(o.Bounds.Lo[axis]), float32(o.Bounds.Hi[axis])
		coords := make([]float32, g.cells[axis]+1+len(vm.Block{}.Coords[axis]))
		for i := range coords {
			coords[i] = float32(o.Bounds.Lo[axis] + side*(float64(min(i, g.cells[axis]))-0.5)/n)
		}
		// A vertex, and the bounds, must fit strictly between two samples.
		farthest := max(-coords[0], coords[g.cells[axis]])
		if spacing := math.Nextafter32(farthest, math.MaxFloat32) - farthest; !(side/n >= 8*float64(spacing)) {
			return nil, fmt.Errorf("a cell of %.3g mm is too small for float32 coordinates %g mm from the origin; move the model nearer to it", side/n, farthest)
		}
		g.coords[axis] = coords
	}
	return g, nil
}

// Build meshes the solid in which signs is below zero.
func Build(ctx context.Context, signs vm.Func, o render.Sampling) (*Mesh, error) {
	g, err := newGrid(o)
	if err != nil {
		return nil, err
	}
	var across [3]int
	for axis := range across {
		across[axis] = (g.cells[axis] + tiles[0][axis] - 1) / tiles[0][axis]
	}
	patches := make([]*patch, across[0]*across[1]*across[2])
	var next, triangles atomic.Int64
	err = parallel.Run(parallel.Threads(o.Threads), func(int) {
		m := &marcher{ctx: ctx, grid: g, Evaluator: signs.NewEvaluator(), buffers: new(buffers)}
		for i := int(next.Add(1)) - 1; i < len(patches) && triangles.Load() <= MaxTriangles && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			corner := [3]int{i % across[0] * tiles[0][0], i / across[0] % across[1] * tiles[0][1], i / across[0] / across[1] * tiles[0][2]}
			if patches[i] = m.march(signs.Tape(), corner); patches[i] != nil {
				triangles.Add(int64(len(patches[i].Triangles)))
			}
		}
	})
	switch err = cmp.Or(err, ctx.Err()); {
	case err != nil:
		return nil, err
	case triangles.Load() > MaxTriangles:
		return nil, fmt.Errorf("a cell of %g mm makes more than %d million triangles; use a larger one", o.Cell, MaxTriangles/1_000_000)
	case triangles.Load() == 0:
		return nil, ErrEmpty
	}
	return weld(patches, int(triangles.Load())), nil
}

// weld joins the patches in order, so that the result does not depend on who made which.
func weld(patches []*patch, triangles int) *Mesh {
	whole := &Mesh{Vertices: make([][3]float32, 0, triangles/2+2), Triangles: make([][3]uint32, 0, triangles)}
	shared := map[[3]float32]uint32{}
	var moved []uint32
	for i, p := range patches {
		if p == nil {
			continue
		}
		moved = moved[:0]
		for k, v := range p.Vertices {
			index, seen := uint32(0), false
			if p.onBorder[k] {
				index, seen = shared[v]
			}
			if !seen {
				index, whole.Vertices = uint32(len(whole.Vertices)), append(whole.Vertices, v)
				if p.onBorder[k] {
					shared[v] = index
				}
			}
			moved = append(moved, index)
		}
		for _, t := range p.Triangles {
			whole.Triangles = append(whole.Triangles, [3]uint32{moved[t[0]], moved[t[1]], moved[t[2]]})
		}
		whole.Capped, patches[i] = whole.Capped || p.Capped, nil
	}
	return whole
}
