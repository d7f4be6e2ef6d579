package contour

import (
	"math"
	"slices"
)

// A neighbourhood is the squares of some grid that loops pass through.
type neighbourhood struct {
	side    float64
	squares map[node]bool
}

func (t *tracing) neighbourhood(loops []loop, side float64) neighbourhood {
	n := neighbourhood{side, map[node]bool{}}
	for _, o := range loops {
		for _, l := range o.links {
			from, _ := t.ends(l)
			n.squares[n.squareOf(from.at)] = true
		}
	}
	return n
}

func (n neighbourhood) squareOf(p point) node {
	return node{int32(math.Floor(p.x / n.side)), int32(math.Floor(p.y / n.side))}
}

// holds reports whether p is within two squares of a loop.
func (n neighbourhood) holds(p point) bool {
	own := n.squareOf(p)
	for i := range int32(25) {
		if n.squares[node{own[0] + i%5 - 2, own[1] + i/5 - 2}] {
			return true
		}
	}
	return false
}

func (t *tracing) start(o loop) point {
	from, _ := t.ends(o.links[0])
	return from.at
}

// withoutDust drops the loops that are too thin to follow, and notes those that are not
// holes as slivers. It also drops the crumbs that rounding scatters along an outline where a
// field loses many digits.
func (t *tracing) withoutDust(loops []loop, l *lattice) []loop {
	loops = slices.DeleteFunc(loops, func(o loop) bool {
		dust := !(o.width() > 1.25*l.step)
		if dust && o.area >= 0 {
			t.slivers = append(t.slivers, t.start(o))
		}
		return dust
	})
	crumb := max(l.precision, 16*l.step)
	isSmall := func(o loop) bool { return o.width() < crumb && o.length < 32*crumb }
	if !slices.ContainsFunc(loops, isSmall) {
		return loops
	}
	beside := t.neighbourhood(slices.DeleteFunc(slices.Clone(loops), isSmall), crumb)
	return slices.DeleteFunc(loops, func(o loop) bool { return isSmall(o) && beside.holds(t.start(o)) })
}

// unsettled leaves out what the loops explain: the fine ends of their tips, and the
// looseness of intervals beside them.
func (t *tracing) unsettled(loops []loop, cell float64) (places [][2]float64) {
	unexplained := func(points []point, side float64) []point {
		if len(points) == 0 {
			return nil
		}
		return slices.DeleteFunc(points, t.neighbourhood(loops, side).holds)
	}
	for _, p := range slices.Concat(t.tangles, unexplained(t.slivers, cell), unexplained(t.doubts, 4*cell)) {
		places = append(places, [2]float64{p.x, p.y})
	}
	return places
}
