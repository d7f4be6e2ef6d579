package document

import (
	"iter"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// TabWidth is how many columns apart tab stops are.
const TabWidth = 4

// A Cell is what is seen as one character: a letter with its accents, say.
type Cell struct {
	// From and To are bytes of its line.
	From, To      int
	Column, Width int
}

// Cells splits a line. A wide character takes two columns, and one that cannot be seen takes
// one, so that it can be found and removed.
func Cells(line string) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for c := (Cell{}); c.To < len(line); {
			c = Cell{c.To, c.To + 1, c.Column + c.Width, 1}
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

// Column is where a place is shown, from 0.
func (b *Buffer) Column(place int) (column int) {
	line := b.LineOf(place)
	for c := range Cells(b.Line(line)) {
		if b.starts[line]+c.From >= place {
			break
		}
		column = c.Column + c.Width
	}
	return column
}

// At is the place nearest to a line and a column, which may be outside the text.
func (b *Buffer) At(line, column int) int { return b.Nearest(line, float32(column)) }

// Nearest is At for a pointer, which may be between columns.
func (b *Buffer) Nearest(line int, column float32) int {
	switch {
	case line < 0:
		return 0
	case line >= len(b.starts):
		return len(b.text)
	}
	for c := range Cells(b.Line(line)) {
		if column < float32(c.Column)+float32(c.Width)/2 {
			return b.starts[line] + c.From
		}
	}
	return b.EndOf(line)
}

// AtCharacter is like At, but counts code points, as diagnostics do.
func (b *Buffer) AtCharacter(line, character int) int {
	if line < 0 || line >= len(b.starts) {
		return b.At(line, 0)
	}
	for offset := range b.Line(line) {
		if character--; character < 0 {
			return b.starts[line] + offset
		}
	}
	return b.EndOf(line)
}
