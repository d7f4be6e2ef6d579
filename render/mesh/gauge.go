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
	whole  *vm.Tape
	levels bounds.Levels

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
	onSides        []geom.Vec
	onFeathers     []featherSpot
}

// A member of a group is a trial's number, with its centre.
type member struct {
	center [3]float32
	trial  int32
}

func (b *builder) newGauge() simplify.Gauge {
	return &gauge{probe: newProbe(b.ctx, b.lattice, b.signs), whole: b.signs.Tape()}
}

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
		g.descend(g.order, g.whole, 0)
	}
}

func (g *gauge) cornersOf(trial int32) (_, _, _ geom.Vec) {
	return corners(g.points, g.trials[trial].Corners)
}

// boxesOf gives those round a group's triangles, and round their centres.
func (g *gauge) boxesOf(group []member) (all, centers geom.Box) {
	first := group[0].center
	lo, hi := [2][3]float32{first, first}, [2][3]float32{first, first}
	include := func(box int, p *[3]float32) {
		for axis, at := range p {
			if at < lo[box][axis] {
				lo[box][axis] = at
			} else if at > hi[box][axis] {
				hi[box][axis] = at
			}
		}
	}
	for i := range group {
		for _, v := range &g.trials[group[i].trial].Corners {
			include(0, &g.points[v])
		}
		include(1, &group[i].center)
	}
	return geom.Box{Lo: geom.Of(lo[0]), Hi: geom.Of(hi[0])}, geom.Box{Lo: geom.Of(lo[1]), Hi: geom.Of(hi[1])}
}

func (g *gauge) descend(group []member, t *vm.Tape, depth int) {
	const shortTape, smallGroup, deepest = 48, 64, 64
	if t.Len() > shortTape && t.CanSimplify() {
		box, centers := g.boxesOf(group)
		level := g.levels.At(depth)
		g.setBox(0, box.Grown(g.reach()+creaseInset*g.tolerance))
		g.Intervals(t, &g.boxes, 1, level.Intervals[:], &level.Trace)
		t = level.Trace.Simplify(0, &level.Storage)
		axis, half := largest(centers.Size()), 0
		middle := float32(centers.Center().At(axis))
		for k, m := range group {
			if m.center[axis] < middle {
				group[k], group[half] = group[half], m
				half++
			}
		}
		if len(group) > smallGroup && half > 0 && half < len(group) && depth < deepest {
			g.descend(group[:half], t, depth+1)
			g.descend(group[half:], t, depth+1)
			return
		}
	}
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
