package rhai

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

type kind uint8

const (
	endToken kind = iota
	symbolToken
	keywordToken
	nameToken
	numberToken
	quotedToken
	openQuoteToken // one that its line ends in
	commentToken
	openCommentToken
)

type token struct {
	kind kind
	// operator is 0 unless the token is a binary one.
	operator operator
	text     string
	span     span
}

func set(words string) map[string]bool {
	all := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		all[word] = true
	}
	return all
}

var (
	keywords = set(`let const fn if else for in while loop break continue return true false this
		switch import export try catch throw eval do until private global`)
	longSymbols = set("**= <<= >>= ..= ** << >> .. == != <= >= && || ?? += -= *= /= %= &= |= ^= #{ :: => ++ -- ?. ?[")
)

// A lexer is a place in the text.
type lexer struct {
	text string
	at   int
}

func isNameStart(r rune) bool { return r == '_' || 'a' <= r|0x20 && r|0x20 <= 'z' }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// skip passes over the characters that match.
func (l *lexer) skip(matches func(rune) bool) {
	l.at = len(l.text) - len(strings.TrimLeftFunc(l.text[l.at:], matches))
}

// skipASCII is a quicker skip, for where only ASCII can match.
func (l *lexer) skipASCII(matches func(rune) bool) {
	for l.at < len(l.text) && matches(rune(l.text[l.at])) {
		l.at++
	}
}

func (l *lexer) peek(bytes int) rune {
	r, _ := utf8.DecodeRuneInString(l.text[min(l.at+bytes, len(l.text)):])
	return r
}

func (l *lexer) next() token {
	if l.at < len(l.text) && (l.text[l.at] <= ' ' || l.text[l.at] >= utf8.RuneSelf) {
		l.skip(func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' })
	}
	start := l.at
	k := l.scan()
	text := l.text[start:l.at]
	if k == nameToken && len(text) > 1 && keywords[text] {
		k = keywordToken
	}
	var op operator
	if k == symbolToken || k == keywordToken {
		op = operatorOf(text)
	}
	return token{k, op, text, span{Start: int32(start), End: int32(l.at)}}
}

func (l *lexer) scan() kind {
	rest := l.text[l.at:]
	switch r, size := utf8.DecodeRuneInString(rest); {
	case rest == "":
		return endToken
	case isNameStart(r):
		l.skipASCII(func(r rune) bool { return isNameStart(r) || isDigit(r) })
		return nameToken
	case isDigit(r):
		l.number()
		return numberToken
	case r == '"' || r == '\'':
		return l.quoted(r)
	case strings.HasPrefix(rest, "//") || l.at == 0 && strings.HasPrefix(rest, "#!"):
		l.skip(func(r rune) bool { return r != '\n' })
		return commentToken
	case strings.HasPrefix(rest, "/*"):
		return l.blockComment()
	default:
		for n := 2; n <= min(3, len(rest)) && mayBeLongSymbol(rest); n++ {
			if longSymbols[rest[:n]] {
				size = n
			}
		}
		l.at += size
		return symbolToken
	}
}

// mayBeLongSymbol looks at two characters, and saves looking in longSymbols for nearly all symbols.
func mayBeLongSymbol(text string) bool {
	switch text[1] {
	case '=', '*', '<', '>', '.', '&', '|', '?', '{', ':', '+', '-', '[':
		return text[0] != ')' && text[0] != ']'
	}
	return false
}

var (
	otherBase = regexp.MustCompile(`^0[xXoObB][0-9a-fA-F_]+`)
	exponent  = regexp.MustCompile(`^[eE][-+]?[0-9][0-9_]*`)
)

// number takes the point in "3." but not that in "0..3" or "2.abs()".
func (l *lexer) number() {
	if l.peek(0) == '0' && strings.ContainsRune("xXoObB", l.peek(1)) {
		if digits := otherBase.FindString(l.text[l.at:]); digits != "" {
			l.at += len(digits)
			return
		}
	}
	inNumber := func(r rune) bool { return isDigit(r) || r == '_' }
	l.skipASCII(inNumber)
	if l.peek(0) == '.' && l.peek(1) != '.' && !isNameStart(l.peek(1)) {
		l.at++
		l.skipASCII(inNumber)
	}
	if r := l.peek(0); r == 'e' || r == 'E' {
		l.at += len(exponent.FindString(l.text[l.at:]))
	}
}

func (l *lexer) quoted(quote rune) kind {
	for l.at++; l.at < len(l.text) && l.text[l.at] != '\n'; l.at++ {
		switch l.peek(0) {
		case quote:
			l.at++
			return quotedToken
		case '\\':
			l.at = min(l.at+1, len(l.text)-1)
		}
	}
	return openQuoteToken
}

func (l *lexer) blockComment() kind {
	for depth := 0; l.at+2 <= len(l.text); {
		switch l.text[l.at : l.at+2] {
		case "/*":
			depth, l.at = depth+1, l.at+2
		case "*/":
			depth, l.at = depth-1, l.at+2
			if depth == 0 {
				return commentToken
			}
		default:
			l.at++
		}
	}
	l.at = len(l.text)
	return openCommentToken
}

// Tokens is [syntax.Tokens] for colouring a line of Rhai. It tells apart only the kinds
// that look different.
func Tokens(line string) []syntax.Token {
	looks := [...]syntax.Kind{
		endToken: syntax.End, symbolToken: syntax.Invalid, keywordToken: syntax.Fn, nameToken: syntax.Name, numberToken: syntax.Number,
		quotedToken: syntax.String, openQuoteToken: syntax.OpenString, commentToken: syntax.Comment, openCommentToken: syntax.Comment,
	}
	var tokens []syntax.Token
	for l := (lexer{text: line}); ; {
		t := l.next()
		look := looks[t.kind]
		if t.text == "(" {
			look = syntax.OpenParen
		}
		tokens = append(tokens, syntax.Token{Kind: look, Span: t.span})
		if t.kind == endToken {
			return tokens
		}
	}
}
