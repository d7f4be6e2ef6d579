package bounds

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
)

// longestToProbe is in instructions. Probes run the whole tape.
const longestToProbe = 5_000

// Touch moves the faces in until they touch the shape, whose field is given.
//
// Intervals alone are slow to find a face to the last digit, and never do where it is flat but
// reached through a rotation, as a hexagon's is. So probes find the furthest point that is inside,
// and intervals then look for any beyond it. Where they cannot rule those out, a narrow spike
// may be missed. A face that probes cannot find is left to intervals, and may stay loose.
func (s *Search) Touch(field vm.Func) {
	if len(s.pieces) == 0 {
		return
	}
	if s.box.Farthest() < World && field.Tape().Len() <= longestToProbe {
		p := &probe{work: &s.work, box: s.box, e: field.NewEvaluator(), tape: field.Tape()}
		for i := range s.faces {
			if p.face = s.faces[i].face; s.box.Size()[p.axis] > 0 && s.ctx.Err() == nil {
				s.touch(&s.faces[i], p)
			}
		}
	}
	s.effort = keen
	s.settle()
}

func (s *Search) touch(f *faceSearch, p *probe) {
	rounding := 0x1p-20 * max(s.box.Size()[f.axis], math.Abs(f.height(s.box)))
	best, known := math.Inf(-1), f.solid
	follow := func(starts [][3]float64) {
		for _, start := range starts {
			best = max(best, p.follow(start))
		}
	}
	followSummit := func() {
		follow(f.summits[max(len(f.summits)-1, 0):])
		f.summits = nil
	}
	followSummit()
	f.spent, f.budget = 0, int(keen)/2+s.allowance
	for share := firstShare; f.height(s.box) > best+rounding && f.spent <= f.budget && share > 0x1p-13; share /= refinement {
		if share == firstShare/refinement {
			follow(p.starts())
		}
		f.solid, s.grain = max(known, best+rounding), geom.Point(s.box.Size()).Times(share)
		floor := f.solid
		if s.move(f); f.solid > floor {
			known = f.solid
		}
		followSummit()
	}
	if f.solid = known; best > math.Inf(-1) && best+rounding >= known {
		s.box, f.solid = f.below(s.box, best), best
	}
}
