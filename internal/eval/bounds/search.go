// Package bounds finds the axis-aligned bounding box of a shape, by branch and bound with interval
// arithmetic. Pictures, exports and scripts that ask for a shape's size all use it.
//
// Each of the box's six faces is an optimisation of its own: the greatest height, measured outwards
// through that face, at which the field is below zero. A branch cuts a box into up to 16 parts, whose
// intervals are evaluated together, and goes on into each with the tape pruned for it. A part is
// dropped if it is outside the shape, or is no higher than the bound so far. A part that is inside,
// or has reached the leaf size undecided, raises the bound. So the box may be loose, but never
// cuts the shape.
//
// Four things help where intervals alone are too weak:
//
//   - [Contradicts] rules out the film of no thickness that a flush cut leaves (contradiction.go).
//   - Case splitting tames tapers and twists, which look endless (casesplit.go).
//   - Hill climbing on samples finds a face to the last digit (tighten.go, hillclimb.go).
//   - Meshing thin slabs settles the faces that are still in doubt (settle.go).
//
// The means of subdivision (piece.go, affine.go) also serve measuring and package collide.
package bounds

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/vm"
)

// World is how far from the origin bounds are looked for, in millimetres. It is
// small enough that x^7 is still a float32.
const World = 1 << 17

const (
	// The leaf size starts as firstShare of each side of the box, and each round divides it by refinement.
	firstShare, refinement = 1.0 / 64, 4
	// Beyond its effort, a face may cost this many passes over the whole tape.
	wholePasses = 20
	// A face that last moved by farShare of the side is far from its place, and gets moreEffort times
	// the effort.
	farShare, moreEffort = 0.02, 4
	// A tape longer than longTape is pruned beforehand, for up to mostPieces parts of the box.
	longTape, mostPieces = 300, 48
)

// An Effort is how many instructions a search may evaluate for one face. Past that
// the face stays where it is, which is safe but may be loose.
type Effort int

// The efforts.
const (
	Quick    Effort = 15_000  // for a view, on every key
	precise  Effort = 100_000 // for [Search.Tighten]: a face that is easy to find is found to the last digit
	Thorough Effort = 500_000
	Exacting Effort = 1_000_000 // for a size that is printed
)

// precision is how near to the shape a face need come, as a share of the side.
func (e Effort) precision() float64 {
	switch {
	case e <= Quick:
		return 0x1p-8
	case e <= precise:
		return 0x1p-24
	case e <= Thorough:
		return 0x1p-12
	}
	return 0x1p-18
}

// Find returns a box that holds every point of within at which signs is below
// zero, or false if there is none. A face of within stays where it is if the shape
// reaches it, or cannot be shown not to. Every back end gives the same box.
//
// One interval over a rotated shape is far too loose, so each face is found by
// subdivision: roughly at first, since that makes the box small, and then more finely
// for as long as the effort lasts.
func Find(ctx context.Context, signs vm.Func, within Box, effort Effort) (bounds Box, found bool, err error) {
	if err := CheckSigns(signs); err != nil {
		return bounds, false, err
	}
	return NewSearch(ctx, signs, within, effort).Result()
}

// CheckSigns refuses a function that cannot be a shape.
func CheckSigns(signs vm.Func) error {
	if n := signs.Tape().Outputs(); n != 1 {
		return fmt.Errorf("the function of a shape has one output, not %d", n)
	}
	return nil
}

// NewSearch does what [Find] does, and keeps what it learnt for [Search.Tighten].
func NewSearch(ctx context.Context, signs vm.Func, within Box, effort Effort) *Search {
	s := &Search{
		ctx: ctx, e: signs.NewEvaluator(), signs: signs, effort: effort, allowance: wholePasses * PassCost(signs.Tape()),
		within: within, box: within, pieces: []Piece{{within, signs.Tape()}},
	}
	for i := range s.faces {
		s.faces[i] = faceSearch{face: face{axis: i % 3, upper: i < 3}, proven: math.Inf(-1)}
	}
	s.converge()
	return s
}

// Result is as for [Find].
func (s *Search) Result() (bounds Box, found bool, err error) {
	if len(s.pieces) == 0 {
		return Box{}, false, s.ctx.Err()
	}
	return s.box, true, s.ctx.Err()
}

