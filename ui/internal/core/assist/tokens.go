package assist

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

const (
	// longestLine is how many bytes of a line are read as code.
	longestLine = 20_000
	// farthest is how many bytes away another line is still looked at.
	farthest = 30_000
	// These are how many lines, and bytes of them, have their tokens kept. Each key makes a new line.
	mostSplitLines, mostSplit = 3_000, 1 << 20
)

// A token has its place in the whole text. The zero token stands for none.
type token struct {
	kind syntax.Kind
	Range
}

func (s *Script) textOf(t token) string { return s.Text()[t.From:t.To] }

func (s *Script) tokensOfText(text string) []syntax.Token {
	text = text[:min(len(text), longestLine)]
	tokens, ok := s.split[text]
	if !ok {
		if s.splitBytes += len(text); s.splitBytes > mostSplit || len(s.split) >= mostSplitLines {
			s.split, s.splitBytes = map[string][]syntax.Token{}, len(text)
		}
		tokens = slices.DeleteFunc(s.language.tokens(text), func(t syntax.Token) bool { return t.Span.Start == t.Span.End })
		s.split[strings.Clone(text)] = tokens
	}
	return tokens
}

// reopened is a line, after the start of each block comment that is open before it.
func (s *Script) reopened(line int) string {
	if s.language != rhaiLanguage {
		return s.Line(line)
	}
	for len(s.comments) <= line {
		text, open := s.reopened(len(s.comments)-1), 0
		if strings.Contains(text, "/*") {
			for _, t := range s.tokensOfText(text) {
				if last := text[t.Span.Start:t.Span.End]; t.Kind == syntax.Comment && strings.HasPrefix(last, "/*") {
					open = max(strings.Count(last, "/*")-strings.Count(last[2:], "*/"), 0)
				}
			}
		}
		s.comments = append(s.comments, open)
	}
	return strings.Repeat("/* ", min(s.comments[line], 100)) + s.Line(line)
}

// tokensOf gives a line's tokens, and a function that puts one in the whole text.
func (s *Script) tokensOf(line int) ([]syntax.Token, func(syntax.Token) token) {
	text := s.reopened(line)
	start, base := s.StartOf(line), s.EndOf(line)-len(text)
	return s.tokensOfText(text), func(t syntax.Token) token {
		return token{t.Kind, Range{max(base+int(t.Span.Start), start), base + int(t.Span.End)}}
	}
}

// inLine lists a line's tokens, comments too.
func (s *Script) inLine(line int) iter.Seq[token] {
	return func(yield func(token) bool) {
		tokens, placed := s.tokensOf(line)
		for _, t := range tokens {
			if !yield(placed(t)) {
				return
			}
		}
	}
}

// before lists the code that ends by a place, the nearest first, over some lines at most.
func (s *Script) before(place, lines int) iter.Seq[token] {
	return func(yield func(token) bool) {
		for line, end := s.LineOf(place), max(s.LineOf(place)-lines, -1); line > end && place-s.EndOf(line) < farthest; line-- {
			tokens, placed := s.tokensOf(line)
			n := sort.Search(len(tokens), func(i int) bool { return placed(tokens[i]).To > place })
			for _, t := range slices.Backward(tokens[:n]) {
				if t.Kind != syntax.Comment && !yield(placed(t)) {
					return
				}
			}
		}
	}
}

// after lists the code that starts from a place on.
func (s *Script) after(place, lines int) iter.Seq[token] {
	return func(yield func(token) bool) {
		for line, end := s.LineOf(place), min(s.LineOf(place)+lines, s.LineCount()); line < end && s.StartOf(line)-place < farthest; line++ {
			tokens, placed := s.tokensOf(line)
			n := sort.Search(len(tokens), func(i int) bool { return placed(tokens[i]).From >= place })
			for _, t := range tokens[n:] {
				if t.Kind != syntax.Comment && !yield(placed(t)) {
					return
				}
			}
		}
	}
}

func atMost(n int, tokens iter.Seq[token]) iter.Seq[token] {
	return func(yield func(token) bool) {
		left := n
		for t := range tokens {
			if left--; left < 0 || !yield(t) {
				return
			}
		}
	}
}

func first(tokens iter.Seq[token]) token {
	for t := range tokens {
		return t
	}
	return token{}
}

// previous and next are a place's neighbours in its line.
func (s *Script) previous(place int) token { return first(s.before(place, 1)) }
func (s *Script) next(place int) token     { return first(s.after(place, 1)) }

// touching is the first token of some kind that a place is in, or at an end of.
func (s *Script) touching(place int, kind syntax.Kind) (token, bool) {
	for t := range s.inLine(s.LineOf(place)) {
		if t.kind == kind && t.From <= place && place <= t.To {
			return t, true
		}
	}
	return token{}, false
}

// inProse reports whether what is typed at a place is part of a comment or a string.
func (s *Script) inProse(place int) bool {
	for t := range s.inLine(s.LineOf(place)) {
		if t.From < place && (place < t.To && t.kind == syntax.String || place <= t.To && (t.kind == syntax.Comment || t.kind == syntax.OpenString)) {
			return true
		}
	}
	return false
}

// endsValue reports whether an operator after such a token has a left side.
func endsValue(k syntax.Kind) bool {
	return k == syntax.Name || k == syntax.Number || k == syntax.String || k == syntax.Superscript || closes(k)
}
