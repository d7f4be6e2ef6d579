package simplify

import (
	"context"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A block is one goroutine's copy of a region, numbered afresh. It changes only triangles
// that are wholly within the region, and their new shapes are too, since a box is convex.
// So no other block sees them change.
type block struct {
	*simplifier
	ctx   context.Context
	gauge Gauge
	local numbering

	// points are where the vertices are. Collapses go by their homes, which are on the surface.
	points, homes, normals [][3]float32
	grid                   []gridPoint
	vertices               []vertex
	triangles              []triangle
	// globals has each triangle's number in the whole mesh.
	globals []uint32
	// live lists the triangles that are left after the collapses.
	live []uint32
	// offCenter are the vertices that are being centred.
	offCenter []uint32

	queue   queue
	history history
	fan     fan
	tree    tree
	chart   chart
	// nearby lists the triangles that are searched for crossings.
	nearby   []uint32
	occupied occupancy
	visit    uint32
	// trials are the triangles that the gauge is asked about, and which are their numbers.
	trials                 []Trial
	which, culprits, loose []uint32
	spots                  []geom.Vec
}

type vertex struct {
	global uint32
	// corner is the first of its corners, each being 3 × triangle + 0, 1 or 2.
	corner uint32
	// visited and slot are scratch: when it was last met in a fan or an outline, and where.
	visited, slot uint32
	rank          Rank
	// A vertex is fixed if one of its triangles is not within the region, or once it has gone.
	fixed bool
	// stale says that its triangles have changed since it was queued.
	queued, stale bool
	// moved says that it is not where the block found it.
	moved bool
}

type triangle struct {
	corners [3]uint32
	// next has, for each corner, another at the same vertex.
	next    [3]uint32
	carried uint32
	// step is the last that changed it, from 1.
	step  uint32
	chart uint32
	// sag is how far the surface is above it on average, with its corners at home.
	sag                     float32
	hasSag, isFlat, removed bool
	// These say that it is still to be checked against the surface, and for crossings.
	unmeasured, untested bool
	// changed stays set if its steps are undone, since it may then carry other vertices.
	changed bool
	// innerSides has a bit for each side that is known to be within its chart.
	innerSides uint8
}

// These lead round a triangle's corners.
var nextCorner, previousCorner = [3]uint32{1, 2, 0}, [3]uint32{2, 0, 1}

// extend adds an element, with whatever the memory held. To append a large struct costs a copy.
func extend[T any](list *[]T) *T {
	if len(*list) == cap(*list) {
		*list = slices.Grow(*list, 1)
	}
	*list = (*list)[:len(*list)+1]
	return &(*list)[len(*list)-1]
}

func (t *triangle) doubt() { t.unmeasured, t.untested = true, true }

func (b *block) at(v uint32) geom.Vec { return geom.Of(b.homes[v]) }

func cornersOf(points [][3]float32, t [3]uint32) (_, _, _ geom.Vec) {
	return geom.Of(points[t[0]]), geom.Of(points[t[1]]), geom.Of(points[t[2]])
}

func (b *block) normal(t uint32) geom.Vec {
	return geom.Normal(cornersOf(b.points, b.triangles[t].corners))
}

func (b *block) simplify(r *region) {
	b.load(r)
	b.focus()
	b.landHomes()
	b.decimate()
	kept := len(b.live)
	b.mendFaults(r)
	b.settle(kept)
	b.store()
}

func (b *block) load(r *region) {
	b.local.reset(len(r.triangles))
	b.points, b.homes, b.normals = b.points[:0], b.homes[:0], b.normals[:0]
	b.grid, b.vertices = b.grid[:0], b.vertices[:0]
	b.queue.reset()
	b.history.reset()
	b.globals, b.triangles = r.triangles, slices.Grow(b.triangles[:0], len(r.triangles))[:len(r.triangles)]
	clear(b.triangles)
	for i, global := range b.globals {
		t, within := &b.triangles[i], true
		t.carried = b.carried[global]
		for k, v := range &b.Triangles[global] {
			index := b.local.of(v, uint32(len(b.vertices)))
			if int(index) == len(b.vertices) {
				b.vertices = append(b.vertices, vertex{global: v, corner: none})
			}
			t.corners[k], t.next[k], b.vertices[index].corner = index, b.vertices[index].corner, uint32(3*i+k)
			within = within && r.holds(&b.Vertices[v])
		}
		if !within {
			for _, v := range t.corners {
				b.vertices[v].fixed = true
			}
		}
	}
	for i := range b.vertices {
		v := b.vertices[i].global
		b.vertices[i].rank = b.Ranks[v]
		b.points, b.homes, b.normals = append(b.points, b.Vertices[v]), append(b.homes, b.relics[v].home), append(b.normals, b.Normals[v])
		b.grid = append(b.grid, b.onGrid(b.Vertices[v]))
	}
}

// focus allows for landing a home, and then for centring from there.
func (b *block) focus() {
	const reach = 3 // tolerances
	if len(b.homes) == 0 {
		return
	}
	box := geom.Around(b.at(0), 0)
	for v := range b.homes {
		box = box.With(geom.Of(b.homes[v]))
	}
	b.gauge.Focus(box.Grown(reach * b.Tolerance))
}

// settle spares later rounds the vertices that were put back, unless the mesh is small or there is much to gain by trying them again.
func (b *block) settle(kept int) {
	const smallMesh, worthRetrying = 250_000, 0.15 // triangles, and a share of the block's
	if len(b.Triangles) < smallMesh || float64(len(b.live)-kept) > worthRetrying*float64(len(b.live)) {
		return
	}
	for v := range b.vertices {
		if state := &b.vertices[v]; !state.fixed {
			b.settled[state.global] = true
		}
	}
}

func (b *block) store() {
	for v := range b.vertices {
		if state := &b.vertices[v]; state.moved {
			b.Vertices[state.global] = b.points[v]
		}
	}
	for i, global := range b.globals {
		switch t := &b.triangles[i]; {
		case t.removed:
			b.Triangles[global][0] = none
		case t.changed:
			b.carried[global] = t.carried
			for k, v := range t.corners {
				b.Triangles[global][k] = b.vertices[v].global
			}
		}
	}
}

// around calls f with each of a vertex's corners, and forgets those of removed triangles.
func (b *block) around(v uint32, f func(t *triangle, corner uint32)) {
	for link := &b.vertices[v].corner; *link != none; {
		corner := *link
		if t := &b.triangles[corner/3]; t.removed {
			*link = t.next[corner%3]
		} else {
			f(t, corner)
			link = &t.next[corner%3]
		}
	}
}

func (b *block) link(corner uint32) {
	t := &b.triangles[corner/3]
	v := &b.vertices[t.corners[corner%3]]
	t.next[corner%3], v.corner = v.corner, corner
}

// twin is the corner that starts the same side as another, from its other end, or none. It
// looks round both ends at once, since one may have very many triangles.
func (b *block) twin(corner uint32) uint32 {
	corners := &b.triangles[corner/3].corners
	from, to := corners[corner%3], corners[(corner+1)%3]
	for i, j := b.vertices[to].corner, b.vertices[from].corner; i != none && j != none; {
		s, t := &b.triangles[i/3], &b.triangles[j/3]
		if s.corners[(i+1)%3] == from && !s.removed {
			return i
		}
		if k := (j + 2) % 3; t.corners[k] == to && !t.removed {
			return j/3*3 + k
		}
		i, j = s.next[i%3], t.next[j%3]
	}
	return none
}
