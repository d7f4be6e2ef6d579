package contour

import (
	"fmt"
	"math"

	"github.com/zeroset3d/zeroset/render"
)

const (
	// latticeBits makes a step 32 times the spacing of float32 at the farthest coordinate,
	// so that rounding in a field moves its outline by much less than a step.
	latticeBits = 19
	// fewestSteps is the side of the smallest cell.
	fewestSteps = 4
	// cellsPerPrecision is how much finer than a cell an outline is followed.
	cellsPerPrecision = 256
)

// A node is a point of the lattice, in steps from the origin.
type node [2]int32

// A square is the nodes from a corner to size steps beyond it. Size is a power of two.
type square struct {
	corner node
	size   int32
}

// part counts the n×n parts of a square row by row.
func (s square) part(i, n int32) square {
	size := s.size / n
	return square{node{s.corner[0] + i%n*size, s.corner[1] + i/n*size}, size}
}

// A lattice is the finest grid on which a field is looked at.
type lattice struct {
	bounds box
	z      float32
	// step is a power of two, so that every node is a float32.
	step float64
	// precision is how far a traced chord may be from the outline.
	precision float64
	// cell is in steps.
	cell int32
	root square
}

func newLattice(s render.Sampling) (*lattice, error) {
	rounded := func(p [3]float64) point { return point{float64(float32(p[0])), float64(float32(p[1]))} }
	l := &lattice{bounds: box{rounded(s.Bounds.Lo), rounded(s.Bounds.Hi)}, z: float32(s.Bounds.Lo[2])}
	size := l.bounds.hi.minus(l.bounds.lo)
	longest, reach := max(size.x, size.y), max(-l.bounds.lo.x, -l.bounds.lo.y, l.bounds.hi.x, l.bounds.hi.y)
	_, exponent := math.Frexp(reach)
	switch l.step = math.Ldexp(1, exponent-latticeBits); {
	case !(min(size.x, size.y) > 0 && reach < 1e30):
		return nil, fmt.Errorf("the bounds must have a finite width and height above zero, not %g by %g", size.x, size.y)
	case !(s.Cell > 0):
		return nil, fmt.Errorf("the cell must be above zero, not %g", s.Cell)
	case !(s.Tolerance >= 0):
		return nil, fmt.Errorf("the tolerance must be zero or more, not %g", s.Tolerance)
	case s.Cell < fewestSteps*l.step:
		return nil, fmt.Errorf("a cell of %.3g mm is too small for float32 coordinates %.4g mm from the origin; the smallest there is about %.2g mm",
			s.Cell, reach, 1.05*fewestSteps*l.step)
	}
	cell := min(s.Cell, longest/tilesAcross)
	if l.precision = cell / cellsPerPrecision; s.Tolerance > 0 {
		l.precision = min(l.precision, s.Tolerance/8)
	}
	l.precision = max(l.precision, l.step)
	for l.cell = fewestSteps; float64(2*l.cell)*l.step <= cell/2; {
		l.cell *= 2
	}
	// An odd margin keeps the cells' sides off the round numbers where designers put edges.
	margin := 8 + l.cell*3/8 | 1
	l.root.corner = node{int32(math.Floor(l.bounds.lo.x/l.step)) - margin, int32(math.Floor(l.bounds.lo.y/l.step)) - margin}
	for l.root.size = tilesAcross * l.cell; float64(l.root.size-2*margin)*l.step < longest; {
		l.root.size *= 2
	}
	return l, nil
}

func (l *lattice) at(n node) point { return point{float64(n[0]), float64(n[1])}.times(l.step) }

func (l *lattice) boxOf(s square) box {
	return box{l.at(s.corner), l.at(node{s.corner[0] + s.size, s.corner[1] + s.size})}
}
