package meshio

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"github.com/zeroset3d/zeroset/internal/base/files"
)

// maxLine is the length of the longest line of a text file, in bytes.
const maxLine = 1 << 20

// hasMoreThan counts a keyword, so that a file with too many is refused before the work of parsing it.
// It knows only the usual spelling, so the parser must count too.
func hasMoreThan(data []byte, most int, word string) bool {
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
		text = append(append(text, line...), ' ')
		if len(text) > maxLine {
			return tooLong()
		}
		if goesOn {
			continue
		}
		words = words[:0]
		for word := range bytes.FieldsSeq(text) {
			words = append(words, word)
		}
		text = text[:0]
		if len(words) == 0 {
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
func parsePoint(words [][]byte) (p [3]float32, err error) {
	if len(words) < len(p) {
		return p, fmt.Errorf("a vertex has %d numbers, not 3", len(words))
	}
	for axis := range p {
		v, err := strconv.ParseFloat(string(words[axis]), 32)
		p[axis] = float32(v)
		if err != nil || !isCoordinate(p[axis]) {
			return p, fmt.Errorf("%.30q is not a coordinate, such as -1.5, within 1,000 km", words[axis])
		}
	}
	return p, nil
}
