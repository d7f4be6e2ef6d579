package mesh

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
)

// A patch is the tile that one goroutine works on. A row of its cells, with the sample
// after them, fits the bits of a uint64.
const (
	patchLevel             = 2
	patchX, patchY, patchZ = 56, 28, 24
)

// tileSizes are in cells. The first has one deep block of samples, and each of the others is
// sixteen of the one before.
var tileSizes = func() []index {
	sizes := []index{{7, 7, 3}, {14, 14, 12}, {patchX, patchY, patchZ}}
	for level := patchLevel; min(sizes[level][0], sizes[level][1], sizes[level][2]) < 32*maxCells; level++ {
		next := index{2 * sizes[level][0], 2 * sizes[level][1], 2 * sizes[level][2]}
		next[(level+2)%3] *= 2
		sizes = append(sizes, next)
	}
	return sizes
}()

// A tile is some cells that may hold a surface, and a tape that is right within them.
type tile struct {
	level  int
	corner index
	tape   *vm.Tape
}

// whole is the one tile that holds all the cells.
func (g *grid) whole(t *vm.Tape) tile {
	level := patchLevel + 1
	for tileSizes[level][0] < g.cells[0] || tileSizes[level][1] < g.cells[1] || tileSizes[level][2] < g.cells[2] {
		level++
	}
	return tile{level: level, tape: t}
}

// reach is where a tile's tape may be evaluated.
func (g *grid) reach(t tile) geom.Box {
	return g.box(t.corner, tileSizes[t.level]).Grown(2*g.gap + arcCells*g.cell)
}

func (g *grid) isWithinBounds(b geom.Box) bool {
	return g.bounds.Surrounds(b.Lo) && g.bounds.Surrounds(b.Hi)
}

// A splitter is the memory for the children of one tile.
type splitter struct {
	ranges  [1]vm.Intervals
	trace   vm.Trace
	storage vm.Tape
}

// split visits those of a tile's children that may hold a surface or a cap. Their tapes
// last only for the visit, unless they are to be kept.
func (p *probe) split(s *splitter, parent tile, keep bool, visit func(tile)) {
	var storage [vm.Lanes]tile
	children, size, end := storage[:0], tileSizes[parent.level-1], tileSizes[parent.level]
	for axis := range end {
		end[axis] = min(parent.corner[axis]+end[axis], p.cells[axis])
	}
	for z := parent.corner[2]; z < end[2]; z += size[2] {
		for y := parent.corner[1]; y < end[1]; y += size[1] {
			for x := parent.corner[0]; x < end[0]; x += size[0] {
				child := tile{level: parent.level - 1, corner: index{x, y, z}}
				p.setBox(len(children), p.reach(child))
				children = append(children, child)
			}
		}
	}
	p.Intervals(parent.tape, &p.boxes, len(children), s.ranges[:], &s.trace)
	for lane, child := range children {
		if r := s.ranges[0].At(lane); r.Outside() || r.Inside() && p.isWithinBounds(p.reach(child)) {
			continue
		}
		into := &s.storage
		if keep {
			into = new(vm.Tape)
		}
		child.tape = s.trace.Simplify(lane, into)
		visit(child)
	}
}

// children lists the tiles one level down.
func (p *probe) children(parents []tile) (all []tile) {
	var s splitter
	for _, parent := range parents {
		if p.ctx.Err() == nil {
			p.split(&s, parent, true, func(child tile) { all = append(all, child) })
		}
	}
	return all
}
