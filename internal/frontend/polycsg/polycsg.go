// Package polycsg writes a polygon as unions and intersections of the half-planes left of its edges.
//
// Counting a ray's crossings also tells inside from outside, but intervals cannot see that two
// of them cancel, and so rule out no tile that is level with a corner. A formula of min and max
// is as tight as its half-planes, and prunes to the edges that pass through a tile.
//
// The method is that of Dobkin, Guibas, Hershberger and Snoeyink (1988). A chain of edges whose
// ends run on for ever is split at a corner of its convex hull. The two edges there can run on
// too, without meeting anything, and the corner's turn says how the two halves combine.
package polycsg

import (
	"math"
	"slices"
)

// A Point is also a vector.
type Point struct{ X, Y float64 }

func (a Point) minus(b Point) Point   { return Point{a.X - b.X, a.Y - b.Y} }
func (a Point) times(k float64) Point { return Point{a.X * k, a.Y * k} }
func (a Point) dot(b Point) float64   { return a.X*b.X + a.Y*b.Y }
func (a Point) cross(b Point) float64 { return a.X*b.Y - a.Y*b.X }
func (a Point) length() float64       { return math.Sqrt(a.dot(a)) }
func (a Point) unit() Point           { return a.times(1 / a.length()) }
func (a Point) left() Point           { return Point{-a.Y, a.X} }

// A Tree is a region: the half-plane left of an edge, or the union or intersection of two others.
type Tree struct {
	First, Second *Tree // nil for a half-plane
	IsUnion       bool
	// Edge runs from the point of that index to the next.
	Edge int
	// IsInverse takes all that is outside instead.
	IsInverse bool
}

// A corner is where a stretch of some edge starts.
type corner struct {
	Point
	edge int
}

// tolerance is the distance, for a polygon of size 1, within which things touch. It is far above
// the rounding of float64, and far below that of float32.
const tolerance = 1e-10

// Loops splits a polygon where it touches itself. A point is inside if it is in an odd number of the loops.
func Loops(points []Point) (loops []*Tree) {
	size := math.SmallestNonzeroFloat32
	for _, p := range points {
		size = max(size, math.Abs(p.X), math.Abs(p.Y))
	}
	path := []corner{{Point: points[0].times(1 / size)}} // it never touches itself
	for edge := range points {
		end := points[(edge+1)%len(points)].times(1 / size)
		for end.minus(path[len(path)-1].Point).length() > tolerance {
			path[len(path)-1].edge = edge
			at, touched := firstTouch(path, end)
			if touched >= 0 {
				loop := append(chain{{at, path[touched].edge}}, path[touched+1:]...)
				if len(loop) >= 3 {
					loops = append(loops, loop.closed(points))
				}
				if path = path[:touched+1]; at == path[touched].Point {
					continue
				}
			}
			path = append(path, corner{Point: at})
		}
	}
	return loops
}

// firstTouch goes straight from the last corner of path to end, and stops on the first stretch
// that it meets. If there is none, that is -1.
func firstTouch(path []corner, end Point) (at Point, stretch int) {
	start := path[len(path)-1].Point
	along := end.minus(start).unit()
	at, stretch = end, -1
	nearest := end.minus(start).length() + tolerance
	for i := range len(path) - 1 {
		a, b := path[i].minus(start), path[i+1].minus(start)
		sideA, sideB := along.cross(a), along.cross(b)
		if min(sideA, sideB) > tolerance || max(sideA, sideB) < -tolerance {
			continue
		}
		stop := func(distance float64, p Point) {
			if distance > tolerance && distance < nearest {
				at, stretch, nearest = p, i, distance
			}
		}
		toA, toB := along.dot(a), along.dot(b)
		switch isOnA, isOnB := math.Abs(sideA) <= tolerance, math.Abs(sideB) <= tolerance; {
		case isOnA && isOnB && i == len(path)-2 && toA > nearest: // it doubles back part of the way
			stop(along.dot(end.minus(start)), end)
		case isOnA:
			stop(toA, path[i].Point)
		case !isOnB: // or else the next stretch has the touch
			distance := toA + (toB-toA)*sideA/(sideA-sideB)
			stop(distance, start.minus(along.times(-distance)))
		}
	}
	return at, stretch
}

// A chain is corners in order. It has a stretch from each to the next.
type chain []corner

func (c chain) direction(i int) Point { return c[i+1].minus(c[i].Point).unit() }

// closed is the region inside the chain, once its last corner is joined to its first.
func (c chain) closed(points []Point) *Tree {
	across := Point{0.8, 0.6}
	first := c.furthest(across, across.left())
	c = slices.Concat(c[first:], c[:first+1])
	second := c.furthest(across.times(-1), across.left().times(-1))
	t := c.split(second, points)
	t.IsInverse = t.IsUnion // it turns right on its hull, so it runs clockwise
	return t
}

// furthest finds the corner that is furthest in one direction, and among equals in another.
func (c chain) furthest(direction, tieBreak Point) (best int) {
	for i, p := range c {
		step := p.minus(c[best].Point)
		if gain := step.dot(direction); gain > tolerance || gain >= -tolerance && step.dot(tieBreak) > 0 {
			best = i
		}
	}
	return best
}

func (c chain) split(at int, points []Point) *Tree {
	return &Tree{First: c[:at+1].open(points), Second: c[at:].open(points), IsUnion: c.direction(at-1).cross(c.direction(at)) < 0}
}

// open is the region left of the chain, if both its ends run on for ever.
func (c chain) open(points []Point) *Tree {
	in, out := c.direction(0), c.direction(len(c)-2)
	if len(c) == 2 {
		edge := c[0].edge
		return &Tree{Edge: edge, IsInverse: in.dot(points[(edge+1)%len(points)].minus(points[edge])) < 0}
	}
	inner := c[1 : len(c)-1]
	const parallel = 1e-8
	if away := in.minus(out); away.length() > parallel {
		// Rounding leaves a small difference askew, and it has to be square to the sum.
		if sum := in.minus(out.times(-1)); sum.length() > 1 {
			away = sum.left().times(sum.left().dot(away))
		}
		return c.split(1+inner.furthest(away.unit(), away.left()), points)
	}
	// The hull is a strip. A corner of it lies on whichever side does not have both the ends.
	for _, side := range [...]Point{in.left(), in.left().times(-1)} {
		top := inner[inner.furthest(side, in)]
		hasStart, hasEnd := top.minus(c[0].Point).dot(side) <= tolerance, top.minus(c[len(c)-1].Point).dot(side) <= tolerance
		switch {
		case !hasEnd:
			return c.split(1+inner.furthest(side, in), points)
		case !hasStart:
			return c.split(1+inner.furthest(side, in.times(-1)), points)
		}
	}
	return c[:2].open(points) // it is straight
}
