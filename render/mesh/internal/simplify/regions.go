package simplify

import (
	"math"
	"slices"
)

// A region is a box, without its upper faces, and the triangles that may reach into it.
type region struct {
	lo, hi    [3]float32
	triangles []uint32
}

func (r *region) holds(p *[3]float32) bool {
	return r.lo[0] <= p[0] && p[0] < r.hi[0] && r.lo[1] <= p[1] && p[1] < r.hi[1] && r.lo[2] <= p[2] && p[2] < r.hi[2]
}

// partition cuts space until no region has more than some triangles, with a share of them below each cut.
// It lists the largest first, so that no thread is left with one at the end.
func (s *simplifier) partition(most int, share float64) (regions []region, total int) {
	const far = math.MaxFloat32
	all := region{[3]float32{-far, -far, -far}, [3]float32{far, far, far}, make([]uint32, len(s.Triangles))}
	for i := range all.triangles {
		all.triangles[i] = uint32(i)
	}
	for open := []region{all}; len(open) > 0; {
		r := open[len(open)-1]
		open = open[:len(open)-1]
		if len(r.triangles) > most {
			if axis, at, ok := s.bestCut(r.triangles, share); ok {
				open = s.cut(open, r, axis, at)
				continue
			}
		}
		regions, total = append(regions, r), total+len(r.triangles)
	}
	slices.SortStableFunc(regions, func(a, b region) int { return len(b.triangles) - len(a.triangles) })
	return regions, total
}

// sides says whether a triangle reaches below a plane, and above it.
func (s *simplifier) sides(triangle uint32, axis int, at float32) (below, above bool) {
	t := &s.Triangles[triangle]
	a, b, c := s.Vertices[t[0]][axis] < at, s.Vertices[t[1]][axis] < at, s.Vertices[t[2]][axis] < at
	return a || b || c, !a || !b || !c
}

// bestCut goes by a sample. It picks the longest axis of those across which few triangles straddle, if there is one.
func (s *simplifier) bestCut(triangles []uint32, share float64) (axis int, at float32, ok bool) {
	const count = 128
	var sample [count]uint32
	for i := range sample {
		sample[i] = triangles[i*len(triangles)/count]
	}
	best := 0.0
	for k := range 3 {
		var places [count]float32
		for i, t := range sample {
			corners := &s.Triangles[t]
			places[i] = (s.Vertices[corners[0]][k] + s.Vertices[corners[1]][k] + s.Vertices[corners[2]][k]) / 3
		}
		slices.Sort(places[:])
		cut, lower, upper := places[int(share*count)], 0, 0
		for _, t := range sample {
			below, above := s.sides(t, k, cut)
			if below {
				lower++
			}
			if above {
				upper++
			}
		}
		straddlers := float64(lower + upper - count)
		if merit := float64(places[count*7/8]-places[count/8]) / (1 + straddlers*straddlers); merit > best && max(lower, upper) < count*7/8 && straddlers < count/4 {
			axis, at, ok, best = k, cut, true, merit
		}
	}
	return axis, at, ok
}

// cut appends the two parts of a region. The lower keeps its memory.
func (s *simplifier) cut(regions []region, r region, axis int, at float32) []region {
	lower, upper := r, r
	lower.hi[axis], upper.lo[axis] = at, at
	lower.triangles, upper.triangles = r.triangles[:0], make([]uint32, 0, len(r.triangles)*2/3)
	for _, t := range r.triangles {
		below, above := s.sides(t, axis, at)
		if below {
			lower.triangles = append(lower.triangles, t)
		}
		if above {
			upper.triangles = append(upper.triangles, t)
		}
	}
	return append(regions, lower, upper)
}

// A numbering gives a block's own numbers to the mesh's vertices. It is a hash table with linear probing.
type numbering struct {
	slots []struct{ global, local uint32 }
}

// reset makes room for the vertices of some triangles.
func (n *numbering) reset(triangles int) {
	size := 64
	for size <= 3*triangles {
		size *= 2
	}
	n.slots = slices.Grow(n.slots[:0], size)[:size]
	clear(n.slots)
}

// of gives a vertex the next number, unless it has one.
func (n *numbering) of(global, next uint32) uint32 {
	const golden = 0x9e3779b97f4a7c15
	for i := int(uint64(global) * golden >> 33); ; i++ {
		switch slot := &n.slots[i&(len(n.slots)-1)]; slot.global {
		case 0:
			slot.global, slot.local = global+1, next
			return next
		case global + 1:
			return slot.local
		}
	}
}
