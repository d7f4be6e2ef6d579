package meshio

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

const (
	stlHeader = 84 // with the count
	stlRecord = 50
)

// readSTL reads a binary or an ASCII file. The format shares no vertices, so neither does the mesh.
func readSTL(ctx context.Context, data []byte, meter *parallel.Meter) (_ Mesh, err error) {
	var corners [][3]float32
	if len(data) < stlHeader || !fitsCount(data) && startsAsText(data) {
		corners, err = textSTL(ctx, data, meter)
	} else {
		corners, err = binarySTL(data)
	}
	if err != nil {
		return Mesh{}, err
	}
	m := Mesh{Vertices: corners, Triangles: make([][3]uint32, len(corners)/3)}
	for i := range m.Triangles {
		first := uint32(3 * i)
		m.Triangles[i] = [3]uint32{first, first + 1, first + 2}
	}
	return m, nil
}

func binarySTL(data []byte) (corners [][3]float32, err error) {
	count, present := int64(binary.LittleEndian.Uint32(data[stlHeader-4:])), int64(len(data)-stlHeader)/stlRecord
	switch {
	case count == 0: // a program that wrote to a stream could not go back to fill it in
		count = present
	case count > present:
		return nil, fmt.Errorf("it is cut short, or is no STL: it should have %d triangles, and has room for %d", count, present)
	}
	if count > maxTriangles {
		return nil, errTooManyTriangles
	}
	corners = make([][3]float32, 3*count)
	for i := range int(count) {
		numbers := data[stlHeader+i*stlRecord+12:] // after the normal
		for k := range 9 {
			v := math.Float32frombits(binary.LittleEndian.Uint32(numbers[4*k:]))
			corners[3*i+k/3][k%3] = v
			if !isCoordinate(v) {
				return nil, fmt.Errorf("triangle %d has the coordinate %g", i+1, v)
			}
		}
	}
	return corners, nil
}

func fitsCount(data []byte) bool {
	return int64(len(data)) == stlHeader+stlRecord*int64(binary.LittleEndian.Uint32(data[stlHeader-4:]))
}

// startsAsText cannot go by the word "solid", with which many binary headers start too.
// But text has no zero byte, as any count that a file has room for does.
func startsAsText(data []byte) bool {
	start, _ := io.ReadAll(files.Decode(bytes.NewReader(data[:min(len(data), stlHeader+stlRecord)]))) // memory does not fail
	return bytes.IndexByte(start, 0) < 0
}

func textSTL(ctx context.Context, data []byte, meter *parallel.Meter) ([][3]float32, error) {
	if hasMoreThan(data, maxTriangles, "endloop") {
		return nil, errTooManyTriangles
	}
	chunks := chunksOf(data, func(line []byte) bool { return bytes.EqualFold(bytes.TrimSpace(line), []byte("endloop")) })
	parts := make([][][3]float32, len(chunks))
	err := eachChunk(ctx, chunks, meter, 1, func(i int) (err error) {
		parts[i], err = readFacets(chunks[i])
		return err
	})
	corners := slices.Concat(parts...)
	if err == nil && len(corners) > 3*maxTriangles {
		err = errTooManyTriangles
	}
	return corners, err
}

func readFacets(c chunk) (corners [][3]float32, err error) {
	var facet [][3]float32
	err = c.eachLine("", func(words [][]byte) error {
		is := func(keyword string) bool { return bytes.EqualFold(words[0], []byte(keyword)) }
		for len(words) > 0 {
			length := 1
			switch {
			case is("vertex"):
				p, err := parsePoint(words[1:])
				if err != nil {
					return err
				}
				facet, length = append(facet, p), 4
				if len(facet) > 3 {
					return errors.New("a facet has more than 3 vertices")
				}
			case is("endloop"):
				if len(facet) != 3 {
					return fmt.Errorf("a facet has %d vertices, not 3", len(facet))
				}
				corners, facet = append(corners, facet...), facet[:0]
			case is("normal"):
				length = 4
			case is("solid"), is("endsolid"), is("color"):
				return nil
			case !is("facet") && !is("outer") && !is("loop") && !is("endfacet"):
				return fmt.Errorf("%.30q has no place in an STL", words[0])
			}
			words = words[min(length, len(words)):]
		}
		return nil
	})
	if err == nil && len(facet) > 0 {
		err = errors.New("it is cut short in the middle of a facet")
	}
	return corners, err
}
