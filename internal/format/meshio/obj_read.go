package meshio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

const (
	maxVertices = 3 * maxTriangles
	// maxEarTests bounds the work on faces that are not convex, at a second or two.
	maxEarTests = 220_000_000
)

var errTooManyVertices = fmt.Errorf("it has more than %d million vertices", maxVertices/1_000_000)

// An objReader reads one chunk. Its Vertices are those of the whole file, as far as it has got.
type objReader struct {
	Mesh
	face []corner
	// earTests counts for all the chunks.
	earTests *atomic.Int64
}

// A corner of a face is a vertex, with its index.
type corner struct {
	at    [3]float32
	index uint32
}

// readOBJ reads the faces of every object in a file, as one mesh. It reads all the vertices first.
func readOBJ(ctx context.Context, data []byte, meter *parallel.Meter) (m Mesh, err error) {
	if hasMoreThan(data, maxVertices, "\nv ") {
		return m, errTooManyVertices
	}
	chunks := chunksOf(data, func([]byte) bool { return true })
	vertices, triangles := make([][][3]float32, len(chunks)), make([][][3]uint32, len(chunks))
	err = eachChunk(ctx, chunks, meter, 0.5, func(i int) error {
		return chunks[i].eachLine("vV", func(words [][]byte) error {
			if len(words[0]) > 1 {
				return nil
			}
			p, err := parsePoint(words[1:])
			vertices[i] = append(vertices[i], p)
			return err
		})
	})
	if m.Vertices = slices.Concat(vertices...); err == nil && len(m.Vertices) > maxVertices {
		err = errTooManyVertices
	}
	if err != nil {
		return Mesh{}, err
	}
	readers, before := make([]objReader, len(chunks)), 0
	var count, earTests atomic.Int64
	for i := range readers {
		readers[i] = objReader{Mesh: Mesh{Vertices: m.Vertices[:before]}, earTests: &earTests}
		before += len(vertices[i])
	}
	err = eachChunk(ctx, chunks, meter, 0.5, func(i int) error {
		r := readers[i] // a copy, so that threads write to no memory that they share
		err := chunks[i].eachLine("vVfFs", r.readLine)
		triangles[i] = r.Triangles
		if err == nil && count.Add(int64(len(r.Triangles))) > maxTriangles {
			err = errTooManyTriangles
		}
		return err
	})
	m.Triangles = slices.Concat(triangles...)
	return m, err
}

func (r *objReader) readLine(words [][]byte) error {
	switch string(words[0]) {
	case "v", "V":
		r.Vertices = r.Vertices[:len(r.Vertices)+1]
	case "f", "F":
		return r.readFace(words[1:])
	case "surf":
		return errors.New("it has a free-form surface, which must be exported as polygons")
	}
	return nil
}

func (r *objReader) readFace(words [][]byte) error {
	if len(words) < 3 {
		return fmt.Errorf("a face has %d vertices, not 3 or more", len(words))
	}
	r.face = r.face[:0]
	for _, word := range words {
		digits, _, _ := bytes.Cut(word, []byte("/"))
		i, err := strconv.Atoi(string(digits))
		if i < 0 {
			i += len(r.Vertices) + 1
		}
		if err != nil || i < 1 || i > len(r.Vertices) {
			return fmt.Errorf("a face has the vertex %.30q, but there are %d before it", digits, len(r.Vertices))
		}
		r.face = append(r.face, corner{r.Vertices[i-1], uint32(i - 1)})
	}
	return r.clipEars(r.face)
}

// clipEars triangulates a polygon by ear clipping. A fan would put triangles outside one that is
// not convex, and the distance would be measured to them.
func (r *objReader) clipEars(face []corner) error {
	if len(face) > 3 {
		turn := orientationIn(face)
		for i, misses := 0, 0; len(face) > 3 && misses < len(face); i++ {
			i %= len(face)
			a, b, c := face[(i+len(face)-1)%len(face)], face[i], face[(i+1)%len(face)]
			const fewSides = 16 // which cost no more than reading them
			if len(face) > fewSides && r.earTests.Add(int64(len(face))) > maxEarTests {
				return errors.New("its faces have too many sides, and must be exported as triangles")
			}
			isCovered := func(other corner) bool {
				p := other.at
				return turn(c.at, a.at, p) >= 0 && turn(a.at, b.at, p) >= 0 && turn(b.at, c.at, p) >= 0 && p != a.at && p != b.at && p != c.at
			}
			misses++
			if turn(a.at, b.at, c.at) > 0 && !slices.ContainsFunc(face, isCovered) {
				r.Triangles = append(r.Triangles, [3]uint32{a.index, b.index, c.index})
				face, misses = slices.Delete(face, i, i+1), 0
			}
		}
	}
	for i := 2; i < len(face); i++ { // the last ear, or what has no area or crosses itself
		r.Triangles = append(r.Triangles, [3]uint32{face[0].index, face[i-1].index, face[i].index})
	}
	return nil
}

// orientationIn gives a test that is positive where a, b and c turn the way that the face does.
// It projects them along the axis that the face is most nearly square to.
func orientationIn(face []corner) func(a, b, c [3]float32) float64 {
	turn := func(axis int, a, b, c [3]float32) float64 {
		u, v := (axis+1)%3, (axis+2)%3
		return float64(b[u]-a[u])*float64(c[v]-a[v]) - float64(b[v]-a[v])*float64(c[u]-a[u])
	}
	facing, largest := 0, 0.0
	for axis := range 3 {
		area := 0.0
		for i := 2; i < len(face); i++ {
			area += turn(axis, face[0].at, face[i-1].at, face[i].at)
		}
		if math.Abs(area) > math.Abs(largest) {
			facing, largest = axis, area
		}
	}
	return func(a, b, c [3]float32) float64 { return largest * turn(facing, a, b, c) }
}
