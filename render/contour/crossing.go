package contour

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
)

const (
	// mostAmbiguous is how many of the 16 parts of a short line may be ambiguous. With more the
	// intervals tell nothing, and only the parts whose ends differ are searched.
	mostAmbiguous = 12
	// stepParts is how finely a step is cut, twice over, to place a crossing between two nodes.
	stepParts = 8
	// shortTape is the length of a tape that is not worth pruning along a line.
	shortTape = 64
)

// A crossing is a change of label between a node and the next along an axis.
type crossing struct {
	node     node
	from, to label
	at       geom.Vec2
}

// A side is the labels along a line of the lattice, towards greater x or y. The squares
// on both sides of it share it, whatever their sizes, so their chords always join up.
type side struct {
	first     label
	crossings []crossing
}

func (s side) last() label {
	if len(s.crossings) == 0 {
		return s.first
	}
	return s.crossings[len(s.crossings)-1].to
}

// split cuts a side at a node.
func (s side) split(axis int, at int32) (low, high side) {
	i, _ := slices.BinarySearchFunc(s.crossings, at, func(c crossing, at int32) int { return int(c.node[axis] - at) })
	low = side{s.first, s.crossings[:i]}
	return low, side{low.last(), s.crossings[i:]}
}

// search finds the crossings on a line whose ends have known labels.
func (w *walker) search(v classifier, start node, axis int, length int32, first, last label) side {
	return side{first, w.appendCrossings(nil, v, line{start, axis, length, first, last}, 0)}
}

// A line runs along an axis for some steps, from one label to another.
type line struct {
	start       node
	axis        int
	length      int32
	first, last label
}

func (l line) node(steps int32) node {
	l.start[l.axis] += steps
	return l.start
}

// appendCrossings cuts a line into as many as 16 parts, and recurses into each that is ambiguous
// or has different labels at its ends, down to one step.
func (w *walker) appendCrossings(found []crossing, v classifier, l line, depth int) []crossing {
	if l.length == 1 && l.first != l.last {
		return append(found, crossing{l.start, l.first, l.last, w.locate(v, l)})
	}
	if l.length == 1 || w.ctx.Err() != nil {
		return found
	}
	// The parts are grains on the way down, so that a hopeless field costs little below them.
	parts := min(l.length, vm.Lanes)
	if l.length > w.grain {
		parts = min(parts, l.length/w.grain)
	}
	var (
		nodes     [vm.Lanes + 1]node
		traces    []vm.Trace
		ambiguous int
	)
	for i := range parts + 1 {
		nodes[i] = l.node(i * (l.length / parts))
	}
	var boxLabels [vm.Lanes]boxLabel
	if l.length > parts && slices.ContainsFunc(v.sources, func(s labelSource) bool { return s.tape.Len() > shortTape && s.tape.CanSimplify() }) {
		traces = w.lineDepths[depth].traces
	}
	if traces == nil {
		w.labelGroups(v, nodes[:parts+1], boxLabels[:parts])
	}
	if l.length > parts {
		w.labelParts(v, nodes[:parts+1], boxLabels[:parts], traces)
		for i := range parts {
			if !boxLabels[i].settled {
				ambiguous++
			}
		}
	}
	labels := w.labelJoints(v, nodes[:parts+1], boxLabels[:parts])
	labels[0], labels[parts] = l.first, l.last
	trusted := l.length > parts && (l.length > w.grain || ambiguous <= mostAmbiguous)
	for i, r := range boxLabels[:parts] {
		if labels[i] == labels[i+1] && (r.settled || !trusted) {
			continue
		}
		pruned := v
		if traces != nil {
			pruned = w.lineDepths[depth].prune(v, i, r)
		}
		found = w.appendCrossings(found, pruned, line{nodes[i], l.axis, l.length / parts, labels[i], labels[i+1]}, depth+1)
	}
	return found
}

// labelGroups evaluates intervals over a few stretches of a line that has many parts. Most are far from
// the outline, and a table pays for each lane and each sample.
func (w *walker) labelGroups(v classifier, nodes []node, parts []boxLabel) {
	const groups = 4
	inGroup := len(parts) / groups
	if inGroup <= 2 {
		return
	}
	var boxes [groups]geom.Box2
	for i := range boxes {
		boxes[i] = geom.Box2{Lo: w.at(nodes[i*inGroup]), Hi: w.at(nodes[(i+1)*inGroup])}
	}
	grouped := w.labelBoxes(v, boxes[:], nil)
	for i := range parts {
		parts[i] = grouped[i/inGroup]
	}
}

// labelParts evaluates intervals over the parts of a line that are not yet settled.
func (w *walker) labelParts(v classifier, nodes []node, parts []boxLabel, traces []vm.Trace) {
	var boxes [vm.Lanes]geom.Box2
	open := boxes[:0]
	for i := range parts {
		if !parts[i].settled {
			open = append(open, geom.Box2{Lo: w.at(nodes[i]), Hi: w.at(nodes[i+1])})
		}
	}
	if len(open) == 0 {
		return
	}
	found, k := w.labelBoxes(v, open, traces), 0
	for i := range parts {
		if !parts[i].settled {
			parts[i] = found[k]
			k++
		}
	}
}

// labelJoints labels the nodes between the parts of a line. Only those between two parts that are
// not settled need samples.
func (w *walker) labelJoints(v classifier, nodes []node, parts []boxLabel) (labels [vm.Lanes + 1]label) {
	for i := 1; i < len(parts); i++ {
		switch {
		case parts[i-1].settled:
			labels[i] = parts[i-1].known
		case parts[i].settled:
			labels[i] = parts[i].known
		default:
			first := i
			for i+1 < len(parts) && !parts[i+1].settled {
				i++
			}
			w.labelNodes(v, nodes[first:i+1], labels[first:])
		}
	}
	return labels
}

// locate places a crossing within its step, where the greater label ends. That is the first point
// at which a field is not below zero, so an edge at a round number comes out exactly there.
func (w *walker) locate(v classifier, l line) geom.Vec2 {
	start, end := w.at(l.start), w.at(l.node(1))
	if l.last > l.first {
		start, end = end, start
	}
	for range 2 {
		for i := range stepParts {
			w.setPoint(i, start.Lerp(end, float64(i+1)/stepParts))
		}
		i := slices.IndexFunc(w.labelPoints(v, stepParts), func(at label) bool { return at != max(l.first, l.last) })
		if i < 0 {
			break
		}
		start, end = start.Lerp(end, float64(i)/stepParts), w.pointAt(i)
	}
	return end
}
