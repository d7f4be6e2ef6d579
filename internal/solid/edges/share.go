package edges

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// fit gives each chain that is picked its size: first by itself, and then so that its turns can be made.
func (j *job) fit() {
	for _, c := range j.chains {
		if c.isPicked {
			c.size, c.tightest = j.largest(c)
		}
	}
	j.share()
}

// share shrinks beads until all the turns have room.
func (j *job) share() {
	const rounds = 8
	j.matchMates()
	for round, hasChanged := 0, true; round < rounds && hasChanged; round++ {
		hasChanged = false
		for _, c := range j.chains {
			if j.ctx.Err() == nil && (j.isInTurn(tip{c, 0}) || j.isInTurn(tip{c, 1})) {
				hasChanged = j.makeRoomOn(c) || hasChanged
			}
		}
		j.matchMates()
	}
}

// matchMates gives two chains that go round a post the less of their sizes, since they are one bead.
func (j *job) matchMates() {
	for open := j.tips(); len(open) > 0; open = open[1:] {
		t := open[0]
		if _, mate, ok := j.turnAt(t); ok && mate.size > t.size {
			mate.size, mate.tightest, open = t.size, t.tightest, append(open, mate.other())
		}
	}
}

// isInTurn reports that a tip goes round a post, or is one.
func (j *job) isInTurn(t tip) bool {
	turns := func(s spoke) bool {
		_, _, ok := j.turnAt(s.tip)
		return ok
	}
	return slices.ContainsFunc(t.junction(), turns)
}

// makeRoomOn shrinks the beads at a chain's ends, if between them they overrun it. It reports whether they did.
func (j *job) makeRoomOn(c *chain) bool {
	const slack = 1.02
	first, firstTakers := j.takenAt(tip{c, 0})
	second, secondTakers := j.takenAt(tip{c, 1})
	taken, takers := first+second, slices.Concat(firstTakers, secondTakers)
	if taken <= slack*c.length()+j.tolerance {
		return false
	}
	sizes := make([]float64, len(takers))
	for i, taker := range takers {
		if size := taker.size * c.length() / taken; size > 4*j.tolerance {
			sizes[i] = roundedDown(size * 1.001)
		}
	}
	for i, taker := range takers {
		if taker.size > sizes[i] {
			taker.size = sizes[i]
			taker.tightest, _ = c.at(c.length() / 2)
		}
	}
	return true
}

// takenAt is how far from a tip its toes cross those of its neighbours, and which chains make it so far.
func (j *job) takenAt(t tip) (taken float64, takers []*chain) {
	junction := t.junction()
	for face, s := range junction {
		if len(junction) != 2 || s.kind == t.kind && junction[1-face].kind != t.kind { // the face goes on round a post
			continue
		}
		angle := bead.Angle(j.arrival(t), j.arrival(s.tip))
		own, other := j.setbackAt(t, face)*math.Cos(angle), j.setbackAt(s.tip, s.faceTowards(t))
		crossing := (own + other) / max(math.Sin(angle), 0.05)
		if crossing <= taken {
			continue
		}
		if taken, takers = crossing, []*chain{s.chain}; own > other/4 {
			takers = append(takers, t.chain)
		}
	}
	return taken, takers
}

// setbackAt is how far a chain's bead reaches over one of its faces, at a tip.
func (j *job) setbackAt(t tip, face int) float64 {
	if t.size == 0 {
		return 0
	}
	st, _ := j.stationAt(t.chain, t.inBy(j.inset(t.chain)), t.size)
	return st.setbacks[face]
}
