// Package polycsg converts a polygon to a CSG formula: unions and intersections of the half-planes
// left of its edges.
//
// A crossing-number test also tells inside from outside, but intervals cannot see that two
// crossings cancel, and so rule out no tile that is level with a corner. A formula of min and max
// is as tight as its half-planes, and prunes to the edges that pass through a tile.
//
// The method is that of Dobkin, Guibas, Hershberger and Snoeyink (1988). A chain of edges whose
// ends run on for ever is split at a corner of its convex hull. The two edges there can run on
// too, without meeting anything, and the corner's turn says how the two halves combine.
package polycsg

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A Tree is a region: the half-plane left of an edge, or the union or intersection of two others.
type Tree struct {
	First, Second *Tree // nil for a half-plane
	IsUnion       bool
	// Edge runs from the point of that index to the next.
	Edge int
	// IsInverse takes the complement instead.
	IsInverse bool
}

// A corner starts a segment: an edge, or the part of one between places where the polygon touches itself.
type corner struct {
	geom.Vec2
	edge int
}

// tolerance is the distance, for a polygon of size 1, within which things touch. It is far above
// the rounding of float64, and far below that of float32.
const tolerance = 1e-10

// Loops splits a polygon into simple loops where it touches itself, and gives the tree of each. A point
// is inside if it is in an odd number of them (the even-odd rule).
func Loops(points []geom.Vec2) (loops []*Tree) {
	size := math.SmallestNonzeroFloat32
	for _, p := range points {
		size = max(size, math.Abs(p.X), math.Abs(p.Y))
	}
	path := []corner{{Vec2: points[0].Scale(1 / size)}} // it never touches itself
	for edge := range points {
		end := points[(edge+1)%len(points)].Scale(1 / size)
		for end.Sub(path[len(path)-1].Vec2).Len() > tolerance {
			path[len(path)-1].edge = edge
			at, touched := firstTouch(path, end)
			if touched >= 0 {
				loop := append(chain{{at, path[touched].edge}}, path[touched+1:]...)
				if len(loop) >= 3 {
					loops = append(loops, loop.closed(points))
				}
				path = path[:touched+1]
				if at == path[touched].Vec2 {
					continue
				}
			}
			path = append(path, corner{Vec2: at})
		}
	}
	return loops
}

// firstTouch goes straight from the last corner of path to end, and stops on the first segment
// that it meets. If there is none, that is -1.
func firstTouch(path []corner, end geom.Vec2) (at geom.Vec2, segment int) {
	start := path[len(path)-1].Vec2
	along := end.Sub(start).Unit()
	at, segment = end, -1
	nearest := end.Sub(start).Len() + tolerance
	for i := range len(path) - 1 {
		a, b := path[i].Sub(start), path[i+1].Sub(start)
		sideA, sideB := along.Cross(a), along.Cross(b)
		if min(sideA, sideB) > tolerance || max(sideA, sideB) < -tolerance {
			continue
		}
		stop := func(distance float64, p geom.Vec2) {
			if distance > tolerance && distance < nearest {
				at, segment, nearest = p, i, distance
			}
		}
		toA, toB := along.Dot(a), along.Dot(b)
		switch isOnA, isOnB := math.Abs(sideA) <= tolerance, math.Abs(sideB) <= tolerance; {
		case isOnA && isOnB && i == len(path)-2 && toA > nearest: // it doubles back part of the way
			stop(along.Dot(end.Sub(start)), end)
		case isOnA:
			stop(toA, path[i].Vec2)
		case !isOnB: // or else the next segment has the touch
			distance := toA + (toB-toA)*sideA/(sideA-sideB)
			stop(distance, start.Add(along.Scale(distance)))
		}
	}
	return at, segment
}

// A chain is corners in order. It has a segment from each to the next.
type chain []corner

func (c chain) direction(i int) geom.Vec2 { return c[i+1].Sub(c[i].Vec2).Unit() }

// closed is the region inside the chain, once its last corner is joined to its first.
func (c chain) closed(points []geom.Vec2) *Tree {
	across := geom.XY(0.8, 0.6)
	first := c.extreme(across, across.Perp())
	c = slices.Concat(c[first:], c[:first+1])
	second := c.extreme(across.Scale(-1), across.Perp().Scale(-1))
	t := c.split(second, points)
	t.IsInverse = t.IsUnion // it turns right on its hull, so it runs clockwise
	return t
}

// extreme finds the corner that is furthest in one direction, and among equals in another.
func (c chain) extreme(direction, tieBreak geom.Vec2) (best int) {
	for i, p := range c {
		step := p.Sub(c[best].Vec2)
		if gain := step.Dot(direction); gain > tolerance || gain >= -tolerance && step.Dot(tieBreak) > 0 {
			best = i
		}
	}
	return best
}

func (c chain) split(at int, points []geom.Vec2) *Tree {
	return &Tree{First: c[:at+1].open(points), Second: c[at:].open(points), IsUnion: c.direction(at-1).Cross(c.direction(at)) < 0}
}

// open is the region left of the chain, if both its ends run on for ever.
func (c chain) open(points []geom.Vec2) *Tree {
	in, out := c.direction(0), c.direction(len(c)-2)
	if len(c) == 2 {
		edge := c[0].edge
		return &Tree{Edge: edge, IsInverse: in.Dot(points[(edge+1)%len(points)].Sub(points[edge])) < 0}
	}
	inner := c[1 : len(c)-1]
	const parallel = 1e-8
	if away := in.Sub(out); away.Len() > parallel {
		// Rounding leaves a small difference askew, and it has to be square to the sum.
		if sum := in.Add(out); sum.Len() > 1 {
			away = sum.Perp().Scale(sum.Perp().Dot(away))
		}
		return c.split(1+inner.extreme(away.Unit(), away.Perp()), points)
	}
	// The hull is a strip. A corner of it lies on whichever side does not have both the ends.
	for _, side := range [...]geom.Vec2{in.Perp(), in.Perp().Scale(-1)} {
		top := inner[inner.extreme(side, in)]
		hasStart, hasEnd := top.Sub(c[0].Vec2).Dot(side) <= tolerance, top.Sub(c[len(c)-1].Vec2).Dot(side) <= tolerance
		switch {
		case !hasEnd:
			return c.split(1+inner.extreme(side, in), points)
		case !hasStart:
			return c.split(1+inner.extreme(side, in.Scale(-1)), points)
		}
	}
	return c[:2].open(points) // it is straight
}
