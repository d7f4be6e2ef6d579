package meshio

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

// maxLine is the length of the longest line of a text file, in bytes.
const maxLine = 1 << 20

// hasMoreThan counts a keyword, so that a file with too many is refused before the work of parsing it.
// It knows only the usual spelling, so the parser must count too.
func hasMoreThan(data []byte, most int, word string) bool {
	return len(data) > most*len(word) && bytes.Count(data, []byte(word)) > most
}

// A chunk is some whole lines of a text file, for one thread to parse.
type chunk struct {
	text []byte
	// before is all of the file that comes before it.
	before []byte
}

// chunkBytes is about the size of one.
const chunkBytes = 1 << 20

// chunksOf decodes a text file, and cuts it after lines that mayEnd is true for.
func chunksOf(data []byte, mayEnd func(line []byte) bool) (chunks []chunk) {
	var decoded bytes.Buffer
	decoded.Grow(len(data) + bytes.MinRead)
	_, _ = decoded.ReadFrom(files.Decode(bytes.NewReader(data))) // memory does not fail
	text := decoded.Bytes()
	for start := 0; start < len(text); {
		_, rest := cutLine(text[min(start+chunkBytes, len(text)):]) // which may be half of one
		for len(rest) > 0 {
			var line []byte
			line, rest = cutLine(rest)
			if line, goesOn := contentOf(line); !goesOn && mayEnd(line) {
				break
			}
		}
		end := len(text) - len(rest)
		chunks, start = append(chunks, chunk{text[start:end], text[:start]}), end
	}
	return chunks
}

// cutLine ends a line at \n, \r\n or \r.
func cutLine(text []byte) (line, rest []byte) {
	for i, c := range text {
		switch c {
		case '\r':
			return text[:i], bytes.TrimPrefix(text[i+1:], []byte("\n"))
		case '\n':
			return text[:i], text[i+1:]
		}
	}
	return text, nil
}

// contentOf drops a comment, which starts with #. A line that then ends in a backslash goes on in the next.
func contentOf(line []byte) (content []byte, goesOn bool) {
	line, _, _ = bytes.Cut(line, []byte("#"))
	return bytes.CutSuffix(line, []byte(`\`))
}

// eachChunk parses them on all the processors. Its error is the one that is first in the file.
func eachChunk(ctx context.Context, chunks []chunk, meter *parallel.Meter, share float64, parse func(i int) error) error {
	errs := make([]error, len(chunks))
	err := parallel.Each(ctx, 0, len(chunks), func() func(int) error {
		return func(i int) error {
			errs[i] = parse(i) // if it fails, those before it have been started, and will finish
			meter.Add(share / float64(len(chunks)))
			return errs[i]
		}
	})
	return cmp.Or(cmp.Or(errs...), err)
}

// eachLine passes on the words of each line that has any, and adds its number to an error. It may pass over
// a line that does not start with one of some letters, unless those are "".
func (c chunk) eachLine(letters string, read func(words [][]byte) error) error {
	var joined []byte
	var words [][]byte
	for rest, number := c.text, 1; len(rest) > 0; number++ {
		var line []byte
		line, rest = cutLine(rest)
		line, goesOn := contentOf(line)
		if goesOn || len(joined) > 0 {
			joined = append(append(joined, line...), ' ')
			line = joined
		}
		if len(line) > maxLine {
			return fmt.Errorf("line %d is longer than %d MB", c.linesBefore()+number, maxLine>>20)
		}
		if goesOn {
			continue
		}
		words, joined = words[:0], joined[:0]
		if line = bytes.TrimSpace(line); len(line) == 0 || letters != "" && strings.IndexByte(letters, line[0]) < 0 {
			continue
		}
		for word := range bytes.FieldsSeq(line) {
			words = append(words, word)
		}
		if err := read(words); err != nil {
			return fmt.Errorf("line %d: %w", c.linesBefore()+number, err)
		}
	}
	return nil
}

func (c chunk) linesBefore() int {
	return bytes.Count(c.before, []byte("\n")) + bytes.Count(c.before, []byte("\r")) - bytes.Count(c.before, []byte("\r\n"))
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
