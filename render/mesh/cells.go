package mesh

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A span is the triangles of a cell that has a face that is not plain. They lie within the
// cell, meet its faces only in their chains, and do not cross.
type span struct {
	// A corner with innerBit counts among the inner points, and the others are vertices of the mesh.
	triangles [][3]uint32
	inner     []innerPoint
	lids      []lid
	tips      []tip
}

const innerBit = 1 << 31

// An innerPoint is a vertex strictly within a cell.
type innerPoint struct {
	at [3]float32
	// isCorner says that creases meet there.
	isCorner bool
}

// A node is a point of a loop round a cell, anticlockwise as seen from outside the solid.
type node struct {
	at, before, after geom.Vec
	// point counts among the cell's points, and faces has a bit for each face that it lies on.
	point uint32
	faces uint8
	sharp bool
}

// A spanner works out cells.
type spanner struct {
	*builder
	box geom.Box
	// points are the cell's own list. Those on its faces come first, and have vertices.
	points    [][3]float32
	onFaces   []uint32
	inner     []innerPoint
	triangles [][3]uint32
	lids      []lid
	tips      []tip
	// room is where a corner may be. It is wider than the cell for a tip.
	room geom.Box

	posts []post
	pairs [][2]post
	links []link
	nodes []node
	table fillTable
}

// A link is a chain, as one of its two cells sees it.
type link struct {
	chain
	face     uint8
	reversed bool
}

// span returns nil if the cell is plain, and false if its loops cannot be spanned without a crossing.
func (s *spanner) span(p *patch, cell index) (*span, bool) {
	if !s.gatherLinks(p, cell) {
		return nil, true
	}
	s.box = s.cellBox(p.global(cell))
	loops := s.joinLinks()
	// Each loop takes the first way that fits with those before it. That may leave the next no
	// room, and then all of them start from a plainer way.
	for first := range ways {
		s.goBackTo(mark{points: len(s.onFaces)})
		s.lids, s.tips = nil, nil
		if !slices.ContainsFunc(loops, func(loop []node) bool { return !s.spanLoop(loop, ways[first:]) }) {
			return &span{s.numbered(s.triangles, len(s.onFaces)), slices.Clone(s.inner), s.lids, s.tips}, true
		}
	}
	return nil, false
}

// gatherLinks reports whether any face is not plain.
func (s *spanner) gatherLinks(p *patch, cell index) (intricate bool) {
	s.links = s.links[:0]
	for k := range 6 {
		axis, high := k/2, k%2
		if f := p.face(cell.moved(axis, high), axis); f != nil {
			for _, c := range f.chains {
				s.links = append(s.links, link{c, 1 << k, high == 0})
			}
			intricate = true
			continue
		}
		s.posts = p.rim(s.posts[:0], cell.moved(axis, high), axis)
		s.pairs = plainPairs(s.pairs[:0], s.posts)
		for _, pair := range s.pairs {
			s.links = append(s.links, link{chain{from: pair[0].vertex, to: pair[1].vertex}, 1 << k, high == 0})
		}
	}
	for i := range s.links {
		if l := &s.links[i]; l.reversed {
			l.from, l.to = l.to, l.from
		}
	}
	return intricate
}

func (s *spanner) joinLinks() (loops [][]node) {
	s.points, s.onFaces, s.nodes = s.points[:0], s.onFaces[:0], s.nodes[:0]
	add := func(vertex uint32, n node) {
		n.at, n.point = geom.Of(s.vertices[vertex]), uint32(len(s.points))
		s.points, s.onFaces, s.nodes = append(s.points, s.vertices[vertex]), append(s.onFaces, vertex), append(s.nodes, n)
	}
	var ends []int
	for links := s.links; len(links) > 0; ends = append(ends, len(s.nodes)) {
		first, lastFace := len(s.nodes), uint8(0)
		for next := 0; next >= 0; {
			l := links[next]
			links[next], links = links[len(links)-1], links[:len(links)-1]
			normal := geom.Of(s.normals[l.from])
			add(l.from, node{before: normal, after: normal, faces: l.face | lastFace})
			for i, b := range l.bends {
				if l.reversed {
					b = l.bends[len(l.bends)-1-i]
					b.before, b.after = b.after, b.before
				}
				add(b.vertex, node{before: b.before, after: b.after, faces: l.face, sharp: b.isSharp()})
			}
			next, lastFace = slices.IndexFunc(links, func(other link) bool { return other.from == l.to }), l.face
		}
		s.nodes[first].faces |= lastFace
	}
	first := 0
	for _, end := range ends {
		loops, first = append(loops, s.nodes[first:end]), end
	}
	return loops
}

