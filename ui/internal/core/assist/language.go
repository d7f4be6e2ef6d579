package assist

import (
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/ir"
	"github.com/zeroset3d/zeroset/internal/frontend/rhai"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

type language struct {
	tokens       func(line string) []syntax.Token
	commentMarks []string
	// definers are the words that come before a new name.
	definers []string
	// isGraph says that it lists nodes, and has no library or blocks to help with.
	isGraph bool
}

var (
	zsLanguage   = &language{syntax.Tokens, []string{"#", "//"}, []string{"fn", "param", "for"}, false}
	rhaiLanguage = &language{rhaiTokens, []string{"//"}, []string{"fn", "let", "const", "for"}, false}
	vmLanguage   = &language{vmTokens, []string{"#"}, nil, true}
	irLanguage   = &language{irTokens, []string{"#"}, nil, true}
	jsonLanguage = &language{syntax.Tokens, []string{"//"}, nil, true}
)

func languageOf(extension string) *language {
	switch extension {
	case ".rhai":
		return rhaiLanguage
	case ".vm":
		return vmLanguage
	case ".ir":
		return irLanguage
	case ".json":
		return jsonLanguage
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

// irTokens counts an operation as a keyword, and the places after "at" as a comment. A line of data is plain.
func irTokens(line string) (tokens []syntax.Token) {
	last := ""
	for from, to := range ir.Words(line) {
		word := line[from:to]
		kind := syntax.Tokens(strings.TrimPrefix(word, "-"))[0].Kind
		switch {
		case strings.ContainsAny(word[:1], "%$@"), len(word) == len(strings.TrimSpace(line)) && len(word) > len("optimized") && word[0] != '#':
			kind = syntax.Name
		case word == "at" && strings.HasPrefix(strings.TrimSpace(line), "%"):
			return append(tokens, syntax.Token{Kind: syntax.Comment, Span: syntax.Span{Start: int32(from), End: int32(len(line))}})
		case kind == syntax.Name && (last == "" || last == "=" || word == "color"):
			kind = syntax.Fn
		}
		tokens, last = append(tokens, syntax.Token{Kind: kind, Span: syntax.Span{Start: int32(from), End: int32(to)}}), word
	}
	return tokens
}
