package mesh

import (
	"fmt"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
)

// phases are where samples lie, in cells from the origin. Designers type round numbers and
// symmetric shapes, and these keep the samples off all of their planes.
var phases = [3]float64{math.Sqrt2 - 1, 1 / math.Sqrt(3), 1 / math.E}

// An index counts samples along x, y and z. A cell, and a face or an edge along with its
// axis, has the index of its lowest corner.
type index [3]int

func (i index) moved(axis, by int) index {
	i[axis] += by
	return i
}

// A grid is planes of samples. The first and last along each axis are beyond the bounds.
type grid struct {
	// Each list goes on with copies of its last plane, for blocks that overhang.
	planes [3][]float32
	cells  index
	bounds geom.Box
	cell   float64
	// gap is the least distance between features: a wall or a crack that is thinner counts as
	// two faces that touch. It is well above what rounding does to a coordinate.
	gap float64
}

const overhang = len(vm.Block{}.Coords[0])

func newGrid(s render.Sampling) (*grid, error) {
	if !(s.Cell > 0) || math.IsInf(s.Cell, 0) {
		return nil, fmt.Errorf("the cell must be a length above zero, not %g", s.Cell)
	}
	size := s.Bounds.Size()
	if !(min(size[0], size[1], size[2]) > 0) {
		return nil, ErrEmpty
	}
	longest := max(size[0], size[1], size[2])
	g := &grid{cell: min(s.Cell, longest/2), bounds: geom.Box{Lo: stored(s.Bounds.Lo), Hi: stored(s.Bounds.Hi)}}
	farthest := float32(max(-slices.Min(s.Bounds.Lo[:]), slices.Max(s.Bounds.Hi[:])) + 2*g.cell)
	spacing := float64(math.Nextafter32(farthest, math.MaxFloat32) - farthest)
	switch {
	case !(longest/g.cell <= maxCells):
		return nil, &CellError{s.Cell, longest / maxCells, fmt.Sprintf("more than %d cells along a side", maxCells)}
	case !(g.cell >= 8*spacing):
		return nil, fmt.Errorf("a cell of %.3g mm is too small for float32 coordinates %g mm from the origin; move the model nearer to it, or use a cell of %.2g mm",
			g.cell, farthest, 9*spacing)
	}
	g.gap = min(max(g.cell/1024, 8*spacing), g.cell/8)
	for axis, phase := range phases {
		// The planes do not depend on the bounds, and so neither does the mesh within them.
		var planes []float32
		for i := math.Floor((s.Bounds.Lo[axis]-3*g.gap)/g.cell - phase); (i-1+phase)*g.cell < s.Bounds.Hi[axis]+3*g.gap; i++ {
			planes = append(planes, float32((i+phase)*g.cell))
		}
		g.setPlanes(axis, planes)
	}
	return g, nil
}

func stored(p [3]float64) geom.Vec { return geom.Of(geom.FromArray(p).Rounded()) }

func (g *grid) setPlanes(axis int, planes []float32) {
	g.cells[axis] = len(planes) - 1
	g.planes[axis] = append(planes, slices.Repeat(planes[len(planes)-1:], overhang)...)
}

func (g *grid) sampleAt(i index) geom.Vec {
	return geom.Of([3]float32{g.planes[0][i[0]], g.planes[1][i[1]], g.planes[2][i[2]]})
}

// box is the space of some cells, from a corner on.
func (g *grid) box(corner, size index) geom.Box {
	for axis := range size {
		size[axis] = min(corner[axis]+size[axis], g.cells[axis])
	}
	return geom.Box{Lo: g.sampleAt(corner), Hi: g.sampleAt(size)}
}

func (g *grid) cellBox(cell index) geom.Box { return g.box(cell, index{1, 1, 1}) }

// cellOf is the cell that holds p, or the nearest.
func (g *grid) cellOf(p geom.Vec) (cell index) {
	for axis, at := range p.Rounded() {
		above, _ := slices.BinarySearch(g.planes[axis][:g.cells[axis]], at)
		cell[axis] = max(above-1, 0)
	}
	return cell
}

// refined has one more plane in each layer of cells that holds some of the places, through
// the middle of those. That meets a wall or a wire along the axes at once, and halves the
// cells round any other. It returns nil if the cells are too small to split.
func (g *grid) refined(places []geom.Vec) *grid {
	finer := *g
	for axis := range g.planes {
		sums, counts := make([]float64, g.cells[axis]), make([]float64, g.cells[axis])
		for _, p := range places {
			layer := g.cellOf(p)[axis]
			sums[layer] += p.Array()[axis]
			counts[layer]++
		}
		planes := slices.Clone(g.planes[axis][:1])
		for layer, count := range counts {
			lo, hi := float64(g.planes[axis][layer]), float64(g.planes[axis][layer+1])
			if margin := max((hi-lo)/16, 8*g.gap); count > 0 && hi-lo > 2*margin {
				planes = append(planes, float32(min(max(sums[layer]/count, lo+margin), hi-margin)))
			}
			planes = append(planes, float32(hi))
		}
		finer.setPlanes(axis, planes)
	}
	if finer.cells == g.cells {
		return nil
	}
	return &finer
}
