package mesh

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/render/mesh/internal/simplify"
)

const (
	// mostSharp is how many creases may cross a loop that is cut along them.
	mostSharp = 12
	// A crease is halved at most so many times over.
	deepestCrest = 3
	// A crease that may bulge by this share of the tolerance is looked for. Its normals only hint at that.
	doubtfulBulge = 0.3
	// Two kinks with more likeness than this are taken for the ends of one crease.
	likelyCrease = 0.9
	// Sheets that face opposite ways to within this cosine, half a degree, are tangent.
	cuspCosine = levelCosine
	// Within this one, they make a feather edge.
	featherCosine = 0.7
)

// part copies a loop's knees from one to another, going round, and adds any more. The first
// and the last are no longer sharp, and keep only the normals that they have within the part.
func (s *spanner) part(loop []knee, from, to int, more ...knee) []knee {
	first := len(s.spare)
	for i := from; ; i = (i + 1) % len(loop) {
		if s.spare = append(s.spare, loop[i]); i == to {
			break
		}
	}
	start, end := &s.spare[first], &s.spare[len(s.spare)-1]
	start.before, start.sharp, end.after, end.sharp = start.after, false, end.before, false
	s.spare = append(s.spare, more...)
	return s.spare[first:]
}

// alongCreases cuts a loop into smooth facets, and spans each.
func (s *spanner) alongCreases(loop []knee) bool {
	var storage [mostSharp]int
	sharp := storage[:0]
	for i := range loop {
		if loop[i].sharp {
			if len(sharp) == mostSharp {
				return false
			}
			sharp = append(sharp, i)
		}
	}
	if len(sharp) == 1 && s.matters(&loop[sharp[0]].kink, s.box.Size().Len()) {
		s.note(inexact) // the crease's other end has been missed
	}
	if len(sharp) < 2 {
		return s.facet(loop)
	}
	// The best pair of neighbours is cut off first.
	from, to, best := 0, 0, math.Inf(-1)
	for k, i := range sharp {
		j := sharp[(k+1)%len(sharp)]
		if match := likeness(loop[i].kink, loop[j].flipped()); match > best {
			from, to, best = i, j, match
		}
	}
	// Creases that only pass through the cell may well meet beyond it.
	if len(sharp) > 2 {
		s.kinks = s.kinks[:0]
		for _, i := range sharp {
			s.kinks = append(s.kinks, loop[i].kink)
		}
		if corner, found := s.cornerOf(s.kinks); found && (s.box.Surrounds(corner) || (len(sharp) == 3 || best < likelyCrease) && !s.isBehind(loop, corner)) {
			return s.fromCorner(loop, sharp, corner)
		}
	}
	if len(sharp) > 2 && (best < likelyCrease || len(sharp)%2 == 1 && best < smoothCosine) {
		if from, to, corner, found := s.nearestCorner(loop, sharp); found {
			return s.cutOffCorner(loop, from, to, corner)
		}
	}
	a, b := &loop[from], &loop[to]
	isNext := (from+1)%len(loop) == to || (to+1)%len(loop) == from
	crests := s.crests(nil, a.kink, b.flipped(), 0, isNext || a.sides&b.sides != 0)
	return s.facet(s.part(loop, from, to, back(crests)...)) && s.alongCreases(s.part(loop, to, from, forth(crests)...))
}

// matters reports whether a crease could be far from triangles that samples pass, within some length.
// Samples do see a shallow one, and a cusp is left where it gets too thin.
func (s *spanner) matters(k *kink, length float64) bool {
	cosine := k.before.Dot(k.after)
	return -cuspCosine < cosine && cosine < facingCosine && k.before.Sub(k.after).Len()*length > s.limit
}

// likeness is 1 for the two ends of a straight crease. They have the same normals, and it leads from one to the other.
func likeness(a, b kink) float64 {
	chord := b.at.Sub(a.at).Unit()
	return min(a.before.Dot(b.before), a.after.Dot(b.after), math.Abs(a.tangent().Dot(chord)), math.Abs(b.tangent().Dot(chord)))
}

// forth is some crests as the facet before their crease has them, which goes into the loop along it.
func forth(crests []knee) []knee {
	crests = slices.Clone(crests)
	for i := range crests {
		crests[i].after = crests[i].before
	}
	return crests
}

// back is the same for the facet after it.
func back(crests []knee) []knee {
	crests = slices.Clone(crests)
	slices.Reverse(crests)
	for i := range crests {
		crests[i].before = crests[i].after
	}
	return crests
}

