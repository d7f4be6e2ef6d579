package taylor

import (
	"math"
	"math/bits"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A path has a bit for each fork that a branch has come through, and which way it went there.
// So the sine of one angle is not paired with the cosine of another.
type path struct{ forks, ways uint64 }

// muddled is not a fork, but is handed on in the same way. It marks a branch that a smaller box would do little for.
const muddled = 1 << 63

func (p path) fits(q path) bool { return (p.ways^q.ways)&p.forks&q.forks == 0 }

func (p path) with(q path) path { return path{p.forks | q.forks, p.ways | q.ways} }

// A fork parts the box by the sign of some function. Its paths are empty once their bits have run out.
type fork struct{ below, above path }

// A forkSet is the forks of one evaluation.
type forkSet struct {
	count int
	// leads tell the forks' functions apart. Two that have the same float64 are the same, as are the
	// a - b in min(a, b) and the one in abs(a - b).
	leads [63]lead
	// sizes has the size of each one's centre, which is quick to search.
	sizes [63]float64
	// heldUntil has the last position at which a value that has come through each fork is needed.
	heldUntil [64]uint32
}

type lead struct {
	center, remainder float64
	linear            geom.Vec
}

func (s *forkSet) reset() { s.count, s.heldUntil = 0, [64]uint32{} }

// newFork is for a function that has no model.
func (s *forkSet) newFork() fork { return s.add(lead{}) }

func (s *forkSet) add(l lead) fork {
	if s.count == len(s.leads) {
		return fork{}
	}
	bit := uint64(1) << s.count
	s.leads[s.count], s.sizes[s.count] = l, math.Abs(l.center)
	s.count++
	return fork{path{bit, 0}, path{bit, bit}}
}

// forkAt is where a model is at a level.
func (s *forkSet) forkAt(m *Model, level float64) fork {
	const rounding = 0x1p-10
	own := lead{m.Center - level, m.Remainder, m.Linear}
	size := math.Abs(own.center)
	for i, other := range s.sizes[:s.count] {
		if other != size {
			continue
		}
		switch known, bit := &s.leads[i], uint64(1)<<i; {
		case !(math.Abs(known.remainder-own.remainder) < rounding*own.linear.Norm1()):
		case known.center == own.center && known.linear == own.linear:
			return fork{path{bit, 0}, path{bit, bit}}
		case known.center == -own.center && known.linear == own.linear.Scale(-1):
			return fork{path{bit, bit}, path{bit, 0}}
		}
	}
	return s.add(own)
}

// hold notes that some forks matter up to a position.
func (s *forkSet) hold(forks uint64, until uint32) {
	for ; forks != 0; forks &= forks - 1 {
		held := &s.heldUntil[bits.TrailingZeros64(forks)]
		*held = max(*held, until)
	}
}

// tellsApart reports whether two paths differ in a way that a later instruction could use.
func (e *Evaluator) tellsApart(p, q path) bool {
	for forks := (p.forks ^ q.forks) | (p.ways ^ q.ways); forks != 0; forks &= forks - 1 {
		if e.forkSet.heldUntil[bits.TrailingZeros64(forks)] > e.position {
			return true
		}
	}
	return false
}
