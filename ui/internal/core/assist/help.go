package assist

import (
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/reference"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

// Help describes a name.
type Help struct {
	reference.Entry
	// Active is the part of the signature for the argument that the cursor is in, if any.
	Active Span
}

// A parameter is one that a function's signature declares. Its span is within that signature.
type parameter struct {
	name string
	Span
	isVariadic bool
}

func parametersOf(e reference.Entry) (all []parameter) {
	depth, starts := 0, false
	for _, t := range syntax.Tokens(e.Signature) {
		text := e.Signature[t.Span.Start:t.Span.End]
		if closes(t.Kind) {
			depth--
		}
		switch {
		case depth == 0 || depth == 1 && t.Kind == syntax.Comma:
			starts = true
		case starts:
			all, starts = append(all, parameter{name: text, Span: Span{int(t.Span.Start), int(t.Span.End)}}), false
		default:
			all[len(all)-1].To, all[len(all)-1].isVariadic = int(t.Span.End), text == "…"
		}
		if opens(t.Kind) {
			depth++
		}
	}
	return all
}

// A call describes the function call round some offset, from the text before that offset.
type call struct {
	reference.Entry
	// unnamed counts the earlier arguments that have no name, with a method's receiver.
	unnamed int
	named   []string
	// current is the name of the argument that the offset is in, if it has one.
	current string
}

// callAt scans backwards, over one argument after another, to the bracket that opens the call.
func (s *Script) callAt(offset int) (call, bool) {
	var c call
	isCurrent, name, passedColon := true, "", false
	for t := range sameLevel(s.before(offset, localLines), closes, opens) {
		if passedColon && t.kind == syntax.Name {
			name = s.textOf(t)
		}
		passedColon = t.kind == syntax.Colon
		if t.kind != syntax.Comma && !opens(t.kind) {
			continue
		}
		switch {
		case isCurrent:
			c.current = name
		case name != "":
			c.named = append(c.named, name)
		default:
			c.unnamed++
		}
		isCurrent, name = false, ""
		if t.kind == syntax.Comma {
			continue
		}
		callee := s.previous(t.From)
		if t.kind == syntax.OpenParen && callee.kind == syntax.Name {
			if s.previous(callee.From).kind == syntax.Dot {
				c.unnamed++
			}
			entry, ok := s.lookUp(s.textOf(callee))
			c.Entry = entry
			return c, ok && !s.startsParameters(t)
		} else if t.kind == syntax.OpenBrace {
			break
		}
		c, isCurrent = call{}, true // that was a list or a sum, inside one argument
	}
	return call{}, false
}

// active is the span in the signature of the argument that is being typed.
func (c call) active() Span {
	for i, p := range parametersOf(c.Entry) {
		if p.name == c.current || c.current == "" && (i == c.unnamed || p.isVariadic) && !slices.Contains(c.named, p.name) {
			return p.Span
		}
	}
	return Span{}
}

// Help describes the function whose name the cursor touches, or else whose call it is in.
func (s *Script) Help() (Help, bool) {
	if t, ok := s.touching(s.Cursor(), syntax.Name); ok && s.next(t.To).kind == syntax.OpenParen && !s.isDefiner(s.previous(t.From)) {
		if entry, ok := s.lookUp(s.textOf(t)); ok {
			return Help{Entry: entry}, true
		}
	}
	c, ok := s.callAt(s.Cursor())
	return Help{c.Entry, c.active()}, ok
}

// Description says what the name does, in full or in one sentence.
func (h Help) Description(inFull bool) string {
	if sentence, _, more := strings.Cut(h.Text, ". "); more && !inFull {
		return sentence + "."
	}
	return h.Text
}
