package simplify

import (
	"context"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A block is one goroutine's copy of a region, numbered afresh. It changes only triangles
// that are wholly within the region, and their new shapes are too, since a box is convex.
// So no other block sees them change.
type block struct {
	*simplifier
	ctx   context.Context
	local map[uint32]uint32

	points    [][3]float32
	vertices  []vertex
	triangles []triangle
	// globals has each triangle's number in the whole mesh.
	globals []uint32

	queue   queue
	history history
	fan     fan
	tree    tree
	visit   uint32
}

type vertex struct {
	global uint32
	// corner is the first of its corners, each being 3 × triangle + 0, 1 or 2.
	corner uint32
	// visited and blade are scratch: when it was last met in a fan, and where.
	visited, blade uint32
	rank           Rank
	within         bool
	// A vertex is fixed if one of its triangles is not within the region, or once it has gone.
	fixed bool
	// stale says that its triangles have changed since it was queued.
	queued, stale bool
}

type triangle struct {
	corners [3]uint32
	// next has, for each corner, another at the same vertex.
	next    [3]uint32
	carried uint32
	// step is the last that changed it, from 1.
	step    uint32
	removed bool
	// changed stays set if its steps are undone, since it may then carry other vertices.
	changed bool
}

func (b *block) at(v uint32) geom.Vec { return geom.Of(b.points[v]) }

func (b *block) simplify(r *region) {
	b.load(r)
	for v := range b.vertices {
		if !b.vertices[v].fixed && !b.settled[b.vertices[v].global] {
			b.schedule(uint32(v))
		}
	}
	for turn := 0; turn%1024 != 0 || b.ctx.Err() == nil; turn++ {
		v, level, ok := b.queue.pop()
		if !ok {
			b.undoCrossings()
			b.store()
			return
		}
		b.consider(v, level)
	}
}

func (b *block) load(r *region) {
	clear(b.local)
	b.points, b.vertices, b.triangles = b.points[:0], b.vertices[:0], b.triangles[:0]
	b.queue.reset()
	b.history.reset()
	b.globals = b.globals[:0]
	for _, chunk := range r.chunks {
		b.globals = append(b.globals, chunk...)
	}
	for i, global := range b.globals {
		t, within := triangle{carried: b.carried[global]}, true
		for k, v := range b.Triangles[global] {
			index, seen := b.local[v]
			if !seen {
				index = uint32(len(b.vertices))
				b.local[v], b.points = index, append(b.points, b.Vertices[v])
				b.vertices = append(b.vertices, vertex{global: v, corner: none, rank: b.Ranks[v], within: r.placeOf(b.Vertices[v]) == r.place})
			}
			t.corners[k], t.next[k] = index, b.vertices[index].corner
			b.vertices[index].corner, within = uint32(3*i+k), within && b.vertices[index].within
		}
		for _, v := range t.corners {
			b.vertices[v].fixed = b.vertices[v].fixed || !within
		}
		b.triangles = append(b.triangles, t)
	}
}

func (b *block) store() {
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

// schedule queues a vertex by the cost of its best slide, if it has one.
func (b *block) schedule(v uint32) {
	b.spread(v)
	if b.settled[b.vertices[v].global] = len(b.fan.slides) == 0; len(b.fan.slides) > 0 {
		b.vertices[v].queued, b.vertices[v].stale = true, false
		b.queue.push(v, b.levelOf(b.fan.slides[0].cost))
	}
}

// consider removes a vertex whose turn has come, if it can.
func (b *block) consider(v uint32, level int) {
	state := &b.vertices[v]
	if state.stale { // or one slide would follow another, and drag an ever larger fan along
		state.stale = false
		b.queue.push(v, level)
		return
	}
	b.spread(v)
	slides := b.fan.slides
	if len(slides) > 0 && min(b.levelOf(slides[0].cost), levels-1) > level {
		b.queue.push(v, b.levelOf(slides[0].cost))
		return
	}
	state.queued, b.settled[state.global] = false, true
	for _, slide := range slides {
		if b.keepsTaut(slide.blade) && b.keepsShape(slide.blade) && b.keepsTopology(slide.blade) && b.keepsNear(slide.blade) {
			b.collapse(slide.blade)
			b.wakeNeighbours(level)
			return
		}
	}
}

func (b *block) wakeNeighbours(level int) {
	for _, blade := range b.fan.blades {
		state := &b.vertices[blade.from]
		if b.settled[state.global], state.stale = false, true; !state.fixed && !state.queued {
			state.queued = true
			b.queue.push(blade.from, level+1)
		}
	}
}
