package document

import (
	"iter"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// TabWidth is how many columns apart tab stops are.
const TabWidth = 4

// A Grapheme is a grapheme cluster: what is seen as one character, such as a letter with its accents.
type Grapheme struct {
	// From and To are offsets into its line.
	From, To      int
	Column, Width int
}

// Graphemes splits a line. A wide character takes two columns, and one that cannot be seen takes
// one, so that it can be found and removed.
func Graphemes(line string) iter.Seq[Grapheme] {
	return func(yield func(Grapheme) bool) {
		for c := (Grapheme{}); c.To < len(line); {
			c = Grapheme{c.To, c.To + 1, c.Column + c.Width, 1}
			if line[c.From] == '\t' {
				c.Width = TabWidth - c.Column%TabWidth
			} else if line[c.From] >= utf8.RuneSelf || c.To < len(line) && line[c.To] >= utf8.RuneSelf {
				cluster, _, width, _ := uniseg.FirstGraphemeClusterInString(line[c.From:], -1)
				c.To, c.Width = c.From+len(cluster), max(width, 1)
			}
			if !yield(c) {
				return
			}
		}
	}
}

// Column is the column in which an offset is shown, counting from 0.
func (b *Buffer) Column(offset int) (column int) {
	line := b.LineOf(offset)
	for c := range Graphemes(b.Line(line)) {
		if b.lineStarts[line]+c.From >= offset {
			break
		}
		column = c.Column + c.Width
	}
	return column
}

// At is the offset nearest to a line and a column, which may be outside the text.
func (b *Buffer) At(line, column int) int { return b.Nearest(line, float32(column)) }

// Nearest is like At, for a mouse pointer, which may be between columns.
func (b *Buffer) Nearest(line int, column float32) int {
	switch {
	case line < 0:
		return 0
	case line >= len(b.lineStarts):
		return len(b.text)
	}
	for c := range Graphemes(b.Line(line)) {
		if column < float32(c.Column)+float32(c.Width)/2 {
			return b.lineStarts[line] + c.From
		}
	}
	return b.EndOf(line)
}

// AtCharacter is like At, but counts code points, as diagnostics do.
func (b *Buffer) AtCharacter(line, character int) int {
	if line < 0 || line >= len(b.lineStarts) {
		return b.At(line, 0)
	}
	for inLine := range b.Line(line) {
		if character <= 0 {
			return b.lineStarts[line] + inLine
		}
		character--
	}
	return b.EndOf(line)
}
