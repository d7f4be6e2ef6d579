package document

import (
	"slices"
	"strings"
)

// A Buffer is text, with a selection and a history. Every offset into it counts bytes.
//
// The text is one string, since each key hands all of it to the compiler anyway. Code that
// keeps a substring for long must clone it, or it keeps that whole version of the text alive.
type Buffer struct {
	// OnEdit, if set, is told of each edit just after it is made, also by Undo and Redo.
	OnEdit func(Edit)

	text       string
	lineStarts []int
	version    int

	selection
	// goalColumn is the column that moving up and down aims for, or -1.
	goalColumn int
	history
}

// A selection runs between the anchor and the cursor.
type selection struct{ anchor, cursor int }

// An Edit replaces the bytes from From up to To.
type Edit struct {
	From, To int
	Text     string
}

// Moved maps an offset from before the edit to after it. An offset inside the edit stays as far in
// as the new text allows, and one at an insertion stays before it.
func (e Edit) Moved(offset int) int {
	switch {
	case offset <= e.From:
		return offset
	case offset >= e.To:
		return offset + len(e.Text) - (e.To - e.From)
	}
	return e.From + runeStart(e.Text, offset-e.From)
}

// NewBuffer makes a buffer with the cursor at the start.
func NewBuffer(text string) *Buffer {
	b := &Buffer{lineStarts: []int{0}, goalColumn: -1}
	b.splice(Edit{Text: normalize(text)})
	return b
}

// Text is all the lines.
func (b *Buffer) Text() string { return b.text }

// Version changes whenever the text does.
func (b *Buffer) Version() int { return b.version }

// LineCount is at least 1.
func (b *Buffer) LineCount() int { return len(b.lineStarts) }

// Line is the text of a line, without its line break. Lines count from 0.
func (b *Buffer) Line(i int) string { return b.text[b.lineStarts[i]:b.EndOf(i)] }

// StartOf is where a line starts.
func (b *Buffer) StartOf(line int) int { return b.lineStarts[line] }

// EndOf is the offset before a line's break.
func (b *Buffer) EndOf(line int) int {
	if line+1 < len(b.lineStarts) {
		return b.lineStarts[line+1] - 1
	}
	return len(b.text)
}

// LineOf is the line that an offset is in.
func (b *Buffer) LineOf(offset int) int {
	next, _ := slices.BinarySearch(b.lineStarts, max(offset, 0)+1)
	return next - 1
}

// Cursor is where typing goes.
func (b *Buffer) Cursor() int { return b.cursor }

// Anchor is the end of the selection that the cursor is not at.
func (b *Buffer) Anchor() int { return b.anchor }

// Selection gives the selected span, which is empty if from equals to.
func (b *Buffer) Selection() (from, to int) { return min(b.anchor, b.cursor), max(b.anchor, b.cursor) }

// Selected is the text of the selection.
func (b *Buffer) Selected() string {
	from, to := b.Selection()
	return b.text[from:to]
}

// splice changes the text, but leaves the selection and the history alone.
func (b *Buffer) splice(e Edit) {
	first, last := b.LineOf(e.From)+1, b.LineOf(e.To)+1
	for i := last; i < len(b.lineStarts); i++ {
		b.lineStarts[i] += len(e.Text) - (e.To - e.From)
	}
	var added []int
	at := e.From
	for line := range strings.Lines(e.Text) {
		at += len(line)
		if strings.HasSuffix(line, "\n") {
			added = append(added, at)
		}
	}
	b.lineStarts = slices.Replace(b.lineStarts, first, last, added...)
	b.text = b.text[:e.From] + e.Text + b.text[e.To:]
	b.version++
	if b.OnEdit != nil {
		b.OnEdit(e)
	}
}
