package bvh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

func (q *Query) aimRay(from, direction geom.Vec, length float64) {
	q.aimFrom(from, 0)
	q.setProbe(probeWay, direction)
	q.probe[probeLimit] = float32(length * (1 + slack))
}

// Cast finds the first triangle that a ray meets, from either side, within a length. The direction is of length 1.
// A ray that grazes an edge meets both of its triangles, so none slips between them.
func (q *Query) Cast(from, direction geom.Vec, length float64) (triangle int32, distance float64, hits bool) {
	distance = min(length, beyond)
	q.aimRay(from, direction, distance)
	q.branchAndBound(piercing, -1, func(other int32, _ float32) {
		l := q.lineThrough(other, from, direction)
		at := l.toPlane / l.normal.Dot(direction)
		if !l.misses() && at >= 0 && (at < distance || at == distance && other < triangle) {
			triangle, distance, hits = other, at, true
			q.probe[probeLimit] = float32(at * (1 + slack))
		}
	})
	return triangle, distance, hits
}

// A line is seen against one triangle, by scalar triple products.
type line struct {
	// least and most are of how it passes the three sides, which rounding may change by doubt.
	least, most, doubt float64
	normal             geom.Vec
	// toPlane is the distance from the line's start along the normal, times the length of that.
	toPlane, doubtOfPlane float64
}

func (t *Tree) lineThrough(triangle int32, from, step geom.Vec) line {
	corners := &t.Triangles[triangle]
	a, b, c := geom.Of(corners[0]).Sub(from), geom.Of(corners[1]).Sub(from), geom.Of(corners[2]).Sub(from)
	ab, bc := geom.Of(corners[1]).Sub(geom.Of(corners[0])), geom.Of(corners[2]).Sub(geom.Of(corners[1]))
	const rounding = 1e-14
	size, far, length := ab.Norm1()+bc.Norm1(), a.Norm1(), step.Norm1()
	u, v, w := step.Dot(a.Cross(ab)), step.Dot(b.Cross(bc)), -step.Dot(c.Cross(ab.Add(bc)))
	n := ab.Cross(bc)
	return line{min(u, v, w), max(u, v, w), rounding * length * (far + size) * size, n, n.Dot(a), rounding * size * size * (far + length)}
}

func (l *line) misses() bool { return l.least < -l.doubt && l.most > l.doubt }

// A tally counts the signed crossings of the surface by a segment.
type tally struct {
	from, step geom.Vec
	// crossings is how many more times it goes out than in: the winding number at its start, less that at its
	// end. That means nothing if it grazes an edge or ends in a face, or if its start touches the surface.
	crossings       int32
	grazes, touches bool
}

// add gives 1 if the segment goes out through a triangle, -1 if it goes in, and otherwise 0.
func (c *tally) add(t *Tree, triangle int32) (crossing int32) {
	l := t.lineThrough(triangle, c.from, c.step)
	start, doubt := -l.toPlane, l.doubtOfPlane
	end := start + l.normal.Dot(c.step)
	switch {
	case math.Abs(start) <= doubt+t.rounding*l.normal.Norm1() && t.Offset(triangle, c.from).Len() <= t.rounding:
		c.touches = true
	case l.misses(), start > doubt && end > doubt, start < -doubt && end < -doubt, l.normal == geom.Vec{}:
	case l.least > l.doubt && start < -doubt && end > doubt:
		crossing = 1
	case l.most < -l.doubt && start > doubt && end < -doubt:
		crossing = -1
	default:
		c.grazes = true
	}
	c.crossings += crossing
	return crossing
}

// rayDirections are near x, y and z, but in no plane that a designer would choose.
var rayDirections = [...]geom.Vec{
	geom.XYZ(0.9713, -0.2127, 0.1655).Unit(), geom.XYZ(-0.1571, 0.9643, 0.2339).Unit(), geom.XYZ(0.2113, 0.1389, 0.9168).Unit(),
	geom.XYZ(-0.6173, -0.5519, 0.5607).Unit(), geom.XYZ(0.4421, 0.6337, -0.6348).Unit(),
}

// OnSurface stands for the winding number of a point that has none.
const OnSurface = math.MinInt32

// Winding is the winding number: how many times the surface goes round p. The surface must be closed.
func (q *Query) Winding(p geom.Vec) (winding int32) {
	crossed, ok := q.Crossings(p, nil)
	if !ok {
		return OnSurface
	}
	for _, c := range crossed {
		winding += c.Way
	}
	return winding
}

// A Crossing is where a ray goes out through a triangle, if Way is 1, or in if it is -1.
type Crossing struct{ Triangle, Way int32 }

// Crossings lists those of some ray that grazes nothing. It is false if p is on the surface. It passes over the triangles
// that ignores is true for, unless that is nil.
func (q *Query) Crossings(p geom.Vec, ignores func(triangle int32) bool) ([]Crossing, bool) {
	middle, half := q.Bounds.Center(), q.Bounds.Size().Scale(0.5)
	room, first := half.Sub(p.Sub(middle).Abs()), 0
	for axis := range 3 { // the shortest way out
		if room.At(axis) < room.At(first) {
			first = axis
		}
	}
	if room.At(first) < -2*q.rounding {
		return nil, true
	}
	length := 2.5*half.Len() + 4*q.rounding
	for i := range rayDirections {
		direction := rayDirections[(first+i)%len(rayDirections)]
		if p.At(first) < middle.At(first) {
			direction = direction.Scale(-1)
		}
		q.aimRay(p, direction, length)
		met, _ := q.gather(piercing, math.MaxInt, nil)
		ray := tally{from: p, step: direction.Scale(length)}
		q.crossings = q.crossings[:0]
		for _, c := range met {
			if ignores != nil && ignores(c.Triangle) {
				continue
			}
			if way := ray.add(q.Tree, c.Triangle); way != 0 {
				q.crossings = append(q.crossings, Crossing{c.Triangle, way})
			}
		}
		if ray.touches || !ray.grazes {
			return q.crossings, !ray.touches
		}
	}
	return nil, false
}

// isBuried reports whether a point of the surface has the inside on both sides, as where a mesh passes through itself.
func (q *Query) isBuried(p geom.Vec) bool {
	for _, way := range [...]float64{1, -1} {
		if w := q.Winding(p.AddScaled(rayDirections[3], way*1000*q.rounding)); w == 0 || w == OnSurface {
			return false
		}
	}
	return true
}
