package contour

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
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
	roleRegion   role = iota // sets its bit where it is below zero
	roleColor                // puts its colour in the bits above the lowest, where that is set
	roleEquation             // gives below or above
)

// A labelSource is a function, and its part in a label.
type labelSource struct {
	tape *vm.Tape
	role role
	bit  label
}

// A classifier gives the labels within some box. It has the bits that are the same all over the
// box, and pruned tapes for the rest.
type classifier struct {
	known   label
	sources []labelSource
}

// A pruner has the memory in which to prune a classifier's tapes.
type pruner struct {
	traces  []vm.Trace
	tapes   []vm.Tape
	sources []labelSource
}

func newPruner(v classifier) pruner {
	return pruner{traces: make([]vm.Trace, len(v.sources)), tapes: make([]vm.Tape, len(v.sources))}
}

// prune gives the classifier for one of the boxes that were traced. It lasts until the next call.
func (p *pruner) prune(v classifier, lane int, r boxLabel) classifier {
	p.sources = p.sources[:0]
	for k, s := range v.sources {
		if r.ambiguous>>k&1 != 0 {
			s.tape = p.traces[k].Simplify(lane, &p.tapes[k])
			p.sources = append(p.sources, s)
		}
	}
	return classifier{r.known, p.sources}
}

func toByte(channel float32) label {
	if !(channel > 0) {
		return 0
	}
	return label(float32(min(channel, 1)*255) + 0.5)
}

func colorLabel(r, g, b float32) label { return (toByte(r)<<16 | toByte(g)<<8 | toByte(b)) << 1 }

// addAtPoints adds its part to the label of each point.
func (s *labelSource) addAtPoints(out []vm.Values, labels []label) {
	values := out[0].V[:len(labels)]
	switch s.role {
	case roleColor:
		for i, red := range values {
			labels[i] |= colorLabel(red, out[1].V[i], out[2].V[i])
		}
	case roleEquation:
		for i, v := range values {
			if v < 0 {
				labels[i] |= s.bit
			} else if v >= 0 {
				labels[i] |= above
			}
		}
	case roleRegion:
		for i := range labels {
			labels[i] |= s.bit & -label(out[0].Inside[i>>6&3]>>(i&63)&1)
		}
	}
}

func (s labelSource) overBox(out []vm.Intervals, lane int) (l label, settled bool) {
	switch v := out[0].At(lane); {
	case s.role == roleColor:
		l = colorLabel(v.Lo, out[1].Lo[lane], out[2].Lo[lane])
		return l, l == colorLabel(v.Hi, out[1].Hi[lane], out[2].Hi[lane])
	case v.Inside():
		return s.bit, true
	case s.role == roleRegion || v.NaN == expr.AlwaysNaN:
		return 0, v.Outside()
	default:
		return above, v.Lo > 0 && v.NaN == expr.NeverNaN
	}
}

// A boxLabel is what intervals say of the labels in a box.
type boxLabel struct {
	// known has the bits of the sources that intervals decide.
	known label
	// ambiguous has a bit for each of the other sources, by its index.
	ambiguous uint64
	// settled says that known is the label of the whole box.
	settled bool
}

// A labeller is one goroutine's means of finding labels.
type labeller struct {
	*lattice
	engine vm.Engine
	// Labels are 0 outside within, which is the bounds or slightly more.
	within geom.Box2
	// hasColor says that the second source gives colours.
	hasColor bool

	boxes     vm.Boxes
	intervals [3]vm.Intervals
	points    vm.Points
	values    [3]vm.Values
	labels    [vm.BatchSize]label
}

// labelBoxes evaluates intervals over up to [vm.Lanes] boxes. Each is widened to hold the points
// that vote for its nodes. traces is nil, or has one for each source.
func (w *labeller) labelBoxes(v classifier, boxes []geom.Box2, traces []vm.Trace) (boxLabels [vm.Lanes]boxLabel) {
	half, x, y, z := w.step/2, &w.boxes[0], &w.boxes[1], &w.boxes[2]
	for lane := range boxes {
		b := &boxes[lane]
		x.Lo[lane], y.Lo[lane], z.Lo[lane] = float32(b.Lo.X-half), float32(b.Lo.Y-half), w.z
		x.Hi[lane], y.Hi[lane], z.Hi[lane] = float32(b.Hi.X+half), float32(b.Hi.Y+half), w.z
		boxLabels[lane].known = v.known
	}
	for i, s := range v.sources {
		var trace *vm.Trace
		if traces != nil {
			trace = &traces[i]
		}
		w.engine.Intervals(s.tape, &w.boxes, len(boxes), w.intervals[:s.tape.Outputs()], trace)
		for lane := range boxes {
			if l, settled := s.overBox(w.intervals[:], lane); settled {
				boxLabels[lane].known |= l
			} else {
				boxLabels[lane].ambiguous |= 1 << i
			}
		}
	}
	inner, outer := w.within.Grown(-half), w.within.Grown(half)
	for lane := range boxes {
		b, r := &boxes[lane], &boxLabels[lane]
		isEmpty := w.hasColor && r.known&1 == 0 && (r.ambiguous&1 == 0 || v.sources[0].role == roleColor)
		if isEmpty || !b.Overlaps(outer) {
			*r = boxLabel{}
		}
		r.settled = r.ambiguous == 0 && (r.known == 0 || inner.Surrounds(b.Lo) && inner.Surrounds(b.Hi))
	}
	return boxLabels
}

func (w *labeller) setPoint(i int, p geom.Vec2) { w.points.Set(i, float32(p.X), float32(p.Y), w.z) }

func (w *labeller) pointAt(i int) geom.Vec2 {
	return geom.XY(float64(w.points[0].V[i]), float64(w.points[1].V[i]))
}

// labelPoints labels the first n points that were set. The result lasts until the next call.
func (w *labeller) labelPoints(v classifier, n int) []label {
	labels := w.labels[:n]
	for i := range labels {
		labels[i] = v.known
	}
	for _, s := range v.sources {
		w.engine.Batch(s.tape, &w.points, n, w.values[:s.tape.Outputs()])
		s.addAtPoints(w.values[:], labels)
	}
	for i, l := range labels {
		if l != 0 && (w.hasColor && l&1 == 0 || !w.within.Surrounds(w.pointAt(i))) {
			labels[i] = 0
		}
	}
	return labels
}

// voteOffsets are where a node's label is sampled, in steps. Any edge leaves most of them on the
// node's side, but no line holds more than three: so the seam between shapes that
// touch, or the sliver that rounding leaves of a flush cut, is outvoted.
var voteOffsets = [...]geom.Vec2{
	{}, {X: 0.5, Y: 0.125}, {X: -0.5, Y: -0.125}, {X: 0.125, Y: 0.5}, {X: -0.125, Y: -0.5}, {X: -0.375, Y: 0.375}, {X: 0.375, Y: -0.375},
}

// majority gives the commonest label, and the first of those that tie.
func majority(votes []label) (winner label) {
	most := 0
	for i := 0; len(votes)-i > most && 2*most <= len(votes); i++ {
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

// labelNodes labels each node by a majority vote of the points round it.
func (w *labeller) labelNodes(v classifier, nodes []node, labels []label) {
	for i, n := range nodes {
		at := w.at(n)
		for k, offset := range voteOffsets {
			w.setPoint(i*len(voteOffsets)+k, at.Add(offset.Scale(w.step)))
		}
	}
	votes := w.labelPoints(v, len(nodes)*len(voteOffsets))
	for i := range nodes {
		labels[i] = majority(votes[i*len(voteOffsets):][:len(voteOffsets)])
	}
}
