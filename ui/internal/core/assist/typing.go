package assist

import (
	"slices"
	"strings"
	"unicode"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

// Keys do more than insert themselves, under one rule: whoever types a whole script, with every
// bracket and without looking, gets that script. Only its indents may differ.

var closers = map[rune]string{'(': ")", '[': "]", '{': "}"}

// TypeRune takes a character from the keyboard.
func (s *Script) TypeRune(r rune) {
	from, to := s.Selection()
	s.dropLeftPairs()
	switch {
	case r == '\n' || r == '\r':
		s.newLine()
	case s.language.isGraph || s.inProse(from):
		s.Insert(string(r))
	case closers[r] != "" && s.nothingFollows(to):
		s.Type(r, document.Edit{From: from, To: to, Text: string(r) + closers[r]}, from+1)
		s.pairs = append(s.pairs, Range{from, from + 1})
	default:
		e := document.Edit{From: from, To: to, Text: string(r)}
		if n := len(s.pairs); n > 0 && strings.TrimSpace(s.Text()[to:s.pairs[n-1].To+1]) == e.Text {
			e.To, s.pairs = s.pairs[n-1].To+1, s.pairs[:n-1]
		}
		if indent, ok := s.indentFor(r); ok {
			e.From, e.Text = s.StartOf(s.LineOf(from)), indent+e.Text
		}
		s.Type(r, e, e.From+len(e.Text))
	}
}

// nothingFollows reports whether a bracket opened at a place can have no text to go round.
func (s *Script) nothingFollows(place int) bool {
	k := s.next(place).kind
	return k == syntax.End || k == syntax.Comma || k == syntax.Semicolon || closes(k)
}

// dropLeftPairs forgets the pairs that the cursor is no longer in.
func (s *Script) dropLeftPairs() {
	from, to := s.Selection()
	s.pairs = slices.DeleteFunc(s.pairs, func(p Range) bool { return from <= p.From || to > p.To })
}

func (s *Script) movePairs(e document.Edit) {
	covers := func(place int) bool { return e.From <= place && place < e.To }
	s.pairs = slices.DeleteFunc(s.pairs, func(p Range) bool { return covers(p.From) || covers(p.To) })
	for i, p := range s.pairs {
		s.pairs[i] = Range{characterMoved(e, p.From), characterMoved(e, p.To)}
	}
}

func characterMoved(e document.Edit, place int) int {
	if place < e.From {
		return place
	}
	return place + len(e.Text) - (e.To - e.From)
}

func (s *Script) indentAt(place int) string { return document.IndentOf(s.Line(s.LineOf(place))) }

// newLine gives a closing bracket a line of its own too, if its partner was just typed.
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
	s.fresh = s.Version()
}

// indentAfter is that of the line before a place, with a step more if it leaves a bracket open.
// Lines that brackets tie together count as one.
func (s *Script) indentAfter(place int) string {
	line, depth := s.LineOf(place), 0
	for t := range s.before(place, localReach) {
		if t.From < s.StartOf(line) && depth == 0 {
			break
		}
		switch line = s.LineOf(t.From); {
		case closes(t.kind):
			depth++
		case opens(t.kind) && depth == 0:
			return s.indentAt(t.From) + document.IndentStep
		case opens(t.kind):
			depth--
		}
	}
	if depth > 0 {
		return s.indentAt(place)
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
	switch isFresh := s.fresh == s.Version() && from == s.EndOf(line) && s.language == zsLanguage; {
	case strings.ContainsRune(")]}", r):
		t, ok := s.opener(from)
		return s.indentAt(t.From), ok
	case isFresh && r == '.' && !s.goesOn(line-1):
		return s.indentAt(from) + document.IndentStep, true
	case isFresh && (unicode.IsLetter(r) || r == '#') && s.goesOn(line-1) && endsValue(first(s.before(from, 3)).kind):
		for line > 1 && s.goesOn(line-1) {
			line--
		}
		return document.IndentOf(s.Line(line - 1)), true
	}
	return "", false
}

// goesOn reports whether a line starts with an operator or else, and so is part of the
// statement above. A blank line counts as the one before it.
func (s *Script) goesOn(line int) bool {
	for blanks := 0; line > 0 && s.Line(line) == "" && blanks < 2; blanks++ {
		line--
	}
	k := s.next(s.StartOf(line)).kind
	return (syntax.Or <= k && k <= syntax.Dot || k == syntax.Else) && document.IndentOf(s.Line(line)) != ""
}

// Backspace also removes a bracket that was closed for the typist, and a whole step of indent.
func (s *Script) Backspace() {
	s.dropLeftPairs()
	from, to := s.Selection()
	before := s.Text()[s.StartOf(s.LineOf(from)):from]
	switch {
	case from == to && slices.Contains(s.pairs, Range{from - 1, from}):
		s.Erase(from-1, from+1)
	case from == to && before != "" && strings.Trim(before, " ") == "":
		s.Erase(from-1-(len(before)-1)%len(document.IndentStep), from)
	default:
		s.Delete(document.Left)
	}
}
