package mesh

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/render/mesh/internal/simplify"
	"github.com/zeroset3d/zeroset/vm"
)

// A gauge measures triangles anywhere against the field. It prunes the tape for ever smaller groups of them.
type gauge struct {
	*probe
	// focused is the whole tape, pruned for the box that all trials are in.
	whole, focused *vm.Tape
	levels         bounds.Levels

	points, homes [][3]float32
	trials        []simplify.Trial
	order         []member
	// measure is what is done with each group, once the probe has its tape.
	measure func(group []member)

	landings []simplify.Landing
	strays   []bool
	// uneven are the triangles that need more samples, and suspects the samples that need signs.
	uneven, owners []owner
	suspects       []suspect
	folds          []fold
	sideSpots      []sideSpot
}

// A member of a group is a trial's number, with its centre.
type member struct {
	center [3]float32
	trial  int32
}

func (b *builder) newGauge() simplify.Gauge {
	return &gauge{probe: newProbe(b.ctx, b.lattice, b.signs), whole: b.signs.Tape()}
}

func (g *gauge) Focus(box geom.Box) {
	level := g.levels.At(0)
	g.setBox(0, box.Grown(g.margin()))
	g.Intervals(g.whole, &g.boxes, 1, level.Intervals[:], &level.Trace)
	g.focused = level.Trace.Simplify(0, &level.Storage)
}

// margin is how far from a triangle it may be sampled.
func (g *gauge) margin() float64 { return g.reach() + creaseInset*g.tolerance }

func (g *gauge) Land(points [][3]float32, trials []simplify.Trial) []simplify.Landing {
	g.landings = slices.Grow(g.landings[:0], len(trials))[:len(trials)]
	g.run(points, trials, g.landCenters)
	return g.landings
}

func (g *gauge) Strays(points, homes [][3]float32, trials []simplify.Trial) []bool {
	g.homes, g.strays = homes, slices.Grow(g.strays[:0], len(trials))[:len(trials)]
	clear(g.strays)
	g.run(points, trials, g.findStrays)
	return g.strays
}

func (g *gauge) run(points [][3]float32, trials []simplify.Trial, measure func([]member)) {
	g.points, g.trials, g.measure, g.order = points, trials, measure, g.order[:0]
	for i := range trials {
		a, b, c := corners(points, trials[i].Corners)
		g.order = append(g.order, member{a.Add(b).Add(c).Scale(1.0 / 3).Float32(), int32(i)})
	}
	if len(trials) > 0 {
		g.descend(g.order, g.focused, 1)
	}
}

func (g *gauge) cornersOf(trial int32) (_, _, _ geom.Vec) {
	return corners(g.points, g.trials[trial].Corners)
}

// boxOf is the one round a group's triangles.
func (g *gauge) boxOf(group []member) geom.Box {
	lo, hi := group[0].center, group[0].center
	for i := range group {
		for _, v := range &g.trials[group[i].trial].Corners {
			for axis, at := range &g.points[v] {
				if at < lo[axis] {
					lo[axis] = at
				} else if at > hi[axis] {
					hi[axis] = at
				}
			}
		}
	}
	return geom.Box{Lo: geom.Of(lo), Hi: geom.Of(hi)}
}

// smallGroup is how many trials are too few to be worth another tape.
func smallGroup(t *vm.Tape) int {
	const longTape = 256
	if t.Len() > longTape {
		return 16
	}
	return 64
}

// divide appends up to so many parts of a group, and leaves small ones whole. Each cut is across the box round a few of their centres.
func divide(parts [][]member, group []member, most, small int) [][]member {
	if most == 1 || len(group) <= small {
		return append(parts, group)
	}
	box := geom.Around(geom.Of(group[0].center), 0)
	for i := 0; i < len(group); i += len(group) / 16 {
		box = box.With(geom.Of(group[i].center))
	}
	axis, half := largest(box.Size()), 0
	middle := float32(box.Center().At(axis))
	for k := range group {
		isLow := group[k].center[axis] < middle
		if group[k], group[half] = group[half], group[k]; isLow {
			half++
		}
	}
	if half == 0 || half == len(group) {
		half = len(group) / 2
	}
	return divide(divide(parts, group[:half], most/2, small), group[half:], most/2, small)
}

// descend prunes a tape for as many parts of a group as there are lanes.
func (g *gauge) descend(group []member, t *vm.Tape, depth int) {
	const shortTape = 48
	if t.Len() <= shortTape || !t.CanSimplify() {
		g.measureWith(t, group)
		return
	}
	level, parts := g.levels.At(depth), divide(make([][]member, 0, vm.Lanes), group, vm.Lanes, smallGroup(t))
	for lane, part := range parts {
		g.setBox(lane, g.boxOf(part).Grown(g.margin()))
	}
	g.Intervals(t, &g.boxes, len(parts), level.Intervals[:], &level.Trace)
	for lane, part := range parts {
		// A short tape that has stopped shrinking has little more to lose.
		if pruned := level.Trace.Simplify(lane, &level.Storage); len(part) > smallGroup(pruned) && (pruned.Len() > 2*shortTape || pruned.Len() < t.Len()/2) {
			g.descend(part, pruned, depth+1)
		} else {
			g.measureWith(pruned, part)
		}
	}
}

func (g *gauge) measureWith(t *vm.Tape, group []member) {
	g.field = field{t, true}
	for batch := range slices.Chunk(group, vm.BatchSize) {
		g.measure(batch)
	}
}

func (g *gauge) landCenters(group []member) {
	for _, m := range group {
		g.ask(geom.Of(m.center))
	}
	for k, s := range g.answer() {
		on, height := s.landing()
		g.landings[group[k].trial] = simplify.Landing{Normal: on.normal, Height: -height}
	}
}