// A mark is how far a spanner has got.
type mark struct{ points, inner, triangles int }

func (s *spanner) mark() mark { return mark{len(s.points), len(s.inner), len(s.triangles)} }

func (s *spanner) goBackTo(m mark) {
	s.points, s.inner, s.triangles = s.points[:m.points], s.inner[:m.inner], s.triangles[:m.triangles]
}

func (s *spanner) spanLoop(loop []node, ways []way) bool {
	start := s.mark()
	for _, way := range ways {
		if s.room = s.box; way(s, loop) && s.fits(start.triangles) {
			s.noteLid(loop, start.triangles)
			s.noteTip(loop, start)
			return true
		}
		s.goBackTo(start)
	}
	return false
}

// noteTip notes another way to span a loop, if it is round a point or corners that it has not reached.
func (s *spanner) noteTip(loop []node, start mark) {
	end := s.mark()
	defer s.goBackTo(end)
	reached := func(m mark) (corners int) {
		for _, p := range s.inner[m.inner:] {
			if p.isCorner {
				corners++
			}
		}
		return corners
	}
	before := reached(start)
	s.room = s.box.Grown((apexReach + 1) * s.cell)
	slack := apexCells * s.cell
	if apex, creases, found := s.apex(loop); found {
		if s.fan(loop, s.addInner(apex, true)); creases < 2 { // a dome's tangents meet too, but well above it
			slack = min(slack, cornerShare*apex.Sub(middleOf(loop)).Len())
		}
	} else if s.room = s.box.Grown(peelReach * s.cell); !s.peel(loop) {
		return
	}
	if reached(end) > before {
		t := tip{old: s.numbered(s.triangles[start.triangles:end.triangles], len(s.onFaces)), fresh: s.numbered(s.triangles[end.triangles:], end.points), slack: slack}
		for _, p := range s.inner[end.inner:] {
			t.corners = append(t.corners, geom.Of(p.at))
		}
		s.tips = append(s.tips, t)
	}
}

// fits checks the triangles from first on, against each other and the earlier ones.
func (s *spanner) fits(first int) bool {
	for i := first; i < len(s.triangles); i++ {
		t := s.triangles[i]
		if !geom.HasArea(corners(s.points, t)) {
			return false
		}
		for _, other := range s.triangles[:i] {
			if !geom.TrianglesDisjoint(s.points, t, other) {
				return false
			}
		}
	}
	return true
}

func corners(points [][3]float32, t [3]uint32) (a, b, c geom.Vec) {
	return geom.Of(points[t[0]]), geom.Of(points[t[1]]), geom.Of(points[t[2]])
}

// addInner adds a point, which it keeps clear of the walls of its room.
func (s *spanner) addInner(at geom.Vec, isCorner bool) node {
	p := innerPoint{s.room.Grown(-s.gap).Clamp(s.bounds.Clamp(at)).Rounded(), isCorner}
	s.points, s.inner = append(s.points, p.at), append(s.inner, p)
	return node{at: geom.Of(p.at), point: uint32(len(s.points) - 1)}
}

// numbered gives triangles the mesh's vertices, and counts their inner points from a given one.
func (s *spanner) numbered(triangles [][3]uint32, firstInner int) [][3]uint32 {
	triangles = slices.Clone(triangles)
	for i := range triangles {
		for k, point := range triangles[i] {
			if int(point) < len(s.onFaces) {
				triangles[i][k] = s.onFaces[point]
			} else {
				triangles[i][k] = innerBit | (point - uint32(firstInner))
			}
		}
	}
	return triangles
}

// placeInner turns the inner points of triangles into the vertices from first on.
func placeInner(triangles [][3]uint32, first uint32) {
	for i, t := range triangles {
		for k, corner := range t {
			if corner&innerBit != 0 {
				triangles[i][k] = first + corner&^innerBit
			}
		}
	}
}
