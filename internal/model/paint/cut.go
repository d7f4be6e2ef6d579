package paint

import (
	"context"
	"maps"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/format/meshio"
)

// An edge is the two vertices of a face's side, the lower in the high bits.
type edge uint64

func (p *painter) edgeOf(face uint32, k int) (e edge, isReversed bool) {
	a, b := p.mesh.Triangles[face][k], p.mesh.Triangles[face][(k+1)%3]
	return edge(min(a, b))<<32 | edge(max(a, b)), a > b
}

func (p *painter) endsOf(e edge) (from, to geom.Vec) {
	return geom.Of(p.mesh.Vertices[e>>32]), geom.Of(p.mesh.Vertices[uint32(e)])
}

// A stop is a vertex within an edge, which both its faces have.
type stop struct {
	share float64
	// vertex is its number in the mesh, after all that were given.
	vertex uint32
}

// A cutFace is one that has new vertices, and its pieces.
type cutFace struct {
	face uint32
	// isStale says that the pieces must be made, and then checked.
	isStale bool
	pieces  [][3]uint32
	looks   []look
	// inner are the vertices within it. The pieces number them on from the last stop.
	inner [][3]float32
	// folded indexes the pieces that rounding has turned over.
	folded []int
}

// A cutMesh has no colours yet. For each triangle, it has the face that it is part of, and its own look.
type cutMesh struct {
	meshio.Mesh
	parents []uint32
	looks   []look
}

// A cutter cuts the faces by their plans.
type cutter struct {
	*painter
	stops map[edge][]stop
	// stopCount is the number of all of them.
	stopCount int
	cuts      []cutFace
	// banned has the places where a new vertex made a crossing.
	banned map[[3]float32]bool
}

// cut starts again with the faces whose pieces made crossings, until there are none.
func (p *painter) cut(ctx context.Context) (*cutMesh, error) {
	c := &cutter{painter: p, banned: map[[3]float32]bool{}}
	c.shareStops()
	for {
		err := parallel.Each(ctx, p.Threads, len(c.cuts), func() func(int) error {
			var l layout
			return func(job int) error {
				if c.cuts[job].isStale {
					c.cutFace(&c.cuts[job], &l)
				}
				return nil
			}
		})
		if err != nil {
			return nil, err
		}
		m, isNew, faults := c.assemble()
		// The pieces of one face do not cross, since they lie side by side in its plane.
		pairs, err := crossings(ctx, p.Threads, m.Mesh, isNew, m.parents)
		if faults = append(faults, pairs...); err != nil || len(faults) == 0 {
			dropUnused(&m.Mesh)
			m.inheritMaterials(p.mesh)
			return m, err
		}
		c.ban(m, faults)
	}
}

// shareStops puts together what the plans want on each edge, and lists the faces to cut.
func (c *cutter) shareStops() {
	wanted, isCut := map[edge][]float64{}, make([]bool, len(c.faces))
	for i, f := range c.faces {
		if f.plan == nil {
			continue
		}
		isCut[i] = true
		frame := c.frameOf(uint32(i))
		for k := range frame.corners {
			e, isReversed := c.edgeOf(uint32(i), k)
			var shares []float64
			for _, point := range f.plan.points {
				if point.side == k {
					shares = append(shares, reversedIf(isReversed, frame.along(point.at, k)))
				}
			}
			if shares != nil {
				wanted[e], isCut[c.across(uint32(i), k)] = append(wanted[e], shares...), true
			}
		}
	}
	c.stops = make(map[edge][]stop, len(wanted))
	for _, e := range slices.Sorted(maps.Keys(wanted)) {
		from, to := c.endsOf(e)
		var stops []stop
		for _, share := range c.spaced(wanted[e], to.Sub(from).Len()) {
			stops = append(stops, stop{share, uint32(len(c.mesh.Vertices) + c.stopCount)})
			c.stopCount++
		}
		c.stops[e] = stops
	}
	for i := range isCut {
		if isCut[i] {
			c.cuts = append(c.cuts, cutFace{face: uint32(i), isStale: true})
		}
	}
}

func reversedIf(isReversed bool, share float64) float64 {
	if isReversed {
		return 1 - share
	}
	return share
}

// place gives the first place for a stop that is not banned.
func (c *cutter) place(e edge, s stop) (at [3]float32, ok bool) {
	from, to := c.endsOf(e)
	side := to.Sub(from)
	for try := range tries {
		at = from.AddScaled(side, s.share+float64(try)*nudge*c.Distance/side.Len()).Rounded()
		if !c.banned[at] {
			return at, true
		}
	}
	return at, false
}

