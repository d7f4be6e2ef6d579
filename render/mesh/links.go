package mesh

import (
	"cmp"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A link is a chain, as one of its two cells sees it.
type link struct {
	*chain
	// start and end are the chain's own, or those reversed.
	start, end uint32
	isUsed     bool
}

// facetAfter is the one that a link runs across, once it has passed so many bends.
func (l *link) facetAfter(bends int) int32 {
	if l.start != l.from {
		bends = len(l.bends) - bends
	}
	if bends == 0 {
		return l.facet
	}
	return l.bends[bends-1].facet
}

// gatherLinks finds each chain from the edge on which it starts.
func (s *spanner) gatherLinks() {
	s.links = s.links[:0]
	for _, e := range s.cell.edges {
		for i := range edgeFaces {
			f := &edgeFaces[i]
			lower, upper := e.around[f.lower], e.around[f.upper]
			if lower == upper || lower != s.cell && upper != s.cell {
				continue
			}
			for i := range lower.chains {
				c := &lower.chains[i]
				if c.from-e.first >= uint32(e.count) || c.upper != upper {
					continue
				}
				l, other := link{chain: c, start: c.from, end: c.to}, upper
				if upper == s.cell {
					l.start, l.end, other = c.to, c.from, lower
				}
				// A rough chain is mended by splitting its face, and so the cell that bounds that.
				if s.links = append(s.links, l); c.isRough && s.cell.isNoWiderThan(other, int(e.axis+f.after)%3) {
					s.note(inexact)
				}
			}
		}
	}
}

func (c *cell) isNoWiderThan(other *cell, axis int) bool {
	u, v := (axis+1)%3, (axis+2)%3
	return c.side(u) <= other.side(u) || c.side(v) <= other.side(v)
}

// fewLinks are quicker to search than to sort.
const fewLinks = 16

// linkFrom finds the link that starts at a vertex, or gives nil.
func (s *spanner) linkFrom(vertex uint32) *link {
	first := 0
	if len(s.links) > fewLinks {
		first, _ = slices.BinarySearchFunc(s.links, vertex, func(l link, start uint32) int { return cmp.Compare(l.start, start) })
	}
	for i := first; i < len(s.links); i++ {
		if s.links[i].start == vertex {
			return &s.links[i]
		}
	}
	return nil
}

func (s *spanner) addKnee(vertex uint32, before, after geom.Vec, facet int32) {
	s.knees = slices.Grow(s.knees, 1)[:len(s.knees)+1]
	k := &s.knees[len(s.knees)-1]
	k.at, k.before, k.after, k.facet = geom.Of(s.vertices[vertex]), before, after, facet
	k.point, k.sides, k.sharp = uint32(len(s.points)), sidesAt(&s.box, k.at), before != after
	s.points, s.onFaces = append(s.points, s.vertices[vertex]), append(s.onFaces, vertex)
}

// joinLinks makes the cell's loops.
func (s *spanner) joinLinks() error {
	s.points, s.onFaces, s.knees, s.loops = s.points[:0], s.onFaces[:0], s.knees[:0], s.loops[:0]
	if len(s.links) > fewLinks {
		slices.SortFunc(s.links, func(a, b link) int { return cmp.Compare(a.start, b.start) })
	}
	for start := range s.links {
		first := len(s.knees)
		for l := &s.links[start]; !l.isUsed; {
			normal := geom.Of(s.normals[l.start])
			s.addKnee(l.start, normal, normal, l.facetAfter(0))
			for i := range l.bends {
				if b := &l.bends[len(l.bends)-1-i]; l.start != l.from {
					s.addKnee(b.vertex, b.after, b.before, l.facetAfter(i+1))
				} else {
					s.addKnee(l.bends[i].vertex, l.bends[i].before, l.bends[i].after, l.facetAfter(i+1))
				}
			}
			next := s.linkFrom(l.end)
			if next == nil {
				return tornAt(geom.Of(s.vertices[l.end]))
			}
			l.isUsed, l = true, next
		}
		if len(s.knees) > first {
			s.loops = append(s.loops, s.knees[first:])
		}
	}
	return nil
}

// sidesAt has a bit for each side of a cell's box that a point is on.
func sidesAt(box *geom.Box, p geom.Vec) uint8 {
	bit := func(isOn bool) uint8 {
		if isOn {
			return 1
		}
		return 0
	}
	return bit(p.X == box.Lo.X) | bit(p.X == box.Hi.X)<<1 | bit(p.Y == box.Lo.Y)<<2 | bit(p.Y == box.Hi.Y)<<3 | bit(p.Z == box.Lo.Z)<<4 | bit(p.Z == box.Hi.Z)<<5
}
