package mesh

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A section is the line in which a face's plane cuts a facet. It runs the way that chains do.
type section struct {
	facet    int32
	normal   geom.Vec
	from, to geom.Vec
	// rising is the side of the facet on which it starts, and falling that on which it ends. Each has its lower end first.
	rising, falling [2][3]float32
}

// A stop is where a post is, on a section.
type stop struct {
	section int
	along   float64
	isUsed  bool
}

// A sectioner finds the chains of a face that a polyhedral cell has.
type sectioner struct {
	facets   []facet
	sections []section
	stops    []stop
	bends    []bend
}

// crossingOf is where a side meets a plane. Both of its facets get the same bits.
func crossingOf(side [2][3]float32, axis int, level float64) geom.Vec {
	low, high := geom.Of(side[0]), geom.Of(side[1])
	at := low.AddScaled(high.Sub(low), (level-low.At(axis))/(high.At(axis)-low.At(axis)))
	at.Set(axis, level)
	return at
}

// cut takes a corner that is in the plane to be above it.
func (s *sectioner) cut(p *polyhedron, axis int, level float64) {
	s.facets, s.sections = p.appendFacets(s.facets[:0]), s.sections[:0]
	for i := range s.facets {
		f, isCut := &s.facets[i], false
		var c section
		for k, from := range f.corners {
			to := f.corners[following(k, 3)]
			switch isBelow := float64(from[axis]) < level; {
			case isBelow == (float64(to[axis]) < level):
			case isBelow:
				c.rising, isCut = [2][3]float32{from, to}, true
			default:
				c.falling = [2][3]float32{to, from}
			}
		}
		if isCut {
			c.facet, c.normal, c.from, c.to = f.number, f.normal(), crossingOf(c.rising, axis, level), crossingOf(c.falling, axis, level)
			s.sections = append(s.sections, c)
		}
	}
}

// stopAt is false if no section is within reach of a point.
func (s *sectioner) stopAt(p geom.Vec, reach float64) bool {
	nearest := stop{section: -1}
	for i := range s.sections {
		c := &s.sections[i]
		if distance := geom.SegmentDistance(p, c.from, c.to); distance < reach {
			nearest, reach = stop{section: i, along: p.Sub(c.from).Dot(c.to.Sub(c.from))}, distance
		}
	}
	s.stops = append(s.stops, nearest)
	return nearest.section >= 0
}

// nextStop is the first on a section that is beyond some way along it, or -1.
func (s *sectioner) nextStop(section int, beyond float64) int {
	next := -1
	for i, st := range s.stops {
		if st.section == section && st.along > beyond && (next < 0 || st.along < s.stops[next].along) {
			next = i
		}
	}
	return next
}

// alongSections adds the chains of a face, or reports that its posts do not match the sections.
func (t *tracer) alongSections(lower *cell, posts []post) bool {
	s, upper, axis := &t.sectioner, posts[0].upper, int(posts[0].axis)
	p := lower.polyhedron
	if p == nil {
		p = upper.polyhedron
	}
	if p == nil || lower.isUnit() || upper.isUnit() {
		return false
	}
	box, first := t.faceBox(lower, upper, axis), len(t.chains)
	s.cut(p, axis, box.Lo.At(axis))
	s.stops, t.lines = s.stops[:0], t.lines[:0]
	ok := !slices.ContainsFunc(posts, func(p post) bool { return !s.stopAt(t.end(p).at, t.tolerance/4) })
	for i := range posts {
		ok = ok && (!posts[i].enters || t.follow(posts, i, box))
	}
	isKnot := func(line []geom.Vec) bool { return isKnotted(line, axis, t.gap/8) }
	if ok = ok && !tangled(t.lines, axis, t.gap/8) && !slices.ContainsFunc(t.lines, isKnot); !ok {
		t.chains = t.chains[:first]
	}
	return ok
}

// follow goes from section to section, until it comes to another post.
func (t *tracer) follow(posts []post, start int, box geom.Box) bool {
	s, line := &t.sectioner, []geom.Vec{t.end(posts[start]).at}
	at := s.stops[start].section
	c := chain{upper: posts[start].upper, from: posts[start].vertex, facet: s.sections[at].facet + 1}
	s.bends = s.bends[:0]
	end := s.nextStop(at, s.stops[start].along)
	for steps := 0; end < 0; steps++ {
		last := &s.sections[at]
		at = slices.IndexFunc(s.sections, func(next section) bool { return next.rising == last.falling })
		settled := geom.Of(box.Clamp(t.bounds.Clamp(last.to)).Rounded())
		if at < 0 || steps == len(s.sections) || settled.Sub(last.to).Len() > t.tolerance/4 {
			return false
		}
		next := &s.sections[at]
		switch end = s.nextStop(at, math.Inf(-1)); {
		case settled.Sub(line[len(line)-1]).Len() > t.gap/2:
			line, s.bends = append(line, settled), append(s.bends, bend{kink: kink{settled, last.normal, next.normal}, facet: next.facet + 1})
		case len(s.bends) > 0:
			s.bends[len(s.bends)-1].after, s.bends[len(s.bends)-1].facet = next.normal, next.facet+1
		default:
			c.facet = next.facet + 1
		}
	}
	if posts[end].enters || s.stops[end].isUsed || len(s.bends) == 0 && posts[end].side == posts[start].side {
		return false
	}
	for i := range s.bends { // a flat face may be cut into any triangles
		if b := &s.bends[i]; b.after.Sub(b.before).Norm1() < planeAngle {
			b.after = b.before
		}
	}
	s.stops[end].isUsed, c.to, c.bends = true, posts[end].vertex, t.bendSlab.copyOf(s.bends)
	t.chains, t.lines = append(t.chains, c), append(t.lines, append(line, t.end(posts[end]).at))
	return true
}
