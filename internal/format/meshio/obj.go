package meshio

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
)

const (
	maxVertices = 3 * MaxTriangles
	// maxEarTests bounds the work on faces that are not convex, at a second or two.
	maxEarTests = 220_000_000
)

var errTooManyVertices = fmt.Errorf("it has more than %d million vertices", maxVertices/1_000_000)

type objReader struct {
	vertices, face []Point
	triangles      []Triangle
	earTests       int
}

// OBJ reads the faces of every object in a file.
func OBJ(data []byte) ([]Triangle, error) {
	if isOftener(data, "\nv ", maxVertices) {
		return nil, errTooManyVertices
	}
	var r objReader
	err := eachLine(data, func(words [][]byte) error {
		switch string(words[0]) {
		case "v", "V":
			p, err := parsePoint(words[1:])
			if r.vertices = append(r.vertices, p); len(r.vertices) > maxVertices {
				return errTooManyVertices
			}
			return err
		case "f", "F":
			return r.readFace(words[1:])
		case "surf":
			return errors.New("it has a free-form surface, which must be exported as polygons")
		}
		return nil
	})
	return r.triangles, err
}

func (r *objReader) readFace(words [][]byte) error {
	if len(words) < 3 {
		return fmt.Errorf("a face has %d vertices, not 3 or more", len(words))
	}
	if len(r.triangles)+len(words)-2 > MaxTriangles {
		return errTooMany
	}
	r.face = r.face[:0]
	for _, word := range words {
		digits, _, _ := bytes.Cut(word, []byte("/"))
		i, err := strconv.Atoi(string(digits))
		if i < 0 {
			i += len(r.vertices) + 1
		}
		if err != nil || i < 1 || i > len(r.vertices) {
			return fmt.Errorf("a face has the vertex %.30q, but there are %d before it", digits, len(r.vertices))
		}
		r.face = append(r.face, r.vertices[i-1])
	}
	return r.clipEars(r.face)
}

// clipEars cuts up a polygon. A fan would put triangles outside one that is not convex,
// and the distance would be measured to them.
func (r *objReader) clipEars(face []Point) error {
	if len(face) > 3 {
		side := sideIn(face)
		for i, misses := 0, 0; len(face) > 3 && misses < len(face); i++ {
			i %= len(face)
			ear := Triangle{face[(i+len(face)-1)%len(face)], face[i], face[(i+1)%len(face)]}
			if r.earTests += len(face); r.earTests > maxEarTests {
				return errors.New("its faces have too many sides, and must be exported as triangles")
			}
			covers := func(p Point) bool {
				return side(ear[2], ear[0], p) >= 0 && side(ear[0], ear[1], p) >= 0 && side(ear[1], ear[2], p) >= 0 && !slices.Contains(ear[:], p)
			}
			if misses++; side(ear[0], ear[1], ear[2]) > 0 && !slices.ContainsFunc(face, covers) {
				r.triangles, face, misses = append(r.triangles, ear), slices.Delete(face, i, i+1), 0
			}
		}
	}
	for i := 2; i < len(face); i++ { // the last ear, or what has no area or crosses itself
		r.triangles = append(r.triangles, Triangle{face[0], face[i-1], face[i]})
	}
	return nil
}

// sideIn gives a function that is positive where a, b and c turn the way that the face does.
func sideIn(face []Point) func(a, b, c Point) float64 {
	turn := func(axis int, a, b, c Point) float64 {
		u, v := (axis+1)%3, (axis+2)%3
		return float64(b[u]-a[u])*float64(c[v]-a[v]) - float64(b[v]-a[v])*float64(c[u]-a[u])
	}
	facing, largest := 0, 0.0
	for axis := range 3 {
		area := 0.0
		for i := 2; i < len(face); i++ {
			area += turn(axis, face[0], face[i-1], face[i])
		}
		if math.Abs(area) > math.Abs(largest) {
			facing, largest = axis, area
		}
	}
	return func(a, b, c Point) float64 { return largest * turn(facing, a, b, c) }
}
