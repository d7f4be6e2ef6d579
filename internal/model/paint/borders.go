package paint

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// These lengths are shares of the painter's Distance.
const (
	// chordError is how far a segment may be from the border that it stands for.
	chordError = 0.45
	// A border that runs within creaseReach of a crease is taken to be that crease. Along any other
	// side of a face the reach is sideReach, which is also how near a point may come without being on it.
	creaseReach, sideReach = 1.0, 1.0 / 16
	// The lattice cuts a corner by a segment no longer than cornerCut.
	cornerCut = 2.5
)

// creaseCosine is that of the least angle between the normals at a crease.
var creaseCosine = math.Cos(10 * math.Pi / 180)

// within is the side of a point that is on none.
const within = -1

// A planPoint is a vertex that a face needs.
type planPoint struct {
	at   geom.Vec2
	side int
}

// A plan is a planar straight-line graph in a face: the vertices that it needs, and the borders among them.
type plan struct {
	points   []planPoint
	segments [][2]int32
}

// A node is a point of a border, before that is simplified.
type node struct {
	at     geom.Vec2
	links  [4]int32
	degree int8
	// followed has a bit for each link that is in a chain already.
	followed uint8
	side     int8
	// planned is its place in the plan, plus one.
	planned int32
}

// borders is the graph of those in one face, with a node where each crosses the lattice.
type borders struct {
	nodes     []node
	junctions int
	// shared has the nodes on the rims of leaves, until the second leaf takes them.
	shared map[step]int32
	// reach is that of each side.
	reach [3]float64
	// chain and kept are scratch memory.
	chain, kept []int32
}

func (b *borders) resetBorders() {
	if b.nodes, b.junctions = b.nodes[:0], 0; b.shared == nil || len(b.shared) > 0 {
		b.shared = map[step]int32{}
	}
}

func (b *borders) addNode(at geom.Vec2, side int) int32 {
	b.nodes = append(b.nodes, node{at: at, side: int8(side)})
	return int32(len(b.nodes) - 1)
}

// crossing gives the node of a step, which two leaves may share.
func (b *borders) crossing(s step, at geom.Vec2, isShared bool) int32 {
	if !isShared {
		return b.addNode(at, within)
	}
	n, known := b.shared[s]
	if known {
		delete(b.shared, s)
		return n
	}
	n = b.addNode(at, within)
	b.shared[s] = n
	return n
}

// march links the crossings round each square of a leaf. Three or four meet in a junction.
func (s *surveyor) march(l *leaf) {
	for y := range l.height {
		for x := range l.width {
			around := [4]int32{l.crossings[slot(x, y, 0)], l.crossings[slot(x, y+1, 0)], l.crossings[slot(x, y, 1)], l.crossings[slot(x+1, y, 1)]}
			var found [4]int32
			n := 0
			for _, c := range around {
				if c != 0 {
					found[n] = c - 1
					n++
				}
			}
			if n == 2 {
				s.link(found[0], found[1])
			} else if n > 2 {
				// The steps along x come first, and tell the x of the junction.
				junction := s.addNode(geom.XY(s.nodes[found[0]].at.X, s.nodes[found[n-1]].at.Y), within)
				s.junctions++
				for _, c := range found[:n] {
					s.link(junction, c)
				}
			}
		}
	}
}

// link joins two nodes, as far as the segment between them is within the face.
func (s *surveyor) link(a, b int32) {
	from, to := s.nodes[a].at, s.nodes[b].at
	enter, leave, enterSide, leaveSide := 0.0, 1.0, within, within
	for k, corner := range s.frame.corners {
		side := s.frame.side(k)
		p, q := side.Cross(from.Sub(corner)), side.Cross(to.Sub(corner))
		switch {
		case p < 0 && q < 0:
			return
		case p < 0 && p/(p-q) >= enter:
			enter, enterSide = p/(p-q), k
		case q < 0 && p/(p-q) <= leave:
			leave, leaveSide = p/(p-q), k
		}
	}
	if enter >= leave {
		return
	}
	if enterSide != within {
		a = s.addNode(from.Lerp(to, enter), enterSide)
	}
	if leaveSide != within {
		b = s.addNode(from.Lerp(to, leave), leaveSide)
	}
	for _, ends := range [2][2]int32{{a, b}, {b, a}} {
		n := &s.nodes[ends[0]]
		n.links[n.degree] = ends[1]
		n.degree++
	}
}

// traceBorders simplifies each chain of nodes between ends or junctions, and then each loop.
func (s *surveyor) traceBorders(face uint32) (p plan) {
	if len(s.nodes) == 0 {
		return p
	}
	for k := range s.reach {
		s.reach[k] = sideReach * s.Distance
		if normal, _ := s.mesh.Facing(int(s.across(face, k))); normal.Dot(s.frame.normal) < creaseCosine {
			s.reach[k] = creaseReach * s.Distance
		}
	}
	for _, loops := range [2]bool{false, true} {
		for start := range s.nodes {
			n := &s.nodes[start]
			for link := range int(n.degree) {
				if (loops || n.degree != 2) && n.followed>>link&1 == 0 {
					s.follow(int32(start), link)
					s.simplifyChain()
					s.planChain(&p)
				}
			}
		}
	}
	for _, n := range s.nodes {
		if n.planned != 0 {
			p.points[n.planned-1] = planPoint{n.at, int(n.side)}
		}
	}
	return p
}

