package edges

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// soundStrands weaves, and shrinks the beads that stray, until none does. The last rounds leave those edges sharp.
//
// A bead strays if a toe has no face behind it. It would then stand out as a fin, or cut a slot. It also strays if it
// folds. Fitting sees each chain by itself, so these can still happen in a turn, or where a bead runs on past its tip.
func (j *job) soundStrands() []strand {
	const halvings, rounds = 3, 6
	for round := 0; ; round++ {
		w := j.weave()
		w.checkBeads()
		if len(w.strays) == 0 || round == rounds || j.ctx.Err() != nil {
			return w.strands
		}
		for c, place := range w.strays {
			if c.tightest = place; round < halvings && c.size > 8*j.tolerance {
				c.size = roundedDown(c.size * 0.501)
			} else {
				c.size = 0
			}
		}
		j.share()
	}
}

// checkBeads buries the strands, and looks at them as they will be made.
func (w *weaver) checkBeads() {
	for _, s := range w.strands {
		kind, runs := Passes[s.pass], []bead.Run{s.Run}
		bead.Bury(runs, w.tolerance, func(points []geom.Vec) []bool { return w.areBehind(kind, points) })
		if w.isFlat {
			continue
		}
		for _, m := range bead.Misfits(runs, w.tolerance, func(points []geom.Vec) []float64 { return w.heights(kind, points) }) {
			if m.From > 0 && !m.IsUneven {
				c := w.chains[m.From-1]
				w.strays[c], _ = c.at(c.length() / 2)
			}
		}
	}
}

func (w *weaver) checkChain(c *chain, stations []station, ends [2]*[2]bead.Contact) {
	for i := range stations {
		st := &stations[i]
		// In a thin wedge the ball is far from the edge, and may head off across the faces. Its bead would then end in a gash.
		const mostSwerve, thinWedge = 25 * math.Pi / 180, 120 * math.Pi / 180
		if isEnd := i == 0 && ends[0] != nil || i == len(stations)-1 && ends[1] != nil; isEnd && st.radius > 0 &&
			bead.Angle(st.toes[0].Normal.Cross(st.toes[1].Normal).Unit(), st.axis) > mostSwerve && bead.Angle(st.toes[0].Normal, st.toes[1].Normal) > thinWedge {
			w.strays[c] = st.origin
		}
		for face, toe := range st.toes {
			from, to := toe.Point, toe.Point
			if i == 0 && ends[0] != nil {
				from = onto(ends[0][face], toe.Point, st.axis.Scale(-1))
			}
			if i == len(stations)-1 && ends[1] != nil {
				to = onto(ends[1][face], toe.Point, st.axis)
			}
			for _, share := range [...]float64{0.1, 0.5, 0.9} {
				point := from.AddScaled(to.Sub(from), share)
				if !w.hasFace(c, bead.Contact{Point: point, Normal: toe.Normal}, st.origin.Sub(toe.Point)) {
					w.strays[c] = point
				}
				if from == to {
					break
				}
			}
		}
	}
}

func (w *weaver) checkTurn(t, post tip, stations []station) {
	for i := range stations {
		if foot := stations[i].toes[1-t.faceTowards(post)]; !w.hasFace(t.chain, foot, stations[i].origin.Sub(foot.Point)) {
			w.strays[t.chain], w.strays[post.chain] = foot.Point, foot.Point
		}
	}
	if post.size > 0 && !w.IsChamfer && folds(stations) {
		w.strays[t.chain] = t.point()
	}
}

// folds reports that some of a fillet all but stops while its ball goes on, as it does round a post that leans far over.
func folds(stations []station) bool {
	const leastSpeed = 0.1
	for i := range stations[1:] {
		a, b := &stations[i], &stations[i+1]
		step := b.center().Sub(a.center())
		for _, share := range [...]float64{0.3, 0.5, 0.7} {
			if b.front(share).Sub(a.front(share)).Dot(step) < leastSpeed*step.Dot(step) {
				return true
			}
		}
	}
	return false
}

// hasFace looks behind a toe, a little of the way to its crease, since the toe may be just at the face's far edge.
func (j *job) hasFace(c *chain, toe bead.Contact, toCrease geom.Vec) bool {
	p := toe.Point.AddScaled(toCrease, 0.05)
	probes := [...]geom.Vec{p.AddScaled(toe.Normal, -4*j.tolerance), p.AddScaled(toe.Normal, -4*j.tolerance-c.size/10)}
	return slices.Contains(j.areBehind(c.kind, probes[:]), true)
}
