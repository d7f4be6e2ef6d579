package syntax

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// EncodingHint is for U+FFFD, which decoding leaves in the place of bytes that are not UTF-8.
const EncodingHint = "save the file as UTF-8"

// lookalikes are those that Unicode's compatibility forms leave alone. The letters are Cyrillic.
var lookalikes = strings.NewReplacer(
	"−", "-", "–", "-", "—", "-", "‒", "-", "‐", "-", "×", "*", "·", "*", "⋅", "*", "∙", "*", "∗", "*", "•", "*",
	"÷", "/", "∕", "/", "⁄", "/", "≤", "<=", "⩽", "<=", "≦", "<=", "≥", ">=", "⩾", ">=", "≧", ">=", "≠", "!=",
	"“", `"`, "”", `"`, "„", `"`, "‘", `"`, "’", `"`, "«", `"`, "»", `"`, "′′", `"`, "′", `"`,
	"。", ".", "、", ",", "π", "pi", "х", "x", "у", "y", "р", "p", "е", "e", "Х", "X", "У", "Y",
)

// AsTyped spells text as a plain keyboard would: 𝑥 as x, （ as ( and × as *. It is for hints only.
func AsTyped(text string) string { return lookalikes.Replace(norm.NFKC.String(text)) }

// CharacterHint says what to write for a pasted character, in any of the languages, or gives "".
func CharacterHint(character string) string {
	r, _ := utf8.DecodeRuneInString(character)
	switch typed := AsTyped(character); {
	case r == utf8.RuneError:
		return EncodingHint
	case !unicode.IsPrint(r):
		return "it cannot be seen, and may have come with pasted text: delete it, or type the line again"
	case r == '√':
		return "write sqrt(…)"
	case r == '…':
		return "for a range, type two points, as in 1..5"
	case typed == character || strings.ContainsFunc(typed, func(r rune) bool { return r <= ' ' || r > '~' }):
		return ""
	case strings.ContainsRune(superscripts, r):
		return "write the power with pow(a, b)"
	case unicode.Is(unicode.No, r) && strings.Contains(typed, "/"):
		return fmt.Sprintf("write (%s)", typed)
	default:
		return fmt.Sprintf("type %s in its place", typed)
	}
}

// DecimalHint is for a comma that stands where a decimal point belongs.
const DecimalHint = "write decimals with a point, as in 1.5"

// splitsNumber reports whether the token at i is a comma with bare digits hard against both sides, as in 1,5.
// One in a run, such as 1,2,3, is not.
func (p *parser) splitsNumber(i int) bool {
	isTight := func(i int) bool {
		return i > 0 && i+1 < len(p.tokens) && p.tokens[i].Kind == Comma && p.tokens[i-1].Kind == Number && p.tokens[i+1].Kind == Number &&
			p.tokens[i-1].Span.End+1 == p.tokens[i+1].Span.Start
	}
	return isTight(i) && !isTight(i-2) && !isTight(i+2) && !strings.ContainsAny(p.textOf(Join(p.tokens[i-1].Span, p.tokens[i+1].Span)), ".eE")
}

// likeDecimals are digits that are likelier after a point than as a number of their own, as 20 is in 10,20.
var likeDecimals = regexp.MustCompile(`^\d?[1-9]$`)

// checkCommas is given the commas between unnamed items. If some have a space after them, as in
// box(1,5, 2, 3), one with none may have been meant as a point.
func (p *parser) checkCommas(commas []int) {
	suspect, isSpaced := -1, false
	for _, i := range commas {
		isSpaced = isSpaced || p.tokens[i].Span.End < p.tokens[i+1].Span.Start
		if suspect < 0 && p.splitsNumber(i) && likeDecimals.MatchString(p.textOf(p.tokens[i+1].Span)) {
			suspect = i
		}
	}
	if suspect >= 0 && isSpaced {
		span := Join(p.tokens[suspect-1].Span, p.tokens[suspect+1].Span)
		p.warnings = append(p.warnings, Error{span, brief(p.textOf(span)) + " is two numbers", DecimalHint + "; or put a space after the comma"})
	}
}

// unitHints are for what people write after a number.
var unitHints = map[string]string{
	"mm": "lengths are millimetres already, so leave it out", "cm": "write the length in millimetres, with no unit",
	"deg": degreesHint, "º": degreesHint,
}

const degreesHint = "the library's angles are already degrees; for sin and cos, write radians(…)"

// UnitHint says what to write for the name of a unit, or gives "".
func UnitHint(name string) string { return unitHints[name] }
