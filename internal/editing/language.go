package editing

import (
	"strings"

	"github.com/zeroset3d/zeroset/internal/rhai"
	"github.com/zeroset3d/zeroset/internal/syntax"
)

type language struct {
	tokens       func(line string) []syntax.Token
	commentMarks []string
	// definers are the words that come before a new name.
	definers []string
}

var (
	zsLanguage   = &language{syntax.Tokens, []string{"#", "//"}, []string{"fn", "param", "for"}}
	rhaiLanguage = &language{rhaiTokens, []string{"//"}, []string{"fn", "let", "const", "for"}}
	vmLanguage   = &language{vmTokens, []string{"#"}, nil}
)

func languageOf(extension string) *language {
	switch extension {
	case ".rhai":
		return rhaiLanguage
	case ".vm":
		return vmLanguage
	}
	return zsLanguage
}

// rhaiTokens gives Rhai's symbols the kinds that they have in our own language.
func rhaiTokens(line string) []syntax.Token {
	tokens := rhai.Tokens(line)
	for i, t := range tokens {
		if t.Kind == syntax.Invalid {
			if text := line[t.Span.Start:t.Span.End]; text == "#{" || text == "?[" {
				t.Span.Start++
			}
			t.Kind = syntax.Tokens(line[t.Span.Start:t.Span.End])[0].Kind
			tokens[i] = t
		}
	}
	return tokens
}

// vmTokens splits "name opcode arguments". An opcode counts as a keyword.
func vmTokens(line string) (tokens []syntax.Token) {
	add := func(kind syntax.Kind, from, to int) {
		tokens = append(tokens, syntax.Token{Kind: kind, Span: syntax.Span{Start: int32(from), End: int32(to)}})
	}
	code, _, hasComment := strings.Cut(line, "#")
	at, words := 0, strings.Fields(code)
	for i, word := range words {
		kind := syntax.Name
		if i == 1 {
			kind = syntax.Fn
		} else if i > 1 && strings.EqualFold(words[1], "const") {
			kind = syntax.Number
		}
		at += strings.Index(code[at:], word) + len(word)
		add(kind, at-len(word), at)
	}
	if hasComment {
		add(syntax.Comment, len(code), len(line))
	}
	return tokens
}
