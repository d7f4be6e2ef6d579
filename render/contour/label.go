package contour

import (
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A label says what is at a point, and outlines run wherever it changes. It is 0 where
// there is nothing, and beyond the bounds.
type label uint64

// The labels of an equation. Where it is NaN there is neither.
const above, below label = 1, 2

// A role is the way in which a function adds to a label.
type role uint8

const (
	region   role = iota // sets its bit where it is below zero
	paint                // puts its colour in the bits above the lowest, where that is set
	equation             // gives below or above
)

// A source is a function, and its part in a label.
type source struct {
	tape *vm.Tape
	role role
	bit  label
}

// A view gives the labels within some box: the bits that are the same all over it,
// and short tapes for the rest.
type view struct {
	known   label
	sources []source
}

func level(channel float32) label {
	if !(channel > 0) {
		return 0
	}
	return label(float32(min(channel, 1)*255) + 0.5)
}

func paintLabel(r, g, b float32) label { return (level(r)<<16 | level(g)<<8 | level(b)) << 1 }

func (s source) atPoint(out []vm.Values, i int) label {
	switch v := out[0].V[i]; {
	case s.role == paint:
		return paintLabel(v, out[1].V[i], out[2].V[i])
	case v < 0:
		return s.bit
	case s.role == equation && v >= 0:
		return above
	}
	return 0
}

func (s source) overBox(out []vm.Intervals, lane int) (l label, settled bool) {
	switch v := out[0].At(lane); {
	case s.role == paint:
		l = paintLabel(v.Lo, out[1].Lo[lane], out[2].Lo[lane])
		return l, l == paintLabel(v.Hi, out[1].Hi[lane], out[2].Hi[lane])
	case v.Inside():
		return s.bit, true
	case s.role == region || v.NaN == expr.AlwaysNaN:
		return 0, v.Outside()
	default:
		return above, v.Lo > 0 && v.NaN == expr.NeverNaN
	}
}

// A verdict is what intervals say of a box.
type verdict struct {
	// known has the bits of the sources that are not open. It is the label if settled.
	known   label
	open    uint64
	settled bool
}

// A labeller is one goroutine's means of finding labels.
type labeller struct {
	*lattice
	engine vm.Engine
	// within is the bounds; painted says that the second source is a paint.
	within  box
	painted bool

	boxes     vm.Boxes
	intervals [3]vm.Intervals
	points    vm.Points
	values    [3]vm.Values
	labels    [vm.BatchSize]label
}

// judge evaluates up to [vm.Lanes] boxes, each widened to hold the votes round its
// nodes. Traces is nil, or has one for each source.
func (w *labeller) judge(v view, boxes []box, traces []vm.Trace) (verdicts [vm.Lanes]verdict) {
	for lane, b := range boxes {
		b = b.grown(w.step / 2)
		w.boxes.Set(lane, vm.Box{Lo: [3]float32{float32(b.lo.x), float32(b.lo.y), w.z}, Hi: [3]float32{float32(b.hi.x), float32(b.hi.y), w.z}})
		verdicts[lane].known = v.known
	}
	for i, s := range v.sources {
		var trace *vm.Trace
		if traces != nil {
			trace = &traces[i]
		}
		w.engine.Intervals(s.tape, &w.boxes, len(boxes), w.intervals[:s.tape.Outputs()], trace)
		for lane := range boxes {
			if l, settled := s.overBox(w.intervals[:], lane); settled {
				verdicts[lane].known |= l
			} else {
				verdicts[lane].open |= 1 << i
			}
		}
	}
	for lane, b := range boxes {
		b, r := b.grown(w.step/2), &verdicts[lane]
		unpainted := w.painted && r.known&1 == 0 && (r.open&1 == 0 || v.sources[0].role == paint)
		if unpainted || !b.overlaps(w.within) {
			*r = verdict{}
		}
		r.settled = r.open == 0 && (r.known == 0 || w.within.holds(b.lo) && w.within.holds(b.hi))
	}
	return verdicts
}

func (w *labeller) put(i int, p point) { w.points.Set(i, float32(p.x), float32(p.y), w.z) }

func (w *labeller) get(i int) point {
	return point{float64(w.points[0].V[i]), float64(w.points[1].V[i])}
}

// sample labels the first n points that were put. The result lasts until the next call.
func (w *labeller) sample(v view, n int) []label {
	labels := w.labels[:n]
	for i := range labels {
		labels[i] = v.known
	}
	for _, s := range v.sources {
		w.engine.Batch(s.tape, &w.points, n, w.values[:s.tape.Outputs()])
		for i := range labels {
			labels[i] |= s.atPoint(w.values[:], i)
		}
	}
	for i, l := range labels {
		if l != 0 && (w.painted && l&1 == 0 || !w.within.holds(w.get(i))) {
			labels[i] = 0
		}
	}
	return labels
}

// voters are where a node's label is sampled, in steps. Any edge leaves most of them on the
// node's side, but no line holds more than three: so the seam between shapes that
// touch, or the sliver that rounding leaves of a flush cut, is outvoted.
var voters = [...]point{{0, 0}, {0.5, 0.125}, {-0.5, -0.125}, {0.125, 0.5}, {-0.125, -0.5}, {-0.375, 0.375}, {0.375, -0.375}}

// elect gives the commonest label, and the first of those that tie.
func elect(votes []label) (winner label) {
	most := 0
	for i := 0; len(votes)-i > most; i++ {
		count := 0
		for _, l := range votes[i:] {
			if l == votes[i] {
				count++
			}
		}
		if count > most {
			winner, most = votes[i], count
		}
	}
	return winner
}

// vote labels the nodes.
func (w *labeller) vote(v view, nodes []node, labels []label) {
	for i, n := range nodes {
		at := w.at(n)
		for k, offset := range voters {
			w.put(i*len(voters)+k, at.plus(offset.times(w.step)))
		}
	}
	votes := w.sample(v, len(nodes)*len(voters))
	for i := range nodes {
		labels[i] = elect(votes[i*len(voters):][:len(voters)])
	}
}