// cutFace triangulates the vertices as they are once rounded.
func (c *cutter) cutFace(cut *cutFace, l *layout) {
	f := c.frameOf(cut.face)
	var onRim [3][]uint32
	for k := range l.rims {
		r := &l.rims[k]
		r.shares, r.points = r.shares[:0], r.points[:0]
		e, isReversed := c.edgeOf(cut.face, k)
		for _, s := range c.stops[e] {
			if at, ok := c.place(e, s); ok {
				r.shares, r.points, onRim[k] = append(r.shares, reversedIf(isReversed, s.share)), append(r.points, f.project(geom.Of(at))), append(onRim[k], s.vertex)
			}
		}
		if isReversed {
			slices.Reverse(r.shares)
			slices.Reverse(r.points)
			slices.Reverse(onRim[k])
		}
	}
	cut.inner, cut.folded = nil, nil
	l.lay(&f, c.faces[cut.face].plan, c.Distance, func(p geom.Vec2) int32 {
		at, known := f.beneath(p, 0).Rounded(), len(l.points)
		if c.banned[at] {
			return none
		}
		v := l.insert(f.project(geom.Of(at)))
		if len(l.points) > known {
			cut.inner = append(cut.inner, at)
		}
		return v
	})
	// The triangulation has the corners, then the stops, and then the inner vertices.
	numbers := make([]uint32, len(l.points))
	copy(numbers, c.mesh.Triangles[cut.face][:])
	for k, r := range l.rims {
		for i, v := range r.vertices {
			numbers[v] = onRim[k][i]
		}
	}
	for i := range cut.inner {
		numbers[len(numbers)-len(cut.inner)+i] = uint32(len(c.mesh.Vertices) + c.stopCount + i)
	}
	cut.pieces, cut.looks = make([][3]uint32, len(l.changed)), make([]look, len(l.changed))
	for i := range cut.pieces {
		h := int32(3 * i)
		cut.pieces[i] = [3]uint32{numbers[l.edges[h].from], numbers[l.edges[h+1].from], numbers[l.edges[h+2].from]}
		cut.looks[i] = l.lookOf(h, c.faces[cut.face].look)
		if len(cut.pieces) > 1 && !turnsLeft(l.at(h), l.at(h+1), l.at(h+2)) {
			cut.folded = append(cut.folded, i)
		}
	}
}

// assemble puts the pieces in place of their faces. Each fault is a folded piece, paired with itself.
func (c *cutter) assemble() (m *cutMesh, isNew []bool, faults [][2]uint32) {
	m = new(cutMesh)
	m.Name, m.Vertices = c.mesh.Name, slices.Concat(c.mesh.Vertices, make([][3]float32, c.stopCount))
	for e, stops := range c.stops {
		for _, s := range stops {
			m.Vertices[s.vertex], _ = c.place(e, s)
		}
	}
	count := len(c.mesh.Triangles)
	for _, cut := range c.cuts {
		count += len(cut.pieces) - 1
	}
	m.Triangles, m.parents, m.looks, isNew = make([][3]uint32, 0, count), make([]uint32, 0, count), make([]look, 0, count), make([]bool, count)
	firstInner, cuts := uint32(len(m.Vertices)), c.cuts
	for i, t := range c.mesh.Triangles {
		if len(cuts) == 0 || cuts[0].face != uint32(i) {
			m.Triangles, m.parents, m.looks = append(m.Triangles, t), append(m.parents, uint32(i)), append(m.looks, c.faces[i].look)
			continue
		}
		cut, first := &cuts[0], len(m.Triangles)
		for _, piece := range cut.pieces {
			for k, v := range piece {
				if v >= firstInner {
					piece[k] += uint32(len(m.Vertices)) - firstInner
				}
			}
			isNew[len(m.Triangles)] = cut.isStale
			m.Triangles, m.parents = append(m.Triangles, piece), append(m.parents, uint32(i))
		}
		m.looks = append(m.looks, cut.looks...)
		for _, piece := range cut.folded {
			faults = append(faults, [2]uint32{uint32(first + piece), uint32(first + piece)})
		}
		m.Vertices, cut.isStale, cuts = append(m.Vertices, cut.inner...), false, cuts[1:]
	}
	return m, isNew, faults
}

// ban takes the new vertices of the smaller triangle of each pair, and marks the faces that are to be
// cut again. Two faces that are whole do not cross, though that may be hard to prove.
func (c *cutter) ban(m *cutMesh, faults [][2]uint32) {
	isNew := func(v uint32) bool { return int(v) >= len(c.mesh.Vertices) }
	isStale := make([]bool, len(c.faces))
	for _, pair := range faults {
		_, first := m.Facing(int(pair[0]))
		_, second := m.Facing(int(pair[1]))
		s, t := m.Triangles[pair[0]], m.Triangles[pair[1]]
		if !slices.ContainsFunc(s[:], isNew) || second < first && slices.ContainsFunc(t[:], isNew) {
			s = t
		}
		for _, v := range s {
			if isNew(v) {
				c.banned[m.Vertices[v]], isStale[m.parents[pair[0]]], isStale[m.parents[pair[1]]] = true, true, true
			}
		}
	}
	for i, t := range m.Triangles {
		for _, v := range t {
			if isNew(v) && c.banned[m.Vertices[v]] {
				isStale[m.parents[i]] = true
			}
		}
	}
	for i := range c.cuts {
		c.cuts[i].isStale = isStale[c.cuts[i].face]
	}
}

// dropUnused removes the vertices that are in no triangle.
func dropUnused(m *meshio.Mesh) {
	numbers := make([]uint32, len(m.Vertices))
	for _, t := range m.Triangles {
		numbers[t[0]], numbers[t[1]], numbers[t[2]] = 1, 1, 1
	}
	kept := m.Vertices[:0]
	for v, isUsed := range numbers {
		if numbers[v] = uint32(len(kept)); isUsed == 1 {
			kept = append(kept, m.Vertices[v])
		}
	}
	for i, t := range m.Triangles {
		m.Triangles[i] = [3]uint32{numbers[t[0]], numbers[t[1]], numbers[t[2]]}
	}
	m.Vertices = kept
}
