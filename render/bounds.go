package render

import (
	"container/heap"
	"context"

	"github.com/zeroset3d/zeroset/vm"
)

const (
	// A search places a face within one of this many steps across the box so far.
	shaveLevels = 3
	shaveSteps  = 1 << (4 * shaveLevels)
	// It trusts a cell that has been quartered this often, each way across. It looks
	// harder before it says that a shape reaches the box that was given.
	glanceSplits, trustedSplits, endlessSplits = 1, 5, 7
	// Beyond its effort, a face may cost this many passes over the whole tape. A pass
	// costs about passOverhead instructions more than its length.
	wholePasses, passOverhead = 40, 100
)

// An Effort is how many instructions a search may evaluate for one face. Past that
// the face stays where it is, which is safe but may be loose.
type Effort int

// The efforts.
const (
	Quick    Effort = 40_000 // for a view, on every key
	Thorough Effort = 2_000_000
)

// FindBounds returns a box that holds every point of within at which signs is below
// zero, or false if there is none. A face of within stays where it is if the shape
// reaches it, or cannot be shown not to.
//
// One interval over a rotated shape is far too loose, so each face is found by a
// best-first subdivision. That is repeated, at the scale found, until it holds.
func FindBounds(ctx context.Context, signs vm.Func, within Box, effort Effort) (bounds Box, found bool, err error) {
	s := &faceSearch{ctx: ctx, e: signs.NewEvaluator(), root: signs.Tape(), box: within}
	if s.finest = 1; effort <= Quick {
		s.finest = vm.Lanes
	}
	// Glances come first, for as long as they pay: the faces that are easy to find
	// make the box small, and so the others easier.
	const mostRounds = 40
	for round, careful := 0, false; round < mostRounds; round++ {
		before := s.box.Size()
		for face := range 6 {
			axis, upper := face%3, face < 3
			splits, effort := trustedSplits, effort
			if !careful {
				splits, effort = glanceSplits, 0
			} else if upper && s.box.Hi[axis] == within.Hi[axis] || !upper && s.box.Lo[axis] == within.Lo[axis] {
				splits, effort = endlessSplits, max(effort, Thorough/10)
			}
			if before[axis] > 0 && !s.moveFace(axis, upper, splits, effort) {
				return Box{}, false, ctx.Err()
			}
		}
		after := s.box.Size()
		shrank := after[0] < before[0]/2 || after[1] < before[1]/2 || after[2] < before[2]/2
		if careful && !shrank {
			break
		}
		careful = !shrank
	}
	return s.box, true, ctx.Err()
}

// A prism is a part of the box, from the far side up to top, in steps towards the
// face being moved. Above top it is known to be empty.
type prism struct {
	across Box
	top    int
	splits int
	shaved bool
	tape   *vm.Tape
}

// prisms is a heap with the highest first, and the narrowest among equals.
type prisms []prism

func (h prisms) Len() int      { return len(h) }
func (h prisms) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *prisms) Push(p any)   { *h = append(*h, p.(prism)) }
func (h *prisms) Pop() any     { *h = (*h)[:len(*h)-1]; return nil }

func (h prisms) Less(i, j int) bool {
	if h[i].top != h[j].top {
		return h[i].top > h[j].top
	}
	return h[i].splits > h[j].splits || h[i].splits == h[j].splits && h[i].shaved && !h[j].shaved
}

type faceSearch struct {
	ctx  context.Context
	e    *vm.Evaluator
	root *vm.Tape
	box  Box

	axis     int
	from, to float64 // the far side and the face
	work     int
	// finest is the thinnest slice, in steps.
	finest int

	open   prisms
	boxes  vm.Boxes
	levels [shaveLevels]level
}

// moveFace brings one face of the box in, or reports that the box is empty.
func (s *faceSearch) moveFace(axis int, upper bool, splits int, effort Effort) bool {
	face := &s.box.Hi[axis]
	if s.axis, s.from = axis, s.box.Lo[axis]; !upper {
		face, s.from = &s.box.Lo[axis], s.box.Hi[axis]
	}
	s.to, s.work = *face, 0
	s.open = append(s.open[:0], prism{across: s.box, top: shaveSteps, tape: s.root})
	for len(s.open) > 0 && s.ctx.Err() == nil {
		p := s.open[0]
		if p.shaved && p.splits >= splits || s.work > int(effort)+wholePasses*(s.root.Len()+passOverhead) {
			*face = s.at(p.top)
			return true
		}
		if heap.Pop(&s.open); p.shaved {
			s.split(p)
		} else if p.top, p.shaved = s.shave(p, p.tape, 0, 0), true; p.top > 0 {
			heap.Push(&s.open, p)
		}
	}
	return false
}

