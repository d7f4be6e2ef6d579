package assist

import (
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

// A Style is a class of text that has a colour.
type Style uint8

// The styles.
const (
	Plain Style = iota
	Comment
	Number
	String
	Keyword
	Call
	Axis
)

// A Styled is a span of text that is not plain.
type Styled struct {
	Span
	Style Style
}

// Styles lists what is coloured in a line, in order.
func (s *Script) Styles(line int) (styled []Styled) {
	var last token
	for t := range s.inLine(line) {
		if t.kind == syntax.OpenParen && last.kind == syntax.Name && s.styleOf(last) == Plain {
			styled = append(styled, Styled{last.Span, Call})
		} else if style := s.styleOf(t); style != Plain {
			styled = append(styled, Styled{t.Span, style})
		}
		last = t
	}
	return styled
}

func (s *Script) styleOf(t token) Style {
	switch t.kind {
	case syntax.Comment:
		return Comment
	case syntax.Number, syntax.Superscript:
		return Number
	case syntax.String, syntax.OpenString:
		return String
	}
	switch word := s.textOf(t); {
	case s.language == vmLanguage && t.kind == syntax.Name:
	case word == "x" || word == "y" || word == "z" || word == "p" && s.language == zsLanguage,
		word == "var-x" || word == "var-y" || word == "var-z":
		return Axis
	case t.kind.IsKeyword(), word == "step" && endsValue(s.previous(t.From).kind):
		return Keyword
	}
	return Plain
}
