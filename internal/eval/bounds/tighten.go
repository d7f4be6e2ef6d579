package bounds

import (
	"math"

	"github.com/zeroset3d/zeroset/vm"
)

// longestToSample is in instructions. Hill climbing runs the whole tape, with no pruning.
const longestToSample = 5_000

// Tighten moves the faces in until they touch the shape, whose field is given.
//
// Intervals alone are slow to find a face to the last digit, and never do where it is flat but
// reached through a rotation, as a hexagon's is. So hill climbing finds the furthest point that is
// inside, and branch and bound then looks for any beyond it. Where that cannot rule them out, a
// narrow spike may be missed. A face that hill climbing cannot find is left to intervals, and may
// stay loose. [Search.Settle] mends both.
func (s *Search) Tighten(field vm.Func) {
	if len(s.pieces) == 0 {
		return
	}
	if MaxAbs(s.box) < World && field.Tape().Len() <= longestToSample {
		p := &hillClimber{work: &s.work, box: s.box, e: field.NewEvaluator(), tape: field.Tape()}
		s.climber = p
		for i := range s.faces {
			p.face = s.faces[i].face
			if s.box.Size()[p.axis] > 0 && s.ctx.Err() == nil {
				s.tightenFace(&s.faces[i], p)
			}
		}
	}
	s.effort = precise
	s.converge()
}

// tightenFace alternates the two searches: each peak of the branch and bound starts a climb, and
// the best height climbed to is the floor of the next branch and bound.
func (s *Search) tightenFace(f *faceSearch, p *hillClimber) {
	rounding := 0x1p-20 * max(s.box.Size()[f.axis], math.Abs(f.height(s.box)))
	best, known := math.Inf(-1), f.proven
	climbFrom := func(starts [][3]float64) {
		for _, start := range starts {
			if peak, found := p.climb(start); found && f.heightOf(peak) > best {
				best, f.tops = f.heightOf(peak), append(f.tops, peak)
			}
		}
	}
	climbFromPeak := func() {
		climbFrom(f.peaks[max(len(f.peaks)-1, 0):])
		f.peaks = nil
	}
	climbFromPeak()
	f.spent, f.budget = 0, int(precise)/2+s.allowance
	for share := firstShare; f.height(s.box) > best+rounding && f.spent <= f.budget && share > 0x1p-13; share /= refinement {
		if share == firstShare/refinement {
			climbFrom(p.starts())
		}
		f.proven, s.leafSize = max(known, best+rounding), scaled(s.box.Size(), share)
		floor := f.proven
		s.moveFace(f)
		if f.proven > floor {
			known = f.proven
		}
		climbFromPeak()
	}
	f.proven = known
	if best > math.Inf(-1) && best+rounding >= known {
		f.cutOff = new(f.above(s.box, best))
		s.box, f.proven = f.below(s.box, best), best
	}
}
