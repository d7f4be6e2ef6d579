// Package meshtest checks meshes for tests. It shares no logic with the mesher.
//
// [Check] says whether a mesh is valid, with exact predicates, and [Measure] how far it is from the
// true surface. [Random] and [RandomDetail] make models to try them on.
package meshtest

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// A Point is as a file holds it.
type Point = [3]float32

// A Triangle is anticlockwise as seen from outside.
type Triangle = [3]Point

// A Report describes a valid mesh.
type Report struct {
	Triangles, Shells, Euler int
	Volume, Area             float64
	Lo, Hi                   Point
}

// ReadSTL reads a binary STL, and checks that its normals agree with its corners.
func ReadSTL(data []byte) ([]Triangle, error) {
	const header, record = 84, 50
	if len(data) < header || len(data) != header+record*int(binary.LittleEndian.Uint32(data[80:])) {
		return nil, errors.New("the STL's size does not match its count")
	}
	facets := make([]struct {
		Normal  Point
		Corners Triangle
		_       uint16
	}, (len(data)-header)/record)
	if err := binary.Read(bytes.NewReader(data[header:]), binary.LittleEndian, facets); err != nil {
		return nil, err
	}
	triangles := make([]Triangle, len(facets))
	for i, f := range facets {
		if n := normal(f.Corners); !(dot(n, minus(f.Normal, Point{})) > 0.999*math.Sqrt(dot(n, n))) {
			return nil, fmt.Errorf("%v has the wrong normal, %v", f.Corners, f.Normal)
		}
		triangles[i] = f.Corners
	}
	return triangles, nil
}

// Check welds equal points, and fails unless the triangles make a closed, manifold and
// consistently oriented surface, in which none is degenerate and none cross.
func Check(triangles []Triangle) (Report, error) {
	if len(triangles) == 0 {
		return Report{}, errors.New("there are no triangles")
	}
	r := Report{Triangles: len(triangles), Lo: triangles[0][0], Hi: triangles[0][0]}
	// fans leads, round each point, from one neighbour to the next.
	fans := map[Point]map[Point]Point{}
	for _, t := range triangles {
		if flatAxis(t) < 0 {
			return r, fmt.Errorf("%v is degenerate", t)
		}
		n := normal(t)
		r.Volume, r.Area = r.Volume+dot(n, minus(t[0], triangles[0][0]))/6, r.Area+math.Sqrt(dot(n, n))/2
		for i, p := range t {
			if fans[p] == nil {
				fans[p] = map[Point]Point{}
			}
			if _, twice := fans[p][t[(i+1)%3]]; twice {
				return r, fmt.Errorf("two triangles run from %v to %v", p, t[(i+1)%3])
			}
			fans[p][t[(i+1)%3]] = t[(i+2)%3]
			for axis, at := range p {
				r.Lo[axis], r.Hi[axis] = min(r.Lo[axis], at), max(r.Hi[axis], at)
			}
		}
	}
	for p, fan := range fans {
		if !isOneRing(fan) {
			return r, fmt.Errorf("the mesh is open or pinched at %v", p)
		}
	}
	r.Euler, r.Shells = len(fans)-len(triangles)/2, countShells(fans)
	if !(r.Volume > 0) {
		return r, fmt.Errorf("the volume is %g", r.Volume)
	}
	return r, findCrossing(triangles)
}

func isOneRing(fan map[Point]Point) bool {
	for start := range fan {
		at := start
		for steps := range len(fan) {
			var ok bool
			if at, ok = fan[at]; !ok || at == start {
				return ok && steps == len(fan)-1
			}
		}
	}
	return false
}

// countShells uses up the fans.
func countShells(fans map[Point]map[Point]Point) (shells int) {
	for start := range fans {
		shells++
		for open := []Point{start}; len(open) > 0; {
			p := open[len(open)-1]
			open = open[:len(open)-1]
			for neighbour := range fans[p] {
				open = append(open, neighbour)
			}
			delete(fans, p)
		}
	}
	return shells
}

type vec = [3]float64

func minus(a, b Point) vec {
	return vec{float64(a[0]) - float64(b[0]), float64(a[1]) - float64(b[1]), float64(a[2]) - float64(b[2])}
}

func dot(a, b vec) float64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

func normal(t Triangle) vec {
	u, v := minus(t[1], t[0]), minus(t[2], t[0])
	return vec{u[1]*v[2] - u[2]*v[1], u[2]*v[0] - u[0]*v[2], u[0]*v[1] - u[1]*v[0]}
}

// Triangles spells out a mesh whose corners are indexes.
func Triangles(vertices []Point, corners [][3]uint32) []Triangle {
	triangles := make([]Triangle, len(corners))
	for i, c := range corners {
		triangles[i] = Triangle{vertices[c[0]], vertices[c[1]], vertices[c[2]]}
	}
	return triangles
}
