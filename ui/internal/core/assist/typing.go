package assist

import (
	"slices"
	"strings"
	"unicode"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

// Typing closes brackets and indents lines automatically. One rule holds throughout: someone who types
// a whole script, with every bracket and without looking, gets that script. Only its indents may differ.

var closers = map[rune]string{'(': ")", '[': "]", '{': "}"}

// TypeRune takes a character from the keyboard.
func (s *Script) TypeRune(r rune) {
	from, to := s.Selection()
	s.dropLeftPairs()
	switch {
	case r == '\n' || r == '\r':
		s.newLine()
	case s.format.IsGraph || s.inCommentOrString(from):
		s.Insert(string(r))
	case closers[r] != "" && s.nothingFollows(to):
		s.Type(r, document.Edit{From: from, To: to, Text: string(r) + closers[r]}, from+1)
		s.autoClosed = append(s.autoClosed, Span{from, from + 1})
	default:
		e := document.Edit{From: from, To: to, Text: string(r)}
		if n := len(s.autoClosed); n > 0 && strings.TrimSpace(s.Text()[to:s.autoClosed[n-1].To+1]) == e.Text {
			e.To, s.autoClosed = s.autoClosed[n-1].To+1, s.autoClosed[:n-1]
		}
		if indent, ok := s.indentFor(r); ok {
			e.From, e.Text = s.StartOf(s.LineOf(from)), indent+e.Text
		}
		s.Type(r, e, e.From+len(e.Text))
	}
}

// nothingFollows reports whether no value follows an offset, so that a bracket opened there may be closed at once.
func (s *Script) nothingFollows(offset int) bool {
	k := s.next(offset).kind
	return k == syntax.End || k == syntax.Comma || k == syntax.Semicolon || closes(k)
}

// dropLeftPairs forgets the pairs that the cursor is no longer in.
func (s *Script) dropLeftPairs() {
	from, to := s.Selection()
	s.autoClosed = slices.DeleteFunc(s.autoClosed, func(p Span) bool { return from <= p.From || to > p.To })
}

func (s *Script) movePairs(e document.Edit) {
	covers := func(offset int) bool { return e.From <= offset && offset < e.To }
	s.autoClosed = slices.DeleteFunc(s.autoClosed, func(p Span) bool { return covers(p.From) || covers(p.To) })
	for i, p := range s.autoClosed {
		s.autoClosed[i] = Span{characterMoved(e, p.From), characterMoved(e, p.To)}
	}
}

func characterMoved(e document.Edit, offset int) int {
	if offset < e.From {
		return offset
	}
	return offset + len(e.Text) - (e.To - e.From)
}

func (s *Script) indentAt(offset int) string { return document.IndentOf(s.Line(s.LineOf(offset))) }

// newLine breaks the line and indents the new one. Between a pair of brackets, it also gives the closing
// one a line of its own.
func (s *Script) newLine() {
	from, to := s.Selection()
	start := s.StartOf(s.LineOf(from))
	e := document.Edit{From: from, To: to, Text: "\n" + s.indentAfter(from)}
	if before := s.Text()[start:from]; before == document.IndentOf(before) { // leave no line of blanks behind
		e.From, e.Text = start, "\n"+before
	}
	cursor := e.From + len(e.Text)
	rest := strings.TrimLeft(s.Text()[to:s.EndOf(s.LineOf(to))], " ")
	if last := s.previous(from); opens(last.kind) && strings.HasPrefix(rest, closers[rune(s.Text()[last.From])]) {
		e.Text += "\n" + s.indentAt(from)
	}
	s.Type('\n', e, cursor)
	s.indentedAt = s.Version()
}

// indentAfter is the indent for a line that starts at an offset. It is that of the line before, and a step more
// if that leaves a bracket open. Lines that brackets tie together count as one.
func (s *Script) indentAfter(offset int) string {
	line, depth := s.LineOf(offset), 0
	for t := range s.before(offset, localLines) {
		if t.From < s.StartOf(line) && depth == 0 {
			break
		}
		line = s.LineOf(t.From)
		switch {
		case closes(t.kind):
			depth++
		case opens(t.kind) && depth == 0:
			return s.indentAt(t.From) + document.IndentStep
		case opens(t.kind):
			depth--
		}
	}
	if depth > 0 {
		return s.indentAt(offset)
	}
	return document.IndentOf(s.Line(line))
}

// indentFor is the indent of a line that starts with r, if r is its first character and decides it.
func (s *Script) indentFor(r rune) (indent string, ok bool) {
	from, _ := s.Selection()
	line := s.LineOf(from)
	if line == 0 || strings.TrimLeft(s.Text()[s.StartOf(line):from], " \t") != "" {
		return "", false
	}
	isFresh := s.indentedAt == s.Version() && from == s.EndOf(line) && s.language == zsLanguage // Return has just made this line
	switch {
	case strings.ContainsRune(")]}", r):
		t, ok := s.opener(from)
		return s.indentAt(t.From), ok
	case isFresh && r == '.' && !s.isContinuation(line-1):
		return s.indentAt(from) + document.IndentStep, true
	case isFresh && (unicode.IsLetter(r) || r == '#') && s.isContinuation(line-1) && endsValue(first(s.before(from, 3)).kind):
		for line > 1 && s.isContinuation(line-1) {
			line--
		}
		return document.IndentOf(s.Line(line - 1)), true
	}
	return "", false
}

// isContinuation reports whether a line starts with an operator or "else", and so is part of the
// statement above. A blank line counts as the one before it.
func (s *Script) isContinuation(line int) bool {
	for blanks := 0; line > 0 && s.Line(line) == "" && blanks < 2; blanks++ {
		line--
	}
	k := s.next(s.StartOf(line)).kind
	return (syntax.Or <= k && k <= syntax.Dot || k == syntax.Else) && document.IndentOf(s.Line(line)) != ""
}

// Backspace also removes a bracket that was closed automatically, and a whole step of indent.
func (s *Script) Backspace() {
	s.dropLeftPairs()
	from, to := s.Selection()
	before := s.Text()[s.StartOf(s.LineOf(from)):from]
	switch {
	case from == to && slices.Contains(s.autoClosed, Span{from - 1, from}):
		s.Erase(from-1, from+1)
	case from == to && before != "" && strings.Trim(before, " ") == "":
		s.Erase(from-1-(len(before)-1)%len(document.IndentStep), from)
	default:
		s.Delete(document.Left)
	}
}
