package mesh

import (
	"context"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
)

// A probe is one goroutine's view of the solid: the field, cut off at the bounds.
type probe struct {
	ctx context.Context
	*grid
	*vm.Evaluator
	*buffers

	tape *vm.Tape
	// cut says that the tile reaches the bounds, and capped that the solid was seen beyond them.
	cut, capped bool

	asked   []geom.Vec
	samples []sample
	// sampleCount is how many points have been answered in all.
	sampleCount int
}

// buffers has no pointers, so Go aligns it for vector loads.
type buffers struct {
	boxes     vm.Boxes
	intervals [1]vm.Intervals
	points    vm.Points
	values    [1]vm.Values
	gradients [1]vm.Gradients
	block     vm.Block
}

// A sample is the field at a point. Only the sign of its value is relied on; the rest is a
// hint of where to look next.
type sample struct {
	at       geom.Vec
	value    float64
	gradient geom.Vec
}

func (s *sample) isInside() bool { return s.value < 0 }

func newProbe(ctx context.Context, g *grid, f vm.Func) *probe {
	return &probe{ctx: ctx, grid: g, Evaluator: f.NewEvaluator(), buffers: new(buffers)}
}

// enter makes the probe right within a tile.
func (p *probe) enter(t tile) { p.tape, p.cut = t.tape, !p.isWithinBounds(p.reach(t)) }

func (p *probe) setBox(lane int, b geom.Box) {
	p.boxes.Set(lane, vm.Box{Lo: b.Lo.Rounded(), Hi: b.Hi.Rounded()})
}

func (p *probe) ask(at geom.Vec) { p.asked = append(p.asked, at) }

// answer samples the points that were asked for. The result lasts until the next call.
func (p *probe) answer() []sample {
	p.samples = p.samples[:0]
	for rest := p.asked; len(rest) > 0; rest = rest[min(len(rest), vm.BatchSize):] {
		batch := rest[:min(len(rest), vm.BatchSize)]
		for i, at := range batch {
			p.points.Set(i, float32(at.X), float32(at.Y), float32(at.Z))
		}
		p.evaluate(len(batch))
		for i := range batch {
			p.samples = append(p.samples, p.sample(i))
		}
	}
	p.sampleCount += len(p.asked)
	p.asked = p.asked[:0]
	return p.samples
}

func (p *probe) point(i int) geom.Vec {
	return geom.Of([3]float32{p.points[0].V[i], p.points[1].V[i], p.points[2].V[i]})
}

func (p *probe) sample(i int) sample {
	g := &p.gradients[0]
	return sample{p.point(i), float64(g.V[i]), geom.Of([3]float32{g.D[0][i], g.D[1][i], g.D[2][i]})}
}

// evaluate fills in the gradients of the first n points.
func (p *probe) evaluate(n int) {
	p.Gradients(p.tape, &p.points, n, p.gradients[:])
	if !p.cut {
		return
	}
	g, lo, hi := &p.gradients[0], p.bounds.Lo.Rounded(), p.bounds.Hi.Rounded()
	for i := range n {
		beyond, axis, slope := float32(math.Inf(-1)), 0, float32(0)
		for k := range lo {
			if d := lo[k] - p.points[k].V[i]; d > beyond {
				beyond, axis, slope = d, k, -1
			}
			if d := p.points[k].V[i] - hi[k]; d > beyond {
				beyond, axis, slope = d, k, 1
			}
		}
		if beyond > g.V[i] {
			p.capped = p.capped || g.V[i] < 0 && float64(beyond) > p.gap/4
			g.V[i], g.D[0][i], g.D[1][i], g.D[2][i] = beyond, 0, 0, 0
			g.D[axis][i] = slope
		}
	}
}

// signs has a bit for each sample of a block, which is set if that is inside.
type signs [vm.BatchSize / 64]uint64

// nudge, in gaps, leads off any plane that a designer would type.
var nudge = [3]float64{0.83, 0.61, 0.49}

// signsFrom samples a block. Each sample is a vote among three points close together, so that
// where two faces touch, and rounding leaves a film or a crack, no sample lands in it.
func (p *probe) signsFrom(corner index) signs {
	before, after := p.nudgedSigns(corner, -p.gap), p.nudgedSigns(corner, p.gap)
	if before == after {
		return before
	}
	votes := p.nudgedSigns(corner, 0)
	for i := range votes {
		votes[i] = before[i]&after[i] | votes[i]&(before[i]|after[i])
	}
	return votes
}

func (p *probe) nudgedSigns(corner index, by float64) signs {
	var within [3]uint64
	lo, hi := p.bounds.Lo.Rounded(), p.bounds.Hi.Rounded()
	for axis, first := range corner {
		for i := range 8 {
			at := p.planes[axis][first+i] + float32(by*nudge[axis])
			if p.block.Coords[axis][i] = at; lo[axis] < at && at < hi[axis] {
				within[axis] |= 1 << i
			}
		}
	}
	p.Block(p.tape, &p.block, p.values[:])
	inside, layer := signs(p.values[0].Inside), uint64(0)
	for y := range 8 {
		layer |= within[0] * (within[1] >> y & 1) << (8 * y)
	}
	for z := range inside {
		inside[z] &= layer * (within[2] >> z & 1)
	}
	return inside
}
