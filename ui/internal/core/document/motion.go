package document

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Motion is a way to move the cursor within the text.
type Motion uint8

// The motions.
const (
	Left Motion = iota
	Right
	WordLeft
	WordRight
	LineStart // to the end of the indent, and from there to column 0
	LineEnd
	TextStart
	TextEnd
)

// MoveTo puts the cursor somewhere, and extends the selection or drops it.
func (b *Buffer) MoveTo(offset int, extend bool) {
	b.cursor, b.goalColumn, b.lastKey = runeStart(b.text, offset), -1, noKey
	if !extend {
		b.anchor = b.cursor
	}
}

// Select selects from anchor to cursor.
func (b *Buffer) Select(anchor, cursor int) {
	b.MoveTo(anchor, false)
	b.MoveTo(cursor, true)
}

// SelectAll selects the whole text.
func (b *Buffer) SelectAll() { b.Select(0, len(b.text)) }

// Move moves the cursor by a motion. Without extend, Left and Right only collapse a selection to that end.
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
	goalColumn := b.goalColumn
	if goalColumn < 0 {
		goalColumn = b.Column(b.cursor)
	}
	b.MoveTo(b.At(b.LineOf(b.cursor)+lines, goalColumn), extend)
	b.goalColumn = goalColumn
}

// InWord reports whether a character can be part of a name or a number.
func InWord(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func isBlank(r rune) bool  { return r != '\n' && unicode.IsSpace(r) }
func isSymbol(r rune) bool { return !InWord(r) && !unicode.IsSpace(r) }

// classOf gives the test for r's class of characters: word, blank or symbol.
func classOf(r rune) func(rune) bool {
	switch {
	case InWord(r):
		return InWord
	case unicode.IsSpace(r):
		return isBlank
	}
	return isSymbol
}

func (b *Buffer) back(offset int, over func(rune) bool) int {
	return len(strings.TrimRightFunc(b.text[:offset], over))
}

func (b *Buffer) forward(offset int, over func(rune) bool) int {
	return len(b.text) - len(strings.TrimLeftFunc(b.text[offset:], over))
}

// WordAt is the word that touches an offset, or else the run of blanks or symbols there.
func (b *Buffer) WordAt(offset int) (from, to int) {
	before, _ := utf8.DecodeLastRuneInString(b.text[:offset])
	r, _ := utf8.DecodeRuneInString(b.text[offset:])
	if InWord(before) {
		r = before
	}
	return b.back(offset, classOf(r)), b.forward(offset, classOf(r))
}

// IndentOf is the blanks that a line starts with.
func IndentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// target is the offset to which a motion takes the cursor.
func (b *Buffer) target(m Motion) int {
	line := b.LineOf(b.cursor)
	start, end := b.lineStarts[line], b.EndOf(line)
	switch {
	case (m == Left || m == WordLeft) && b.cursor == start:
		return max(start-1, 0)
	case (m == Right || m == WordRight) && b.cursor == end:
		return min(end+1, len(b.text))
	}
	switch m {
	case Left, Right:
		for c := range Graphemes(b.Line(line)) {
			if m == Left && start+c.To >= b.cursor {
				return start + c.From
			} else if start+c.To > b.cursor {
				return start + c.To
			}
		}
	case WordLeft:
		offset := b.back(b.cursor, isBlank)
		r, _ := utf8.DecodeLastRuneInString(b.text[:offset])
		return b.back(offset, classOf(r))
	case WordRight:
		offset := b.forward(b.cursor, isBlank)
		r, _ := utf8.DecodeRuneInString(b.text[offset:])
		return b.forward(offset, classOf(r))
	case LineStart:
		if first := start + len(IndentOf(b.Line(line))); first != b.cursor {
			return first
		}
		return start
	case LineEnd:
		return end
	case TextStart:
		return 0
	}
	return len(b.text)
}