func (s *spanner) fromCorner(loop []knee, sharp []int, at geom.Vec) bool {
	corner := s.addCorner(at)
	var creases [mostSharp][]knee
	for k, i := range sharp {
		// The corner's normals are not known, so the crease is taken to be a parabola.
		creases[k] = s.crests(nil, loop[i].kink, kink{at: at}, 0, false)
	}
	for k, from := range sharp {
		next := (k + 1) % len(sharp)
		corner.before = loop[from].after.Add(loop[sharp[next]].before).Unit()
		corner.after = corner.before
		if !s.facet(s.part(loop, from, sharp[next], slices.Concat(forth(creases[next]), []knee{corner}, back(creases[k]))...)) {
			return false
		}
	}
	return true
}

// cutOffCorner spans the facet between two creases that meet. The rest of the loop has their corner for a sharp knee.
func (s *spanner) cutOffCorner(loop []knee, from, to int, at geom.Vec) bool {
	a, b := &loop[from], &loop[to]
	corner := s.addCorner(at)
	first, second := s.crests(nil, a.kink, kink{at: at}, 0, false), s.crests(nil, b.kink, kink{at: at}, 0, false)
	within, beyond := corner, corner
	within.before = a.after.Add(b.before).Unit()
	within.after, beyond.before, beyond.after, beyond.sharp = within.before, a.before, b.after, true
	return s.facet(s.part(loop, from, to, slices.Concat(forth(second), []knee{within}, back(first))...)) &&
		s.alongCreases(s.part(loop, to, from, slices.Concat(forth(first), []knee{beyond}, back(second))...))
}

// crests appends the points that a crease needs between two of its kinks. If it must have one, it gets one.
func (s *spanner) crests(crests []knee, from, to kink, depth int, must bool) []knee {
	limit, chord := chordShare*float64(s.cell.tolerance), to.at.Sub(from.at)
	crest, bulge := crestOf(&from, &to)
	// Its ends may be so unlike that they tell nothing, or belong to two creases.
	sameCrease := 0.6
	if len(s.cell.witnesses) > 0 { // it has a third sheet to turn onto
		sameCrease = likelyCrease
	}
	isDoubtful := to.isSharp() && likeness(from, to) < sameCrease && s.matters(&from, 2*chord.Len())
	if isDoubtful && depth == deepestCrest {
		s.note(inexact)
	}
	// The normals of a feather edge are so nearly opposite that they say little of where it runs.
	isFeather := from.before.Dot(from.after) < -featherCosine && s.matters(&from, chord.Len())
	if isDoubtful || isFeather || bulge > doubtfulBulge*float64(s.cell.tolerance) {
		var result landing
		if crest, result = s.landAlong(crest, chord); result == landed {
			bulge = max(bulge, geom.SegmentDistance(crest.at, from.at, to.at))
		} else if depth = deepestCrest; isDoubtful || isFeather || bulge > 3*limit {
			s.note(inexact)
		}
	}
	if s.landmarks = append(s.landmarks, crest.at); bulge < limit && !must && !isDoubtful {
		return crests
	}
	goesOn := depth < deepestCrest && (bulge > limit || isDoubtful)
	if goesOn {
		crests = s.crests(crests, from, crest, depth+1, false)
	}
	point := s.addInner(crest.at, geom.Vec{}, simplify.Crease)
	point.before, point.after = crest.before, crest.after
	if crests = append(crests, point); goesOn {
		crests = s.crests(crests, crest, to, depth+1, false)
	}
	return crests
}

// landAlong looks for a crease that runs along a chord, from a loop into its cell.
func (s *spanner) landAlong(guess kink, chord geom.Vec) (kink, landing) {
	width := chord.Len() / 2
	return s.probe.land(kinkSearch{guess, guess.tangent().Dot(chord) > 0, chord.Unit(), s.box, [2]float64{width, width}})
}

// crestOf is a guess at the middle of the crease between two kinks, and how far that may be from a straight line.
func crestOf(from, to *kink) (crest kink, bulge float64) {
	const steepest = 0.5 // a tangent any further from the chord comes from normals that are nearly one
	chord := to.at.Sub(from.at)
	length := chord.Len()
	aside := func(k *kink) geom.Vec {
		tangent := k.tangent()
		forwards := tangent.Dot(chord) / length
		if !(math.Abs(forwards) > steepest) {
			return geom.Vec{}
		}
		return tangent.Scale(length / forwards).Sub(chord)
	}
	rise, fall := aside(from), aside(to).Scale(-1)
	if !to.isSharp() {
		fall = rise
	}
	middle := rise.Add(fall).Scale(1.0 / 8)
	crest = kink{from.at.AddScaled(chord, 0.5).Add(middle), from.before.Add(to.before).Unit(), from.after.Add(to.after).Unit()}
	return crest, max(middle.Len(), fall.AddScaled(rise, 2).Len()*2/27, rise.AddScaled(fall, 2).Len()*2/27)
}
