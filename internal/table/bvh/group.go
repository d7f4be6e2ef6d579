package bvh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
)

// A neighbourhood is the tree, pruned for a box round a group of points. It is kept, since a ray that marches or
// a root that is bisected soon comes back to the same box. Each part is found when it is first needed.
type neighbourhood struct {
	box    geom.Box
	region Region
	radius float64 // of the group that it was made for, or 0 if there is none

	// near has the triangles within reach of the box, and touched those that may meet it.
	near    []jobs.Job
	touched []int32
	reach   float64
	// rivals has any others that can be the nearest to a point of the box, and within rivalReach of it.
	rivals     []jobs.Job
	rivalReach float64
	sieve      sieve
	// clearance is how far the box is from the surface, or 0 if that is not known.
	clearance float64

	hasWinding bool
	anchor     [3]float32
	winding    float32 // at the anchor, or NaN if each point needs a ray of its own
	shadows    []float32
	shadowJobs []jobs.Job
}

// A recollection is what a query keeps of one tree, from one batch to the next.
type recollection struct {
	tree uint64
	// recent has the neighbourhoods of about one batch, and oldest is the next to be replaced.
	recent [8]neighbourhood
	oldest int
	// signed is the last whose winding numbers were found, or nil.
	signed *neighbourhood
	// guess is the last nearest triangle.
	guess int32
	ball  ball // the last whose winding number was found
	// distance is about that of the last group from the surface.
	distance float64
}

func (r *recollection) begin(tree uint64) {
	if r.tree != tree {
		r.tree, r.signed, r.guess, r.ball, r.distance = tree, nil, NoTriangle, ball{}, 0
		for i := range r.recent {
			r.recent[i].radius = 0
		}
	}
}

// find gives one that holds the box of n points, or nil. If it is much larger, it has so few rivals that trying them is quicker than a search.
func (r *recollection) find(box geom.Box, radius float64, n int) *neighbourhood {
	const fewJobs = 96
	for i := range r.recent {
		h := &r.recent[(r.oldest+len(r.recent)-1-i)%len(r.recent)]
		if 0 < h.radius && (h.radius < 1.25*radius || h.clearance > 0 && len(h.rivals)*wholes(n) <= fewJobs) && h.box.Holds(box) {
			return h
		}
	}
	return nil
}

// add replaces the oldest with one that has no triangles yet.
func (r *recollection) add(box geom.Box, radius, reach float64) *neighbourhood {
	h := &r.recent[r.oldest]
	r.oldest = (r.oldest + 1) % len(r.recent)
	h.box, h.region, h.radius, h.reach = box, geom.ParallelepipedOf(box), radius, reach
	h.near, h.touched, h.rivalReach, h.clearance, h.hasWinding = h.near[:0], h.touched[:0], 0, 0, false
	return h
}

func jobFor(triangle int32) jobs.Job { return jobs.Job{B: frameAt(triangle), Imm: float32(triangle)} }

// measureGroup is false if the points have too many candidates. It tries the triangles that are close to their box, which
// are all that points on the surface need, and then any others that can be nearer.
func (q *Query) measureGroup(from, to int, box geom.Box, radius float64) bool {
	b, h, n := &q.batch, q.last.find(box, radius, to-from), to-from
	leaves := min(5+n, 12+2048/n) // beyond which it is quicker to split, or to take each point alone
	switch {
	case h != nil:
	case b.wants&Distances != 0 && q.last.distance > radius:
		h = q.newDistantNeighbourhood(box, radius, min(4*leaves, mostSifted))
	default:
		h = q.newNeighbourhood(box, radius, n, leaves)
	}
	if h == nil {
		return false
	}
	if b.wants&Distances != 0 {
		fill(b.row(rowLeast, from, to), b.limit*b.limit)
		q.tryAll(from, to, h.near)
		if furthest := b.furthest(from, to); furthest > h.reach {
			if furthest > h.rivalReach && !q.findRivals(h, furthest, min(4*leaves, mostSifted)) {
				return false
			}
			if h.sieve.pays() {
				q.sift(from, to, &h.sieve, h.rivals)
			} else {
				q.tryAll(from, to, h.rivals)
			}
		}
		q.last.distance = math.Sqrt(float64(b.words[rowLeast+(from+to)/2]))
	}
	if b.wants&Signs != 0 {
		q.findWindings(h, from, to)
	}
	return true
}

// newNeighbourhood is for n points. It gives nil if they have too many triangles near them.
func (q *Query) newNeighbourhood(box geom.Box, radius float64, n, leaves int) *neighbourhood {
	const mostTests = 6000 // of a point and a triangle, which cost about as much as making two more
	box = box.Grown(radius / 16)
	region, reach := geom.ParallelepipedOf(box), 0.0
	if q.batch.wants&Distances != 0 {
		if reach = radius / 16; float64(q.batch.limit) < radius/2 { // so that one search is enough
			reach = max(reach, float64(q.batch.limit)*(1+4*slack))
		}
	}
	near, ok := q.Within(&region, reach, leaves)
	if !ok || reach > 0 && n*len(near) > mostTests {
		return nil
	}
	h := q.last.add(box, radius, reach)
	for _, c := range near {
		h.near = append(h.near, jobFor(c.Triangle))
		if q.Gap(c) <= 0 {
			h.touched = append(h.touched, c.Triangle)
		}
	}
	return h
}

