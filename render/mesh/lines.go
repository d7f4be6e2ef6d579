package mesh

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
)

const (
	// A stretch whose ends are on one side gets so many looks for a wall between them.
	wallLooks = 10
	// After so many guesses at a root, every other one is the middle.
	freeGuesses = 3
	// lineBudget bounds the samples on one line, which noise could otherwise cross without end.
	lineBudget = 160
	// A thorough search halves down to this share of a cell.
	finestHalving = 1.0 / 48
)

// A lineSearch finds where lines cross the surface, many lines at a time. It cuts each into
// stretches until those whose ends differ are no longer than the gap, and the slopes at the
// ends of the others point to no wall between.
type lineSearch struct {
	*probe
	// A thorough search, whose lines run along the axes, also halves the stretches that intervals cannot settle.
	thorough                   bool
	lines                      []line
	waiting, busy, unexplained []stretch
	roots, sorted              []root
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

func (l *line) knot(s *sample) knot {
	return knot{s.at.Sub(l.origin).Dot(l.direction), s.value, s.gradient.Dot(l.direction), s.gradient, s.isInside()}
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
			if s.thorough && to.along-from.along > finestHalving*s.cell {
				s.unexplained = append(s.unexplained, stretch{line, 0, *from, *to})
			}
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
	for s.keepUnsettled(); len(s.waiting) > 0; s.keepUnsettled() {
		s.busy, s.waiting = s.waiting, s.busy[:0]
		for i := range s.busy {
			st, l := &s.busy[i], &s.lines[s.busy[i].line]
			if st.from.inside == st.to.inside {
				along, found := s.wallBetween(&st.from, &st.to, st.looks)
				if !found {
					along = (st.from.along + st.to.along) / 2
				}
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

// keepUnsettled goes on with the unexplained stretches in which intervals allow a surface.
func (s *lineSearch) keepUnsettled() {
	for batch := range slices.Chunk(s.unexplained, vm.Lanes) {
		for lane := range batch {
			st, l := &batch[lane], &s.lines[batch[lane].line]
			s.setBox(lane, geom.Box{Lo: l.origin.AddScaled(l.direction, st.from.along), Hi: l.origin.AddScaled(l.direction, st.to.along)})
		}
		s.Intervals(s.tape, &s.boxes, len(batch), s.intervals[:], nil)
		for lane := range batch {
			if r := s.intervals[0].At(lane); !r.Inside() && !r.Outside() {
				s.waiting = append(s.waiting, batch[lane])
			}
		}
	}
	s.unexplained = s.unexplained[:0]
}

// cutUp takes a stretch's samples from the front of a list, and returns the rest.
func (s *lineSearch) cutUp(st *stretch, samples []sample) []sample {
	l := &s.lines[st.line]
	first := l.knot(&samples[0])
	l.spent++
	s.consider(st.line, st.looks+1, &st.from, &first)
	if st.from.inside == st.to.inside {
		s.consider(st.line, st.looks+1, &first, &st.to)
		return samples[1:]
	}
	second := l.knot(&samples[1])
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
	length, a, b := to.along-from.along, from.zero(), to.zero()
	forwards, backwards := a > from.along, b < to.along
	switch {
	case looks > wallLooks:
		return 0, false
	case forwards && backwards && a < b:
		along = (a + b) / 2
	case forwards && backwards && a < b+length/4: // a bent field may dip below its tangents
		along = (a*from.slope - b*to.slope) / (from.slope - to.slope)
	case forwards && a < to.along-length/4:
		along = a + s.gap
	case backwards && b > from.along+length/4:
		along = b - s.gap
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
