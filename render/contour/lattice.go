package contour

import (
	"fmt"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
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
	// bandsPerCell and bandsPerTolerance limit the width of the band.
	bandsPerCell, bandsPerTolerance = 16, 3
	// bandsPerGrain is the most that a grain has along a side.
	bandsPerGrain = 16
)

// A node is a point of the lattice, in steps from the origin.
type node [2]int32

// A square of the quadtree covers the lattice from a corner to size steps beyond it. Size
// is a power of two.
type square struct {
	corner node
	size   int32
}

// part cuts a square into n×n, and returns the ith of them, counted row by row.
func (s square) part(i, n int32) square {
	size := s.size / n
	return square{node{s.corner[0] + i%n*size, s.corner[1] + i/n*size}, size}
}

// A lattice is the finest grid on which the field is sampled. Its spacing is a step. Squares and
// crossings have integer coordinates on it, so that neighbours agree exactly.
type lattice struct {
	bounds geom.Box2
	z      float32
	// step is a power of two, so that every node is a float32.
	step float64
	// precision is how far a traced chord may be from the outline.
	precision float64
	// band is how far to each side of a chord detail may be missed.
	band float64
	// grain is the side, in steps, of the squares that each have a budget of work.
	grain int32
	// cell is the side, in steps, of the largest square that may be a leaf with an outline in it.
	cell int32
	root square
}

func newLattice(s render.Sampling) (*lattice, error) {
	rounded := func(p [3]float64) geom.Vec2 { return geom.XY(float64(float32(p[0])), float64(float32(p[1]))) }
	l := &lattice{bounds: geom.Box2{Lo: rounded(s.Bounds.Lo), Hi: rounded(s.Bounds.Hi)}, z: float32(s.Bounds.Lo[2])}
	size := l.bounds.Size()
	longest, reach := max(size.X, size.Y), max(-l.bounds.Lo.X, -l.bounds.Lo.Y, l.bounds.Hi.X, l.bounds.Hi.Y)
	_, exponent := math.Frexp(reach)
	l.step = math.Ldexp(1, exponent-latticeBits)
	switch {
	case !(min(size.X, size.Y) > 0 && reach < 1e30):
		return nil, fmt.Errorf("the bounds must have a finite width and height above zero, not %g by %g", size.X, size.Y)
	case !(s.Cell > 0):
		return nil, fmt.Errorf("the cell must be above zero, not %g", s.Cell)
	case !(s.Tolerance >= 0):
		return nil, fmt.Errorf("the tolerance must be zero or more, not %g", s.Tolerance)
	case s.Cell < fewestSteps*l.step:
		return nil, fmt.Errorf("a cell of %.3g mm is too small for float32 coordinates %.4g mm from the origin; the smallest there is about %.2g mm",
			s.Cell, reach, 1.05*fewestSteps*l.step)
	}
	cell := min(s.Cell, longest/tilesAcross)
	l.precision, l.band = cell/cellsPerPrecision, cell/bandsPerCell
	if s.Tolerance > 0 {
		l.precision, l.band = min(l.precision, s.Tolerance/8), min(l.band, s.Tolerance/bandsPerTolerance)
	}
	l.precision, l.band = max(l.precision, l.step), max(l.band, 3*l.step)
	for l.cell = fewestSteps; float64(2*l.cell)*l.step <= cell/2; {
		l.cell *= 2
	}
	for l.grain = l.cell; float64(l.grain)*l.step > bandsPerGrain*l.band; {
		l.grain /= 2
	}
	// An odd margin keeps the cells' sides off the round numbers where designers put edges.
	margin := 8 + l.cell*3/8 | 1
	l.root.corner = node{int32(math.Floor(l.bounds.Lo.X/l.step)) - margin, int32(math.Floor(l.bounds.Lo.Y/l.step)) - margin}
	for l.root.size = tilesAcross * l.cell; float64(l.root.size-2*margin)*l.step < longest; {
		l.root.size *= 2
	}
	return l, nil
}

func (l *lattice) at(n node) geom.Vec2 { return geom.XY(float64(n[0]), float64(n[1])).Scale(l.step) }

func (l *lattice) nearestNode(p geom.Vec2) node {
	return node{int32(math.Round(p.X / l.step)), int32(math.Round(p.Y / l.step))}
}

func (l *lattice) boxOf(s square) geom.Box2 {
	return geom.Box2{Lo: l.at(s.corner), Hi: l.at(node{s.corner[0] + s.size, s.corner[1] + s.size})}
}
