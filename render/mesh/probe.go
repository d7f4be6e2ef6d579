package mesh

import (
	"context"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
)

// A probe is one goroutine's view of the solid: the field, cut off at the bounds.
type probe struct {
	ctx context.Context
	*lattice
	*vm.Evaluator
	*buffers

	field field
	// capped says that the solid was seen beyond the bounds.
	capped bool

	asked   []geom.Vec
	samples []sample
	inside  []bool
}

// buffers has no pointers, so Go aligns it for vector loads.
type buffers struct {
	boxes     vm.Boxes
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

// landing is where the sample's tangent plane has the surface, and how far out of that the sample is.
func (s *sample) landing() (on end, height float64) {
	slope := s.gradient.Len()
	normal, height := s.gradient.Scale(1/slope), s.value/slope
	return end{s.at.AddScaled(normal, -height), normal}, height
}

func newProbe(ctx context.Context, l *lattice, f vm.Func) *probe {
	return &probe{ctx: ctx, lattice: l, Evaluator: f.NewEvaluator(), buffers: new(buffers)}
}

func (p *probe) setBox(lane int, b geom.Box) {
	p.boxes.Set(lane, vm.Box{Lo: b.Lo.Rounded(), Hi: b.Hi.Rounded()})
}

func (p *probe) ask(at geom.Vec) { p.asked = append(p.asked, at) }

func (p *probe) load(batch []geom.Vec, offset geom.Vec) {
	for i, at := range batch {
		p.points.Set(i, float32(at.X+offset.X), float32(at.Y+offset.Y), float32(at.Z+offset.Z))
	}
}

func (p *probe) loaded(i int) geom.Vec {
	return geom.XYZ(float64(p.points[0].V[i]), float64(p.points[1].V[i]), float64(p.points[2].V[i]))
}

// answer samples the points that were asked for. The result lasts until the next call.
func (p *probe) answer() []sample {
	p.samples = slices.Grow(p.samples[:0], len(p.asked))[:len(p.asked)]
	rest := p.samples
	for batch := range slices.Chunk(p.asked, vm.BatchSize) {
		p.load(batch, geom.Vec{})
		if p.Gradients(p.field.tape, &p.points, len(batch), p.gradients[:]); p.field.cut {
			p.cutOff(len(batch))
		}
		g := &p.gradients[0]
		for i := range batch {
			s := &rest[i]
			s.at, s.value, s.gradient = p.loaded(i), float64(g.V[i]), geom.XYZ(float64(g.D[0][i]), float64(g.D[1][i]), float64(g.D[2][i]))
		}
		rest = rest[len(batch):]
	}
	p.asked = p.asked[:0]
	return p.samples
}

// answerNear is for samples whose values are taken for distances, up to some reach. Where slopes are false, signs must bear
// that out, and a value is made infinite if they do not.
func (p *probe) answerNear(reach float64) []sample {
	samples := p.answer()
	if !p.hasFalseSlopes {
		return samples
	}
	for i := range samples {
		on, height := samples[i].landing()
		// The shorter step finds a wall that the longer would go through.
		for _, step := range [...]float64{reach, min(2*math.Abs(height)+2*p.gap, reach)} {
			p.ask(samples[i].at.AddScaled(on.normal, -math.Copysign(step, height)))
		}
	}
	inside := p.answerSigns()
	for i := range samples {
		s := &samples[i]
		size, slope := math.Abs(s.value), s.gradient.Len()
		// On a sharp edge no step finds the other sign. An exponential that is this small is near its zero.
		isOnSurface := size < min(2*p.gap*slope, 0.01)
		if inside[2*i] == s.isInside() && inside[2*i+1] == s.isInside() && size < reach*slope && !isOnSurface {
			s.value = math.Copysign(math.Inf(1), s.value)
		}
	}
	return samples
}

// cutOff intersects the first n gradients with the bounds.
func (p *probe) cutOff(n int) {
	g, lo, hi := &p.gradients[0], p.bounds.Lo.Rounded(), p.bounds.Hi.Rounded()
	for i := range n {
		x, y, z, v := p.points[0].V[i], p.points[1].V[i], p.points[2].V[i], g.V[i]
		if !(lo[0]-x > v || x-hi[0] > v || lo[1]-y > v || y-hi[1] > v || lo[2]-z > v || z-hi[2] > v) {
			continue
		}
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

// signsAt appends whether each of some points is inside, once it is moved by an offset.
func (p *probe) signsAt(inside []bool, points []geom.Vec, offset geom.Vec) []bool {
	for batch := range slices.Chunk(points, vm.BatchSize) {
		p.load(batch, offset)
		p.Batch(p.field.tape, &p.points, len(batch), p.values[:])
		for i := range batch {
			inside = append(inside, p.values[0].IsInside(i) && p.bounds.Surrounds(p.loaded(i)))
		}
	}
	return inside
}

// answerSigns is a quicker answer, which says only whether each point is inside.
func (p *probe) answerSigns() []bool {
	p.inside, p.asked = p.signsAt(p.inside[:0], p.asked, geom.Vec{}), p.asked[:0]
	return p.inside
}

// nudge, in gaps, leads off any plane that a designer would type.
var nudge = geom.XYZ(0.83, 0.61, 0.49)

// vote gives the side of each point that has been asked for, and leaves them asked. It is that of two out of three
// points close together, so that where two faces touch, and rounding leaves a film or a crack, no sample lands in it.
func (p *probe) vote() []bool {
	n := len(p.asked)
	p.inside = p.signsAt(p.signsAt(p.inside[:0], p.asked, nudge.Scale(-p.gap)), p.asked, nudge.Scale(p.gap))
	for i := range n {
		if p.inside[i] != p.inside[n+i] {
			p.inside[i] = p.signsAt(p.inside, p.asked[i:i+1], geom.Vec{})[2*n]
		}
	}
	return p.inside[:n]
}

// batches sorts work by its field, since samples are far quicker in bulk.
type batches struct {
	number map[*field]int
	fields []*field
	items  [][]int32
}

// each visits the fields of some items in the order in which they first appear.
func (b *batches) each(count int, fieldOf func(item int) *field, visit func(f *field, items []int32)) {
	if b.number == nil {
		b.number = map[*field]int{}
	}
	last := 0
	for item := range count {
		if f := fieldOf(item); item == 0 || f != b.fields[last] {
			var known bool
			if last, known = b.number[f]; !known {
				last = len(b.fields)
				if b.number[f], b.fields = last, append(b.fields, f); last == len(b.items) {
					b.items = append(b.items, nil)
				}
			}
		}
		b.items[last] = append(b.items[last], int32(item))
	}
	for i, f := range b.fields {
		visit(f, b.items[i])
		b.items[i] = b.items[i][:0]
		delete(b.number, f)
	}
	b.fields = b.fields[:0]
}
