package assist

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

const (
	// maxLineBytes is how much of a line is read as code.
	maxLineBytes = 20_000
	// maxScanBytes is how far a scan of tokens goes from where it starts.
	maxScanBytes = 30_000
	// The token cache is emptied at either of these sizes. It keeps growing, since each key makes a new text of a line.
	maxCachedLines, maxCachedBytes = 3_000, 1 << 20
)

// A token's span is in the whole text, not in its line. The zero token stands for none.
type token struct {
	kind syntax.Kind
	Span
}

func (s *Script) textOf(t token) string { return s.Text()[t.From:t.To] }

func (s *Script) tokensOfText(text string) []syntax.Token {
	text = text[:min(len(text), maxLineBytes)]
	tokens, ok := s.tokenCache[text]
	if !ok {
		s.cachedBytes += len(text)
		if s.cachedBytes > maxCachedBytes || len(s.tokenCache) >= maxCachedLines {
			s.tokenCache, s.cachedBytes = map[string][]syntax.Token{}, len(text)
		}
		tokens = slices.DeleteFunc(s.language.tokens(text), func(t syntax.Token) bool { return t.Span.Start == t.Span.End })
		s.tokenCache[strings.Clone(text)] = tokens
	}
	return tokens
}

// withOpenComments gives a line with a "/*" in front for each block comment that is open at its start, so that
// the line can be tokenised alone.
func (s *Script) withOpenComments(line int) string {
	if s.language != rhaiLanguage {
		return s.Line(line)
	}
	for len(s.commentDepths) <= line {
		text, open := s.withOpenComments(len(s.commentDepths)-1), 0
		if strings.Contains(text, "/*") {
			for _, t := range s.tokensOfText(text) {
				if last := text[t.Span.Start:t.Span.End]; t.Kind == syntax.Comment && strings.HasPrefix(last, "/*") {
					open = max(strings.Count(last, "/*")-strings.Count(last[2:], "*/"), 0)
				}
			}
		}
		s.commentDepths = append(s.commentDepths, open)
	}
	return strings.Repeat("/* ", min(s.commentDepths[line], 100)) + s.Line(line)
}

// tokensOf gives a line's tokens, and a function that converts one's span to the whole text.
func (s *Script) tokensOf(line int) ([]syntax.Token, func(syntax.Token) token) {
	text := s.withOpenComments(line)
	start, base := s.StartOf(line), s.EndOf(line)-len(text)
	return s.tokensOfText(text), func(t syntax.Token) token {
		return token{t.Kind, Span{max(base+int(t.Span.Start), start), base + int(t.Span.End)}}
	}
}

// inLine lists a line's tokens, comments too.
func (s *Script) inLine(line int) iter.Seq[token] {
	return func(yield func(token) bool) {
		tokens, inText := s.tokensOf(line)
		for _, t := range tokens {
			if !yield(inText(t)) {
				return
			}
		}
	}
}

// before lists the tokens that end at or before an offset, the nearest first. It skips comments, and
// covers at most so many lines.
func (s *Script) before(offset, lines int) iter.Seq[token] {
	return func(yield func(token) bool) {
		for line, end := s.LineOf(offset), max(s.LineOf(offset)-lines, -1); line > end && offset-s.EndOf(line) < maxScanBytes; line-- {
			tokens, inText := s.tokensOf(line)
			n := sort.Search(len(tokens), func(i int) bool { return inText(tokens[i]).To > offset })
			for _, t := range slices.Backward(tokens[:n]) {
				if t.Kind != syntax.Comment && !yield(inText(t)) {
					return
				}
			}
		}
	}
}

// after is like before, for the tokens that start at or after an offset.
func (s *Script) after(offset, lines int) iter.Seq[token] {
	return func(yield func(token) bool) {
		for line, end := s.LineOf(offset), min(s.LineOf(offset)+lines, s.LineCount()); line < end && s.StartOf(line)-offset < maxScanBytes; line++ {
			tokens, inText := s.tokensOf(line)
			n := sort.Search(len(tokens), func(i int) bool { return inText(tokens[i]).From >= offset })
			for _, t := range tokens[n:] {
				if t.Kind != syntax.Comment && !yield(inText(t)) {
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
			if left == 0 || !yield(t) {
				return
			}
			left--
		}
	}
}

func first(tokens iter.Seq[token]) token {
	for t := range tokens {
		return t
	}
	return token{}
}

// previous and next are the tokens on each side of an offset, within its line.
func (s *Script) previous(offset int) token { return first(s.before(offset, 1)) }
func (s *Script) next(offset int) token     { return first(s.after(offset, 1)) }

// touching is the first token of some kind that an offset is in, or at an end of.
func (s *Script) touching(offset int, kind syntax.Kind) (token, bool) {
	for t := range s.inLine(s.LineOf(offset)) {
		if t.kind == kind && t.From <= offset && offset <= t.To {
			return t, true
		}
	}
	return token{}, false
}

// inCommentOrString reports whether what is typed at an offset is part of a comment or a string.
func (s *Script) inCommentOrString(offset int) bool {
	for t := range s.inLine(s.LineOf(offset)) {
		if t.From < offset && (offset < t.To && t.kind == syntax.String || offset <= t.To && (t.kind == syntax.Comment || t.kind == syntax.OpenString)) {
			return true
		}
	}
	return false
}

// endsValue reports whether an operator after such a token has a left side.
func endsValue(k syntax.Kind) bool {
	return k == syntax.Name || k == syntax.Number || k == syntax.String || k == syntax.Superscript || closes(k)
}
