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

// splitsNumber reports whether the last token was a comma with bare digits hard against both sides, as in 1,5.
// One in a run, such as 1,2,3, is not.
func (p *parser) splitsNumber() bool {
	isTight := func(offset int) bool {
		before, after := p.token(offset-1), p.token(offset+1)
		return p.token(offset).Kind == Comma && before.Kind == Number && after.Kind == Number && before.Span.End+1 == after.Span.Start
	}
	return isTight(-1) && !isTight(-3) && !isTight(1) && !strings.ContainsAny(p.textOf(p.roundComma()), ".eE")
}

// roundComma is the span of the last token, with the one on each side.
func (p *parser) roundComma() Span { return Join(p.token(-2).Span, p.token(0).Span) }

// likeDecimals are digits that are likelier after a point than as a number of their own, as 20 is in 10,20.
var likeDecimals = regexp.MustCompile(`^\d?[1-9]$`)

// A commaUse sums up the commas between the unnamed items of one list.
type commaUse struct {
	// isSpaced says that one has a space after it.
	isSpaced bool
	// suspect is the first pair of numbers that looks like one with a decimal comma. It is empty if there is none.
	suspect Span
}

// noteComma is for the comma that was just taken.
func (p *parser) noteComma(use *commaUse) {
	next := p.peek().Span
	use.isSpaced = use.isSpaced || p.previous().Span.End < next.Start
	if use.suspect == (Span{}) && p.splitsNumber() && likeDecimals.MatchString(p.textOf(next)) {
		use.suspect = p.roundComma()
	}
}

// checkCommas warns of a list like box(1,5, 2, 3). Where some commas have a space after them,
// one with none may have been meant as a point.
func (p *parser) checkCommas(use commaUse) {
	if use.suspect != (Span{}) && use.isSpaced {
		p.warnings = append(p.warnings, Error{use.suspect, brief(p.textOf(use.suspect)) + " is two numbers", DecimalHint + "; or put a space after the comma"})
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
