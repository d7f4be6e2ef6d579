// Package bounds finds where a shape is, by subdividing space and ruling parts out with
// intervals. Pictures, exports and scripts that ask for a shape's size all use it.
package bounds

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
)

// World is how far from the origin bounds are looked for, in millimetres. It is
// small enough that x^7 is still a float32.
const World = 1 << 17

const (
	// The box is cut into parts that are this share of it each way, and then ever smaller ones.
	firstShare, refinement = 1.0 / 64, 4
	// Beyond its effort, a face may cost this many passes over the whole tape.
	wholePasses = 20
	// A face that last moved by this share of the side is far from its place, and gets more effort.
	stride, moreEffort = 0.02, 4
	// A tape longer than longTape is shortened beforehand, for up to mostPieces parts of the box.
	longTape, mostPieces = 300, 48
)

// An Effort is how many instructions a search may evaluate for one face. Past that
// the face stays where it is, which is safe but may be loose.
type Effort int

// The efforts.
const (
	Quick    Effort = 15_000  // for a view, on every key
	keen     Effort = 100_000 // for [Search.Touch]: a face that is easy to find is found to the last digit
	Thorough Effort = 500_000
	Exacting Effort = 1_000_000 // for a size that is printed
)

// precision is the share of a side that a face need not come any closer than.
func (e Effort) precision() float64 {
	switch {
	case e <= Quick:
		return 0x1p-8
	case e <= keen:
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

// NewSearch does what [Find] does, and keeps what it learnt for [Search.Touch].
func NewSearch(ctx context.Context, signs vm.Func, within Box, effort Effort) *Search {
	s := &Search{
		ctx: ctx, e: signs.NewEvaluator(), effort: effort, allowance: wholePasses * PassCost(signs.Tape()),
		within: within, box: within, pieces: []Piece{{within, signs.Tape()}},
	}
	for i := range s.faces {
		s.faces[i] = faceSearch{face: face{axis: i % 3, upper: i < 3}, solid: math.Inf(-1)}
	}
	s.settle()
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

func (s *Search) settle() {
	const mostZooms = 40
	for range mostZooms {
		if s.shortenTapes(); !s.refine(false) && !s.refine(true) {
			break
		}
	}
}

// A Search narrows a box round a shape.
type Search struct {
	ctx       context.Context
	e         *vm.Evaluator
	effort    Effort
	allowance int
	work      int
	// The shape lies in box and in the pieces, of which an empty shape has none.
	within, box Box
	pieces      []Piece
	faces       [6]faceSearch
	// A part is not split along an axis once it is as short as grain.
	grain [3]float64

	boxes  vm.Boxes
	levels Levels
}

// A faceSearch is what is known of one face's place.
type faceSearch struct {
	face
	// The shape is known to come up to solid, and may come up to reached.
	solid, reached float64
	// summits are the middles of the smallest parts that raised reached.
	summits [][3]float64
	// spent and budget are in instructions.
	spent, budget  int
	striding, done bool
}

// refine moves the faces with an ever finer grain. It reports whether it stopped because
// the box had shrunk so much that it is better to start again at the new scale.
//
// Parts have the box's own proportions, which suits rods and plates. Cubes are a second try,
// for the long faces of a box whose length is only that between small things.
func (s *Search) refine(cubes bool) (shrank bool) {
	const elongated = 4
	start := s.box.Size()
	for i := range s.faces {
		f := &s.faces[i]
		loose := f.striding || f.spent > f.budget
		if !cubes || loose && max(start[0], start[1], start[2]) > elongated*start[f.axis] {
			f.spent, f.striding, f.done = 0, true, false
		}
	}
	for share, moved := firstShare, true; moved; share /= refinement {
		moved = false
		for i := range s.faces {
			f, size := &s.faces[i], s.box.Size()
			if f.done = f.done || len(s.pieces) == 0 || !s.plan(f, share); f.done {
				continue
			}
			if cubes {
				size = geom.Point{1, 1, 1}.Times(size[f.axis])
			}
			s.grain, moved = geom.Point(size).Times(share), true
			s.move(f)
		}
		if now := s.box.Size(); now[0] < start[0]/2 || now[1] < start[1]/2 || now[2] < start[2]/2 {
			return true
		}
	}
	return false
}

// plan sets a face's budget, and reports whether it is worth moving again.
func (s *Search) plan(f *faceSearch, share float64) bool {
	effort, side, height := s.effort, s.box.Size()[f.axis], f.height(s.box)
	precision := effort.precision()
	switch {
	case height == f.height(s.within): // it takes more to call a shape endless
		effort, precision = max(effort, Thorough/2), min(precision, 0x1p-14)
	case height-f.solid <= precision*side:
		return false
	case f.striding:
		effort *= moreEffort
	}
	f.budget = int(effort) + s.allowance
	return side > 0 && f.solid < height && f.spent <= f.budget && share >= precision && s.ctx.Err() == nil
}

// shortenTapes splits the pieces that have long tapes, so that the faces share that work.
func (s *Search) shortenTapes() {
	const mostSplits = 200
	todo, l, grain := s.pieces, s.levels.At(0), geom.Point(s.box.Size()).Times(0x1p-40)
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
		parts := p.Split(make([]Box, 0, vm.Lanes), grain, vm.Lanes)
		s.evaluate(p.Tape, parts, l)
		for lane, part := range parts {
			if !l.Ranges[0].At(lane).Outside() {
				todo = append(todo, Piece{part, l.Trace.Simplify(lane, new(vm.Tape))})
			}
		}
	}
	if len(s.pieces) > 0 {
		s.box = s.pieces[0].Box
	}
	for _, p := range s.pieces {
		s.box = s.box.With(p.Box)
	}
}

// move brings one face of the box in.
func (s *Search) move(f *faceSearch) {
	top, bottom := f.height(s.box), -f.opposite().height(s.box)
	f.reached = max(bottom, f.solid)
	slices.SortStableFunc(s.pieces, func(a, b Piece) int { return cmp.Compare(f.height(b.Box), f.height(a.Box)) })
	for _, p := range s.pieces {
		if box, ok := Overlap(p.Box, s.box); ok && f.height(box) > f.reached {
			s.climb(f, Piece{f.above(box, f.reached), p.Tape}, 0)
		}
	}
	s.box, f.striding = f.below(s.box, f.reached), top-f.reached > stride*(top-bottom)
	if f.reached == bottom {
		s.pieces = nil
	}
}

// climb raises f.reached to the top of whatever p may hold. It goes depth first and highest
// first, so that most parts need to be looked at only above what is already reached.
func (s *Search) climb(f *faceSearch, p Piece, depth int) {
	if Contradicts(p.Tape) {
		return
	}
	var storage [vm.Lanes]Box
	l, parts := s.levels.At(depth), p.Split(storage[:0], s.grain, vm.Lanes)
	if isGrain := depth > 0 && len(parts) == 1; isGrain || f.spent > f.budget || s.ctx.Err() != nil {
		if f.reached = f.height(p.Box); isGrain {
			f.summits = append(f.summits, p.Center())
		}
		return
	}
	var visited [vm.Lanes]bool
	for evaluatedAt := math.NaN(); ; {
		if evaluatedAt != f.reached {
			f.trim(parts, f.reached)
			s.evaluate(p.Tape, parts, l)
			evaluatedAt, f.spent, s.work = f.reached, f.spent+PassCost(p.Tape), s.work+PassCost(p.Tape)
		}
		lane := f.highest(parts, &l.Ranges[0], &visited)
		if lane < 0 {
			return
		}
		top := f.height(parts[lane])
		if visited[lane] = true; l.Ranges[0].At(lane).Inside() {
			f.solid, f.reached, f.summits = top, top, append(f.summits, parts[lane].Center())
		} else {
			s.climb(f, Piece{parts[lane], l.Trace.Simplify(lane, &l.Storage)}, depth+1)
		}
		if f.reached >= top {
			return
		}
	}
}

// highest picks the part to visit next, or -1. Among equals, the lower values are more likely inside.
func (f *faceSearch) highest(parts []Box, r *vm.Intervals, visited *[vm.Lanes]bool) int {
	best, top := -1, f.reached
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
	s.e.Intervals(t, &s.boxes, len(parts), l.Ranges[:], &l.Trace)
}
