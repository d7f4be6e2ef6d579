package document

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// TabWidth is how many columns apart tab stops are.
const TabWidth = 4

// A Motion is a way to move the cursor within the text.
type Motion uint8

// The motions.
const (
	Left Motion = iota
	Right
	WordLeft
	WordRight
	LineStart // to the first character, and from there to the margin
	LineEnd
	TextStart
	TextEnd
)

// MoveTo puts the cursor somewhere, and extends the selection or drops it.
func (b *Buffer) MoveTo(p Position, extend bool) {
	if b.cursor, b.goal, b.typing = p, -1, false; !extend {
		b.anchor = p
	}
}

// Select selects from anchor to cursor.
func (b *Buffer) Select(anchor, cursor Position) {
	b.MoveTo(anchor, false)
	b.MoveTo(cursor, true)
}

// SelectAll selects the whole text.
func (b *Buffer) SelectAll() { b.Select(Position{}, b.target(TextEnd)) }

// SelectWord selects the word at the cursor.
func (b *Buffer) SelectWord() {
	at, line := b.cursor, b.lines[b.cursor.Line]
	start := len(strings.TrimRightFunc(line[:at.Offset], inWord))
	end := len(line) - len(strings.TrimLeftFunc(line[at.Offset:], inWord))
	b.Select(Position{at.Line, start}, Position{at.Line, end})
}

// Move is MoveTo where a motion goes.
func (b *Buffer) Move(m Motion, extend bool) {
	switch from, to := b.Selection(); {
	case m == Left && !extend && from != to:
		b.MoveTo(from, false)
	case m == Right && !extend && from != to:
		b.MoveTo(to, false)
	default:
		b.MoveTo(b.target(m), extend)
	}
}

// MoveLines moves down, or up if negative, and keeps to the column where it can.
func (b *Buffer) MoveLines(lines int, extend bool) {
	goal := b.goal
	if goal < 0 {
		goal = b.Column(b.cursor)
	}
	b.MoveTo(b.At(b.cursor.Line+lines, goal), extend)
	b.goal = goal
}

func inWord(r rune) bool  { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
func between(r rune) bool { return !inWord(r) }

func (b *Buffer) target(m Motion) Position {
	p, last := b.cursor, len(b.lines)-1
	line := b.lines[p.Line]
	before, after := line[:p.Offset], line[p.Offset:]
	switch {
	case (m == Left || m == WordLeft) && before == "" && p.Line > 0:
		return Position{p.Line - 1, len(b.lines[p.Line-1])}
	case (m == Right || m == WordRight) && after == "" && p.Line < last:
		return Position{Line: p.Line + 1}
	}
	switch m {
	case Left:
		_, size := utf8.DecodeLastRuneInString(before)
		p.Offset -= size
	case Right:
		_, size := utf8.DecodeRuneInString(after)
		p.Offset += size
	case WordLeft:
		p.Offset = len(strings.TrimRightFunc(strings.TrimRightFunc(before, between), inWord))
	case WordRight:
		p.Offset = len(line) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(after, between), inWord))
	case LineStart:
		if p.Offset = len(indentOf(line)); p == b.cursor {
			p.Offset = 0
		}
	case LineEnd:
		p.Offset = len(line)
	case TextStart:
		p = Position{}
	case TextEnd:
		p = Position{last, len(b.lines[last])}
	}
	return p
}

// Advance is the column after a character that starts at column.
func Advance(column int, r rune) int {
	if r == '\t' {
		return column + TabWidth - column%TabWidth
	}
	return column + 1
}

// Column is where p is shown, from 0.
func (b *Buffer) Column(p Position) (column int) {
	for _, r := range b.lines[p.Line][:p.Offset] {
		column = Advance(column, r)
	}
	return column
}

// At is the position nearest to a line and a column, which may be outside the text.
func (b *Buffer) At(line, column int) Position {
	switch {
	case line < 0:
		return Position{}
	case line >= len(b.lines):
		return b.target(TextEnd)
	}
	reached := 0
	for offset, r := range b.lines[line] {
		if reached >= column {
			return Position{line, offset}
		}
		reached = Advance(reached, r)
	}
	return Position{line, len(b.lines[line])}
}

// AtCharacter is like At, but counts a tab as one, as diagnostics do.
func (b *Buffer) AtCharacter(line, character int) Position {
	p := b.At(line, 0)
	for ; character > 0 && p.Offset < len(b.lines[p.Line]); character-- {
		_, size := utf8.DecodeRuneInString(b.lines[p.Line][p.Offset:])
		p.Offset += size
	}
	return p
}
