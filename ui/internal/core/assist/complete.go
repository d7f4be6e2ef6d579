package assist

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/internal/base/material"
	"github.com/zeroset3d/zeroset/internal/base/reference"
	"github.com/zeroset3d/zeroset/internal/base/studio"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

// maxOwnNames is how many of the script's own names are offered at once.
const maxOwnNames = 30

// A Completion is something that the word before the cursor may become.
type Completion struct {
	Help
	// Label is the name, with a colon if it is an argument's.
	Label string
	// Note is a word or two to show beside it.
	Note string
}

// wordStart is where the name that is being typed starts, which in 2pi is after the 2.
func (s *Script) wordStart() int {
	from := len(strings.TrimRightFunc(s.Text()[:s.Cursor()], document.InWord))
	if t, ok := s.touching(s.Cursor(), syntax.Name); ok && t.From > from {
		return t.From
	}
	return from
}

// Completions lists what could be typed at the cursor, the likeliest first, and says where the
// word starts. Unless they were asked for, there are none for a word that is very short, is
// already whole, or is being defined.
func (s *Script) Completions(asked bool) (list []Completion, from int) {
	from = s.wordStart()
	prefix, before := s.Text()[from:s.Cursor()], s.previous(from)
	isMethod := before.kind == syntax.Dot && before.To == from && endsValue(first(s.before(before.From, 3)).kind)
	firstRune, _ := utf8.DecodeRuneInString(prefix)
	nextRune, _ := utf8.DecodeRuneInString(s.Text()[s.Cursor():])
	_, inNumber := s.touching(s.Cursor(), syntax.Number)
	switch {
	case s.Selected() == "" && s.inCommentOrString(s.Cursor()):
		return s.choices(from, prefix), from
	case s.Selected() != "" || unicode.IsDigit(firstRune) || inNumber:
		return nil, from
	case !asked && (utf8.RuneCountInString(prefix) < 2 && !isMethod || document.InWord(nextRune) || s.format.IsGraph):
		return nil, from
	case !asked && (s.isDefiner(before) || before.kind != syntax.Assign && s.inParameters(from) || s.isKeyword(prefix)):
		return nil, from
	}
	if before.kind == syntax.OpenParen || before.kind == syntax.Comma || before.kind == syntax.End {
		list = s.argumentNames(from, prefix)
	}
	list = append(list, s.names(prefix, isMethod)...)
	if !asked && slices.ContainsFunc(list, func(c Completion) bool { return c.Label == prefix }) {
		return nil, from
	}
	return list, from
}

// namesTaken lists the strings that some arguments of the library take, by function and argument.
var namesTaken = map[[2]string][]string{{"material", "name"}: material.Names(), {"view", "lighting"}: studio.Names()}

// choices offers the names that a string may hold, for a word at its start.
func (s *Script) choices(from int, prefix string) (list []Completion) {
	if s.language != zsLanguage || !strings.HasSuffix(s.Text()[:from], `"`) || s.inCommentOrString(from-1) {
		return nil
	}
	c, ok := s.callAt(from - 1)
	if !ok {
		return nil
	}
	active := c.active()
	argument, _, _ := strings.Cut(c.Signature[active.From:active.To], " ")
	for _, name := range namesTaken[[2]string{c.Name, argument}] {
		if hasPrefix(name, prefix) && name != prefix {
			list = append(list, Completion{Help: Help{c.Entry, active}, Label: name})
		}
	}
	return list
}

func (s *Script) isKeyword(word string) bool {
	tokens := s.tokensOfText(word)
	return len(tokens) > 0 && tokens[0].Kind.IsKeyword() || word == "step"
}

// argumentNames offers the arguments that the call round an offset has not yet been given.
func (s *Script) argumentNames(offset int, prefix string) (list []Completion) {
	c, ok := s.callAt(offset)
	if open, _ := unmatched(s.before(offset, localLines), closes, opens); !ok || s.language != zsLanguage || s.previous(open.From).kind != syntax.Name {
		return nil
	}
	parameters := parametersOf(c.Entry)
	for i, p := range parameters {
		isGiven := i < c.unnamed && !parameters[0].isVariadic || slices.Contains(c.named, p.name)
		if !isGiven && !p.isVariadic && hasPrefix(p.name, prefix) {
			list = append(list, Completion{Help{c.Entry, p.Span}, p.name + ":", "argument"})
		}
	}
	return list
}

// names offers the script's own names, and then the library's. After a dot it offers only functions, and
// puts last those of the library whose first argument is not a shape.
func (s *Script) names(prefix string, isMethod bool) (list []Completion) {
	var unlikely []Completion
	seen := map[string]bool{"x": true, "y": true, "z": true}
	offer := func(entry reference.Entry) {
		if seen[entry.Name] || isMethod && (!isFunction(entry) || strings.HasSuffix(entry.Signature, "()")) {
			return
		}
		seen[entry.Name] = true
		c := Completion{Help: Help{Entry: entry}, Label: entry.Name}
		if arguments := entry.Signature[len(entry.Name):]; isMethod && entry.Example != "" && !strings.HasPrefix(arguments, "(s,") && arguments != "(s)" {
			unlikely = append(unlikely, c)
		} else {
			list = append(list, c)
		}
	}
	for name := range s.ownNames(prefix, isMethod) {
		if !seen[s.Text()[name.From:name.To]] {
			offer(s.entryAt(name))
		}
		if len(list) == maxOwnNames {
			break
		}
	}
	for _, entry := range s.library() {
		if hasPrefix(entry.Name, prefix) {
			offer(entry)
		}
	}
	return append(list, unlikely...)
}

// Complete replaces the word before the cursor, as one undo step. A function gets its brackets.
func (s *Script) Complete(c Completion) {
	e := document.Edit{From: s.wordStart(), To: s.Cursor(), Text: c.Label}
	isCall := c.Label == c.Name && isFunction(c.Entry) && s.next(e.To).kind != syntax.OpenParen
	end := e.From + len(e.Text)
	switch {
	case isCall:
		e.Text, end = e.Text+"()", end+1
	case s.inCommentOrString(e.To): // one of its choices, after which the string ends
		if end++; !strings.HasPrefix(s.Text()[e.To:], `"`) {
			e.Text += `"`
		}
	case c.Label != c.Name:
		e.Text, end = e.Text+" ", end+1
	}
	s.Rewrite(e, end, end)
	if isCall {
		s.autoClosed = append(s.autoClosed, Span{end - 1, end})
	}
}
