package simplify

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A history is a block's steps, each of which removed one vertex.
type history struct {
	steps   []step
	changes []change
}

// A step's changes run from its first up to the next step's.
type step struct{ hub, first uint32 }

// A change is a corner that was at the hub, and the step that had changed its triangle before.
type change struct{ corner, earlier uint32 }

func (h *history) reset() { h.steps, h.changes = h.steps[:0], h.changes[:0] }

func (h *history) record(hub uint32) (number uint32) {
	h.steps = append(h.steps, step{hub, uint32(len(h.changes))})
	return uint32(len(h.steps))
}

func (h *history) changesOf(number uint32) []change {
	if int(number) == len(h.steps) {
		return h.changes[h.steps[number-1].first:]
	}
	return h.changes[h.steps[number-1].first:h.steps[number].first]
}

// reject undoes the step that last changed a triangle, if there is one. Its vertex stays until a neighbour goes.
func (b *block) reject(t uint32) bool {
	number := b.triangles[t].step
	if number != 0 {
		b.undo(number)
		b.settled[b.vertices[b.history.steps[number-1].hub].global] = true
	}
	return number != 0
}

// undo puts a step's vertex back, after undoing the later steps that changed the same triangles.
func (b *block) undo(number uint32) {
	changes, hub := b.history.changesOf(number), b.history.steps[number-1].hub
	for _, c := range changes {
		for t := &b.triangles[c.corner/3]; t.step > number; {
			b.undo(t.step)
		}
	}
	// The triangles are all taken out of their vertices' lists, and linked again as they were.
	for _, c := range changes {
		t := &b.triangles[c.corner/3]
		if t.removed {
			b.live = append(b.live, c.corner/3)
		}
		t.removed = true
	}
	for _, c := range changes {
		b.around(b.triangles[c.corner/3].corners[(c.corner+1)%3], func(*triangle, uint32) {})
	}
	b.vertices[hub].corner, b.loose = none, b.loose[:0]
	for _, c := range changes {
		t := &b.triangles[c.corner/3]
		for v := t.carried; v != none; v = b.relics[v].next {
			b.loose = append(b.loose, v)
		}
		t.corners[c.corner%3], t.step, t.removed, t.carried = hub, c.earlier, false, none
		t.doubt()
		t.hasSag = false
		for k := range uint32(3) {
			b.link(c.corner/3*3 + k)
		}
	}
	b.vertices[hub].fixed, b.settled[b.vertices[hub].global], b.centered[b.vertices[hub].global] = false, false, false
	b.share(b.loose, changes)
}

// share gives each loose vertex to the nearest of the triangles that were put back.
func (b *block) share(loose []uint32, changes []change) {
	for _, v := range loose {
		nearest, least := uint32(0), math.Inf(1)
		for _, c := range changes {
			p, q, r := cornersOf(b.points, b.triangles[c.corner/3].corners)
			if d := geom.TriangleDistance(geom.Of(b.relics[v].home), p, q, r); d < least {
				nearest, least = c.corner/3, d
			}
		}
		b.carry(v, nearest)
	}
}
