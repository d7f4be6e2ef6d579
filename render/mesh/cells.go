package mesh

import (
	"slices"

	"github.com/zeroset3d/zeroset/render/mesh/internal/geom"
)

// A span is the triangles of a cell that has a face that is not plain. They lie within the
// cell, meet its faces only in their chains, and do not cross.
type span struct {
	// A corner with innerBit counts among the inner points, and the others are vertices of the mesh.
	triangles [][3]uint32
	inner     []innerPoint
	lids      []lid
}

const innerBit = 1 << 31

// An innerPoint is a vertex strictly within a cell.
type innerPoint struct {
	at [3]float32
	// A tip is the hub of a whole loop. It stands in for an apex, which may be in another cell.
	isTip bool
	apex  geom.Vec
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
		s.points, s.inner, s.triangles, s.lids = s.points[:len(s.onFaces)], s.inner[:0], s.triangles[:0], nil
		if !slices.ContainsFunc(loops, func(loop []node) bool { return !s.spanLoop(loop, ways[first:]) }) {
			return s.result(), true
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

func (s *spanner) spanLoop(loop []node, ways []way) bool {
	points, inner, triangles := len(s.points), len(s.inner), len(s.triangles)
	for _, way := range ways {
		if way(s, loop) && s.fits(triangles) {
			s.noteLid(loop, triangles)
			return true
		}
		s.points, s.inner, s.triangles = s.points[:points], s.inner[:inner], s.triangles[:triangles]
	}
	return false
}

// fits checks the triangles from first on, against each other and the earlier ones.
func (s *spanner) fits(first int) bool {
	for i := first; i < len(s.triangles); i++ {
		t := s.triangles[i]
		if !geom.HasArea(corners(s.points, t)) {
			return false
		}
		for _, other := range s.triangles[:i] {
			if !geom.Apart(s.points, t, other) {
				return false
			}
		}
	}
	return true
}

func corners(points [][3]float32, t [3]uint32) (a, b, c geom.Vec) {
	return geom.Of(points[t[0]]), geom.Of(points[t[1]]), geom.Of(points[t[2]])
}

// noteLid notes the largest of a loop's triangles, from first on, that lie across their nodes'
// normals. Only a loop round something thin can have one: others just miss a corner.
func (s *spanner) noteLid(loop []node, first int) {
	const smallestSide, lidCosine = 0.03, 0.6
	if !slices.ContainsFunc(loop, func(a node) bool {
		return slices.ContainsFunc(loop, func(b node) bool { return a.before.Dot(b.before) < thinCosine })
	}) {
		return
	}
	var largest lid
	size := s.box.Size()
	most := smallestSide * smallestSide * size.Dot(size)
	for _, t := range s.triangles[first:] {
		a, b, c := corners(s.points, t)
		normal := geom.Normal(a, b, c)
		area, facing := normal.Len(), 1.0
		var axis, previous geom.Vec
		for _, point := range t {
			if int(point) < len(s.nodes) && s.nodes[point].before != (geom.Vec{}) {
				n := &s.nodes[point]
				facing = min(facing, max(n.before.Dot(normal), n.after.Dot(normal))/area)
				if across := previous.Cross(n.before); across.Len() > axis.Len() {
					axis = across
				}
				previous = n.before
			}
		}
		if area > most && facing < lidCosine {
			if axis.Len() < straightSine {
				axis = normal
			}
			largest, most = lid{a.Add(b).Add(c).Scale(1.0 / 3), axis.Scale(axis.Dot(normal)).Unit()}, area
		}
	}
	if largest != (lid{}) {
		s.lids = append(s.lids, largest)
	}
}

// addInner adds a point, which it keeps clear of the cell's faces.
func (s *spanner) addInner(at geom.Vec, p innerPoint) node {
	p.at = s.box.Grown(-s.gap).Clamp(at).Rounded()
	s.points, s.inner = append(s.points, p.at), append(s.inner, p)
	return node{at: geom.Of(p.at), point: uint32(len(s.points) - 1)}
}

func (s *spanner) result() *span {
	triangles := slices.Clone(s.triangles)
	for i := range triangles {
		for k, point := range triangles[i] {
			if int(point) < len(s.onFaces) {
				triangles[i][k] = s.onFaces[point]
			} else {
				triangles[i][k] = innerBit | (point - uint32(len(s.onFaces)))
			}
		}
	}
	return &span{triangles, slices.Clone(s.inner), s.lids}
}
