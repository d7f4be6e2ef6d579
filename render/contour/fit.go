package contour

import (
	"cmp"
	"context"
	"math"
	"slices"
)

const (
	// widestBulge is about 300°. Beyond it an arc depends too much on its ends.
	widestBulge = 4
	// roomShare is how much of the gap to the next path a fit may use.
	roomShare = 1.0 / 3
	// veer is the slope at which a piece may leave the outline, so that no kink shows at its ends.
	veer = 0.015
)

// A mark is a point of a strand.
type mark struct {
	at point
	// way is the distance along the strand, and room how far the path may move here.
	way, room float64
	// pinned says that the fitted path has a vertex here.
	pinned bool
}

// A fitter turns one strand into a path.
type fitter struct {
	ctx    context.Context
	near   *index
	strand int
	bounds box
	step   float64
	// sag is how far a chord may be from the outline. Precision is the same, or less on a slender
	// strand, and is the size below which a detail counts as noise.
	sag, precision float64
}

func newFitter(ctx context.Context, l *lattice, near *index, strand int) fitter {
	return fitter{ctx, near, strand, l.bounds, l.step, l.precision, min(l.precision, max(near.strands[strand].width/32, l.step))}
}

func (f fitter) path(tolerance float64) Path {
	closed := f.near.strands[f.strand].closed
	marks := f.sharpen(f.marks(max(tolerance, f.precision)), closed)
	pin := slices.IndexFunc(marks, func(m mark) bool { return m.pinned })
	if closed && pin > 0 {
		marks = startingAt(marks, pin)
	}
	p := Path{Closed: closed}
	add := func(at point, bulge float64) { p.Vertices = append(p.Vertices, Vertex{at.x, at.y, bulge}) }
	if tolerance == 0 {
		for _, m := range marks[:len(marks)-1] {
			add(m.at, 0)
		}
	} else {
		// Tracing and sharpening may each have used up a sag.
		tolerance = max(tolerance-2*f.sag, f.step/2)
		if closed && pin < 0 {
			if circle, ok := f.circle(marks, tolerance); ok {
				return circle
			}
		}
		for _, r := range f.runs(marks, tolerance) {
			add(r.from, r.bulge)
		}
	}
	if !closed {
		add(marks[len(marks)-1].at, 0)
	}
	return p
}

func (f fitter) marks(tolerance float64) []mark {
	points := f.near.strands[f.strand].points
	marks := make([]mark, len(points))
	for i, p := range points {
		marks[i] = mark{at: p, way: f.near.ways[f.strand][i], room: tolerance}
	}
	for i := 0; i < len(points)-1 && f.ctx.Err() == nil; i++ {
		room := max(roomShare*f.near.clearance(f.strand, i, tolerance/roomShare), f.step)
		marks[i].room, marks[i+1].room = min(marks[i].room, room), room
	}
	return marks
}

func measured(marks []mark) []mark {
	marks[0].way = 0
	for i := 1; i < len(marks); i++ {
		marks[i].way = marks[i-1].way + marks[i-1].at.to(marks[i].at)
	}
	return marks
}

// startingAt turns a closed strand.
func startingAt(marks []mark, start int) []mark {
	return measured(slices.Concat(marks[start:len(marks)-1], marks[:start+1]))
}

// along finds the first mark that is at least a share of the way.
func along(marks []mark, share float64) int {
	way := marks[0].way + float64(share*(marks[len(marks)-1].way-marks[0].way))
	i, _ := slices.BinarySearchFunc(marks, way, func(m mark, way float64) int { return cmp.Compare(m.way, way) })
	return min(i, len(marks)-1)
}

// keepsTo reports whether the marks, and the chords between them, are near enough to a curve.
func (f fitter) keepsTo(marks []mark, tolerance float64, distance func(point) float64) bool {
	for i, m := range marks {
		fromEnds := min(m.way-marks[0].way, marks[len(marks)-1].way-m.way)
		allowed := min(tolerance, m.room, f.precision+float64(veer*fromEnds))
		if !(distance(m.at) <= allowed) || i > 0 && !(distance(mix(marks[i-1].at, m.at, 0.5)) <= allowed+f.sag) {
			return false
		}
	}
	return true
}

func (f fitter) line(marks []mark, tolerance float64) (arc, bool) {
	a := arc{from: marks[0].at, to: marks[len(marks)-1].at}
	return a, a.from != a.to && f.keepsTo(marks, tolerance, func(p point) float64 { return p.toSegment(a.from, a.to) })
}

// piece fits one line or arc. It is a line only if the marks are straight, or no arc will do.
func (f fitter) piece(marks []mark, tolerance float64) (arc, bool) {
	line, ok := f.line(marks, min(tolerance, f.precision/2))
	if ok || len(marks) == 2 {
		return line, true
	}
	a := arcThrough(line.from, marks[min(max(along(marks, 0.5), 1), len(marks)-2)].at, line.to)
	if a.bulge != 0 && math.Abs(a.bulge) <= widestBulge && f.keepsTo(marks, tolerance, a.distance()) {
		return a, true
	}
	return f.line(marks, tolerance)
}

// A run is a piece, and the marks that it stands for.
type run struct {
	arc
	first, last int
}

// farthest finds the greatest n from 1 to most that passes, supposing that those below it do.
func farthest(most int, passes func(n int) bool) int {
	good, bad := 1, 2
	for bad <= most && passes(bad) {
		good, bad = bad, 2*bad
	}
	for bad = min(bad, most+1); bad-good > 1; {
		if middle := (good + bad) / 2; passes(middle) {
			good = middle
		} else {
			bad = middle
		}
	}
	return good
}

// runs covers the marks with pieces, each as long as it can be without passing a pin.
func (f fitter) runs(marks []mark, tolerance float64) (runs []run) {
	for first, pin := 0, 0; first < len(marks)-1; {
		if f.ctx.Err() != nil {
			return append(runs, run{arc{marks[first].at, marks[len(marks)-1].at, 0}, first, len(marks) - 1})
		}
		for pin <= first || pin < len(marks)-1 && !marks[pin].pinned {
			pin++
		}
		rest := marks[first : pin+1]
		n := farthest(len(rest)-1, func(n int) bool { _, ok := f.piece(rest[:n+1], tolerance); return ok })
		// An arc can always go a little beyond the end of a straight edge.
		straight := farthest(n, func(n int) bool { _, ok := f.line(rest[:n+1], min(tolerance, f.precision/2)); return ok })
		if n < len(rest)-1 && rest[straight].way-rest[0].way > 0.75*(rest[n].way-rest[0].way) {
			n = straight
		}
		a, _ := f.piece(rest[:n+1], tolerance)
		runs, first = append(runs, run{a, first, first + n}), first+n
	}
	return runs
}

// circle fits a whole closed strand.
func (f fitter) circle(marks []mark, tolerance float64) (Path, bool) {
	const trials = 16 // whose mean has less of float32's noise than one
	var center point
	radius, turn := 0.0, 0.0
	for i := range trials {
		third := func(k int) point { return marks[along(marks, float64(k*trials+i)/(3*trials))].at }
		a := arcThrough(third(0), third(1), third(2))
		center, radius, turn = center.plus(a.center().times(1.0/trials)), radius+a.radius()/trials, math.Copysign(1, a.bulge)
	}
	halves := []Vertex{{center.x + radius, center.y, turn}, {center.x - radius, center.y, turn}}
	return Path{halves, true}, f.keepsTo(marks, min(tolerance, radius/16), func(p point) float64 { return math.Abs(center.to(p) - radius) })
}