// newDistantNeighbourhood is for points that are likely to be away from the surface, as those of an offset are. One search
// finds their rivals, among which are any triangles that touch the box. It gives nil if they fill more than some leaves.
func (q *Query) newDistantNeighbourhood(box geom.Box, radius float64, leaves int) *neighbourhood {
	box = box.Grown(q.last.distance / 16)
	region := geom.ParallelepipedOf(box)
	q.last.guess = q.guessNearest(region.Center, radius)
	rivals, ok := q.Rivals(&region, q.CeilingOf(q.last.guess, &region), leaves, nil)
	if !ok {
		return nil
	}
	h, clearance := q.last.add(box, radius, 0), f32.Inf
	h.rivals = h.rivals[:0]
	for _, c := range rivals {
		gap := q.Gap(c)
		if h.rivals = append(h.rivals, jobFor(c.Triangle)); gap < clearance {
			clearance = gap
		}
		if gap <= 0 {
			h.touched = append(h.touched, c.Triangle)
		}
	}
	h.rivalReach, h.clearance = math.Inf(1), max(float64(clearance), 0)
	h.sieve.set(q.Tree, h.rivals)
	return h
}

// guessNearest searches only the leaves of a recent neighbourhood, if one is close to a point.
func (q *Query) guessNearest(p geom.Vec, radius float64) (triangle int32) {
	r := &q.last
	for i := range r.recent {
		h := &r.recent[(r.oldest+len(r.recent)-1-i)%len(r.recent)]
		if h.radius > 0 && h.clearance > 0 && h.box.Grown(radius).Surrounds(p) {
			q.open = q.open[:0]
			for _, first := range h.sieve.firsts[:len(h.sieve.boxes)] {
				q.open = append(q.open, q.under(0, int(h.rivals[first].Imm)/Width))
			}
			return q.nearestOpen(p)
		}
	}
	triangle, _ = q.Nearest(p.Float32())
	return triangle
}

// furthest is at least the distance of each point from its nearest triangle so far.
func (b *batch) furthest(from, to int) float64 {
	worst := uint32(0) // squares are in the order of their bits
	for _, squared := range b.row(rowLeast, from, to) {
		worst = max(worst, math.Float32bits(squared))
	}
	return math.Sqrt(float64(math.Float32frombits(worst))) * (1 + slack)
}

func (q *Query) findRivals(h *neighbourhood, furthest float64, leaves int) bool {
	nearest, _ := q.Nearest(h.region.Center.Float32())
	ceiling, reach := q.CeilingOf(nearest, &h.region), math.Inf(1)
	if wanted := 1.25 * furthest; wanted < ceiling.Most {
		ceiling.Most, reach = wanted, wanted
	}
	rivals, ok := q.Rivals(&h.region, ceiling, leaves, nil)
	if !ok {
		return false
	}
	h.rivals, h.rivalReach = h.rivals[:0], reach
	tried := h.near // in the order of their triangles, as the rivals are
	for _, c := range rivals {
		for len(tried) > 0 && int32(tried[0].Imm) < c.Triangle {
			tried = tried[1:]
		}
		if len(tried) == 0 || int32(tried[0].Imm) != c.Triangle {
			h.rivals = append(h.rivals, jobFor(c.Triangle))
		}
	}
	h.sieve.set(q.Tree, h.rivals)
	return true
}

// These measure eight points against one triangle.
var (
	leastKernel = &jobs.Kernel{StepA: Width, Write: func(w jobs.Writer) {
		w.StoreA(rowLeast, w.Lesser(squaredFrom(w), w.LoadA(rowLeast)))
	}}
	nearestKernel = &jobs.Kernel{StepA: Width, Write: func(w jobs.Writer) {
		squared, least, nearest := squaredFrom(w), w.LoadA(rowLeast), w.LoadA(rowNearest)
		wins := w.Or(w.Less(squared, least), w.And(w.Equal(squared, least), w.Less(w.Imm(), nearest)))
		w.StoreA(rowNearest, w.Select(wins, w.Imm(), nearest))
		w.StoreA(rowLeast, w.Lesser(squared, least))
	}}
)

func squaredFrom(w jobs.Writer) value {
	return writer{w}.triangle(w.SplatB, jobs.VecAt(w.LoadA, rowPoints, rowWords)).squared
}

func (b *batch) kernel() *jobs.Kernel {
	if b.wants&Triangles == Triangles {
		return nearestKernel
	}
	return leastKernel
}

func (q *Query) tryAll(from, to int, triangles []jobs.Job) {
	q.runOn(from, to, q.batch.kernel(), triangles, q.frames)
}

// runOn does each job for all the points of a group.
func (q *Query) runOn(from, to int, k *jobs.Kernel, list []jobs.Job, data []float32) {
	for i := range list {
		list[i].A, list[i].Repeats = uint32(from), uint32((to-from+k.StepA-1)/k.StepA)
	}
	q.Runner.Run(k, list, q.batch.words[:], data, nil)
}
