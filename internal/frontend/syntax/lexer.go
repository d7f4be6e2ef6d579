package syntax

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	tabWidth     = 4
	superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
	doubleQuotes = `"“”„`
	singleQuotes = `'‘’`
)

// Tokens splits text, comments included, and ends the list with [End]. No token
// crosses a line break, so a line can be split on its own.
func Tokens(text string) (tokens []Token) {
	split(text, func(t Token) { tokens = append(tokens, t) })
	return tokens
}

func split(text string, add func(Token)) {
	startsLine, indent, multiplies := true, 0, false
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case r == '\n':
			startsLine, indent, multiplies = true, 0, false
		case r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r): // a byte-order mark, or another that cannot be seen
		case unicode.IsSpace(r):
			if multiplies = false; startsLine && r == '\t' {
				indent += tabWidth - indent%tabWidth
			} else if startsLine {
				indent++
			}
		default:
			var kind Kind
			kind, size = scan(text[at:], r, size)
			token := Token{kind, startsLine, uint16(min(indent, math.MaxUint16)), Span{Start: int32(at), End: int32(at + size)}}
			if multiplies && (kind == Name || kind == OpenParen) {
				add(Token{Beside, false, token.indent, Span{Start: int32(at), End: int32(at)}})
			}
			add(token)
			startsLine, multiplies = false, kind == Number || kind == Superscript || r == 'π'
		}
		at += size
	}
	add(Token{Kind: End, startsLine: true, Span: Span{Start: int32(len(text)), End: int32(len(text))}})
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func startsName(r rune) bool { return r == '_' || r != 'π' && unicode.IsLetter(r) }

// run is the length of the start of text in which every rune passes ok.
func run(text string, ok func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, ok))
}

// alone has the ASCII symbols that start no longer token, which saves looking them up.
var alone = func() (kinds [utf8.RuneSelf]Kind) {
	for r := range kinds {
		kinds[r] = symbols[rune(r)]
	}
	for pair := range pairs {
		kinds[pair[0]] = End
	}
	return kinds
}()

// scan reads the token at the start of text, whose first rune is r.
func scan(text string, r rune, size int) (Kind, int) {
	switch {
	case r < utf8.RuneSelf && alone[r] != End:
		return alone[r], size
	case r == '#' || strings.HasPrefix(text, "//"):
		return Comment, run(text, func(r rune) bool { return r != '\n' })
	case isDigit(r) || r == '.' && run(text[1:], isDigit) > 0:
		return Number, numberLength(text)
	case r == 'π':
		return Name, size
	case startsName(r):
		size = run(text, func(r rune) bool { return startsName(r) || isDigit(r) || unicode.IsMark(r) })
		if kind, ok := keywords[text[:size]]; ok {
			return kind, size
		}
		return Name, size
	case strings.ContainsRune(doubleQuotes, r) || strings.ContainsRune(singleQuotes, r):
		return scanString(text, r, size)
	case strings.ContainsRune(superscripts, r):
		return Superscript, run(text, func(r rune) bool { return strings.ContainsRune(superscripts, r) })
	}
	if kind, ok := pairs[text[:min(2, len(text))]]; ok {
		return kind, 2
	}
	if kind, ok := symbols[r]; ok {
		return kind, size
	}
	return Invalid, size
}

func numberLength(text string) int {
	n := run(text, isDigit)
	// The dot of 1..5 and of 2.abs() is not the number's.
	if after, ok := strings.CutPrefix(text[n:], "."); ok {
		if next, _ := utf8.DecodeRuneInString(after); next != '.' && !startsName(next) {
			n += 1 + run(after, isDigit)
		}
	}
	if rest := text[n:]; strings.HasPrefix(rest, "e") || strings.HasPrefix(rest, "E") {
		exponent := rest[1:]
		for _, sign := range []string{"+", "-", "−"} {
			if unsigned, ok := strings.CutPrefix(rest[1:], sign); ok {
				exponent = unsigned
			}
		}
		if digits := run(exponent, isDigit); digits > 0 { // otherwise this is 2 * e
			n += len(rest) - len(exponent) + digits
		}
	}
	return n
}

func scanString(text string, opener rune, size int) (Kind, int) {
	closers := singleQuotes
	if strings.ContainsRune(doubleQuotes, opener) {
		closers = doubleQuotes
	}
	// Straight quotes may hold curly ones as text.
	if opener == '"' {
		if kind, n := closeString(text, size, `"`); kind == String {
			return kind, n
		}
	}
	return closeString(text, size, closers)
}

func closeString(text string, from int, closers string) (Kind, int) {
	escaped := false
	for i, r := range text[from:] {
		switch {
		case r == '\n':
			return OpenString, from + i
		case !escaped && strings.ContainsRune(closers, r):
			return String, from + i + utf8.RuneLen(r)
		}
		escaped = !escaped && r == '\\'
	}
	return OpenString, len(text)
}