// Work is about how many instructions have been evaluated. It is the same on every back end.
func (s *Search) Work() int { return s.work }

// converge refines the box, and starts again at the new scale each time that it has shrunk by half.
func (s *Search) converge() {
	const mostZooms = 40
	for range mostZooms {
		s.pruneTapes()
		if !s.refine(false) && !s.refine(true) {
			break
		}
	}
}

// A Search narrows a box round a shape, by branch and bound.
type Search struct {
	ctx   context.Context
	e     *vm.Evaluator
	signs vm.Func
	// climber is nil until [Search.Tighten] has use for one.
	climber *hillClimber
	effort  Effort
	// allowance is added to the effort, so that a long tape gets some passes.
	allowance int
	work      int
	// The shape lies in box and in the pieces, of which an empty shape has none.
	within, box Box
	pieces      []Piece
	faces       [6]faceSearch
	// A part is not split along an axis once it is as short as leafSize.
	leafSize [3]float64

	boxes  vm.Boxes
	levels Levels
}

// A faceSearch is the state of one face's branch and bound.
type faceSearch struct {
	face
	// These are heights. The shape is proven to come up to the first. bound is the top of the
	// highest part that could not be ruled out.
	proven, bound float64
	// peaks are the middles of the leaves and the inside parts that raised bound.
	peaks [][3]float64
	// tops are the places where a search has ended, at which the shape may touch the face.
	tops [][3]float64
	// cutOff is the slab that was dropped, unproven, to bring the face down to a peak.
	cutOff *Box
	// spent and budget are in instructions.
	spent, budget  int
	movedFar, done bool
}

// refine moves the faces with ever smaller leaves. It reports whether it stopped because
// the box had shrunk so much that it is better to start again at the new scale.
//
// Leaves have the box's own proportions, which suits rods and plates. Cubes are a second try, for
// a box that is long only because it holds small things that are far apart.
func (s *Search) refine(cubes bool) (shrank bool) {
	const elongated = 4
	start := s.box.Size()
	for i := range s.faces {
		f := &s.faces[i]
		loose := f.movedFar || f.spent > f.budget
		if !cubes || loose && max(start[0], start[1], start[2]) > elongated*start[f.axis] {
			f.spent, f.movedFar, f.done = 0, true, false
		}
	}
	for share, moved := firstShare, true; moved; share /= refinement {
		moved = false
		for i := range s.faces {
			f, size := &s.faces[i], s.box.Size()
			f.done = f.done || len(s.pieces) == 0 || !s.setBudget(f, share)
			if f.done {
				continue
			}
			if cubes {
				size = cube(size[f.axis])
			}
			s.leafSize, moved = scaled(size, share), true
			s.moveFace(f)
		}
		if now := s.box.Size(); now[0] < start[0]/2 || now[1] < start[1]/2 || now[2] < start[2]/2 {
			return true
		}
	}
	return false
}

// setBudget sets a face's budget, and reports whether the face is worth moving again.
func (s *Search) setBudget(f *faceSearch, share float64) bool {
	effort, side, height := s.effort, s.box.Size()[f.axis], f.height(s.box)
	precision := effort.precision()
	switch {
	case height == f.height(s.within): // it takes more to call a shape endless
		effort, precision = max(effort, Thorough/2), min(precision, 0x1p-14)
	case height-f.proven <= precision*side:
		return false
	case f.movedFar:
		effort *= moreEffort
	}
	f.budget = int(effort) + s.allowance
	return side > 0 && f.proven < height && f.spent <= f.budget && share >= precision && s.ctx.Err() == nil
}

