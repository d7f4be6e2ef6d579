package paint

import (
	"context"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/format/meshio"
)

const (
	// stripWidth is how far a vertex's copy is from it, in tolerances.
	stripWidth = 1.0 / 8
	// Where there is no room, that is divided by narrowing, up to narrowings times.
	narrowing, narrowings = 3, 4
)

// A wedge is the corners of one colour that follow each other anticlockwise round a vertex. Each is
// 3 × triangle + k.
type wedge []uint32

// A source is what a copy is made for.
type source struct {
	vertex uint32
	color  meshio.RGB
}

// A splitter gives each vertex one colour, by vertex splits. The wedge of another colour moves to a copy
// of the vertex that is a little way into it, and two triangles fill the gap. Along a border, those
// make a strip.
type splitter struct {
	meshio.Mesh
	// fans has the corners at each vertex that has several colours.
	fans map[uint32][]uint32
	// sources has one for each copy, and failures counts the times that it has made a crossing.
	sources  []source
	failures map[source]int
	// fan and normals are scratch memory.
	fan     []uint32
	normals []geom.Vec
}

// addStrips starts again, with narrower strips where they made crossings, until there are none.
func (p *painter) addStrips(ctx context.Context, m meshio.Mesh) (meshio.Mesh, error) {
	fans, failures := m.Fans(), map[source]int{}
	var shared []uint32
	for v := range uint32(len(m.Vertices)) {
		fan := fans.At(v)
		if slices.ContainsFunc(fan, func(c uint32) bool { return m.Corners[c/3][c%3] != m.Corners[fan[0]/3][fan[0]%3] }) {
			shared = append(shared, v)
		}
	}
	if shared == nil {
		return m, nil
	}
	var checked meshio.Mesh
	var faults [][2]uint32
	for {
		s := splitter{Mesh: m, fans: make(map[uint32][]uint32, len(shared)), failures: failures}
		s.Vertices, s.Triangles, s.Corners = slices.Clone(m.Vertices), slices.Clone(m.Triangles), slices.Clone(m.Corners)
		for _, v := range shared {
			s.fans[v] = slices.Clone(fans.At(v))
		}
		for _, v := range shared {
			if err := ctx.Err(); err != nil {
				return m, err
			}
			s.splitVertex(v, stripWidth*p.Tolerance)
		}
		var err error
		if faults, err = crossings(ctx, p.Threads, s.Mesh, s.unchecked(len(m.Vertices), checked, faults), nil); err != nil || faults == nil {
			return s.Mesh, err
		}
		blamed := map[source]bool{}
		for _, pair := range faults {
			for _, v := range slices.Concat(s.Triangles[pair[0]][:], s.Triangles[pair[1]][:]) {
				if made := int(v) - len(m.Vertices); made >= 0 {
					blamed[s.sources[made]] = true
				}
			}
		}
		for source := range blamed {
			failures[source]++
		}
		checked = s.Mesh
	}
}

// unchecked says which triangles have a vertex that is not among the first so many, and were not
// cleared in the round before, which had some faults.
func (s *splitter) unchecked(given int, before meshio.Mesh, faults [][2]uint32) []bool {
	hasCopy := func(t [3]uint32) bool { return int(max(t[0], t[1], t[2])) >= given }
	points := func(m *meshio.Mesh, t [3]uint32) geom.Triangle {
		return geom.Triangle{m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]}
	}
	cleared := map[geom.Triangle]bool{}
	for _, t := range before.Triangles {
		if hasCopy(t) {
			cleared[points(&before, t)] = true
		}
	}
	for _, pair := range faults {
		delete(cleared, points(&before, before.Triangles[pair[0]]))
		delete(cleared, points(&before, before.Triangles[pair[1]]))
	}
	isNew := make([]bool, len(s.Triangles))
	for i, t := range s.Triangles {
		// One that has lost its copy may meet what was checked while it was elsewhere.
		isNew[i] = hasCopy(t) && !cleared[points(&s.Mesh, t)] || !hasCopy(t) && i < len(before.Triangles) && hasCopy(before.Triangles[i])
	}
	return isNew
}

func (s *splitter) color(corner uint32) *meshio.RGB { return &s.Corners[corner/3][corner%3] }

// vertex is the one that is so many on from a corner, in its triangle.
func (s *splitter) vertex(corner, on uint32) uint32 { return s.Triangles[corner/3][(corner+on)%3] }

func (s *splitter) point(corner, on uint32) geom.Vec {
	return geom.Of(s.Vertices[s.vertex(corner, on)])
}

func (s *splitter) sourceOf(w wedge) source { return source{s.vertex(w[0], 0), *s.color(w[0])} }

// wedges puts the fan of a vertex in order, and divides it.
func (s *splitter) wedges(v uint32) (wedges []wedge) {
	fan := s.fans[v]
	for i := 1; i < len(fan); i++ {
		last := s.vertex(fan[i-1], 2)
		j := i + slices.IndexFunc(fan[i:], func(c uint32) bool { return s.vertex(c, 1) == last })
		fan[i], fan[j] = fan[j], fan[i]
	}
	start := slices.IndexFunc(fan, func(c uint32) bool { return *s.color(c) != *s.color(fan[len(fan)-1]) })
	if start < 0 {
		return nil
	}
	s.fan = append(append(s.fan[:0], fan[start:]...), fan[:start]...)
	start = 0
	for i, c := range s.fan {
		if i+1 == len(s.fan) || *s.color(s.fan[i+1]) != *s.color(c) {
			wedges, start = append(wedges, s.fan[start:i+1]), i+1
		}
	}
	return wedges
}

