package mesh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

const (
	// A chord is split at most this many times over.
	deepestSplit = 5
	// Tangents meet in a true corner if the surface is within this share of a cell, and of the
	// way back to the chord. On a smooth curve it is half of that way.
	cornerCells, cornerShare = 0.005, 0.1
	// A smooth bend is kept if it is this share of the distance between its neighbours from their line.
	keptSag = 0.1
	// So is one that is this share of a cell from it, as round a small hole.
	keptCells = 0.05
)

// An end is a point on the surface. Its normal is zero if that is not known.
type end struct{ at, normal geom.Vec }

func (e end) isKnown() bool { return e.normal != geom.Vec{} }

// isSmooth reports whether the surface runs nearly straight from one point to the other, as far as is known.
func isSmooth(from, to end) bool {
	c := to.at.Sub(from.at)
	a, b, most := from.normal.Dot(c), to.normal.Dot(c), straightSine*straightSine*c.Dot(c)
	return from.normal.Dot(to.normal) > smoothCosine && a*a < most && b*b < most || !from.isKnown() || !to.isKnown()
}

// A chord is a straight line on a face, between two points of a chain.
type chord struct {
	from, to end
	axis     int
	box      geom.Box
	depth    int
	// A chord that has a bend is either sharp there, or split into the chords left and left+1.
	bend          bend
	sharp, isBent bool
	// isArc says that it has been shown to have none.
	isArc bool
	left  int
}

func (c *chord) middle() geom.Vec { return c.from.at.Add(c.to.at).Scale(0.5) }

// mayBePointed reports whether a chord turns so much that it may be round the tip of a cone, even if it has no bend.
func (c *chord) mayBePointed() bool {
	const pointedCosine = 0.9
	return !c.isArc && c.from.normal.Dot(c.to.normal) < pointedCosine && c.from.isKnown() && c.to.isKnown()
}

// tangents lead along the chain, at its two ends.
func (c *chord) tangents() (from, to geom.Vec) {
	return c.from.normal.Cross(geom.Axis(c.axis)).Unit(), c.to.normal.Cross(geom.Axis(c.axis)).Unit()
}

// turning is the angle from the first tangent to the chord, and on to the last.
func (c *chord) turning() float64 {
	along := c.to.at.Sub(c.from.at).Unit()
	from, to := c.tangents()
	return math.Acos(max(min(from.Dot(along), 1), -1)) + math.Acos(max(min(to.Dot(along), 1), -1))
}

// corner is where the tangents meet, if that is between the ends.
func (c *chord) corner(gap float64) (geom.Vec, bool) {
	along := c.to.at.Sub(c.from.at)
	from, to := c.tangents()
	ahead, behind := c.to.normal.Dot(along)/c.to.normal.Dot(from), c.from.normal.Dot(along)/c.from.normal.Dot(to)
	return c.from.at.AddScaled(from, ahead), ahead > -2*gap && behind > -2*gap && ahead+behind < 1e3*along.Len()
}

// A bendSearch finds the corners of chains. Where the tangents at the ends of a chord meet, it
// looks for the surface. If that is elsewhere, the chord is split there and each part is tried in turn.
type bendSearch struct {
	lineSearch
	chords []chord
	// open are the chords that are to be tried.
	open []int
}

func (s *bendSearch) start(t tile) {
	s.enter(t)
	s.chords, s.open = s.chords[:0], s.open[:0]
}

func (s *bendSearch) add(from, to end, axis int, box geom.Box) {
	s.push(chord{from: from, to: to, axis: axis, box: box})
}

func (s *bendSearch) push(c chord) {
	if c.depth <= deepestSplit && !isSmooth(c.from, c.to) {
		corner, found := c.corner(s.gap)
		if found && min(corner.Sub(c.from.at).Len(), corner.Sub(c.to.at).Len()) < 2*s.gap {
			c.sharpen(corner)
		} else if c.to.at.Sub(c.from.at).Len() > s.gap/2 {
			s.open = append(s.open, len(s.chords))
		}
	}
	s.chords = append(s.chords, c)
}

func (c *chord) sharpen(corner geom.Vec) {
	c.bend, c.sharp, c.isBent = bend{at: corner, before: c.from.normal, after: c.to.normal}, true, true
}

func (s *bendSearch) run() {
	for len(s.open) > 0 && s.ctx.Err() == nil {
		open := s.withoutArcs(s.open)
		s.open = nil
		s.castLines(open)
		roots := s.lineSearch.run()
		for line, i := range open {
			var first *root
			for ; len(roots) > 0 && roots[0].line == line; roots = roots[1:] {
				if first == nil {
					first = &roots[0]
				}
			}
			s.conclude(i, first)
		}
	}
}

