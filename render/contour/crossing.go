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
	// stepParts is how finely a crossing is placed between two nodes.
	stepParts = 64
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
	return side{first, w.appendCrossings(nil, v, start, axis, length, first, last)}
}

// appendCrossings cuts a line into as many as 16 parts, and recurses into each that is ambiguous
// or has different labels at its ends, down to one step.
func (w *walker) appendCrossings(found []crossing, v classifier, start node, axis int, length int32, first, last label) []crossing {
	if length == 1 && first != last {
		return append(found, crossing{start, first, last, w.locate(v, start, axis, first, last)})
	}
	if length == 1 || w.ctx.Err() != nil {
		return found
	}
	// The parts are cells on the way down, so that a hopeless field costs little below them.
	parts := min(length, vm.Lanes)
	if length > w.cell {
		parts = min(parts, length/w.cell)
	}
	var (
		nodes     [vm.Lanes + 1]node
		labels    [vm.Lanes + 1]label
		boxes     [vm.Lanes]geom.Box2
		ambiguous [vm.Lanes]bool
	)
	for i := range parts + 1 {
		nodes[i] = start
		nodes[i][axis] += i * (length / parts)
	}
	if length > parts {
		for i := range parts {
			boxes[i] = geom.Box2{Lo: w.at(nodes[i]), Hi: w.at(nodes[i+1])}
		}
		count, alike := 0, first == last
		boxLabels := w.labelBoxes(v, boxes[:parts], nil)
		for i, r := range boxLabels[:parts] {
			ambiguous[i] = !r.settled
			if ambiguous[i] {
				count++
			}
			alike = alike && r.settled && r.known == first
		}
		if alike {
			return found
		}
		if length <= w.cell && count > mostAmbiguous {
			clear(ambiguous[:])
		}
	}
	w.labelNodes(v, nodes[1:parts], labels[1:])
	labels[0], labels[parts] = first, last
	for i := range parts {
		if ambiguous[i] || labels[i] != labels[i+1] {
			found = w.appendCrossings(found, v, nodes[i], axis, length/parts, labels[i], labels[i+1])
		}
	}
	return found
}

// locate places a crossing within its step, where the greater label ends. That is the first point
// at which a field is not below zero, so an edge at a round number comes out exactly there.
func (w *walker) locate(v classifier, n node, axis int, from, to label) geom.Vec2 {
	start := w.at(n)
	n[axis]++
	end := w.at(n)
	if to > from {
		start, end = end, start
	}
	for i := range stepParts {
		w.setPoint(i, start.Lerp(end, float64(i+1)/stepParts))
	}
	if i := slices.IndexFunc(w.labelPoints(v, stepParts), func(l label) bool { return l != max(from, to) }); i >= 0 {
		return w.pointAt(i)
	}
	return end
}
