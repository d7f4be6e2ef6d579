package assist

import (
	"iter"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

// bracketLines is how many lines are searched for a matching bracket.
const bracketLines = 500

var partners = map[syntax.Kind]syntax.Kind{
	syntax.OpenParen: syntax.CloseParen, syntax.OpenBracket: syntax.CloseBracket, syntax.OpenBrace: syntax.CloseBrace,
}

func opens(k syntax.Kind) bool {
	return k == syntax.OpenParen || k == syntax.OpenBracket || k == syntax.OpenBrace
}

func closes(k syntax.Kind) bool {
	return k == syntax.CloseParen || k == syntax.CloseBracket || k == syntax.CloseBrace
}

// sameLevel filters a scan down to the nesting level at which it starts: it skips each bracketed group that
// the scan passes over. Going forwards, enters is opens and leaves is closes. Going backwards they are swapped.
func sameLevel(tokens iter.Seq[token], enters, leaves func(syntax.Kind) bool) iter.Seq[token] {
	return func(yield func(token) bool) {
		depth := 0
		for t := range tokens {
			switch {
			case enters(t.kind):
				depth++
			case depth > 0 && leaves(t.kind):
				depth--
			case depth == 0 && !yield(t):
				return
			}
		}
	}
}

// unmatched finds the first bracket that leaves the level at which a scan starts.
func unmatched(tokens iter.Seq[token], enters, leaves func(syntax.Kind) bool) (token, bool) {
	for t := range sameLevel(tokens, enters, leaves) {
		if leaves(t.kind) {
			return t, true
		}
	}
	return token{}, false
}

// opener is the innermost bracket that is open at an offset.
func (s *Script) opener(offset int) (token, bool) {
	return unmatched(s.before(offset, bracketLines), closes, opens)
}

// Brackets gives the offset of a bracket that the cursor touches, and of its partner.
func (s *Script) Brackets() (near, far int, ok bool) {
	for _, t := range []token{s.previous(s.Cursor()), s.next(s.Cursor())} {
		if t.To != s.Cursor() && t.From != s.Cursor() {
			continue
		}
		if opens(t.kind) {
			other, _ := unmatched(s.after(t.To, bracketLines), opens, closes)
			return t.From, other.From, partners[t.kind] == other.kind
		} else if closes(t.kind) {
			other, _ := s.opener(t.From)
			return t.From, other.From, partners[other.kind] == t.kind
		}
	}
	return 0, 0, false
}

// JumpToBracket moves the cursor past the partner of the bracket that it touches, or else
// past the bracket that it is inside.
func (s *Script) JumpToBracket() {
	if _, far, ok := s.Brackets(); ok {
		s.MoveTo(far+1, false)
	} else if t, ok := s.opener(s.Cursor()); ok {
		s.MoveTo(t.To, false)
	}
}