// withoutArcs drops the chords of gentle curves, which one sample shows to be so: halfway along the
// cubic that the tangents give, it is on the surface, and its normal is like neither end's.
func (s *bendSearch) withoutArcs(open []int) (rest []int) {
	const nearShare, gentleCosine, evenShare = 0.012, 0.89, 0.05
	for _, i := range open {
		c := &s.chords[i]
		from, to := c.tangents()
		s.ask(c.box.Clamp(c.middle().AddScaled(from.Sub(to), c.to.at.Sub(c.from.at).Len()/8)))
	}
	for k, sample := range s.answer() {
		c, slope := &s.chords[open[k]], sample.gradient.Len()
		before, after := 1-sample.gradient.Dot(c.from.normal)/slope, 1-sample.gradient.Dot(c.to.normal)/slope
		c.isArc = math.Abs(sample.value) < nearShare*slope*c.to.at.Sub(c.from.at).Len() &&
			max(before, after) < 1-gentleCosine && min(before, after) > evenShare*max(before, after) &&
			math.Abs(sample.at.Sub(c.middle()).Dot(sample.gradient)) < keptCells*s.cell*slope
		if !c.isArc {
			rest = append(rest, open[k])
		}
	}
	return rest
}

// castLines starts a line from the middle of each chord, towards the surface.
func (s *bendSearch) castLines(open []int) {
	for _, i := range open {
		s.ask(s.chords[i].middle())
	}
	starts := append([]sample(nil), s.answer()...)
	directions := make([]geom.Vec, len(open))
	for k, i := range open {
		c, start := &s.chords[i], starts[k].at
		across := geom.Axis(c.axis).Cross(c.to.at.Sub(c.from.at)).Unit()
		if !starts[k].isInside() {
			across = across.Scale(-1)
		}
		direction, reach := across, math.Inf(1)
		from, to := c.tangents()
		if corner, found := c.corner(s.gap); found && corner.Sub(start).Dot(across) > 0 {
			direction, reach = corner.Sub(start).Unit(), 1.25*corner.Sub(start).Len()+4*s.gap
		} else if from.Dot(across) > 0 && to.Dot(across) < 0 { // a hairpin
			direction = from.Sub(to).Unit()
		}
		directions[k] = direction
		s.ask(start.AddScaled(direction, max(min(reach, 2*s.cell, c.box.Grown(s.gap).Exit(start, direction)), 0)))
	}
	s.reset()
	for k, finish := range s.answer() {
		l := line{origin: starts[k].at, direction: directions[k]}
		from, to := l.knot(&starts[k]), l.knot(&finish)
		s.lineSearch.add(l.origin, l.direction, &from, &to)
	}
}

// conclude bends a chord, given the first root on its line or nil.
func (s *bendSearch) conclude(i int, r *root) {
	c := &s.chords[i]
	corner, found := c.corner(s.gap)
	if r == nil {
		// The corner is just beyond an edge, or so slight that rounding hides it.
		if found && c.box.Clamp(corner).Sub(corner).Len() < 8*cornerCells*s.cell {
			c.sharpen(corner)
		}
		return
	}
	l := &s.lines[r.line]
	point := end{l.origin.AddScaled(l.direction, r.along), r.normal}
	if found && corner.Sub(point.at).Len() < s.gap+min(cornerCells*s.cell, cornerShare*corner.Sub(l.origin).Len()) {
		c.sharpen(corner)
		return
	}
	c.bend, c.isBent, c.left = bend{at: point.at, before: r.normal, after: r.normal}, true, len(s.chords)
	left := chord{from: c.from, to: point, axis: c.axis, box: c.box, depth: c.depth + 1}
	right := left
	right.from, right.to = point, c.to
	s.push(left)
	s.push(right)
}

// result lists the bends of a chord that matter to its shape.
func (s *bendSearch) result(i int) []bend {
	c := &s.chords[i]
	switch {
	case !c.isBent:
		return nil
	case c.sharp:
		return []bend{c.bend}
	}
	bends, rest := s.result(c.left), s.result(c.left+1)
	before, after := c.from.at, c.to.at
	if len(bends) > 0 {
		before = bends[len(bends)-1].at
	}
	if len(rest) > 0 {
		after = rest[0].at
	}
	if len(bends) > 0 && len(rest) > 0 && after.Sub(before).Len() < 2*s.gap { // one corner, found from both sides
		bends[len(bends)-1].after, rest = rest[0].after, rest[1:]
	} else if geom.SegmentDistance(c.bend.at, before, after) > max(min(keptSag*after.Sub(before).Len(), keptCells*s.cell), 4*s.gap) {
		bends = append(bends, c.bend)
	}
	return append(bends, rest...)
}
