package assist

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

// A search is for text within a line. It follows edits by looking again only at their lines.
type search struct {
	query     string
	matchCase bool
	starts    []int
}

// fold is case folding that keeps every character's length in bytes, so that offsets stay the same.
func (q *search) fold(text string) string {
	if q.matchCase {
		return text
	}
	return strings.Map(func(r rune) rune {
		if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
			return lower
		}
		return r
	}, text)
}

func (q *search) in(b *document.Buffer, from, to int) (starts []int) {
	for text := q.fold(b.Text()[from:to]); ; {
		_, rest, found := strings.Cut(text, q.query)
		if !found {
			return starts
		}
		text, starts = rest, append(starts, to-len(rest)-len(q.query))
	}
}

// index is that of the first match that starts at or after an offset.
func (q *search) index(offset int) int {
	i, _ := slices.BinarySearch(q.starts, offset)
	return i
}

func (q *search) edited(b *document.Buffer, e document.Edit) {
	if q.query == "" {
		return
	}
	from, to, growth := b.StartOf(b.LineOf(e.From)), b.EndOf(b.LineOf(e.From+len(e.Text))), len(e.Text)-(e.To-e.From)
	first, last := q.index(from), q.index(to-growth)
	for i := last; i < len(q.starts); i++ {
		q.starts[i] += growth
	}
	q.starts = slices.Replace(q.starts, first, last, q.in(b, from, to)...)
}

// Search looks for the first line of query from now on, or for nothing if that is empty.
func (s *Script) Search(query string, matchCase bool) {
	query, _, _ = strings.Cut(query, "\n")
	q := search{matchCase: matchCase}
	q.query = strings.Clone(q.fold(query))
	if query != "" {
		q.starts = q.in(s.Buffer, 0, len(s.Text()))
	}
	s.search = q
}

// Found lists the matches that overlap a span.
func (s *Script) Found(within Span) (found []Span) {
	q := &s.search
	for _, start := range q.starts[q.index(within.From-len(q.query)+1):] {
		if start >= within.To {
			break
		}
		found = append(found, Span{start, start + len(q.query)})
	}
	return found
}

// Count says how many matches there are, and which is selected, from 1, or 0 if none is.
func (s *Script) Count() (selected, all int) {
	from, to := s.Selection()
	if i, ok := slices.BinarySearch(s.search.starts, from); ok && to-from == len(s.search.query) {
		selected = i + 1
	}
	return selected, len(s.search.starts)
}

func (s *Script) selectMatch(i int) {
	if n := len(s.search.starts); n > 0 {
		start := s.search.starts[(i+n)%n]
		s.Select(start, start+len(s.search.query))
	}
}

// FindFrom selects the first match from an offset on. Like FindNext and FindPrevious, it wraps round.
func (s *Script) FindFrom(offset int) { s.selectMatch(s.search.index(offset)) }

// FindNext selects the match after the selection.
func (s *Script) FindNext() {
	_, to := s.Selection()
	s.FindFrom(to)
}

// FindPrevious selects the match before the selection.
func (s *Script) FindPrevious() {
	from, _ := s.Selection()
	s.selectMatch(s.search.index(from) - 1)
}

// ReplaceFound replaces the selection if it is a match, and selects the next.
func (s *Script) ReplaceFound(with string) {
	if selected, _ := s.Count(); selected > 0 {
		from, to := s.Selection()
		s.Replace(document.Edit{From: from, To: to, Text: with})
	}
	s.FindNext()
}

// ReplaceAll is one undo step, and returns how many it replaced.
func (s *Script) ReplaceAll(with string) int {
	edits := make([]document.Edit, len(s.search.starts))
	for i, start := range s.search.starts {
		edits[i] = document.Edit{From: start, To: start + len(s.search.query), Text: with}
	}
	s.Replace(edits...)
	return len(edits)
}
