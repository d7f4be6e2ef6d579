package contour

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// An occupancyGrid is the set of grid squares that loops pass through.
type occupancyGrid struct {
	side    float64
	squares map[node]bool
}

func (t *walkResult) occupancy(loops []loop, side float64) occupancyGrid {
	n := occupancyGrid{side, map[node]bool{}}
	for _, o := range loops {
		for _, l := range o.chords {
			from, _ := t.ends(l)
			n.squares[n.squareOf(from.at)] = true
		}
	}
	return n
}

func (n occupancyGrid) squareOf(p geom.Vec2) node {
	return node{int32(math.Floor(p.X / n.side)), int32(math.Floor(p.Y / n.side))}
}

// isNear reports whether p is within two squares of a loop.
func (n occupancyGrid) isNear(p geom.Vec2) bool {
	own := n.squareOf(p)
	for i := range int32(25) {
		if n.squares[node{own[0] + i%5 - 2, own[1] + i/5 - 2}] {
			return true
		}
	}
	return false
}

func (t *walkResult) start(o loop) geom.Vec2 {
	from, _ := t.ends(o.chords[0])
	return from.at
}

// withoutSlivers drops the loops that are too thin to follow, and notes those that are not
// holes as slivers. It also drops the specks that rounding scatters along an outline where a
// field loses many digits.
func (t *walkResult) withoutSlivers(loops []loop, l *lattice) []loop {
	loops = slices.DeleteFunc(loops, func(o loop) bool {
		isSliver := !(o.width() > 1.25*l.step)
		if isSliver && o.area >= 0 {
			t.slivers = append(t.slivers, t.start(o))
		}
		return isSliver
	})
	speck := max(l.precision, 16*l.step)
	isSmall := func(o loop) bool { return o.width() < speck && o.length < 32*speck }
	if !slices.ContainsFunc(loops, isSmall) {
		return loops
	}
	// What is near is within 3√2 squares, which must not be more than a band.
	beside := t.occupancy(slices.DeleteFunc(slices.Clone(loops), isSmall), min(speck, l.band/4.25))
	strays := func(c directedChord) bool { from, _ := t.ends(c); return !beside.isNear(from.at) }
	return slices.DeleteFunc(loops, func(o loop) bool { return isSmall(o) && !slices.ContainsFunc(o.chords, strays) })
}

// unsettled lists the places to warn of. It leaves out those that the loops explain: the fine
// ends of their tips, and the looseness of intervals beside them.
func (t *walkResult) unsettled(loops []loop, cell float64) (places [][2]float64) {
	unexplained := func(points []geom.Vec2, side float64) []geom.Vec2 {
		if len(points) == 0 {
			return nil
		}
		return slices.DeleteFunc(points, t.occupancy(loops, side).isNear)
	}
	for _, p := range slices.Concat(t.overBudget, unexplained(t.slivers, cell), unexplained(t.unresolved, 4*cell)) {
		places = append(places, [2]float64{p.X, p.Y})
	}
	return places
}
