package ir

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/vm/expr"
)

const (
	signs = "(){},;=>"
)

// Words yields where each word, sign and string of a line of IR is, and last any comment.
func Words(line string) func(yield func(from, to int) bool) {
	return func(yield func(from, to int) bool) {
		for at := 0; at < len(line); {
			r, size := utf8.DecodeRuneInString(line[at:])
			if !isBlank(r) {
				size = wordLength(line[at:])
				if !yield(at, at+size) {
					return
				}
			}
			at += size
		}
	}
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' }

func wordLength(text string) int {
	switch {
	case text[0] == '#':
		return len(text)
	case text[0] == '"':
		for i := 1; i < len(text); i++ {
			switch text[i] {
			case '"':
				return i + 1
			case '\\':
				i++
			}
		}
		return len(text)
	case strings.HasPrefix(text, ".."), strings.HasPrefix(text, ">="):
		return 2
	case strings.IndexByte(signs, text[0]) >= 0:
		return 1
	}
	for i, r := range text {
		if isBlank(r) || strings.ContainsRune(signs+`#"`, r) || strings.HasPrefix(text[i:], "..") {
			return i
		}
	}
	return len(text)
}

func span(from, to int) expr.Span { return expr.Span{Start: int32(from), End: int32(to)} }
