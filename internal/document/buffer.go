package document

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/internal/files"
)

// A Position is a place between characters: a line, and a byte offset in it.
type Position struct{ Line, Offset int }

func (p Position) compare(q Position) int {
	return cmp.Or(cmp.Compare(p.Line, q.Line), cmp.Compare(p.Offset, q.Offset))
}

// A Buffer is lines of text, with a selection and a history.
type Buffer struct {
	lines []string
	// The selection runs between the anchor and the cursor.
	anchor, cursor Position
	// goal is the column that moving up and down aims for, or -1.
	goal int

	undone, done []change
	// typing says that the next character may join the last change.
	typing bool

	text        string
	textIsStale bool
}

// A change replaced old, at a position, with new.
type change struct {
	at             Position
	old, new       string
	anchor, cursor Position // before it
}

// NewBuffer has the cursor at the start.
func NewBuffer(text string) *Buffer {
	text = files.PlainLines(text)
	return &Buffer{lines: strings.Split(text, "\n"), text: text, goal: -1}
}

// Text is all the lines.
func (b *Buffer) Text() string {
	if b.textIsStale {
		b.text, b.textIsStale = strings.Join(b.lines, "\n"), false
	}
	return b.text
}

// LineCount is at least 1.
func (b *Buffer) LineCount() int { return len(b.lines) }

// Line has no line break.
func (b *Buffer) Line(i int) string { return b.lines[i] }

// Cursor is where typing goes.
func (b *Buffer) Cursor() Position { return b.cursor }

// Selection is empty if from equals to.
func (b *Buffer) Selection() (from, to Position) {
	if b.anchor.compare(b.cursor) > 0 {
		return b.cursor, b.anchor
	}
	return b.anchor, b.cursor
}

// Selected is the text of the selection.
func (b *Buffer) Selected() string {
	from, to := b.Selection()
	lines := slices.Clone(b.lines[from.Line : to.Line+1])
	lines[len(lines)-1] = lines[len(lines)-1][:to.Offset]
	lines[0] = lines[0][from.Offset:]
	return strings.Join(lines, "\n")
}

// Insert replaces the selection. A word that is typed is undone as one.
func (b *Buffer) Insert(text string) {
	text = strings.ToValidUTF8(files.PlainLines(text), "\uFFFD")
	from, to := b.Selection()
	c := change{from, b.Selected(), text, b.anchor, b.cursor}
	if c.old == "" && text == "" {
		return
	}
	r, size := utf8.DecodeRuneInString(text)
	isKey := text != "" && size == len(text)
	if b.typing && isKey && c.old == "" && !unicode.IsSpace(r) {
		b.done[len(b.done)-1].new += text
	} else {
		b.done = append(b.done, c)
	}
	b.MoveTo(b.replace(from, to, text), false)
	b.undone, b.typing = nil, isKey
}

// Delete removes the selection, or if there is none the text up to where a motion goes.
func (b *Buffer) Delete(m Motion) {
	if b.anchor == b.cursor {
		b.Move(m, true)
	}
	b.Insert("")
}

// replace returns the end of the new text.
func (b *Buffer) replace(from, to Position, text string) Position {
	lines := strings.Split(b.lines[from.Line][:from.Offset]+text+b.lines[to.Line][to.Offset:], "\n")
	b.lines, b.textIsStale = slices.Replace(b.lines, from.Line, to.Line+1, lines...), true
	return from.after(text)
}

func (p Position) after(text string) Position {
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		return Position{p.Line + strings.Count(text, "\n"), len(text) - last - 1}
	}
	return Position{p.Line, p.Offset + len(text)}
}

// Undo takes back the last change, if there is one.
func (b *Buffer) Undo() {
	if n := len(b.done); n > 0 {
		c := b.done[n-1]
		b.done, b.undone = b.done[:n-1], append(b.undone, c)
		b.replace(c.at, c.at.after(c.new), c.old)
		b.Select(c.anchor, c.cursor)
	}
}

// Redo takes back the last Undo, if nothing has changed since.
func (b *Buffer) Redo() {
	if n := len(b.undone); n > 0 {
		c := b.undone[n-1]
		b.done, b.undone = append(b.done, c), b.undone[:n-1]
		b.MoveTo(b.replace(c.at, c.at.after(c.old), c.new), false)
	}
}

const indentUnit = "  "

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// NewLine breaks the line, and keeps its indent, with one more after an opening bracket.
func (b *Buffer) NewLine() {
	from, _ := b.Selection()
	before := b.lines[from.Line][:from.Offset]
	indent := indentOf(before)
	if code := strings.TrimSpace(before); code != "" && strings.ContainsAny(code[len(code)-1:], "{([") {
		indent += indentUnit
	}
	b.Insert("\n" + indent)
}

// Indent moves the selected lines in or out. With no selection, moving in types a step.
func (b *Buffer) Indent(in bool) {
	from, to := b.Selection()
	if in && from == to {
		b.Insert(indentUnit)
		return
	}
	if to.Line > from.Line && to.Offset == 0 {
		to.Line--
	}
	wasEmpty, start := b.anchor == b.cursor, Position{Line: from.Line}
	lines := slices.Clone(b.lines[from.Line : to.Line+1])
	for i, line := range lines {
		if in {
			lines[i] = indentUnit + line
		} else {
			lines[i] = line[min(len(indentOf(line)), len(indentUnit)):]
		}
	}
	removed := len(b.lines[from.Line]) - len(lines[0])
	b.Select(start, Position{to.Line, len(b.lines[to.Line])})
	b.Insert(strings.Join(lines, "\n"))
	if b.Select(start, b.cursor); wasEmpty {
		b.MoveTo(Position{from.Line, max(from.Offset-removed, 0)}, false)
	}
}
