package contour

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// A strand is a path as it was traced. If it is closed, its last point is its first.
type strand struct {
	points []point
	closed bool
	layer  int
	// width is that of its loop.
	width float64
}

// A link is a chord in a loop, which may run against it.
type link struct {
	chord    int32
	reversed bool
}

// A loop goes round some labels, with them on its left.
type loop struct {
	links        []link
	area, length float64
	layer        int
}

// width is exact for a long strip.
func (o loop) width() float64 { return 2 * math.Abs(o.area) / o.length }

func (t *tracing) ends(l link) (from, to end) {
	c := &t.chords[l.chord]
	if l.reversed {
		return c.to, c.from
	}
	return c.from, c.to
}

// loops chains the chords that have a label of a layer on one side only. It stops short
// if ctx ends.
func (t *tracing) loops(ctx context.Context, layer int, holds func(label) bool) (loops []loop) {
	var links []link
	for i, c := range t.chords {
		if right := holds(c.right); right != holds(c.left) {
			links = append(links, link{int32(i), right})
		}
	}
	// Several links may leave a junction, so each end has a list of them. Zero ends a list.
	leaving, also := make(map[node]int32, len(links)), make([]int32, len(links))
	for i, l := range slices.Backward(links) {
		if ctx.Err() != nil {
			return nil
		}
		from, _ := t.ends(l)
		also[i], leaving[from.name] = leaving[from.name], int32(i+1)
	}
	for _, first := range links {
		if ctx.Err() != nil {
			return nil
		}
		start, _ := t.ends(first)
		o := loop{layer: layer}
		for at := start; leaving[at.name] != 0 && ctx.Err() == nil; {
			i := leaving[at.name] - 1
			leaving[at.name] = also[i]
			_, to := t.ends(links[i])
			o.links = append(o.links, links[i])
			o.area += at.at.minus(start.at).cross(to.at.minus(start.at)) / 2
			o.length += at.at.to(to.at)
			at = to
		}
		if len(o.links) > 0 {
			loops = append(loops, o)
		}
	}
	return loops
}

// innermostFirst is the order in which colours claim the chords that they share: outlines
// before holes, and small ones before large.
func innermostFirst(a, b loop) int {
	return cmp.Or(cmp.Compare(math.Copysign(1, b.area), math.Copysign(1, a.area)), cmp.Compare(a.area, b.area))
}

// strands gives each chord that is not taken to the first loop that has it. A loop that
// loses some falls into open strands.
func (t *tracing) strands(loops []loop, taken []bool, within *lattice) (strands []strand) {
	for _, o := range loops {
		gap := slices.IndexFunc(o.links, func(l link) bool { return taken[l.chord] })
		var points []point
		finish := func() {
			if points = slices.Compact(points); len(points) > 1 && boxOf(points...).diagonal() > 2*within.step {
				strands = append(strands, strand{points, gap < 0, o.layer, o.width()})
			}
			points = nil
		}
		for i := range o.links {
			l := o.links[(gap+1+i)%len(o.links)]
			if taken[l.chord] {
				finish()
				continue
			}
			from, to := t.ends(l)
			points, taken[l.chord] = append(points, within.bounds.clamp(from.at), within.bounds.clamp(to.at)), true
		}
		finish()
	}
	return strands
}
