package paint

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/format/meshio"
	"github.com/zeroset3d/zeroset/vm"
)

// A witnessCell has no border in it. Its slope is as that of a leaf, and 0 if it was not sampled.
type witnessCell struct {
	cell
	slope int
}

// A witness is a sample that the triangles must agree with.
type witness struct {
	at    geom.Vec2
	color meshio.RGB
	// slack is the error that it allows. It has the slope in it, since a colour may be a step out of place.
	slack int16
	// triangle is the first half-edge of the one that it was last in.
	triangle int32
}

// A candidate is the witness that a triangle is most wrong for, and by how much more than the slack.
type candidate struct {
	witness int
	excess  float64
}

// gradient is the state of the fit of one face's smooth colours.
type gradient struct {
	witnessCells []witnessCell
	// The rest is scratch memory.
	layout     layout
	witnesses  []witness
	shown      [][3]meshio.RGB
	candidates []candidate
	fresh      []int32
	looks      []look
}

// fitGradient adds points to a plan by greedy insertion (Garland and Heckbert, 1995). In each round,
// each triangle that is wrong gets a vertex where it is most so.
func (s *surveyor) fitGradient(t *vm.Tape, look look, p *plan) error {
	s.sampleWitnesses(t)
	l := &s.layout
	for k := range l.rims {
		r := &l.rims[k]
		r.shares, r.points = r.shares[:0], r.points[:0]
		for _, point := range p.points {
			if point.side == k {
				r.shares = append(r.shares, s.frame.along(point.at, k))
			}
		}
		r.shares = s.spaced(r.shares, s.frame.side(k).Len())
		for _, share := range r.shares {
			r.points = append(r.points, s.frame.corners[k].Add(s.frame.side(k).Scale(share)))
		}
	}
	l.lay(&s.frame, p, s.Distance, l.insert)
	// A few of the witnesses do for the first rounds, in which every triangle changes.
	const thinning, fewest = 7, 32
	stride := 1
	for stride*thinning*fewest < len(s.witnesses) {
		stride *= thinning
	}
	for ; stride > 0; stride /= thinning {
		if err := s.refine(t, look, stride, p); err != nil {
			return err
		}
	}
	return nil
}

// refine goes on until the triangles agree with the witnesses that are a stride apart.
func (s *surveyor) refine(t *vm.Tape, look look, stride int, p *plan) error {
	l := &s.layout
	for i := range l.changed {
		l.changed[i] = true
	}
	for {
		s.findCandidates(t, look, stride)
		clear(l.changed)
		planned, isWrong := len(p.points), false
		for _, triangle := range s.fresh {
			// One that has changed in this round is measured again in the next.
			if c := s.candidates[triangle/3]; c.excess > 0 && !l.changed[triangle/3] {
				s.insertCandidate(&s.witnesses[c.witness], p)
				l.changed[triangle/3], isWrong = true, true
			}
		}
		if !isWrong {
			return nil
		}
		if err := s.ctx.Err(); err != nil {
			return err
		}
		if err := s.spend(0, len(p.points)-planned); err != nil {
			return err
		}
	}
}

// sampleWitnesses samples the middle of each small cell, and four places in each large one, within the face.
func (s *surveyor) sampleWitnesses(t *vm.Tape) {
	places := func(side int) []float64 {
		if side <= 2*leafSide {
			return []float64{0.5}
		}
		return []float64{0.2, 0.8}
	}
	s.witnesses, s.samples = s.witnesses[:0], s.samples[:0]
	for _, w := range s.witnessCells {
		r := s.rectangle(w.cell).Intersect(geom.Box2{Hi: s.frame.size})
		for _, u := range places(w.width) {
			x := r.Lo.X + u*(r.Hi.X-r.Lo.X)
			top := min(r.Hi.Y, s.frame.top(x))
			for _, v := range places(w.height) {
				if at := geom.XY(x, r.Lo.Y+v*(top-r.Lo.Y)); top > r.Lo.Y {
					s.witnesses = append(s.witnesses, witness{at: at, slack: int16(s.Shade + w.slope)})
					s.samples = append(s.samples, s.frame.beneath(at, s.depth).Float32())
				}
			}
		}
	}
	s.sampled = s.colors(t, s.samples, s.sampled)
	for i, color := range s.sampled {
		s.witnesses[i].color = color
	}
}

