package document

import (
	"slices"
	"strings"
)

// A Buffer is text, with a selection and a history. A place in it is an offset in bytes.
//
// The text is one string, since each key hands all of it to the compiler anyway. Whatever
// keeps a piece of it for long must clone that, or it keeps a whole old version too.
type Buffer struct {
	// OnEdit, if set, is told of each edit just after it is made, also by Undo and Redo.
	OnEdit func(Edit)

	text    string
	starts  []int // of the lines
	version int

	selection
	// goal is the column that moving up and down aims for, or -1.
	goal int
	history
}

// A selection runs between the anchor and the cursor.
type selection struct{ anchor, cursor int }

// An Edit replaces the bytes from From up to To.
type Edit struct {
	From, To int
	Text     string
}

// Moved is where a place is after the edit. One inside it stays as far in as the new text
// allows, and one at an insertion stays before it.
func (e Edit) Moved(place int) int {
	switch {
	case place <= e.From:
		return place
	case place >= e.To:
		return place + len(e.Text) - (e.To - e.From)
	}
	return e.From + characterStart(e.Text, place-e.From)
}

// NewBuffer has the cursor at the start.
func NewBuffer(text string) *Buffer {
	b := &Buffer{starts: []int{0}, goal: -1}
	b.splice(Edit{Text: clean(text)})
	return b
}

// Text is all the lines.
func (b *Buffer) Text() string { return b.text }

// Version changes whenever the text does.
func (b *Buffer) Version() int { return b.version }

// LineCount is at least 1.
func (b *Buffer) LineCount() int { return len(b.starts) }

// Line has no line break. Lines count from 0.
func (b *Buffer) Line(i int) string { return b.text[b.starts[i]:b.EndOf(i)] }

// StartOf is where a line starts.
func (b *Buffer) StartOf(line int) int { return b.starts[line] }

// EndOf is the place before a line's break.
func (b *Buffer) EndOf(line int) int {
	if line+1 < len(b.starts) {
		return b.starts[line+1] - 1
	}
	return len(b.text)
}

// LineOf is the line that a place is in.
func (b *Buffer) LineOf(place int) int {
	next, _ := slices.BinarySearch(b.starts, max(place, 0)+1)
	return next - 1
}

// Cursor is where typing goes.
func (b *Buffer) Cursor() int { return b.cursor }

// Anchor is the end of the selection that the cursor is not at.
func (b *Buffer) Anchor() int { return b.anchor }

// Selection is empty if from equals to.
func (b *Buffer) Selection() (from, to int) { return min(b.anchor, b.cursor), max(b.anchor, b.cursor) }

// Selected is the text of the selection.
func (b *Buffer) Selected() string {
	from, to := b.Selection()
	return b.text[from:to]
}

// splice changes the text, and neither the selection nor the history.
func (b *Buffer) splice(e Edit) {
	first, last := b.LineOf(e.From)+1, b.LineOf(e.To)+1
	for i := last; i < len(b.starts); i++ {
		b.starts[i] += len(e.Text) - (e.To - e.From)
	}
	var added []int
	at := e.From
	for line := range strings.Lines(e.Text) {
		if at += len(line); strings.HasSuffix(line, "\n") {
			added = append(added, at)
		}
	}
	b.starts = slices.Replace(b.starts, first, last, added...)
	b.text = b.text[:e.From] + e.Text + b.text[e.To:]
	b.version++
	if b.OnEdit != nil {
		b.OnEdit(e)
	}
}