// splitVertex leaves the vertex to the wedge that it would most change to move, or for which there is
// no room. Any other with no room gets the colour of the one that stays.
func (s *splitter) splitVertex(v uint32, width float64) {
	wedges := s.wedges(v)
	places, hasRoom := make([][3]float32, len(wedges)), make([]bool, len(wedges))
	stays, most := 0, -1.0
	for i, w := range wedges {
		var cost float64
		if places[i], cost, hasRoom[i] = s.placeCopy(w, width); !hasRoom[i] {
			cost = 2 // more than any bend, and the more the larger
			for _, c := range w {
				_, area := s.Facing(int(c / 3))
				cost += area
			}
		}
		// Along a border, the same side should stay.
		if cost > most || cost == most && slices.Compare(s.color(w[0])[:], s.color(wedges[stays][0])[:]) < 0 {
			stays, most = i, cost
		}
	}
	for i, w := range wedges {
		color := *s.color(wedges[stays][0])
		if hasRoom[i] && *s.color(w[0]) != color {
			s.moveWedge(w, places[i], color)
			continue
		}
		for _, c := range w {
			*s.color(c) = color
		}
	}
}

// placeCopy finds a place on a wedge at which no triangle turns over. That is on its sharpest edge, to
// keep its shape, or else halfway round. The bend is 0 for a wedge that is nearly flat, and at most 2.
func (s *splitter) placeCopy(w wedge, width float64) (at [3]float32, bend float64, ok bool) {
	center, failures := s.point(w[0], 0), s.failures[s.sourceOf(w)]
	s.normals = s.normals[:0]
	var directions []geom.Vec
	for i, c := range w {
		normal, _ := s.Facing(int(c / 3))
		if s.normals = append(s.normals, normal); i > 0 {
			if b := 1 - normal.Dot(s.normals[i-1]); b > max(bend, 1-creaseCosine) {
				bend, directions = b, append(directions[:0], s.point(c, 1).Sub(center).Unit())
			}
		}
	}
	directions = append(directions, s.bisector(w))
	for try := range narrowings {
		for _, direction := range directions {
			if at = center.AddScaled(direction, width).Rounded(); try >= failures && s.fits(w, geom.Of(at)) {
				return at, bend, true
			}
		}
		width /= narrowing
	}
	return at, bend, false
}

// bisector is the direction on the surface that halves a wedge's angle.
func (s *splitter) bisector(w wedge) geom.Vec {
	center, rest := s.point(w[0], 0), 0.0
	angle := func(c uint32) float64 {
		a, b := s.point(c, 1).Sub(center), s.point(c, 2).Sub(center)
		return math.Atan2(a.Cross(b).Len(), a.Dot(b))
	}
	for _, c := range w {
		rest += angle(c) / 2
	}
	i := 0
	for ; i+1 < len(w) && rest > angle(w[i]); i++ {
		rest -= angle(w[i])
	}
	first := s.point(w[i], 1).Sub(center).Unit()
	sin, cos := math.Sincos(rest)
	return first.Scale(cos).AddScaled(s.normals[i].Cross(first), sin)
}

// fits reports whether a wedge's triangles, and the two new ones, face much as its own do now.
func (s *splitter) fits(w wedge, at geom.Vec) bool {
	faces := func(normal, a, b geom.Vec) bool {
		n := geom.Normal(at, a, b)
		return n.Dot(normal) > n.Len()/2
	}
	center, last := s.point(w[0], 0), len(w)-1
	for i, c := range w {
		if !faces(s.normals[i], s.point(c, 1), s.point(c, 2)) {
			return false
		}
	}
	return faces(s.normals[0], center, s.point(w[0], 1)) && faces(s.normals[last], s.point(w[last], 2), center)
}

// moveWedge gives a wedge a vertex of its own. The old one has another colour.
func (s *splitter) moveWedge(w wedge, at [3]float32, other meshio.RGB) {
	first, last := w[0], w[len(w)-1]
	v, moved := s.vertex(first, 0), uint32(len(s.Vertices))
	s.Vertices, s.sources = append(s.Vertices, at), append(s.sources, s.sourceOf(w))
	for _, c := range w {
		s.Triangles[c/3][c%3] = moved
	}
	own, a, b := *s.color(first), s.vertex(first, 1), s.vertex(last, 2)
	corner := uint32(3 * len(s.Triangles))
	s.Triangles = append(s.Triangles, [3]uint32{a, moved, v}, [3]uint32{b, v, moved})
	s.Corners = append(s.Corners, [3]meshio.RGB{s.Corners[first/3][(first+1)%3], own, other}, [3]meshio.RGB{s.Corners[last/3][(last+2)%3], other, own})
	for i, end := range [2]uint32{a, b} {
		if fan, isShared := s.fans[end]; isShared {
			s.fans[end] = append(fan, corner+3*uint32(i))
		}
	}
}