// findCandidates lists the triangles that have changed as fresh, and finds their candidates.
func (s *surveyor) findCandidates(t *vm.Tape, look look, stride int) {
	l := &s.layout
	s.fresh, s.looks, s.samples = s.fresh[:0], s.looks[:0], s.samples[:0]
	for i, changed := range l.changed {
		if h := int32(3 * i); changed {
			corners := [3]geom.Vec{s.frame.beneath(l.at(h), s.depth), s.frame.beneath(l.at(h+1), s.depth), s.frame.beneath(l.at(h+2), s.depth)}
			s.fresh, s.looks = append(s.fresh, h), append(s.looks, l.lookOf(h, look))
			s.samples = appendSamples(s.samples, corners, s.looks[len(s.looks)-1])
		}
	}
	s.sampled = s.colors(t, s.samples, s.sampled)
	s.shown = slices.Grow(s.shown, max(len(l.changed)-len(s.shown), 0))[:len(l.changed)]
	s.candidates = slices.Grow(s.candidates[:0], len(l.changed))[:len(l.changed)]
	colors := s.sampled
	for i, h := range s.fresh {
		s.shown[h/3], colors = s.cornerColors(colors, s.looks[i])
		s.candidates[h/3] = candidate{}
	}
	for i := 0; i < len(s.witnesses); i += stride {
		w := &s.witnesses[i]
		if !l.changed[w.triangle/3] {
			continue
		}
		if w.triangle != 0 {
			l.recent = w.triangle
		}
		w.triangle = l.locate(w.at)
		a, b, c := l.at(w.triangle).Sub(w.at), l.at(w.triangle+1).Sub(w.at), l.at(w.triangle+2).Sub(w.at)
		wa, wb, wc := b.Cross(c), c.Cross(a), a.Cross(b)
		shown, worst, scale := &s.shown[w.triangle/3], &s.candidates[w.triangle/3], 1/(wa+wb+wc)
		weights := [3]float64{wa * scale, wb * scale, wc * scale}
		for channel, level := range w.color {
			blend := s.blend([3]uint8{shown[0][channel], shown[1][channel], shown[2][channel]}, weights)
			if excess := math.Abs(blend-float64(level)) - float64(w.slack); excess > worst.excess {
				*worst = candidate{i, excess}
			}
		}
	}
}

// insertCandidate puts a vertex at a witness, which is then spent. If it is close beside the rim, that is halved
// instead, as in Ruppert's algorithm, which avoids a sliver and gives the neighbour the same points.
func (s *surveyor) insertCandidate(w *witness, p *plan) {
	const flattest = 0.2 // of a triangle on the rim: its height over its base
	l := &s.layout
	for h := w.triangle; h < w.triangle+3; h++ {
		from, side := l.at(h), l.at(next(h)).Sub(l.at(h))
		offset, squared := w.at.Sub(from), side.Dot(side)
		if l.edges[h].twin != none || side.Cross(offset) > flattest*squared || side.Len() < 2*s.Distance {
			continue
		}
		if middle := from.Add(side.Scale(0.5)); l.canSplit(h, middle) {
			nearest := 0
			for k := range s.frame.corners {
				if s.frame.clearance(middle, k) < s.frame.clearance(middle, nearest) {
					nearest = k
				}
			}
			l.splitEdge(h, middle)
			p.points = append(p.points, planPoint{middle, nearest})
			return
		}
	}
	known := len(l.points)
	if l.recent = w.triangle; int(l.insert(w.at)) >= known {
		p.points = append(p.points, planPoint{w.at, within})
	}
	w.slack = math.MaxInt16
}
