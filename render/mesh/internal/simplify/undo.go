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

// undoCrossings goes back until no triangles cross, which they did not at the start.
func (b *block) undoCrossings() {
	suspect := func(t uint32) bool { return b.triangles[t].step != 0 }
	for attempt := 0; len(b.history.steps) > 0 && b.ctx.Err() == nil; attempt++ {
		culprits := b.crossings(suspect)
		if len(culprits) == 0 {
			return
		}
		restored := map[uint32]bool{}
		for _, t := range culprits {
			if restored[t] {
				continue
			}
			// Each search is costly, so a stubborn crossing is undone ever further.
			for n := 0; n <= attempt/2 && b.triangles[t].step != 0; n++ {
				b.undo(b.triangles[t].step, restored)
			}
		}
		suspect = func(t uint32) bool { return restored[t] }
	}
}

// undo puts a step's vertex back, after undoing the later steps that changed the same triangles.
func (b *block) undo(number uint32, restored map[uint32]bool) {
	changes, hub := b.history.changesOf(number), b.history.steps[number-1].hub
	for _, c := range changes {
		for t := &b.triangles[c.corner/3]; t.step > number; {
			b.undo(t.step, restored)
		}
	}
	var loose []uint32
	for _, c := range changes {
		t := &b.triangles[c.corner/3]
		for v := t.carried; v != none; v = b.nextCarried[v] {
			loose = append(loose, v)
		}
		t.corners[c.corner%3], t.step, t.removed, t.carried = hub, c.earlier, false, none
		restored[c.corner/3] = true
	}
	b.settled[b.vertices[hub].global], b.restored[b.vertices[hub].global] = false, true
	b.share(loose, changes)
}

// share gives each loose vertex to the nearest of the triangles that were put back.
func (b *block) share(loose []uint32, changes []change) {
	for _, v := range loose {
		nearest, least := uint32(0), math.Inf(1)
		for _, c := range changes {
			corners := b.triangles[c.corner/3].corners
			if d := geom.TriangleDistance(geom.Of(b.Vertices[v]), b.at(corners[0]), b.at(corners[1]), b.at(corners[2])); d < least {
				nearest, least = c.corner/3, d
			}
		}
		b.carry(v, nearest)
	}
}
