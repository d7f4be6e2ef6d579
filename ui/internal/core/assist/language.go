package assist

import (
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/frontend/ir"
	"github.com/zeroset3d/zeroset/internal/frontend/rhai"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

// A language is what the editor needs to know of one [frontend.Format].
type language struct {
	// tokens splits one line. Whatever the format, it uses the token kinds of .zs scripts.
	tokens       func(line string) []syntax.Token
	commentMarks []string
	// definers are the words that come before a new name.
	definers []string
}

var (
	zsLanguage   = &language{syntax.Tokens, []string{"#", "//"}, []string{"fn", "param", "for"}}
	rhaiLanguage = &language{rhaiTokens, []string{"//"}, []string{"fn", "let", "const", "for"}}
	vmLanguage   = &language{vmTokens, []string{"#"}, nil}
	irLanguage   = &language{irTokens, []string{"#"}, nil}
	jsonLanguage = &language{syntax.Tokens, []string{"//"}, nil}
)

// languages needs an entry for each format that can be opened.
var languages = map[*frontend.Format]*language{
	frontend.Script: zsLanguage,
	frontend.Rhai:   rhaiLanguage,
	frontend.VM:     vmLanguage,
	frontend.IR:     irLanguage,
	frontend.JSON:   jsonLanguage,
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

// irTokens counts an operation as a keyword, and the spans after "at" as a comment. A line of base64 data
// is one long word, and is left uncoloured.
func irTokens(line string) (tokens []syntax.Token) {
	last := ""
	for from, to := range ir.Words(line) {
		word := line[from:to]
		kind := syntax.Tokens(strings.TrimPrefix(word, "-"))[0].Kind
		isData := len(word) == len(strings.TrimSpace(line)) && len(word) > len("optimized") && word[0] != '#'
		switch {
		case strings.ContainsAny(word[:1], "%$@") || isData:
			kind = syntax.Name
		case word == "at" && strings.HasPrefix(strings.TrimSpace(line), "%"):
			return append(tokens, syntax.Token{Kind: syntax.Comment, Span: syntax.Span{Start: int32(from), End: int32(len(line))}})
		case kind == syntax.Name && (last == "" || last == "=" || word == "color" || word == "material"):
			kind = syntax.Fn
		}
		tokens, last = append(tokens, syntax.Token{Kind: kind, Span: syntax.Span{Start: int32(from), End: int32(to)}}), word
	}
	return tokens
}
