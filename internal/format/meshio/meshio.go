// Package meshio reads the triangles of STL and OBJ files.
//
// Memory follows what a file holds, never a count that it claims. Normals are not read:
// the order of a triangle's corners says which side is which.
package meshio

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/zeroset3d/zeroset/internal/base/files"
)

const (
	// MaxBytes is the size of the largest file.
	MaxBytes = 512 << 20
	// MaxTriangles take about 1.4 GB while they are made into a field.
	MaxTriangles = 5_000_000

	// MaxCoordinate is how far a corner may be from the origin.
	MaxCoordinate = 1e9

	maxLine = 1 << 20
)

var errTooMany = fmt.Errorf("it has more than %d million triangles", MaxTriangles/1_000_000)

type (
	// A Point is in millimetres.
	Point = [3]float32
	// A Triangle has its own copy of each corner.
	Triangle = [3]Point
)

func isOrdinary(v float32) bool { return math.Abs(float64(v)) <= MaxCoordinate }

// isOftener is a quick look for too many of something, before the work of reading them. It knows only the usual spelling.
func isOftener(data []byte, word string, most int) bool {
	return len(data) > most*len(word) && bytes.Count(data, []byte(word)) > most
}

// eachLine passes on the words of each line that has any, and adds its number to an error.
// A line that ends in a backslash goes on in the next, and # starts a comment.
func eachLine(data []byte, read func(words [][]byte) error) error {
	lines := bufio.NewScanner(files.Decode(bytes.NewReader(data)))
	lines.Buffer(make([]byte, 1<<16), maxLine)
	lines.Split(splitLines)
	var text []byte
	var words [][]byte
	number := 1
	tooLong := func() error { return fmt.Errorf("line %d is longer than %d MB", number, maxLine>>20) }
	for ; lines.Scan(); number++ {
		line, _, _ := bytes.Cut(lines.Bytes(), []byte("#"))
		line, goesOn := bytes.CutSuffix(line, []byte(`\`))
		if text = append(append(text, line...), ' '); len(text) > maxLine {
			return tooLong()
		} else if goesOn {
			continue
		}
		words = words[:0]
		for word := range bytes.FieldsSeq(text) {
			words = append(words, word)
		}
		if text = text[:0]; len(words) == 0 {
			continue
		}
		if err := read(words); err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return tooLong()
	}
	return lines.Err()
}

// splitLines ends a line at \n, \r\n or \r.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	for i, c := range data {
		switch {
		case c != '\n' && c != '\r':
		case c == '\r' && i+1 == len(data) && !atEOF:
			return 0, nil, nil
		case c == '\r' && i+1 < len(data) && data[i+1] == '\n':
			return i + 2, data[:i], nil
		default:
			return i + 1, data[:i], nil
		}
	}
	return bufio.ScanLines(data, atEOF)
}

// parsePoint ignores what follows the third number, such as a colour.
func parsePoint(words [][]byte) (p Point, err error) {
	if len(words) < len(p) {
		return p, fmt.Errorf("a vertex has %d numbers, not 3", len(words))
	}
	for axis := range p {
		v, err := strconv.ParseFloat(string(words[axis]), 32)
		if p[axis] = float32(v); err != nil || !isOrdinary(p[axis]) {
			return p, fmt.Errorf("%.30q is not a coordinate, such as -1.5, within 1,000 km", words[axis])
		}
	}
	return p, nil
}
