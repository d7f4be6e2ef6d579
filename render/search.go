package render

import (
	"context"
	"image"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
)

// A raySearch finds where rays enter a solid, even between two slices. It costs several times as
// much as raycast, so only the rays that walls.go picks have it.
//
// A ray moves on by steps that intervals show to be empty, and shortens a step that they do not.
// Once that is within a slice, Newton's method looks for a point just inside the surface. So
// the field's values only speed the search, and it also ends where they jump or mislead.
type raySearch struct {
	ctx       context.Context
	proj      *projection
	grid      *grid
	transform *vm.Tape
	// slice is the thickness of one.
	slice float32
	// rounding is how far inside a point must be. Two faces that lie flush leave a film that is less deep.
	rounding float32
	// gauges says to find out which rays leave the solid again within a slice.
	gauges bool
}

// A ray is the state of one pixel's search.
type ray struct {
	pixel image.Point
	u, v  float32
	// All in front of t is empty. Once the ray has hit, t is inside.
	t, step float32
	// probes counts those that have missed in this stretch.
	probes                    int
	hasHit, isThin, hasShrunk bool
}

func newRaySearch(ctx context.Context, proj *projection, g *grid, transform *vm.Tape) *raySearch {
	largest := proj.target.Len() + proj.far - proj.near
	if proj.spread != 0 {
		largest += 1 / proj.spread // the transform goes by way of the eye
	}
	return &raySearch{ctx: ctx, proj: proj, grid: g, transform: transform, slice: float32(g.step[2]), rounding: float32(0x1p-21 * largest)}
}

// run searches the rays of some pixels of a tile, at most a batch of them.
func (s *raySearch) run(w *worker, t *vm.Tape, tile image.Rectangle, pixels []image.Point) []ray {
	rays, open := w.rays[:len(pixels)], w.openRays[:len(pixels)]
	for i, p := range pixels {
		rays[i], open[i] = ray{pixel: p, u: s.grid.coords[0][p.X], v: s.grid.coords[1][p.Y]}, uint8(i)
	}
	level, slices := 0, max(tile.Dx(), tile.Dy(), microtileSide)
	for ; slices*vm.Lanes < s.grid.size[2]; slices *= vm.Lanes {
		level++
	}
	s.split(w, t, tile, open, 0, slices, level)
	return rays
}

// split culls sixteen stretches of a tile, each of so many slices, down to those of level 0, which
// are about as deep as the tile is wide. It returns the rays that pass through them all.
func (s *raySearch) split(w *worker, t *vm.Tape, tile image.Rectangle, open []uint8, front, slices, level int) []uint8 {
	l, last := w.levels[len(w.levels)-1-level], s.grid.size[2]-1
	lanes := min(ceilDiv(last-front, slices), vm.Lanes)
	for lane := range lanes {
		s.grid.enclose(&w.boxes, lane, tile, front+lane*slices, front+(lane+1)*slices+2) // gauge looks a slice further
	}
	w.evaluateIntervals(t, s.transform, l)
	for lane := 0; lane < lanes && len(open) > 0 && s.ctx.Err() == nil; lane++ {
		switch from := front + lane*slices; {
		case l.intervals[0].At(lane).Outside():
		case level > 0:
			open = s.split(w, l.trace.Simplify(lane, &l.storage), tile, open, from, slices/vm.Lanes, level-1)
		default:
			open = s.cross(w, l.trace.Simplify(lane, &l.storage), open, s.grid.coords[2][from], s.grid.coords[2][min(from+slices, last)])
		}
	}
	return open
}

// cross takes rays from one depth to another, all in step, and returns those that get there.
func (s *raySearch) cross(w *worker, t *vm.Tape, open []uint8, from, to float32) []uint8 {
	var movingStorage, nearStorage, hitStorage [vm.BatchSize]uint8
	for _, i := range open {
		r := &w.rays[i]
		r.t, r.step, r.probes, r.hasShrunk = from, to-from, 0, false
	}
	for moving := append(movingStorage[:0], open...); len(moving) > 0; {
		s.probe(w, t, s.advance(w, t, moving, to, nearStorage[:0]), to)
		left := moving[:0]
		for _, i := range moving {
			if r := &w.rays[i]; !r.hasHit && r.t < to {
				left = append(left, i)
			}
		}
		moving = left
	}
	hit, passed := hitStorage[:0], open[:0]
	for _, i := range open {
		if w.rays[i].hasHit {
			hit = append(hit, i)
		} else {
			passed = append(passed, i)
		}
	}
	if s.gauges && len(hit) > 0 {
		s.gauge(w, t, hit)
	}
	return passed
}

