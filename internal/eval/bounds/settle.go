package bounds

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
)

// A Tracer gives points that follow the boundary of a shape's part within a box, as the vertices of a mesh do.
type Tracer func(within Box, cell, tolerance float64) ([]geom.Vec, error)

// Settle follows [Search.Tighten], and brings each face within the tolerance of an export of the shape.
//
// A face can be wrong in two ways. It is too low if hill climbing stopped on a lesser peak. It is too high if
// intervals could not rule out a ghost, where the field is zero and no solid is. Only the slabs that are in
// doubt are traced, and most shapes have none. An endless shape is left as it is. After an error, which is the
// tracer's, the box is no worse than it was.
func (s *Search) Settle(trace Tracer) error {
	if len(s.pieces) == 0 || MaxAbs(s.box) >= World {
		return nil
	}
	t := settling{s, trace, NewAffineEvaluator(s.signs)}
	for i := range s.faces {
		if err := t.raise(&s.faces[i]); err != nil {
			return err
		}
	}
	// The tolerance follows the size, so a box that has shrunk much is settled again.
	for before := math.Inf(1); len(s.pieces) > 0 && Longest(s.box) < before/2; {
		before = Longest(s.box)
		for i := range s.faces {
			if err := t.lower(&s.faces[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

type settling struct {
	*Search
	trace  Tracer
	affine *AffineEvaluator
}

// slack is how far a face may be off. It is never lost in the rounding of float32.
func (t settling) slack() float64 { return max(DefaultTolerance(t.box)/2, 0x1p-18*MaxAbs(t.box)) }

func (t settling) boundaryIn(slab Box) ([]geom.Vec, error) {
	const workEach, workPerPoint = 2_000, 4
	if t.isSurelyEmpty(slab) {
		return nil, nil
	}
	points, err := t.trace(slab, DefaultCell(Union(t.box, slab)), t.slack()/2)
	t.work += workEach + workPerPoint*len(points)
	return points, err
}

// isSurelyEmpty tries for a proof by affine arithmetic, which is much quicker than tracing.
func (t settling) isSurelyEmpty(slab Box) bool {
	const affineCost = 4 // times that of intervals
	budget, leafSize := int(Thorough)+t.allowance, cube(t.slack()/8)
	var isEmpty func(p Piece, depth int) bool
	isEmpty = func(p Piece, depth int) bool {
		if Contradicts(p.Tape) {
			return true
		}
		var storage [vm.Lanes]Box
		l, parts := t.levels.At(depth), p.Split(storage[:0], leafSize, vm.Lanes)
		if depth > 0 && len(parts) == 1 || budget < 0 || t.ctx.Err() != nil {
			return false
		}
		budget, t.work = budget-affineCost*PassCost(p.Tape), t.work+PassCost(p.Tape)
		t.affine.Evaluate(p.Tape, parts, l)
		for lane, part := range parts {
			r := l.Affines[0].At(lane)
			if r.Inside() || !r.Outside() && !isEmpty(Piece{part, l.Trace.Simplify(lane, &l.Storage)}, depth+1) {
				return false
			}
		}
		return true
	}
	return isEmpty(Piece{slab, t.signs.Tape()}, 0)
}

// raise takes back into the box whatever is in the slab that hill climbing cut off a face.
func (t settling) raise(f *faceSearch) error {
	if f.cutOff == nil {
		return nil
	}
	floor := -f.opposite().height(*f.cutOff) + t.slack()
	if f.height(*f.cutOff) <= floor {
		return nil
	}
	points, err := t.boundaryIn(f.above(*f.cutOff, floor))
	if err != nil || len(points) == 0 {
		return err
	}
	for i := range t.faces {
		if g := &t.faces[i]; g.heightOf(g.topOf(points)) > g.height(t.box) {
			t.moveTo(g, g.topOf(points))
		}
	}
	return nil
}

// lower peels ever thicker slabs off a face, until one holds some of the shape.
func (t settling) lower(f *faceSearch) error {
	side, bottom := t.box.Size()[f.axis], -f.opposite().height(t.box)
	if side == 0 || len(t.pieces) == 0 {
		return nil
	}
	if slices.ContainsFunc(f.tops, func(top [3]float64) bool { return t.touches(f, top) }) {
		return nil
	}
	for depth := side * firstShare; f.height(t.box) > bottom; depth *= refinement {
		floor := max(f.height(t.box)-depth, bottom)
		points, err := t.boundaryIn(f.above(t.box, floor))
		if err != nil {
			return err
		}
		if len(points) > 0 {
			t.moveTo(f, f.topOf(points))
			return nil
		}
		// The slabs overlap, so that a level face at the floor is found in the next.
		if t.box = f.below(t.box, floor+min(t.slack(), depth/2)); floor == bottom {
			break
		}
	}
	t.pieces = nil
	return nil
}

// moveTo puts a face at the top of the shape, which is within the tolerance of a traced point.
func (t settling) moveTo(f *faceSearch, top [3]float64) {
	if p := t.climber; p != nil {
		p.face, p.box = f.face, f.at(t.box, f.heightOf(top)+t.slack())
		if peak, found := p.climb(top); found && f.heightOf(peak) > f.heightOf(top)-t.slack() && t.isSolidAt(peak) {
			top = peak
		}
	}
	t.box, f.tops = f.at(t.box, f.heightOf(top)), [][3]float64{top}
}

func (t settling) touches(f *faceSearch, top [3]float64) bool {
	return math.Abs(f.height(t.box)-f.heightOf(top)) <= t.slack() && t.isSolidAt(top)
}

// isSolidAt reports whether the shape has some volume within the slack of a point. Rounding can leave a ghost
// a few ulps thick, so a sample that is inside counts only if a small tetrahedron round it is too.
func (t settling) isSolidAt(at [3]float64) bool {
	steps := [3]float64{0.8191725134, 0.6710436067, 0.5497004779} // of the R3 low-discrepancy sequence
	slack, samples := t.slack(), make([]sample, vm.BatchSize)
	for i := range samples {
		for axis, step := range steps {
			_, share := math.Modf(0.5 + step*float64(i))
			samples[i].at[axis] = at[axis] + (2*share-1)*slack
		}
	}
	probe := hillClimber{work: &t.work, e: t.e, tape: t.signs.Tape()}
	probe.evaluate(samples)
	isOutside, r := func(s sample) bool { return s.value >= 0 }, max(slack/32, 0x1p-20*MaxAbs(t.box))
	return slices.ContainsFunc(slices.DeleteFunc(samples, isOutside), func(s sample) bool {
		x, y, z := s.at[0], s.at[1], s.at[2]
		corners := []sample{{at: [3]float64{x + r, y + r, z + r}}, {at: [3]float64{x + r, y - r, z - r}}, {at: [3]float64{x - r, y + r, z - r}}, {at: [3]float64{x - r, y - r, z + r}}}
		probe.evaluate(corners)
		return !slices.ContainsFunc(corners, isOutside)
	})
}

// topOf is the highest of one or more points.
func (f face) topOf(points []geom.Vec) [3]float64 {
	return slices.MaxFunc(points, func(a, b geom.Vec) int { return cmp.Compare(f.heightOf(a.Array()), f.heightOf(b.Array())) }).Array()
}
