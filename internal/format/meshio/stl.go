package meshio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/files"
)

const (
	stlHeader = 84 // with the count
	stlRecord = 50
)

// STL reads a binary or an ASCII file.
func STL(data []byte) ([]Triangle, error) {
	if len(data) < stlHeader || !fitsCount(data) && startsAsText(data) {
		return textSTL(data)
	}
	count, present := int64(binary.LittleEndian.Uint32(data[stlHeader-4:])), int64(len(data)-stlHeader)/stlRecord
	switch {
	case count == 0: // a program that wrote to a stream could not go back to fill it in
		count = present
	case count > present:
		return nil, fmt.Errorf("it is cut short, or is no STL: it should have %d triangles, and has room for %d", count, present)
	}
	if count > MaxTriangles {
		return nil, errTooMany
	}
	triangles := make([]Triangle, count)
	for i := range triangles {
		corners := data[stlHeader+i*stlRecord+12:]
		for k := range 9 {
			v := math.Float32frombits(binary.LittleEndian.Uint32(corners[4*k:]))
			if triangles[i][k/3][k%3] = v; !isOrdinary(v) {
				return nil, fmt.Errorf("triangle %d has the coordinate %g", i+1, v)
			}
		}
	}
	return triangles, nil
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

func textSTL(data []byte) (triangles []Triangle, err error) {
	if isOftener(data, "endloop", MaxTriangles) {
		return nil, errTooMany
	}
	var corners []Point
	err = eachLine(data, func(words [][]byte) error {
		is := func(keyword string) bool { return bytes.EqualFold(words[0], []byte(keyword)) }
		for len(words) > 0 {
			length := 1
			switch {
			case is("vertex"):
				p, err := parsePoint(words[1:])
				if err != nil {
					return err
				}
				if corners, length = append(corners, p), 4; len(corners) > 3 {
					return errors.New("a facet has more than 3 vertices")
				}
			case is("endloop"):
				if len(corners) != 3 {
					return fmt.Errorf("a facet has %d vertices, not 3", len(corners))
				}
				if triangles, corners = append(triangles, Triangle(corners)), corners[:0]; len(triangles) > MaxTriangles {
					return errTooMany
				}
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
	if err == nil && len(corners) > 0 {
		err = errors.New("it is cut short in the middle of a facet")
	}
	return triangles, err
}
