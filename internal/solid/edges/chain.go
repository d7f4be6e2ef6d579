package edges

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// A chain is a line of creases of one kind, with no junction or kink between its ends.
//
// Its beads take it for an inner edge: an outer one is that of the solid's complement. So its contacts have normals that
// point away from the solid at an inner edge and into it at an outer one, and the ball is always in front of them.
type chain struct {
	// number is its place in the surface's list.
	number int
	kind   Kind
	edges  []halfEdge
	// points are the ends of the edges, and lengths say how far along each is.
	points   []geom.Vec
	lengths  []float64
	isClosed bool
	// junctions has the other creases that leave each end, in order round it from face 0 to face 1.
	junctions [2][]spoke

	isPicked bool
	// size is the largest that fits, or 0 if it is left sharp. If that is less than was asked, tightest is where it has least room.
	size     float64
	tightest geom.Vec
}

// A tip is one end of a chain, 0 or 1.
type tip struct {
	*chain
	end int
}

// A spoke is the tip of another chain at a junction.
type spoke struct {
	tip
	// far is a half-edge of the face that the spoke parts from the junction's own chain.
	far halfEdge
}

func (t tip) point() geom.Vec   { return t.points[t.end*len(t.edges)] }
func (t tip) junction() []spoke { return t.junctions[t.end] }
func (t tip) other() tip        { return tip{t.chain, 1 - t.end} }

// outwards turns a direction along the chain to point past the tip.
func (t tip) outwards(axis geom.Vec) geom.Vec { return axis.Scale(float64(2*t.end - 1)) }

// inBy turns a distance from the tip into one from the chain's start.
func (t tip) inBy(distance float64) float64 {
	if t.end == 1 {
		return t.length() - distance
	}
	return distance
}

func (c *chain) length() float64 { return c.lengths[len(c.lengths)-1] }

// at gives the point so far along, and the number of its edge. It is never quite at a vertex.
func (c *chain) at(distance float64) (geom.Vec, int) {
	const inset = 1e-4
	if c.isClosed {
		distance -= c.length() * math.Floor(distance/c.length())
	}
	i, _ := slices.BinarySearch(c.lengths, distance)
	i = min(max(i-1, 0), len(c.edges)-1)
	share := min(max((distance-c.lengths[i])/(c.lengths[i+1]-c.lengths[i]), inset), 1-inset)
	return c.points[i].AddScaled(c.points[i+1].Sub(c.points[i]), share), i
}

// tangent is the direction of the chord that reaches so far each way. Unlike that of an edge, it turns without jumps.
func (c *chain) tangent(distance, reach float64) geom.Vec {
	before, _ := c.at(distance - reach)
	after, _ := c.at(distance + reach)
	return after.Sub(before).Unit()
}

// facing turns a contact of the solid into one of the chain's, or back.
func (c *chain) facing(contact bead.Contact) bead.Contact {
	if c.kind == Outer {
		contact.Normal = contact.Normal.Scale(-1)
	}
	return contact
}

// tips lists those of the chains that are treated.
func (s *surface) tips() (tips []tip) {
	for _, c := range s.chains {
		if c.size > 0 {
			tips = append(tips, tip{c, 0}, tip{c, 1})
		}
	}
	return tips
}

// side gives the half-edge of a chain's edge that is in its face 0 or 1. Those are in the order that [bead.Run] needs.
func (s *surface) side(c *chain, edge, face int) halfEdge {
	if (face == 0) == (c.kind == Outer) {
		return c.edges[edge]
	}
	return s.twins[c.edges[edge]]
}

// creasesAfter lists the other creases that leave the end of one, starting with that of the face on its left.
func (s *surface) creasesAfter(h halfEdge) (others []halfEdge) {
	if s.isFlat {
		return nil
	}
	for out := h.next(); out != s.twins[h]; out = s.twins[out].next() {
		if s.kinds[out] != 0 {
			others = append(others, out)
		}
	}
	return others
}

// sequel is the crease that goes on from another in the same chain, if any does.
func (s *surface) sequel(h halfEdge) halfEdge {
	const mostKink = 45 * math.Pi / 180
	others := s.creasesAfter(h)
	if len(others) != 1 || s.kinds[others[0]] != s.kinds[h] || bead.Angle(s.along(h).Unit(), s.along(others[0]).Unit()) > mostKink {
		return noEdge
	}
	return others[0]
}

func (s *surface) linkChains() {
	s.chainOf = make([]*chain, len(s.twins))
	for _, isClosed := range []bool{false, true} {
		for h := range halfEdge(len(s.twins)) {
			if s.kinds[h] != 0 && s.chainOf[h] == nil && (isClosed || s.sequel(s.twins[h]) == noEdge) {
				s.chains = append(s.chains, s.follow(h, isClosed))
			}
		}
	}
	for _, c := range s.chains {
		if !c.isClosed {
			c.junctions = [2][]spoke{s.spokes(s.twins[c.edges[0]], c.kind == Inner), s.spokes(c.edges[len(c.edges)-1], c.kind == Outer)}
		}
	}
}

func (s *surface) follow(h halfEdge, isClosed bool) *chain {
	c := &chain{number: len(s.chains), kind: s.kinds[h], isClosed: isClosed, points: []geom.Vec{s.from(h)}, lengths: []float64{0}}
	for ; h != noEdge && s.chainOf[h] == nil; h = s.sequel(h) {
		s.chainOf[h], s.chainOf[s.twins[h]] = c, c
		c.edges, c.points, c.lengths = append(c.edges, h), append(c.points, s.to(h)), append(c.lengths, c.length()+s.along(h).Len())
	}
	return c
}

// spokes are those at the end of a half-edge, which is in face 0 of its chain or else in face 1.
func (s *surface) spokes(h halfEdge, isInFirst bool) []spoke {
	others := s.creasesAfter(h)
	spokes := make([]spoke, len(others))
	for i, out := range others {
		spokes[i] = spoke{tip{chain: s.chainOf[out]}, out}
		if out != spokes[i].edges[0] {
			spokes[i].end = 1
		}
		if i == 0 {
			spokes[i].far = s.twins[out]
		}
	}
	if !isInFirst {
		slices.Reverse(spokes)
	}
	return spokes
}
