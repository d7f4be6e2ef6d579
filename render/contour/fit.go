package contour

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

const (
	// widestBulge is about 300°. Beyond it an arc depends too much on its ends.
	widestBulge = 4
	// clearanceShare is how much of the gap to the next path a fit may use.
	clearanceShare = 1.0 / 3
	// maxKink is the angle, in radians, at which an arc may leave the outline at its ends. It is too
	// small to show.
	maxKink = 0.015
)

// A fitPoint is a point of a polyline that is being fitted.
type fitPoint struct {
	at geom.Vec2
	// arcLength is the distance along the polyline, and maxShift how far the path may move here.
	arcLength, maxShift float64
	// pinned says that the fitted path has a vertex here.
	pinned bool
}

// A fitter turns one polyline into a path.
type fitter struct {
	ctx        context.Context
	bvh        *segmentBVH
	polyline   int
	bounds     geom.Box2
	step, band float64
	// sag (the sagitta) is how far a chord may be from the outline. precision is the size below which
	// a detail counts as noise. It is the same as sag, or less on a slender polyline.
	sag, precision float64
	frozen         zone
}

func newFitter(ctx context.Context, l *lattice, bvh *segmentBVH, polyline int, frozen zone) fitter {
	return fitter{ctx, bvh, polyline, l.bounds, l.step, l.band, l.precision, min(l.precision, max(bvh.polylines[polyline].width/32, l.step)), frozen}
}

// path fits the polyline. With a tolerance of 0 it only restores the corners.
func (f fitter) path(tolerance float64) Path {
	closed := f.bvh.polylines[f.polyline].closed
	points := f.sharpen(f.fitPoints(max(tolerance, f.precision)), closed)
	pin := slices.IndexFunc(points, func(m fitPoint) bool { return m.pinned })
	if closed && pin > 0 {
		points = startingAt(points, pin)
	}
	p := Path{Closed: closed}
	add := func(at geom.Vec2, bulge float64) { p.Vertices = append(p.Vertices, Vertex{at.X, at.Y, bulge}) }
	if tolerance == 0 {
		for _, m := range points[:len(points)-1] {
			add(m.at, 0)
		}
	} else {
		// Tracing and sharpening may each have used up a sag, and detail may lie a band further out.
		tolerance = max(tolerance-2*f.sag-f.band, f.step/2)
		if closed && pin < 0 {
			if circle, ok := f.circle(points, tolerance); ok {
				return circle
			}
		}
		for _, r := range f.fitArcs(points, tolerance) {
			add(r.from, r.bulge)
		}
	}
	if !closed {
		add(points[len(points)-1].at, 0)
	}
	return p
}

// fitPoints limits each point's shift by its clearance from other paths.
func (f fitter) fitPoints(tolerance float64) []fitPoint {
	traced := f.bvh.polylines[f.polyline].points
	points := make([]fitPoint, len(traced))
	for i, p := range traced {
		points[i] = fitPoint{at: p, arcLength: f.bvh.arcLengths[f.polyline][i], maxShift: tolerance}
	}
	for i := 0; i < len(points)-1 && f.ctx.Err() == nil; i++ {
		maxShift := -1.0 // which nothing fits
		if !f.frozen.reaches(traced[i], traced[i+1], 1) {
			maxShift = max(clearanceShare*f.bvh.clearance(f.polyline, i, tolerance/clearanceShare), f.step)
		}
		points[i].maxShift, points[i+1].maxShift = min(points[i].maxShift, maxShift), maxShift
	}
	return points
}

func withArcLengths(points []fitPoint) []fitPoint {
	points[0].arcLength = 0
	for i := 1; i < len(points); i++ {
		points[i].arcLength = points[i-1].arcLength + points[i-1].at.Dist(points[i].at)
	}
	return points
}

// startingAt rotates a closed polyline to begin at another of its points.
func startingAt(points []fitPoint, start int) []fitPoint {
	return withArcLengths(slices.Concat(points[start:len(points)-1], points[:start+1]))
}

// indexAtShare finds the first point that is at least a share of the arc length along.
func indexAtShare(points []fitPoint, share float64) int {
	way := points[0].arcLength + float64(share*(points[len(points)-1].arcLength-points[0].arcLength))
	i, _ := slices.BinarySearchFunc(points, way, func(m fitPoint, way float64) int { return cmp.Compare(m.arcLength, way) })
	return min(i, len(points)-1)
}