func (b *borders) follow(start int32, link int) {
	b.chain = append(b.chain[:0], start)
	for at := start; ; {
		next := b.nodes[at].links[link]
		n := &b.nodes[next]
		back := slices.Index(n.links[:n.degree], at)
		b.nodes[at].followed |= 1 << link
		n.followed |= 1 << back
		if b.chain = append(b.chain, next); n.degree != 2 || next == start {
			return
		}
		at, link = next, 1-back
	}
}

// simplifyChain fills in the nodes that are kept.
func (s *surveyor) simplifyChain() {
	if last := len(s.chain) - 1; s.chain[0] == s.chain[last] && s.nodes[s.chain[0]].degree == 2 {
		// A loop starts at its farthest point from anywhere, which is a corner if it has any.
		far, _ := s.farthest(s.chain)
		s.chain = append(s.chain[:last], s.chain[:far+1]...)[far:]
	}
	s.kept = append(s.kept[:0], s.chain[0])
	s.douglasPeucker(s.chain)
	s.sharpenCorners()
}

// farthest finds the node that is farthest from the segment between the ends.
func (b *borders) farthest(chain []int32) (index int, distance float64) {
	from := b.nodes[chain[0]].at
	chord := b.nodes[chain[len(chain)-1]].at.Sub(from)
	scale := 1 / max(chord.Dot(chord), math.SmallestNonzeroFloat32)
	for i, n := range chain {
		offset := b.nodes[n].at.Sub(from)
		offset = offset.Sub(chord.Scale(min(max(offset.Dot(chord)*scale, 0), 1)))
		if d := offset.Dot(offset); d > distance {
			index, distance = i, d
		}
	}
	return index, math.Sqrt(distance)
}

// douglasPeucker keeps the last node of a chain, and those before it that are needed.
func (s *surveyor) douglasPeucker(chain []int32) {
	for {
		far, distance := s.farthest(chain)
		if distance <= chordError*s.Distance {
			s.kept = append(s.kept, chain[len(chain)-1])
			return
		}
		s.douglasPeucker(chain[:far+1])
		chain = chain[far:]
	}
}

// sharpenCorners replaces a short segment between two long ones by the point where those meet.
func (s *surveyor) sharpenCorners() {
	short := cornerCut * s.Distance
	for i := 1; i+2 < len(s.kept); i++ {
		a, b, c, d := s.nodes[s.kept[i-1]].at, s.nodes[s.kept[i]].at, s.nodes[s.kept[i+1]].at, s.nodes[s.kept[i+2]].at
		if b.Dist(c) > short || min(a.Dist(b), c.Dist(d)) < 2*short {
			continue
		}
		corner := a.Lerp(b, c.Sub(a).Cross(d.Sub(c))/b.Sub(a).Cross(d.Sub(c)))
		if corner.SegmentDist(b, c) < creaseReach*s.Distance && corner.Y > 0 && corner.Y < s.frame.top(corner.X) {
			s.nodes[s.kept[i]].at = corner
			s.kept = slices.Delete(s.kept, i+1, i+2)
		}
	}
}

// planChain adds the segments between the kept nodes, but for those that the face's own sides stand for.
func (s *surveyor) planChain(p *plan) {
	for i := 1; i < len(s.kept); i++ {
		a, b := &s.nodes[s.kept[i-1]], &s.nodes[s.kept[i]]
		if a == b || s.mergeWithSide(a, b) {
			continue
		}
		for _, n := range [2]*node{a, b} {
			for k := range s.reach {
				if n.side == within && s.frame.clearance(n.at, k) < sideReach*s.Distance {
					n.side = int8(k)
				}
			}
			if n.planned == 0 {
				p.points = append(p.points, planPoint{})
				n.planned = int32(len(p.points))
			}
		}
		p.segments = append(p.segments, [2]int32{a.planned - 1, b.planned - 1})
	}
}

// mergeWithSide reports whether a segment only cuts off the tip of a corner, or runs along a side.
// Then its ends are put on that side.
func (s *surveyor) mergeWithSide(a, b *node) bool {
	const steepest = 0.25 // or it crosses a needle, all of which is within reach
	direction := b.at.Sub(a.at)
	for k, reach := range s.reach {
		side := s.frame.side(k)
		if max(s.frame.clearance(a.at, k), s.frame.clearance(b.at, k)) < reach && math.Abs(side.Cross(direction)) <= steepest*math.Abs(side.Dot(direction)) {
			for _, n := range [2]*node{a, b} {
				if n.side == within {
					n.side = int8(k)
				}
			}
			return true
		}
	}
	return a.side != within && b.side != within && slices.ContainsFunc(s.frame.corners[:], func(corner geom.Vec2) bool {
		return max(corner.Dist(a.at), corner.Dist(b.at)) < creaseReach*s.Distance
	})
}
