package mesh

import (
	"fmt"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/render"
)

// phases are where the lattice starts, in cells from the origin. Designers type round numbers and
// symmetric shapes, and these keep the larger cells' faces off all of their planes.
var phases = [3]float64{math.Sqrt2 - 1, 1 / math.Sqrt(3), 1 / math.E}

const (
	// Errors are measured at samples, so the mesher aims at this share of the tolerance that it is asked for.
	aim = 0.9
	// An unsimplified mesh is right to this share of a cell.
	wholeTolerance = 1.0 / 6
	// A cube whose side is this share of the tolerance has no room for a ball as wide as that.
	tinyShare = 0.75
	// Tips and tangles are followed into cells that are so many times smaller still.
	unitsInTiny = 8
	// A tolerance is at least so many steps of float32.
	leastToleranceSteps = 12
)

// A lattice is the planes that cells may have for faces, and the lengths that go with them.
type lattice struct {
	bounds geom.Box
	origin [3]float64
	// unit is the step between planes.
	unit float64
	// tolerance is what it aims at. That is above zero, even for a mesh that is not to be simplified. Then whole is set.
	tolerance float64
	whole     bool
	// isWary says that only intervals may clear a box or prune a tape. Models hold everywhere but on a few
	// surfaces, such as where a zero is hashed, and a sample has been found on one.
	isWary bool
	// hasFalseSlopes says that somewhere a sample's tangent meets zero far short of the surface, as that of a cube or an exponential does.
	hasFalseSlopes bool
	// cell is the step between samples where the field cannot be shown to hide nothing.
	cell float64
	// tiny is the side, in units, below which a cell is not split on the evidence of the field's formula.
	tiny int32
	// gap is the least distance between features: a wall or a crack that is thinner counts as
	// two faces that touch. It is well above what rounding does to a coordinate.
	gap float64
}

// An extent is a box, in units.
type extent struct{ lo, hi [3]int32 }

func (e *extent) side(axis int) int32 { return e.hi[axis] - e.lo[axis] }

func (e *extent) middle(axis int) int32 { return e.lo[axis] + e.side(axis)/2 }

func (e extent) halves(axis int) [2]extent {
	low, high := e, e
	low.hi[axis], high.lo[axis] = e.middle(axis), e.middle(axis)
	return [2]extent{low, high}
}

// within is the part of e that another holds too.
func (e *extent) within(other *extent) (both extent) {
	for axis := range 3 {
		both.lo[axis], both.hi[axis] = max(e.lo[axis], other.lo[axis]), min(e.hi[axis], other.hi[axis])
	}
	return both
}

func (e *extent) isUnit() bool { return e.side(0)|e.side(1)|e.side(2) == 1 }

func newLattice(s render.Sampling) (*lattice, error) {
	if !(s.Cell > 0) || math.IsInf(s.Cell, 0) {
		return nil, fmt.Errorf("the cell must be a length above zero, not %g", s.Cell)
	}
	size := s.Bounds.Size()
	if !(min(size[0], size[1], size[2]) > 0) {
		return nil, ErrEmpty
	}
	longest := max(size[0], size[1], size[2])
	l := &lattice{bounds: geom.Box{Lo: stored(s.Bounds.Lo), Hi: stored(s.Bounds.Hi)}, cell: min(s.Cell, longest/2), whole: s.Tolerance == 0}
	// A finer cell asks for finer detail, and a tolerance that is near the model's size would leave nothing of it.
	if l.tolerance = aim * min(s.Tolerance, l.cell, longest/16); l.whole {
		l.tolerance = wholeTolerance * l.cell
	}
	farthest := float32(max(-slices.Min(s.Bounds.Lo[:]), slices.Max(s.Bounds.Hi[:])) + 2*l.cell)
	step := float64(math.Nextafter32(farthest, math.MaxFloat32) - farthest)
	if least := leastToleranceSteps * step; !(l.tolerance >= least) {
		return nil, &TooFineError{1.01 * least / l.tolerance, s, fmt.Sprintf("is too small for float32 coordinates %.3g mm from the origin", farthest)}
	}
	l.tiny = unitsInTiny
	for l.unit = tinyShare * l.tolerance / unitsInTiny; l.unit < 64*step && l.tiny > 1; {
		l.unit, l.tiny = 2*l.unit, l.tiny/2
	}
	l.gap = min(max(l.tolerance/100, 8*step), l.unit/8)
	for axis, phase := range phases {
		l.origin[axis] = phase * l.cell
	}
	return l, nil
}

// giveUpTips makes the tiny cells the finest, for a field that is mostly noise.
func (l *lattice) giveUpTips() { l.unit, l.tiny = l.unit*float64(l.tiny), 1 }

func stored(p [3]float64) geom.Vec { return geom.Of(geom.FromArray(p).Rounded()) }

// root holds the bounds. It is centred on the lattice's origin, so they do not move any cell.
func (l *lattice) root() extent {
	reach := int32(1)
	for !l.box(&extent{[3]int32{-reach, -reach, -reach}, [3]int32{reach, reach, reach}}).Holds(l.bounds.Grown(l.tolerance)) {
		reach *= 2
	}
	return extent{[3]int32{-reach, -reach, -reach}, [3]int32{reach, reach, reach}}
}

func (l *lattice) plane(axis int, i int32) float64 {
	return float64(float32(l.origin[axis] + float64(float64(i)*l.unit)))
}

func (l *lattice) point(at [3]int32) geom.Vec {
	return geom.Vec{X: l.plane(0, at[0]), Y: l.plane(1, at[1]), Z: l.plane(2, at[2])}
}

func (l *lattice) box(e *extent) geom.Box { return geom.Box{Lo: l.point(e.lo), Hi: l.point(e.hi)} }

// reach is how far beyond a cell its tape may be evaluated.
func (l *lattice) reach() float64 { return l.tolerance + 4*l.gap }

// inUnits is the most whole units that a length holds, but for rounding.
func (l *lattice) inUnits(length float64) int32 {
	return int32(min(1.001*length/l.unit, math.MaxInt32))
}