func (s *faceSearch) at(step int) float64 {
	if step == shaveSteps {
		return s.to
	}
	return s.from + (s.to-s.from)*float64(step)/shaveSteps
}

// set puts a prism's part between two steps in one lane.
func (s *faceSearch) set(lane int, across Box, bottom, top int) {
	a, b := s.at(bottom), s.at(top)
	across.Lo[s.axis], across.Hi[s.axis] = min(a, b), max(a, b)
	s.boxes.Set(lane, across.rounded())
}

func (b Box) rounded() (r vm.Box) {
	for axis := range 3 {
		r.Lo[axis], r.Hi[axis] = float32(b.Lo[axis]), float32(b.Hi[axis])
	}
	return r
}

func (s *faceSearch) evaluate(t *vm.Tape, n int, l *level) {
	s.work += t.Len() + passOverhead
	s.e.Intervals(t, &s.boxes, n, l.ranges[:], &l.trace)
}

// shave finds the top of the highest slice of p, from bottom up, that may hold
// something, or 0.
func (s *faceSearch) shave(p prism, t *vm.Tape, depth, bottom int) int {
	l, step := &s.levels[depth], shaveSteps>>(4*(depth+1))
	slices := min(ceilDiv(p.top-bottom, step), vm.Lanes)
	for lane := range slices {
		s.set(lane, p.across, bottom+lane*step, min(bottom+(lane+1)*step, p.top))
	}
	s.evaluate(t, slices, l)
	for lane := slices - 1; lane >= 0; lane-- {
		switch r := l.ranges[0].At(lane); {
		case r.Outside():
		case r.Inside() || step <= s.finest:
			return min(bottom+(lane+1)*step, p.top)
		default:
			if top := s.shave(p, l.trace.Simplify(lane, &l.storage), depth+1, bottom+lane*step); top > 0 {
				return top
			}
		}
	}
	return 0
}

// split quarters p each way across, and opens the parts that may hold something.
func (s *faceSearch) split(p prism) {
	l, parts := &s.levels[0], make([]Box, 1, vm.Lanes)
	parts[0] = p.across
	for axis, side := range p.across.Size() {
		if axis != s.axis && side > 0 {
			parts = halve(halve(parts, axis), axis)
		}
	}
	for lane, part := range parts {
		s.set(lane, part, 0, p.top)
	}
	s.evaluate(p.tape, len(parts), l)
	for lane, part := range parts {
		if !l.ranges[0].At(lane).Outside() {
			t := p.tape
			if worthCopying := 100; t.Len() > worthCopying {
				t = l.trace.Simplify(lane, new(vm.Tape))
			}
			heap.Push(&s.open, prism{across: part, top: p.top, splits: p.splits + 1, tape: t})
		}
	}
}

// halve cuts each box in two along an axis.
func halve(boxes []Box, axis int) []Box {
	for i, upper := range boxes {
		middle := (upper.Lo[axis] + upper.Hi[axis]) / 2
		boxes[i].Hi[axis], upper.Lo[axis] = middle, middle
		boxes = append(boxes, upper)
	}
	return boxes
}

// FindBall returns a ball about the centre of bounds that holds all of the shape
// that is within them. For a round shape it is much smaller than the box's own.
func FindBall(ctx context.Context, signs vm.Func, bounds Box) Ball {
	ball, e := Ball{Center: bounds.Center()}, signs.NewEvaluator()
	var boxes vm.Boxes
	var levels [3]level
	var visit func(depth int, t *vm.Tape, whole Box)
	visit = func(depth int, t *vm.Tape, whole Box) {
		l := &levels[depth]
		parts := halve(halve(halve(halve(append(make([]Box, 0, vm.Lanes), whole), 0), 1), 2), depth)
		for lane, part := range parts {
			boxes.Set(lane, part.rounded())
		}
		e.Intervals(t, &boxes, vm.Lanes, l.ranges[:], &l.trace)
		for lane, part := range parts {
			var corner vec
			for axis, c := range ball.Center {
				corner[axis] = max(part.Hi[axis]-c, c-part.Lo[axis])
			}
			switch r := l.ranges[0].At(lane); {
			case r.Outside() || corner.length() <= ball.Radius:
			case r.Inside() || depth == len(levels)-1 || ctx.Err() != nil:
				ball.Radius = corner.length()
			default:
				visit(depth+1, l.trace.Simplify(lane, &l.storage), part)
			}
		}
	}
	if visit(0, signs.Tape(), bounds); ball.Radius == 0 {
		return bounds.Ball()
	}
	return ball
}
