package mesh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

const (
	// A stretch whose ends are on one side gets so many looks for a wall between them.
	wallLooks = 10
	// After so many guesses at a root, every other one is the middle.
	freeGuesses = 3
	// lineBudget bounds the samples on one line, which noise could otherwise cross without end.
	lineBudget = 160
)

// A lineSearch finds where lines cross the surface, many lines at a time. It cuts each into
// stretches until those whose ends differ are no longer than the gap, and the slopes at the
// ends of the others point to no wall between.
type lineSearch struct {
	*probe
	lines         []line
	waiting, busy []stretch
	roots, sorted []root
}

type line struct {
	origin, direction geom.Vec
	// spent counts its samples, and end is where its roots end once they are sorted.
	spent, end int
}

// A knot is a sample on a line. Its value and slope may be NaN.
type knot struct {
	along, value, slope float64
	gradient            geom.Vec
	inside              bool
}

// zero is where the knot's tangent meets zero.
func (k *knot) zero() float64 { return k.along - k.value/k.slope }

type stretch struct {
	line, looks int
	from, to    knot
}

// A root is a crossing. Its normal points out of the solid, or is zero if none was found.
type root struct {
	line   int
	along  float64
	normal geom.Vec
	// outwards is 1 if the line leaves the solid here, and else -1.
	outwards float64
}

func (k *knot) set(l *line, s *sample) {
	k.along, k.value, k.slope = s.at.Sub(l.origin).Dot(l.direction), s.value, s.gradient.Dot(l.direction)
	k.gradient, k.inside = s.gradient, s.isInside()
}

func (s *lineSearch) reset() { s.lines, s.roots = s.lines[:0], s.roots[:0] }

// add takes a line in a unit direction, and its knots at 0 and at its end.
func (s *lineSearch) add(origin, direction geom.Vec, from, to *knot) {
	s.lines = append(s.lines, line{origin: origin, direction: direction})
	s.consider(len(s.lines)-1, 0, from, to)
}

func (s *lineSearch) consider(line, looks int, from, to *knot) {
	switch {
	case from.inside == to.inside:
		if s.lines[line].spent > lineBudget {
			return
		}
		if _, found := s.wallBetween(from, to, looks); !found {
			return
		}
	case !(to.along-from.along > 2*s.gap):
		s.roots = append(s.roots, s.rootBetween(line, from, to))
		return
	}
	s.waiting = append(s.waiting, stretch{line, looks, *from, *to})
}

// run returns the roots, by line and in order along it.
func (s *lineSearch) run() []root {
	for len(s.waiting) > 0 {
		s.busy, s.waiting = s.waiting, s.busy[:0]
		for i := range s.busy {
			st, l := &s.busy[i], &s.lines[s.busy[i].line]
			if st.from.inside == st.to.inside {
				along, _ := s.wallBetween(&st.from, &st.to, st.looks)
				s.ask(l.origin.AddScaled(l.direction, along))
			} else {
				along := min(max(guessRoot(&st.from, &st.to, st.looks), st.from.along+s.gap), st.to.along-s.gap)
				s.ask(l.origin.AddScaled(l.direction, along-s.gap/2))
				s.ask(l.origin.AddScaled(l.direction, along+s.gap/2))
			}
		}
		samples := s.answer()
		for i := range s.busy {
			samples = s.cutUp(&s.busy[i], samples)
		}
	}
	s.findJumpNormals()
	return s.sortedRoots()
}

// sortedRoots sorts by counting, since nearly every line has one root or none.
func (s *lineSearch) sortedRoots() []root {
	for i := range s.roots {
		s.lines[s.roots[i].line].end++
	}
	start := 0
	for i := range s.lines {
		s.lines[i].end, start = start, start+s.lines[i].end
	}
	s.sorted = append(s.sorted[:0], s.roots...)
	for _, r := range s.roots {
		s.sorted[s.lines[r.line].end] = r
		s.lines[r.line].end++
	}
	for i := 1; i < len(s.sorted); i++ {
		for k := i; k > 0 && s.sorted[k-1].line == s.sorted[k].line && s.sorted[k-1].along > s.sorted[k].along; k-- {
			s.sorted[k-1], s.sorted[k] = s.sorted[k], s.sorted[k-1]
		}
	}
	return s.sorted
}

// cutUp takes a stretch's samples from the front of a list, and returns the rest.
func (s *lineSearch) cutUp(st *stretch, samples []sample) []sample {
	l := &s.lines[st.line]
	var first, second knot
	first.set(l, &samples[0])
	l.spent++
	s.consider(st.line, st.looks+1, &st.from, &first)
	if st.from.inside == st.to.inside {
		s.consider(st.line, st.looks+1, &first, &st.to)
		return samples[1:]
	}
	second.set(l, &samples[1])
	if first.inside != second.inside {
		s.roots = append(s.roots, s.rootBetween(st.line, &first, &second))
	}
	s.consider(st.line, st.looks+1, &second, &st.to)
	return samples[2:]
}

func guessRoot(from, to *knot, looks int) float64 {
	within := func(along float64) bool { return from.along <= along && along <= to.along }
	share, a, b := from.value/(from.value-to.value), from.zero(), to.zero()
	secant := from.along + share*(to.along-from.along)
	switch {
	case looks >= freeGuesses && looks%2 == 1:
	case within(a) && within(b) && math.Abs(a-b) < (to.along-from.along)/8 && within(secant):
		return (secant + a + share*(b-a)) / 2 // their errors cancel on a parabola
	case within(a) && (!within(b) || a-from.along < to.along-b):
		return a
	case within(b):
		return b
	}
	return (from.along + to.along) / 2
}

// wallBetween says where to look for the other side, between two knots that are on one.
func (s *lineSearch) wallBetween(from, to *knot, looks int) (along float64, found bool) {
	const overshoot = 1.0 / 32 // Newton's method would else creep up on a convex field's wall from outside
	length, a, b := to.along-from.along, from.zero(), to.zero()
	forwards, backwards := from.inside == (from.slope > 0) && a >= from.along, to.inside == (to.slope < 0) && b <= to.along
	switch {
	case looks > wallLooks:
		return 0, false
	case forwards && backwards && a < b:
		along = (a + b) / 2
	// A bent field may dip below its tangents. The one that meets zero sooner is the better guide.
	case forwards && a < to.along-length/4 && (!backwards || a-from.along < to.along-b):
		along = a + overshoot*(a-from.along) + 2*s.gap
	case backwards && b > from.along+length/4:
		along = b - overshoot*(to.along-b) - 2*s.gap
	default:
		return 0, false
	}
	return along, from.along+s.gap < along && along < to.along-s.gap
}

// rootBetween trusts the knot whose tangent meets zero close by. The other may belong to a
// hidden part of the model, or lie beyond a jump.
func (s *lineSearch) rootBetween(line int, from, to *knot) root {
	middle, rising := (from.along+to.along)/2, 1.0
	if !from.inside {
		from, to, rising = to, from, -1
	}
	for _, k := range [...]*knot{from, to} {
		if zero := k.zero(); k.slope*rising > 0 && math.Abs((zero-middle)*k.slope) <= 2*s.gap*k.gradient.Len() {
			return root{line, min(max(zero, middle-s.gap), middle+s.gap), k.gradient.Unit(), rising}
		}
	}
	return root{line: line, along: middle, outwards: rising}
}