// pruneTapes splits the pieces that have long tapes, so that the six faces share that work.
func (s *Search) pruneTapes() {
	const mostSplits = 200
	todo, l, leafSize := s.pieces, s.levels.At(0), scaled(s.box.Size(), 0x1p-40)
	s.pieces = nil
	for splits := 0; len(todo) > 0; todo = todo[1:] {
		box, ok := Overlap(todo[0].Box, s.box)
		if !ok {
			continue
		}
		p := Piece{box, todo[0].Tape}
		if p.Tape.Len() <= longTape || len(todo)+len(s.pieces) > mostPieces || splits == mostSplits || s.ctx.Err() != nil {
			s.pieces = append(s.pieces, p)
			continue
		}
		splits++
		parts := p.Split(make([]Box, 0, vm.Lanes), leafSize, vm.Lanes)
		s.evaluate(p.Tape, parts, l)
		for lane, part := range parts {
			if !l.Intervals[0].At(lane).Outside() {
				todo = append(todo, Piece{part, l.Trace.Simplify(lane, new(vm.Tape))})
			}
		}
	}
	if len(s.pieces) > 0 {
		s.box = s.pieces[0].Box
	}
	for _, p := range s.pieces {
		s.box = Union(s.box, p.Box)
	}
}

// moveFace runs one branch and bound at the current leaf size, and moves the face in to its bound.
func (s *Search) moveFace(f *faceSearch) {
	top, bottom := f.height(s.box), -f.opposite().height(s.box)
	f.bound = max(bottom, f.proven)
	known := len(f.peaks)
	slices.SortStableFunc(s.pieces, func(a, b Piece) int { return cmp.Compare(f.height(b.Box), f.height(a.Box)) })
	for _, p := range s.pieces {
		if box, ok := Overlap(p.Box, s.box); ok && f.height(box) > f.bound {
			s.branch(f, Piece{f.above(box, f.bound), p.Tape}, 0)
		}
	}
	if len(f.peaks) > known {
		f.tops = append(f.tops, f.atHeight(f.peaks[len(f.peaks)-1], f.bound))
	}
	s.box, f.movedFar = f.below(s.box, f.bound), top-f.bound > farShare*(top-bottom)
	if f.bound == bottom {
		s.pieces = nil
	}
}

// branch raises f.bound to the top of whatever p may hold. It goes depth first and highest
// first, so that most parts are either below the bound already, or can be trimmed to it.
func (s *Search) branch(f *faceSearch, p Piece, depth int) {
	if Contradicts(p.Tape) {
		return
	}
	var storage [vm.Lanes]Box
	l, parts := s.levels.At(depth), p.Split(storage[:0], s.leafSize, vm.Lanes)
	if isLeaf := depth > 0 && len(parts) == 1; isLeaf || f.spent > f.budget || s.ctx.Err() != nil {
		f.bound = f.height(p.Box)
		if isLeaf {
			f.peaks = append(f.peaks, p.Center())
		}
		return
	}
	var visited [vm.Lanes]bool
	for evaluatedAt := math.NaN(); ; {
		if evaluatedAt != f.bound {
			f.trim(parts, f.bound)
			s.evaluate(p.Tape, parts, l)
			evaluatedAt, f.spent, s.work = f.bound, f.spent+PassCost(p.Tape), s.work+PassCost(p.Tape)
		}
		lane := f.highest(parts, &l.Intervals[0], &visited)
		if lane < 0 {
			return
		}
		top := f.height(parts[lane])
		visited[lane] = true
		if l.Intervals[0].At(lane).Inside() {
			f.proven, f.bound, f.peaks = top, top, append(f.peaks, parts[lane].Center())
		} else {
			s.branch(f, Piece{parts[lane], l.Trace.Simplify(lane, &l.Storage)}, depth+1)
		}
		if f.bound >= top {
			return
		}
	}
}

// highest picks the part to visit next, or -1. Among equals, the lower values are more likely inside.
func (f *faceSearch) highest(parts []Box, r *vm.Intervals, visited *[vm.Lanes]bool) int {
	best, top := -1, f.bound
	for lane := range parts {
		if visited[lane] || r.At(lane).Outside() {
			continue
		}
		if height := f.height(parts[lane]); height > top || height == top && best >= 0 && r.Hi[lane] < r.Hi[best] {
			best, top = lane, height
		}
	}
	return best
}

func (s *Search) evaluate(t *vm.Tape, parts []Box, l *Level) {
	SetLanes(&s.boxes, parts)
	s.e.Intervals(t, &s.boxes, len(parts), l.Intervals[:], &l.Trace)
}
