package mesh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A kink is a point of a crease, with the normal on each side of it.
type kink struct{ at, before, after geom.Vec }

func (k *kink) isSharp() bool { return k.before != k.after }

func (k *kink) flipped() kink { return kink{k.at, k.after, k.before} }

// tangent is along the crease. It leads into a loop where the crease is convex, and out where it is concave.
func (k *kink) tangent() geom.Vec { return k.before.Cross(k.after).Unit() }

// The normals close to a crease differ by at least this share of what those further off do.
const leastTurn = 0.6

// A landing is what samples make of a guess at a kink.
type landing uint8

const (
	// unconfirmed says nothing: the field jumps there, or has other sheets.
	unconfirmed landing = iota
	// refuted says that the surface is smooth there.
	refuted
	landed
)

// A kinkSearch is a guess at a kink, and where to look for it.
type kinkSearch struct {
	kink
	isConvex bool
	// The kink stays in the plane that is square to across, and within a box.
	across geom.Vec
	within geom.Box
	// widths are how far each facet is known to go on from the crease.
	widths [2]float64
}

// A stance is where a crease's facets are sampled: at most so many tolerances along each, and that times lift off it.
type stance struct{ along, lift float64 }

// stances are tried in turn. On the surface, no other part of the model can hide a facet's sheet. Off it, the
// sheet across the crease cannot, whatever their scales. The last is for a guess that is far out.
var stances = [...]stance{{0.25, 0}, {0.25, 1}, {8, 1}}

// land is Newton's method on both of a crease's sheets at once. A kink that is only on the surface
// may be far from the crease, and a value over a gradient does not show that.
func (p *probe) land(s kinkSearch) (kink, landing) {
	const mostSteps = 5
	k := s.kink
	for range mostSteps {
		if !(s.within.Clamp(k.at).Sub(k.at).Len() < p.reach()/2) {
			break
		}
		var next kink
		var result, verdict landing
		for _, stance := range stances {
			if next, result = p.stepToCrease(&s, &k, stance); result == landed && next.at.Sub(k.at).Len() < p.tolerance/8 {
				if stance.along < 1 {
					return next, landed
				}
				result = unconfirmed // from so far off, a fillet looks the same
			}
			if verdict = max(verdict, result); result == landed {
				break
			}
		}
		if verdict != landed {
			return s.kink, verdict
		}
		k = next
	}
	return s.kink, unconfirmed
}

// stepToCrease samples each side of a guess, and gives the kink in which their planes meet.
func (p *probe) stepToCrease(s *kinkSearch, k *kink, stance stance) (kink, landing) {
	const sameSheet, widthShare = 0.5, 1.0 / 6
	outwards := -1.0
	if s.isConvex {
		outwards = 1
	}
	step := func(width float64) float64 { return max(min(widthShare*width, stance.along*p.tolerance), 2*p.gap) }
	cosine, apart, within := k.before.Dot(k.after), k.before.Sub(k.after), s.within.Grown(p.reach())
	longer := step(max(s.widths[0], s.widths[1]))
	off := apart.Unit().Scale(outwards * stance.lift * longer)
	p.ask(within.Clamp(k.at.Add(off).AddScaled(k.before.Scale(cosine).Sub(k.after).Unit(), outwards*step(s.widths[0]))))
	p.ask(within.Clamp(k.at.Sub(off).AddScaled(k.after.Scale(cosine).Sub(k.before).Unit(), outwards*step(s.widths[1]))))
	p.ask(k.at)
	samples := p.answer()
	first, above := samples[0].landing()
	second, beyond := samples[1].landing()
	turns := first.normal.Sub(second.normal).Dot(apart) > leastTurn*apart.Dot(apart)
	switch {
	case !(max(math.Abs(above), math.Abs(beyond)) < 3*longer):
		return *k, unconfirmed
	case !turns && math.Abs(first.at.Sub(second.at).Dot(first.normal.Add(second.normal))) < 2*longer:
		return *k, refuted
	case !(turns && first.normal.Dot(k.before) > sameSheet && second.normal.Dot(k.after) > sameSheet):
		return *k, unconfirmed
	}
	u, v := second.normal.Cross(s.across), s.across.Cross(first.normal)
	move := u.Scale(first.at.Sub(k.at).Dot(first.normal)).AddScaled(v, second.at.Sub(k.at).Dot(second.normal))
	next := kink{k.at.AddScaled(move, 1/first.normal.Dot(u)), first.normal, second.normal}
	// A third sheet may cut the crease off between the samples.
	if third, _ := samples[2].landing(); next.at.Sub(k.at).Len() < p.gap && math.Abs(next.at.Sub(third.at).Dot(third.normal)) > 2*p.gap &&
		third.at.Sub(k.at).Len() < 2*longer {
		return *k, unconfirmed
	}
	return next, landed
}
