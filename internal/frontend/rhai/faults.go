package rhai

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

// leftOut has the parts of Rhai that are not read, and what to write in their place.
var leftOut = map[string]string{
	"switch": "write if … { } else if … { } else { }",
	"import": "copy the functions into this script", "export": "remove it", "private": "remove it",
	"::": "pass the value to the function as an argument", "global": "pass the value to the function as an argument",
	"try": "test for the fault with if", "catch": "test for the fault with if", "throw": "print a message, and return",
	"eval": "write the expression itself",
	"do":   "write while, or loop with break", "until": "write while, or loop with break",
	"`":  `put text in double quotes, and join it with +, as in "r = " + r`,
	"?.": "test for () with if", "?[": "test for () with if",
}

// unexpected fails at the next token, which is not what is wanted.
func (p *parser) unexpected(wanted, hint string) {
	switch t := p.next; {
	case t.kind == openQuoteToken:
		p.report.FailAt(t.span, "this text has no closing quote", fmt.Sprintf("add %c before the end of the line", t.text[0]))
	case t.kind == openCommentToken:
		p.report.FailAt(t.span, "this comment is never closed", "add */, one for each /* inside it too")
	case t.kind == endToken:
		p.report.FailAt(p.previous.span, fmt.Sprintf("expected %s after %.30q", wanted, p.previous.text), cmp.Or(hint, "finish the line"))
	case leftOut[t.text] != "":
		p.report.FailAt(t.span, fmt.Sprintf("Rhai's %q is not supported", t.text), leftOut[t.text])
	default:
		p.report.FailAt(t.span, fmt.Sprintf("expected %s, not %.30q", wanted, t.text), cmp.Or(p.guess(), hint, "check for a missing value, operator or bracket"))
	}
}

// guess is a hint for the usual reasons why the next token comes where it does.
func (p *parser) guess() string {
	switch before, t := p.previous, p.next; {
	case t.text == "." && isDigit(p.lexer.peek(0)):
		return "start the number with a digit, as in 0.5"
	case t.text == "#":
		return "comments start with //, and maps with #{"
	case t.text == "++" || t.text == "--":
		return "write += 1 or -= 1, or put a space between the signs"
	case t.text == ":":
		return "named arguments go in a map, as in circle(#{ radius: 2 })"
	case t.text == "=":
		return "compare with ==; name an argument in a map, as in circle(#{ radius: 2 })"
	case t.kind == symbolToken && syntax.CharacterHint(t.text) != "":
		return syntax.CharacterHint(t.text)
	case t.kind == symbolToken && strings.ContainsFunc(t.text, unicode.IsLetter):
		return "a name in Rhai has only the letters a to z, digits and _"
	case t.text == "," && before.kind == numberToken && isDigit(p.lexer.peek(0)):
		return syntax.DecimalHint
	case t.text == ")" || t.text == "]" || t.text == "}":
		return "check that the brackets pair up, and that nothing is missing before this one"
	case t.kind == keywordToken && (before.text == "let" || before.text == "fn"):
		return t.text + " is a word of the language, so it cannot be a name"
	case before.kind == numberToken && (t.kind == nameToken || t.text == "("):
		return "to multiply, put * between them"
	case before.text == "var" || before.text == "param":
		return "declare a variable with let"
	}
	return ""
}

// startsLine reports whether the next token is on a later line than the last.
func (p *parser) startsLine() bool {
	return strings.Contains(p.lexer.text[p.previous.span.End:p.next.span.Start], "\n")
}

func (p *parser) missingSemicolon() {
	if p.startsLine() && (p.next.kind == nameToken || p.next.kind == keywordToken) {
		p.report.FailAt(p.previous.span, fmt.Sprintf(`expected ";" after %.30q`, p.previous.text), "in Rhai, a line break does not end a statement")
	}
	p.unexpected(`";" or an operator`, "")
}

// close takes the bracket that matches opener.
func (p *parser) close(opener token, closer, wanted string) {
	switch {
	case p.accept(closer):
	case p.next.kind == endToken || p.next.text == ";" || p.next.text == "let" && p.startsLine():
		p.report.FailAt(opener.span, fmt.Sprintf("this %q is never closed", opener.text), fmt.Sprintf("add %q", closer))
	default:
		p.unexpected(wanted, "")
	}
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