// advance tries each ray's step. It adds to near those that may meet the surface within a slice.
func (s *raySearch) advance(w *worker, t *vm.Tape, moving []uint8, end float32, near []uint8) []uint8 {
	for ; len(moving) > 0; moving = moving[min(vm.Lanes, len(moving)):] {
		group := moving[:min(vm.Lanes, len(moving))]
		x, y, z := &w.boxes[0], &w.boxes[1], &w.boxes[2]
		for lane, i := range group {
			r := &w.rays[i]
			x.Lo[lane], x.Hi[lane], y.Lo[lane], y.Hi[lane], z.Lo[lane], z.Hi[lane] = r.u, r.u, r.v, r.v, r.t, min(r.t+r.step, end)
		}
		w.Intervals(s.transform, &w.boxes, len(group), w.modelBoxes[:], nil)
		w.Intervals(t, &w.modelBoxes, len(group), w.interval[:], nil)
		for lane, i := range group {
			switch r := &w.rays[i]; {
			case w.interval[0].At(lane).Outside():
				r.move()
			case r.step > s.slice:
				r.shrink(max(r.step/4, s.slice))
			default:
				near = append(near, i)
			}
		}
	}
	return near
}

// move lengthens the step only after two in a row, since a ray that had to shorten it is closing on something.
func (r *ray) move() {
	r.t += r.step
	if !r.hasShrunk {
		r.step *= 2
	}
	r.hasShrunk = false
}

func (r *ray) shrink(step float32) { r.step, r.hasShrunk = step, true }

// shortestStep is the step that a ray takes without proof. It grows after many probes, as on a ray that
// skims a surface, so that every search ends soon.
func (s *raySearch) shortestStep(r *ray) float32 {
	const patience, probesPerDoubling = 24, 2
	return min(s.rounding*float32(int(1)<<min(max(r.probes-patience, 0)/probesPerDoubling, 30)), s.slice)
}

// probe tests each ray where it is, and then where Newton's method puts the surface, or else at the end of its step.
func (s *raySearch) probe(w *worker, t *vm.Tape, near []uint8, end float32) {
	if len(near) == 0 {
		return
	}
	depths := &w.points[2].V
	for k, i := range near {
		w.points.Set(k, w.rays[i].u, w.rays[i].v, w.rays[i].t)
	}
	w.Gradients(t, w.transformed(s.transform, len(near)), len(near), w.gradients[:])
	for k, i := range near {
		r := &w.rays[i]
		value, slope, margin := s.along(r, &w.gradients[0], k)
		r.hasHit = value < -margin
		ahead := (value + 2*margin) / -slope
		if !(ahead > 0 && ahead <= s.slice) {
			ahead = r.step
		}
		depths[k] = min(r.t+ahead, end)
	}
	w.Gradients(t, w.transformed(s.transform, len(near)), len(near), w.gradients[:])
	for k, i := range near {
		r := &w.rays[i]
		// Where the field rises, the point may be by the wall's far side, with the wrong normal and colour.
		switch value, slope, margin := s.along(r, &w.gradients[0], k); {
		case r.hasHit:
		case value < -margin && slope <= 0:
			r.t, r.hasHit = depths[k], true
		case r.step <= s.shortestStep(r):
			r.move()
		default:
			r.shrink(r.step / 2)
		}
		r.probes++
	}
}

// along gives the field at a point of a ray, its derivative along the ray, and how much rounding may change it.
func (s *raySearch) along(r *ray, g *vm.Gradients, k int) (value, slope, margin float32) {
	gradient, p := geom.XYZ(float64(g.D[0][k]), float64(g.D[1][k]), float64(g.D[2][k])), s.proj
	length := gradient.Len()
	if !(length <= math.MaxFloat32) {
		return g.V[k], 0, 0
	}
	aside := float64(r.u)*gradient.Dot(p.right) + float64(r.v)*gradient.Dot(p.up)
	return g.V[k], float32(gradient.Dot(p.forward) + aside*p.spread), float32(length) * s.rounding
}

// gauge marks the rays that are outside again within a slice of their hits.
func (s *raySearch) gauge(w *worker, t *vm.Tape, hit []uint8) {
	const samples = 4
	for n := range samples {
		for k, i := range hit {
			r := &w.rays[i]
			w.points.Set(k, r.u, r.v, r.t+s.slice*float32(n+1)/samples)
		}
		w.Batch(t, w.transformed(s.transform, len(hit)), len(hit), w.values[:])
		for k, i := range hit {
			w.rays[i].isThin = w.rays[i].isThin || !w.values[0].IsInside(k)
		}
	}
}
