package syntax

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

func fail(span Span, message, hint string) { panic(&Error{span, message, hint}) }

// brief shortens a piece of the script for quoting in a message.
func brief(text string) string {
	if cut := fmt.Sprintf("%.30s", text); cut != text {
		return cut + "…"
	}
	return text
}

const latexHint = "write LaTeX as plain maths: sqrt(x), (a) / (b), x^(n + 1)"

var foreignHints = map[string]string{
	"&&": `write & for "and"`,
	"||": `write | for "or"`,
	"!":  "write == false for a boolean, or inverse(s) for a shape",
	"/*": "comments start with # or //",
	"°":  degreesHint,
	"∪":  "write + for a union", "∩": "write & for an intersection",
	"$":  latexHint,
	"`":  `put text in "quotes", and leave out the backticks round pasted code`,
	"\\": "a statement goes on after a trailing operator, with no backslash",

	"let": "write just name = value", "var": "write just name = value", "const": "write just name = value",
	"return": "a function gives its last expression, with no return",
	"def":    "functions start with fn", "function": "functions start with fn", "module": "functions start with fn",
	"while": "the only loop is for i in range(n) { … }",
	"not":   "write == false for a boolean, or inverse(s) for a shape",
}

// operatorWords are operators in other languages.
var operatorWords = map[string]string{"and": `write & for "and"`, "or": `write | for "or"`, "mod": "write a % b, or mod(a, b)"}

var bareColor = regexp.MustCompile(`^ *(#[[:xdigit:]]{3,8}) *\)`)

// close takes the bracket that matches opener, whose kind is the next one up.
func (p *parser) close(opener Token, wanted string) {
	t, open := p.peek(), p.textOf(opener.Span)
	if t.Kind == opener.Kind+1 {
		p.take()
		return
	}
	// What is on a later line is most likely the next statement.
	if t.Kind == End || t.startsLine && !p.closedLater(opener) {
		hint := fmt.Sprintf("add %q", string(")]}"[strings.Index("([{", open)]))
		if color := bareColor.FindStringSubmatch(p.text[p.previous().Span.End-p.base:]); color != nil {
			hint = fmt.Sprintf("# starts a comment, so put the colour in quotes: %q", color[1])
		}
		fail(opener.Span, fmt.Sprintf("this %q is never closed", open), hint)
	}
	p.unexpected(wanted, "")
}

// closedLater reports whether the rest of the text has the bracket that matches opener.
func (p *parser) closedLater(opener Token) bool {
	depth := 1
	for rest := p.stream; rest.peek().Kind != End; {
		switch rest.take().Kind {
		case opener.Kind:
			depth++
		case opener.Kind + 1:
			depth--
			if depth == 0 {
				return true
			}
		}
	}
	return false
}

// unexpected fails at the next token, which is not what is wanted.
func (p *parser) unexpected(wanted, hint string) {
	t, before := p.peek(), p.previous()
	text := brief(p.textOf(t.Span))
	switch t.Kind {
	case Invalid:
		if operator, ok := strings.CutSuffix(text, "="); ok {
			fail(t.Span, fmt.Sprintf("there is no %q operator", text), fmt.Sprintf("write a = a %s b", operator))
		}
		hint := cmp.Or(foreignHints[text], CharacterHint(text), "remove it, or put it in quotes if it is text")
		if next := p.token(1); text == `\` && next.Kind == Name && next.Span.Start == t.Span.End {
			hint = latexHint
		}
		fail(t.Span, fmt.Sprintf("%q means nothing here", text), hint)
	case OpenString:
		fail(t.Span, "this text has no closing quote", `add " before the end of the line`)
	case End:
		fail(before.Span, fmt.Sprintf("expected %s after %q", wanted, brief(p.textOf(before.Span))), cmp.Or(hint, "finish the line"))
	default:
		if t.Kind.isOperator() && p.startsStatement() {
			fail(t.Span, fmt.Sprintf("a statement cannot start with %q", text), "to go on from the line above, indent this one further")
		}
		fail(t.Span, fmt.Sprintf("expected %s, not %q", wanted, text), cmp.Or(p.guess(before, t), hint, "check for a missing value, operator or bracket"))
	}
}

// guess is a hint for the usual reasons why t comes after before.
func (p *parser) guess(before, t Token) string {
	left, right := brief(p.textOf(before.Span)), brief(p.textOf(t.Span))
	endsValue := before.Kind == Name || before.Kind == Number || before.Kind == CloseParen
	switch {
	case before.Kind == Name && foreignHints[left] != "":
		return foreignHints[left]
	case before.Kind == Name && kindOfWord(strings.ToLower(left)) != Name:
		return "write it in lower case: " + strings.ToLower(left)
	case endsValue && operatorWords[right] != "":
		return operatorWords[right]
	case before.Kind == Number && UnitHint(right) != "":
		return UnitHint(right)
	case before.Kind == Number && t.Kind == Number && (len(right) == 3 || right[0] == '.'):
		return "a number has no spaces and one point at most, as in 12000.5; to multiply, put * between them"
	case before.Kind == Caret && t.Kind == OpenBrace:
		return latexHint
	case before.Kind == Assign && (t.Kind == Less || t.Kind == Greater):
		return fmt.Sprintf("write %s=", right)
	case t.Kind == Assign && p.inBrackets:
		return "name an argument with a colon, as in move(z: 5); an equation is a statement, so put it on a line of its own or in a fn"
	case t.Kind == Assign:
		return "a statement has one =; compare numbers with =="
	case t.Kind == Comma && before.Kind == Number && p.token(1).Kind == Number:
		return DecimalHint
	case t.Kind == DotDot:
		return "for a list of numbers, write range(from, to)"
	case t.Kind == Or && !endsValue:
		return "for an absolute value, write abs(…)"
	case t.Kind == CloseParen || t.Kind == CloseBracket || t.Kind == CloseBrace:
		return "check that the brackets pair up, and that nothing is missing before this one"
	case t.Kind.IsKeyword() && !endsValue:
		return right + " is a word of the language, so it cannot be a name"
	case before.Kind == Name && len(left) > 1 && (t.Kind == Name || t.Kind == Number):
		return fmt.Sprintf("to call, write %s(%s); to multiply, write %s * %s", left, right, left, right)
	case endsValue && (t.Kind == Name || t.Kind == Number):
		return "to multiply, put * between them"
	}
	return ""
}