// fits reports whether the points, and the chords between them, are near enough to a curve.
func (f fitter) fits(points []fitPoint, tolerance float64, distance func(geom.Vec2) float64) bool {
	for i, m := range points {
		fromEnds := min(m.arcLength-points[0].arcLength, points[len(points)-1].arcLength-m.arcLength)
		allowed := min(tolerance, m.maxShift, f.precision+float64(maxKink*fromEnds))
		if !(distance(m.at) <= allowed) || i > 0 && !(distance(points[i-1].at.Lerp(m.at, 0.5)) <= allowed+f.sag) {
			return false
		}
	}
	return true
}

func (f fitter) line(points []fitPoint, tolerance float64) (arc, bool) {
	a := arc{from: points[0].at, to: points[len(points)-1].at}
	length := a.from.Dist(a.to)
	along := a.to.Sub(a.from).Scale(1 / length)
	return a, length > 0 && f.fits(points, tolerance, func(p geom.Vec2) float64 {
		if step := p.Sub(a.from); step.Dot(along) >= 0 && step.Dot(along) <= length {
			return math.Abs(along.Cross(step))
		}
		return p.SegmentDist(a.from, a.to)
	})
}

// lineOrArc fits one line or arc. It is a line only if the points are straight, or no arc will do.
func (f fitter) lineOrArc(points []fitPoint, tolerance float64) (arc, bool) {
	line, ok := f.line(points, min(tolerance, f.precision/2))
	if ok || len(points) == 2 {
		return line, true
	}
	a := arcThrough(line.from, points[min(max(indexAtShare(points, 0.5), 1), len(points)-2)].at, line.to)
	if a.bulge != 0 && math.Abs(a.bulge) <= widestBulge && f.fits(points, tolerance, a.distance()) {
		return a, true
	}
	return f.line(points, tolerance)
}

// A fittedArc is a line or an arc, and the indices of the points that it replaces.
type fittedArc struct {
	arc
	first, last int
}

// gallop is an exponential search for the greatest n from 1 to most that passes. It supposes that
// all those below it do.
func gallop(most int, passes func(n int) bool) int {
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

// fitArcs covers the points greedily with lines and arcs, each as long as it can be without
// passing a pinned point.
func (f fitter) fitArcs(points []fitPoint, tolerance float64) (arcs []fittedArc) {
	for first, pin := 0, 0; first < len(points)-1; {
		if f.ctx.Err() != nil {
			return append(arcs, fittedArc{arc{points[first].at, points[len(points)-1].at, 0}, first, len(points) - 1})
		}
		for pin <= first || pin < len(points)-1 && !points[pin].pinned {
			pin++
		}
		rest := points[first : pin+1]
		n := gallop(len(rest)-1, func(n int) bool { _, ok := f.lineOrArc(rest[:n+1], tolerance); return ok })
		// An arc can always go a little beyond the end of a straight edge.
		straight := gallop(n, func(n int) bool { _, ok := f.line(rest[:n+1], min(tolerance, f.precision/2)); return ok })
		if n < len(rest)-1 && rest[straight].arcLength-rest[0].arcLength > 0.75*(rest[n].arcLength-rest[0].arcLength) {
			n = straight
		}
		a, _ := f.lineOrArc(rest[:n+1], tolerance)
		arcs, first = append(arcs, fittedArc{a, first, first + n}), first+n
	}
	return arcs
}

// circle fits one circle to a whole closed polyline, as the mean of several circles through three
// of its points.
func (f fitter) circle(points []fitPoint, tolerance float64) (Path, bool) {
	const trials = 16 // whose mean has less of float32's noise than one
	var center geom.Vec2
	radius, turn := 0.0, 0.0
	for i := range trials {
		third := func(k int) geom.Vec2 { return points[indexAtShare(points, float64(k*trials+i)/(3*trials))].at }
		a := arcThrough(third(0), third(1), third(2))
		center, radius, turn = center.Add(a.center().Scale(1.0/trials)), radius+a.radius()/trials, math.Copysign(1, a.bulge)
	}
	halves := []Vertex{{center.X + radius, center.Y, turn}, {center.X - radius, center.Y, turn}}
	return Path{halves, true}, f.fits(points, min(tolerance, radius/16), func(p geom.Vec2) float64 { return math.Abs(center.Dist(p) - radius) })
}
