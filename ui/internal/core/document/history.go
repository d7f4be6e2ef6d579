package document

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/internal/base/files"
)

// A Gesture makes one undo step of many changes, such as those of a drag, as long as nothing
// else changes the text in between. Use a new one for each drag.
type Gesture struct{ step *step }

// A step is one entry of the undo history: old was replaced with new, starting at an offset.
type step struct {
	at            int
	old, new      string
	before, after selection
}

type history struct {
	done, undone []*step
	// keys is the gesture that joins a run of keystrokes of one kind, such as the letters of a word.
	keys    Gesture
	lastKey key
}

// A key is a kind of keystroke, for grouping them into undo steps.
type key uint8

const (
	noKey key = iota
	letterKey
	spaceKey
	erasingKey
)

// Replace makes edits as one undo step. Their offsets all refer to the text as it is now, and
// they must not overlap. The selection stays with the text that it is in.
func (b *Buffer) Replace(edits ...Edit) { b.ReplaceDuring(new(Gesture), edits...) }

// ReplaceDuring is Replace as part of a gesture.
func (b *Buffer) ReplaceDuring(g *Gesture, edits ...Edit) {
	if len(edits) == 0 {
		return
	}
	edits = slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int { return cmp.Compare(a.From, b.From) })
	var text strings.Builder
	from := runeStart(b.text, edits[0].From)
	to := from
	for i, e := range edits {
		e.From = max(runeStart(b.text, e.From), to)
		e.To, e.Text = max(runeStart(b.text, e.To), e.From), normalize(e.Text)
		text.WriteString(b.text[to:e.From])
		text.WriteString(e.Text)
		edits[i], to = e, e.To
	}
	after := b.selection
	for _, e := range slices.Backward(edits) {
		after = selection{e.Moved(after.anchor), e.Moved(after.cursor)}
	}
	b.change(g, Edit{from, to, text.String()}, after)
}

// SetText replaces all the text as one undo step, and leaves the cursor where it is in what
// has not changed.
func (b *Buffer) SetText(text string) {
	text = normalize(text)
	start, end := 0, 0
	for start < min(len(text), len(b.text)) && text[start] == b.text[start] {
		start++
	}
	start = runeStart(text, start)
	for start+end < min(len(text), len(b.text)) && text[len(text)-1-end] == b.text[len(b.text)-1-end] {
		end++
	}
	for end > 0 && !utf8.RuneStart(text[len(text)-end]) {
		end--
	}
	b.Replace(Edit{start, len(b.text) - end, text[start : len(text)-end]})
}

// Rewrite makes an edit as one undo step, and selects from anchor to cursor in the new text.
func (b *Buffer) Rewrite(e Edit, anchor, cursor int) {
	b.change(new(Gesture), e, selection{anchor, cursor})
}

// Insert replaces the selection. One character counts as a key: see [Buffer.Type].
func (b *Buffer) Insert(text string) {
	from, to := b.Selection()
	text = normalize(text)
	e, end := Edit{from, to, text}, from+len(text)
	if utf8.RuneCountInString(text) == 1 {
		r, _ := utf8.DecodeRuneInString(text)
		b.Type(r, e, end)
	} else {
		b.Rewrite(e, end, end)
	}
}

// Type makes the edit that a typed character calls for, and puts the cursor in the new text.
// A word is undone as one, with the spaces or line breaks before it.
func (b *Buffer) Type(r rune, e Edit, cursor int) {
	if unicode.IsSpace(r) {
		b.press(spaceKey, b.lastKey == spaceKey, e, cursor)
	} else {
		b.press(letterKey, b.lastKey == spaceKey || b.lastKey == letterKey, e, cursor)
	}
}

// Delete removes the selection, or if there is none the text up to where a motion goes.
func (b *Buffer) Delete(m Motion) {
	switch to := b.target(m); {
	case b.anchor != b.cursor:
		b.Insert("")
	case m == Left || m == Right:
		b.Erase(min(b.cursor, to), max(b.cursor, to))
	default:
		from := min(b.cursor, to)
		b.Rewrite(Edit{From: from, To: max(b.cursor, to)}, from, from)
	}
}

// Erase removes text as a key does. A run of them within a line is undone as one.
func (b *Buffer) Erase(from, to int) {
	b.press(erasingKey, b.lastKey == erasingKey && b.LineOf(from) == b.LineOf(to), Edit{From: from, To: to}, from)
}

// press makes a keystroke's edit. With joins, it is part of the same undo step as the keystroke before.
func (b *Buffer) press(k key, joins bool, e Edit, cursor int) {
	if !joins {
		b.keys = Gesture{}
	}
	b.change(&b.keys, e, selection{cursor, cursor})
	b.lastKey = k
}

// change makes an edit, and records it in the gesture's undo step. It starts a new step if the
// gesture's is no longer the latest.
func (b *Buffer) change(g *Gesture, e Edit, after selection) {
	if old := b.text[e.From:e.To]; old != e.Text {
		if n := len(b.done); n == 0 || b.done[n-1] != g.step || len(b.undone) > 0 {
			g.step = &step{at: e.From, before: b.selection}
			b.done, b.undone = append(b.done, g.step), nil
		}
		g.step.absorb(b.text, e)
		g.step.after = after
		if g.step.old == g.step.new { // a drag has come back to its start
			b.done = b.done[:len(b.done)-1]
		}
		b.splice(e)
	}
	b.Select(after.anchor, after.cursor)
}

// absorb widens the step to cover a further edit. The text is as it was before that edit.
func (s *step) absorb(text string, e Edit) {
	from, to := min(s.at, e.From), max(s.at+len(s.new), e.To)
	s.old = strings.Clone(text[from:s.at] + s.old + text[s.at+len(s.new):to])
	s.at, s.new = from, strings.Clone(text[from:e.From]+e.Text+text[e.To:to])
}

// Undo takes back the last step, if there is one.
func (b *Buffer) Undo() {
	if n := len(b.done); n > 0 {
		s := b.done[n-1]
		b.done, b.undone = b.done[:n-1], append(b.undone, s)
		b.splice(Edit{s.at, s.at + len(s.new), s.old})
		b.Select(s.before.anchor, s.before.cursor)
	}
}

// Redo takes back the last Undo, if nothing has changed since.
func (b *Buffer) Redo() {
	if n := len(b.undone); n > 0 {
		s := b.undone[n-1]
		b.done, b.undone = append(b.done, s), b.undone[:n-1]
		b.splice(Edit{s.at, s.at + len(s.old), s.new})
		b.Select(s.after.anchor, s.after.cursor)
	}
}

// normalize gives valid UTF-8 whose lines end in \n, which is all that a buffer holds.
func normalize(text string) string { return strings.ToValidUTF8(files.PlainLines(text), "\uFFFD") }

// runeStart clamps an offset to the text, and moves it back to the start of a code point.
func runeStart(text string, offset int) int {
	offset = min(max(offset, 0), len(text))
	for offset > 0 && offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}
