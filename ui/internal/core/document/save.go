package document

import (
	"errors"
	"fmt"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/files"
)

// ErrChangedOnDisk says that saving would lose what another program has written.
var ErrChangedOnDisk = errors.New("the file has been changed by another program")

// A Save is a document's text on its way to a file.
type Save struct {
	Path string
	// Replace says to overwrite the file even if another program has changed it.
	Replace bool

	contents Contents
	expected string
}

// Save takes the text as it is now, in the encoding that it came in.
func (d *Document) Save(path string, replace bool) Save {
	s := Save{files.Absolute(path), replace, Contents{d.Text(), d.File.Encoding}, d.File.Text}
	s.contents.Loss = ""
	return s
}

// Write replaces the file whole, or not at all.
func (s Save) Write() error {
	if err := files.CheckWritable(s.Path); errors.Is(err, files.ErrReadOnly) {
		return fmt.Errorf("%w; save under another name", err)
	}
	if !s.Replace {
		if now, err := Read(s.Path); err == nil && now.Text != s.expected && now.Text != s.contents.Text {
			return ErrChangedOnDisk
		}
	}
	return files.WriteText(s.Path, s.contents.Text, s.contents.Encoding)
}

// Saved takes note of a save that has been written, whose file becomes the document's own.
func (d *Document) Saved(s Save) { d.Path, d.File, d.Missing = s.Path, s.contents, false }

// Reload takes what the file now holds, as one undo step. The cursor stays in its line
// wherever that has gone, or else at its line number.
func (d *Document) Reload(c Contents) {
	d.File, d.Missing = c, false
	cursor, before := d.Cursor(), d.Text()
	line := d.LineOf(cursor)
	text, column := d.Line(line), cursor-d.StartOf(line)
	d.SetText(c.Text)
	head, tail := before[:cursor], before[cursor:]
	if strings.HasPrefix(c.Text, head) || tail != "" && strings.HasSuffix(c.Text, tail) {
		return // it is outside all that has changed
	}
	line = d.findLine(text, min(line, d.LineCount()-1))
	d.MoveTo(runeStart(c.Text, min(d.StartOf(line)+column, d.EndOf(line))), false)
}

// findLine finds the line that is most similar to a text, and of equals the nearest to near.
// It gives near itself if no line is more than half the same.
func (b *Buffer) findLine(text string, near int) int {
	found, best := near, 0.5
	for away := range b.LineCount() {
		for _, line := range [...]int{near + away, near - away} {
			if line >= 0 && line < b.LineCount() && similarity(b.Line(line), text) > best {
				found, best = line, similarity(b.Line(line), text)
			}
		}
	}
	return found
}

// commonEnds counts the bytes that two texts share at their start, and then at their end.
func commonEnds(a, b string) (start, end int) {
	shorter := min(len(a), len(b))
	for start < shorter && a[start] == b[start] {
		start++
	}
	for start+end < shorter && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return start, end
}

// similarity is the fraction of the longer text that is a common prefix or suffix.
func similarity(a, b string) float64 {
	start, end := commonEnds(a, b)
	return float64(start+end) / float64(max(len(a), len(b), 1))
}
