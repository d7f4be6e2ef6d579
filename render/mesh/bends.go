package mesh

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

const (
	// A chord is split at most this many times over.
	deepestSplit = 6
	// A smooth bend is kept, however slight, if it is this share of the distance between its neighbours from their line.
	keptSag = 0.1
	// slightChord is in gaps.
	slightChord = 50
)

// A bendSearch finds the bends of chains. A chord that spans an arc is split in the middle, if it sags too far.
// For any other it looks for a crease where the tangents at the ends meet. Failing that, the chord is
// split where the surface is. Each part is then tried in turn.
type bendSearch struct {
	lineSearch
	chords []chord
	// open are the chords that are to be tried.
	open, trying []int
	// starts and finishes are the ends of their lines.
	starts, finishes []sample
	directions       []geom.Vec
	found            []bend
}

func (s *bendSearch) start(f *field) { s.field, s.chords, s.open = *f, s.chords[:0], s.open[:0] }

func (s *bendSearch) push(c chord) {
	if !c.isStraight() && !s.isSlight(&c) {
		corner, found := c.corner(s.gap)
		if found && !c.isSmooth && c.length() < s.tolerance && (c.isAtEnd(corner, s.gap) || c.depth >= deepestSplit && c.deviation(s.gap) < c.limit) {
			c.sharpen(corner)
		} else if c.depth <= deepestSplit && c.length() > s.gap/2 {
			s.open = append(s.open, len(s.chords))
		}
	}
	s.chords = append(s.chords, c)
}

// isSlight reports whether a chord is so short and turns so little that an arc could not be told from a crease.
func (s *bendSearch) isSlight(c *chord) bool {
	return c.from.normal.Dot(c.to.normal) > smoothCosine && c.length() < slightChord*s.gap
}

func (s *bendSearch) run() {
	for len(s.open) > 0 && s.ctx.Err() == nil {
		s.trying, s.open = s.open, s.trying[:0]
		open := s.withoutCreases(s.withoutArcs(s.trying))
		s.castLines(open)
		roots := s.lineSearch.run()
		for line, i := range open {
			var first *root
			for ; len(roots) > 0 && roots[0].line == line; roots = roots[1:] {
				if first == nil {
					first = &roots[0]
				}
			}
			if first != nil {
				l := &s.lines[line]
				s.split(i, kink{l.origin.AddScaled(l.direction, first.along), first.normal, first.normal})
			} else if on, height := s.finishes[line].landing(); math.Abs(height) < s.chords[i].limit/2 && s.chords[i].depth == 0 {
				s.split(i, kink{s.finishes[line].at, on.normal, on.normal}) // the surface just dips across the face's edge
			}
		}
	}
}

// withoutArcs deals with the chords of gentle curves, which one sample shows to be so: halfway along the
// cubic that the tangents give, it is on the surface, and its normal is like neither end's.
func (s *bendSearch) withoutArcs(open []int) (rest []int) {
	const nearShare, evenShare, middleShare = 0.012, 0.05, 0.6
	for _, i := range open {
		c := &s.chords[i]
		from, to := c.tangents()
		s.ask(c.box.Clamp(c.middle().AddScaled(from.Sub(to), c.length()/8)))
	}
	rest = open[:0]
	for k, sample := range s.answerNear(chordShare * s.tolerance / 2) {
		i, c := open[k], &s.chords[open[k]]
		on, height := sample.landing()
		before, after := 1-on.normal.Dot(c.from.normal), 1-on.normal.Dot(c.to.normal)
		// The bend must stay on the face, so it is moved along that.
		across := on.normal
		across.Set(c.axis, 0)
		step := across.Scale(-height / across.Dot(across))
		switch {
		case !(step.Len() < nearShare*c.length() && math.Abs(height) < c.limit/2 && max(before, after) < 1-gentleCosine) ||
			!c.isSmooth && min(before, after) <= evenShare*max(before, after):
			rest = append(rest, i)
		case c.from.normal.Dot(c.to.normal) < gentleCosine || max(c.peakBy(on), sag(c.from, c.to)) > c.limit:
			// A crease may be on the cubic by chance. On an arc, the normal there is between those at the ends.
			c.isSmooth = c.isSmooth || max(before, after) < middleShare*(1-c.from.normal.Dot(c.to.normal))
			s.split(i, kink{sample.at.Add(step), on.normal, on.normal})
		}
	}
	return rest
}

// withoutCreases deals with the chords that have a crease near where their tangents meet.
func (s *bendSearch) withoutCreases(open []int) (rest []int) {
	rest = open[:0]
	for _, i := range open {
		c := &s.chords[i]
		corner, found := c.corner(s.gap)
		if c.hasNoCorner = c.rounding.rulesOut(c.isConvex()); !found || c.isSmooth || c.hasNoCorner {
			rest = append(rest, i)
			continue
		}
		k, result := s.land(kinkSearch{
			kink: kink{corner, c.from.normal, c.to.normal}, isConvex: c.isConvex(),
			across: geom.Axis(c.axis), within: *c.box,
			widths: [2]float64{corner.Sub(c.from.at).Len(), corner.Sub(c.to.at).Len()},
		})
		from, to := c.tangents()
		switch {
		case result == landed && k.at.Sub(c.from.at).Dot(from) > -2*s.gap && c.to.at.Sub(k.at).Dot(to) > -2*s.gap:
			s.split(i, k)
		case result != refuted && s.isCornerBySigns(c, corner):
			c.sharpen(corner)
		default:
			c.hasNoCorner = result == refuted || c.isAtEnd(corner, s.gap)
			rest = append(rest, i)
		}
	}
	return rest
}

