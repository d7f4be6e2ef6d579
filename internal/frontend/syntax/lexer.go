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
	for l := newLexer(text); ; {
		var t Token
		l.next(&t)
		tokens = append(tokens, t)
		if t.Kind == End {
			return tokens
		}
	}
}

type lexer struct {
	text string
	at   int
	// startsLine says that this line has had only space so far, and indent is how much it started with.
	startsLine bool
	indent     int
	// multiplies says that a name or a bracket here would be a factor, as in 2x.
	multiplies bool
}

func newLexer(text string) lexer { return lexer{text: text, startsLine: true} }

// next reads a token into t. At the end of the text it gives [End], again and again.
func (l *lexer) next(t *Token) {
	for l.at < len(l.text) {
		r, size := rune(l.text[l.at]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(l.text[l.at:])
		}
		if (r <= ' ' || r >= utf8.RuneSelf) && l.skips(r) {
			l.at += size
			continue
		}
		start := l.at
		kind, size := scan(l.text[start:], r, size)
		if l.multiplies && (kind == Name || kind == OpenParen) {
			kind, size = Beside, 0 // and the next call scans the factor again
		}
		l.at += size
		t.Kind, t.startsLine, t.indent = kind, l.startsLine, uint16(min(l.indent, math.MaxUint16))
		t.Span = Span{Start: int32(start), End: int32(l.at)}
		l.startsLine, l.multiplies = false, kind == Number || kind == Superscript || kind == Name && r == 'π'
		return
	}
	*t = Token{Kind: End, startsLine: true, Span: Span{Start: int32(l.at), End: int32(l.at)}}
}

// skips reports whether r is between tokens, and keeps track of the line if so.
func (l *lexer) skips(r rune) bool {
	switch {
	case r == '\n':
		l.startsLine, l.indent, l.multiplies = true, 0, false
	case r == ' ' || unicode.IsSpace(r):
		l.multiplies = false
		if l.startsLine && r == '\t' {
			l.indent += tabWidth - l.indent%tabWidth
		} else if l.startsLine {
			l.indent++
		}
	default:
		return r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r) // a byte-order mark, or another that cannot be seen
	}
	return true
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isASCIILetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

func startsName(r rune) bool {
	return isASCIILetter(r) || r == '_' || r >= utf8.RuneSelf && r != 'π' && unicode.IsLetter(r)
}

func nameLength(text string) (n int) {
	for n < len(text) && (isASCIILetter(rune(text[n])) || isDigit(rune(text[n])) || text[n] == '_') {
		n++
	}
	if n < len(text) && text[n] >= utf8.RuneSelf {
		n += run(text[n:], func(r rune) bool { return startsName(r) || isDigit(r) || unicode.IsMark(r) })
	}
	return n
}

// digits is how many there are at the start of text.
func digits(text string) (n int) {
	for n < len(text) && isDigit(rune(text[n])) {
		n++
	}
	return n
}

// run is the length of the start of text in which every rune passes ok.
func run(text string, ok func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, ok))
}

// asciiSymbols is symbols for ASCII, as an array. It has End for any other character.
var asciiSymbols = func() (all [utf8.RuneSelf]Kind) {
	for r := range all {
		all[r] = symbols[rune(r)]
	}
	return all
}()

// standsAlone reports whether the ASCII symbol at the start of text is surely a whole token. It saves
// looking in the maps for nearly all symbols.
func standsAlone(text string) bool {
	if len(text) == 1 {
		return true
	}
	switch text[1] {
	case '=', '*', '&', '|', '/': // the second characters of pairs, and of //
		return false
	}
	return text[0] != '.' || text[1] != '.' && !isDigit(rune(text[1])) // as in 1..5 and .5
}

// scan reads the token at the start of text, whose first rune is r.
func scan(text string, r rune, size int) (Kind, int) {
	switch {
	case r < utf8.RuneSelf && asciiSymbols[r] != End && standsAlone(text):
		return asciiSymbols[r], size
	case isASCIILetter(r) || startsName(r): // the first test is inlined
		size = nameLength(text)
		return kindOfWord(text[:size]), size
	case r == '#' || strings.HasPrefix(text, "//"):
		return Comment, run(text, func(r rune) bool { return r != '\n' })
	case isDigit(r) || r == '.' && digits(text[1:]) > 0:
		return Number, numberLength(text)
	case r == 'π':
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
	n := digits(text)
	if n == len(text) || text[n] != '.' && text[n] != 'e' && text[n] != 'E' {
		return n
	}
	// The dot of 1..5 and of 2.abs() is not the number's.
	if after, ok := strings.CutPrefix(text[n:], "."); ok {
		if next, _ := utf8.DecodeRuneInString(after); next != '.' && !startsName(next) {
			n += 1 + digits(after)
		}
	}
	if rest := text[n:]; strings.HasPrefix(rest, "e") || strings.HasPrefix(rest, "E") {
		exponent := rest[1:]
		for _, sign := range []string{"+", "-", "−"} {
			if unsigned, ok := strings.CutPrefix(rest[1:], sign); ok {
				exponent = unsigned
			}
		}
		if count := digits(exponent); count > 0 { // otherwise this is 2 * e
			n += len(rest) - len(exponent) + count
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