// isCornerBySigns is for a field that jumps. The surface must pass close to each tangent, just short of the corner.
func (s *bendSearch) isCornerBySigns(c *chord, corner geom.Vec) bool {
	if c.box.Clamp(corner).Sub(corner).Len() > s.tolerance/3 {
		return false
	}
	from, to := c.tangents()
	sine := from.Cross(to).Len()
	for _, e := range [...]end{c.from, c.to} {
		if way := min(e.at.Sub(corner).Len()/2, s.tolerance/2); way > s.gap {
			// Off the face, a sheet that grazes it would pass for this one.
			across := e.normal
			across.Set(c.axis, 0)
			at, margin := towards(corner, e.at, way), max(way*sine/8, s.gap/across.Len())
			s.ask(at.AddScaled(across.Unit(), -margin))
			s.ask(at.AddScaled(across.Unit(), margin))
		}
	}
	for i, inside := range s.answerSigns() {
		if inside != (i%2 == 0) {
			return false
		}
	}
	return true
}

// castLines starts a line from the middle of each chord, towards the surface.
func (s *bendSearch) castLines(open []int) {
	for _, i := range open {
		s.ask(s.chords[i].middle())
	}
	s.starts, s.directions = append(s.starts[:0], s.answer()...), s.directions[:0]
	for k, i := range open {
		c, start := &s.chords[i], s.starts[k].at
		across := geom.Axis(c.axis).Cross(c.to.at.Sub(c.from.at)).Unit()
		if !s.starts[k].isInside() {
			across = across.Scale(-1)
		}
		direction, reach := across, c.box.Size().Len()
		from, to := c.tangents()
		if corner, found := c.corner(s.gap); found && !c.hasNoCorner && corner.Sub(start).Dot(across) > 0 {
			direction, reach = corner.Sub(start).Unit(), 3*corner.Sub(start).Len()+4*s.gap // a cusp is twice as far
		} else if from.Dot(across) > 0 && to.Dot(across) < 0 { // a hairpin
			direction = from.Sub(to).Unit()
		}
		s.directions = append(s.directions, direction)
		s.ask(start.AddScaled(direction, max(min(reach, c.box.Grown(s.gap).Exit(start, direction)), 0)))
	}
	s.reset()
	s.finishes = append(s.finishes[:0], s.answer()...)
	for k, finish := range s.finishes {
		l := line{origin: s.starts[k].at, direction: s.directions[k]}
		var from, to knot
		from.set(&l, &s.starts[k])
		to.set(&l, &finish)
		s.add(l.origin, l.direction, &from, &to)
	}
}

func (s *bendSearch) split(i int, at kink) {
	c := &s.chords[i]
	left := *c
	left.depth, left.hasNoCorner = c.depth+1, false
	right := left
	left.to, right.from = end{at.at, at.before}, end{at.at, at.after}
	c.bend, c.isBent, c.left = at, true, len(s.chords)
	s.push(left)
	s.push(right)
}

// result lists the bends of a chord that matter to its shape. The list lasts until the next call.
func (s *bendSearch) result(i int) []bend {
	s.found = s.found[:0]
	s.collect(i)
	return s.found
}

func (s *bendSearch) collect(i int) {
	c := &s.chords[i]
	if c.left == 0 {
		if c.isBent {
			s.found = append(s.found, bend{kink: c.bend})
		}
		return
	}
	first := len(s.found)
	s.collect(c.left)
	middle := len(s.found)
	s.collect(c.left + 1)
	without := chord{from: c.from, to: c.to, axis: c.axis}
	if middle > first {
		without.from = end{s.found[middle-1].at, s.found[middle-1].after}
	}
	if len(s.found) > middle {
		without.to = end{s.found[middle].at, s.found[middle].before}
	}
	off := geom.SegmentDistance(c.bend.at, without.from.at, without.to.at)
	switch {
	case c.bend.isSharp():
		s.found = slices.Insert(s.found, middle, bend{kink: c.bend})
	case middle > first && len(s.found) > middle && without.length() < 2*s.gap: // one corner, found from both sides
		s.found[middle-1].after = s.found[middle].after
		s.found = slices.Delete(s.found, middle, middle+1)
	case off > max(min(keptSag*without.length(), c.limit), 4*s.gap) || without.deviation(s.gap) > c.limit:
		s.found = slices.Insert(s.found, middle, bend{kink: c.bend})
	}
}

// isRough reports whether some bends leave a chord too far from the surface.
func (s *bendSearch) isRough(i int, bends []bend) bool {
	c := &s.chords[i]
	part := chord{from: c.from, axis: c.axis}
	for k := range len(bends) + 1 {
		if part.to = c.to; k < len(bends) {
			part.to = end{bends[k].at, bends[k].before}
		}
		if part.deviation(s.gap) > 1.2*c.limit {
			return true
		}
		if k < len(bends) {
			part.from = end{bends[k].at, bends[k].after}
		}
	}
	return false
}
