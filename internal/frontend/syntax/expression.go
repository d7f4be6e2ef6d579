package syntax

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// levels are the operators that group to the left, loosest first.
var levels = [...]struct{ first, last Kind }{{Or, Or}, {And, And}, {Less, NotEqual}, {Plus, Minus}, {Times, Beside}}

func (p *parser) expression() Node { return p.chain(0) }

func (p *parser) chain(level int) Node {
	if level == len(levels) {
		return p.unary()
	}
	start, first := p.peek().Span, p.chain(level+1)
	var links []Link
	for last, lastStart := first, start.Start; levels[level].first <= p.ahead() && p.ahead() <= levels[level].last; {
		op := p.take()
		operandStart := p.peek().Span.Start
		link := Link{op.Kind, op.Span, p.chain(level + 1)}
		if op.Kind == Beside {
			p.checkBeside(links, last, Span{Start: lastStart, End: op.Span.Start})
		}
		links, last, lastStart = append(links, link), link.Operand, operandStart
	}
	if links == nil {
		return first
	}
	return &Chain{p.since(start), first, links}
}

// checkBeside deals with the products that readers group in different ways. The
// right operand has just been taken.
func (p *parser) checkBeside(before []Link, leftNode Node, leftSpan Span) {
	span := Join(leftSpan, p.previous().Span)
	left, right := brief(p.textOf(leftSpan)), brief(p.textOf(Span{Start: leftSpan.End, End: span.End}))
	if n := len(before); n > 0 && (before[n-1].Op == Divide || before[n-1].Op == Percent) {
		op := p.textOf(before[n-1].OpSpan)
		fail(Join(before[n-1].OpSpan, span), fmt.Sprintf("%s%s%s can be read in two ways", op, left, right),
			fmt.Sprintf("add brackets, %[1]s(%[2]s%[3]s), or write %[1]s%[2]s * %[3]s", op, left, right))
	}
	if power, ok := leftNode.(*Chain); ok && power.Links[0].Op == Caret {
		if base, ok := power.First.(*Ident); !ok || base.Name == "e" {
			p.warnings = append(p.warnings, Error{span, fmt.Sprintf("this means (%s) * %s", left, right), "for a product in the power, add brackets: e^(2x)"})
		}
	}
}

func (p *parser) unary() Node {
	p.nest()
	defer func() { p.depth-- }()
	start := p.peek().Span
	switch {
	case p.peek().Kind == Minus:
		p.take()
		operand := p.unary()
		return &Negation{p.since(start), operand}
	case p.peek().Kind == Plus && !p.startsStatement():
		p.take()
		return p.unary()
	}
	base := p.postfix()
	if !p.accept(Caret) {
		return base
	}
	link := Link{Op: Caret, OpSpan: p.previous().Span}
	link.Operand = p.unary()
	return &Chain{p.since(start), base, []Link{link}}
}

// startsStatement reports whether the next token is on a new line, with nothing
// left open on the one before.
func (p *parser) startsStatement() bool {
	before := p.previous().Kind
	return p.peek().startsLine && !p.inBrackets && p.next > 0 && !before.isOperator() && before != Assign
}

func (p *parser) postfix() Node {
	start, base := p.peek().Span, p.primary()
	var steps []Step
	for {
		step, first := Step{Kind: p.ahead()}, p.peek()
		switch step.Kind {
		case OpenParen:
			step.Args = p.arguments()
		case OpenBracket:
			step.Value = p.bracketed(p.take(), `"]"`)
		case Superscript:
			step.Value = p.superscript(p.take())
		case Dot:
			p.take()
			step.Member = p.ident("a function's name", "for example: sphere(5).move(z: 10)")
			if p.ahead() == OpenParen {
				step.Kind, step.Args = OpenParen, p.arguments()
			}
			first.Span = step.Member.span
		default:
			if steps == nil {
				return base
			}
			return &Postfix{p.since(start), base, steps}
		}
		step.Span = p.since(first.Span).span
		steps = append(steps, step)
	}
}

// ParseNumber is [strconv.ParseFloat], but also takes a pasted minus sign and space at the ends.
func ParseNumber(text string, bits int) (float64, error) {
	return strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(text), "−", "-"), bits)
}

func (p *parser) primary() Node {
	t := p.peek()
	switch t.Kind {
	case Number:
		value, err := ParseNumber(p.textOf(p.take().Span), 64)
		if err != nil {
			fail(t.Span, "this number is too large", "numbers in a field go up to about 3e38")
		}
		return &NumberLit{at{t.Span}, value}
	case String:
		return &StringLit{at{t.Span}, p.unquote(p.take())}
	case True, False:
		return &BoolLit{at{t.Span}, p.take().Kind == True}
	case Name:
		return p.ident("", "")
	case OpenParen:
		return p.bracketed(p.take(), `")"`)
	case OpenBracket:
		list := new(List)
		p.commaList(p.take(), func() { list.Items = append(list.Items, p.expression()) })
		list.at = p.since(t.Span)
		return list
	case Fn:
		return p.function(p.take().Span)
	case If:
		return p.conditional(p.take().Span)
	case For:
		return p.loop(p.take().Span)
	default:
		p.unexpected("a value", "")
		return nil
	}
}

func (p *parser) ident(wanted, hint string) *Ident {
	span := p.expect(Name, wanted, hint).Span
	if name := p.textOf(span); name != "π" {
		return &Ident{at{span}, name}
	}
	return &Ident{at{span}, "pi"}
}

func (p *parser) bracketed(opener Token, closer string) Node {
	was := p.inBrackets
	p.inBrackets = true
	inner := p.expression()
	p.close(opener, closer)
	p.inBrackets = was
	return inner
}

// commaList calls item for each thing up to the bracket that matches opener.
func (p *parser) commaList(opener Token, item func()) {
	was, wanted := p.inBrackets, `"," or ")"`
	if opener.Kind == OpenBracket {
		wanted = `"," or "]"`
	}
	p.inBrackets = true
	var commas []int
	for first := p.next; p.peek().Kind != opener.Kind+1 && p.peek().Kind != End; {
		if p.next > first && !p.atNamedArgument() {
			commas = append(commas, p.next-1)
		}
		if item(); !p.accept(Comma) {
			break
		}
	}
	p.checkCommas(commas)
	p.close(opener, wanted)
	p.inBrackets = was
}

func (p *parser) atNamedArgument() bool {
	return p.peek().Kind == Name && p.tokens[p.next+1].Kind == Colon
}

func (p *parser) arguments() (args []Argument) {
	p.commaList(p.take(), func() {
		arg := Argument{MayBeDecimals: p.splitsNumber(p.next - 1)}
		if p.atNamedArgument() {
			arg.Name = p.ident("", "")
			p.take()
		} else if len(args) > 0 && args[len(args)-1].Name != nil {
			hint := "name it too, or move it forward"
			if arg.MayBeDecimals {
				hint = DecimalHint + "; or " + hint
			}
			fail(p.peek().Span, "an argument without a name comes after a named one", hint)
		}
		arg.Value = p.expression()
		args = append(args, arg)
	})
	return args
}

var escapes = strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\"`, `"`, `\'`, `'`, `\\`, `\`)

func (p *parser) unquote(t Token) string {
	runes := []rune(p.textOf(t.Span))
	if slices.Contains(runes, utf8.RuneError) {
		fail(t.Span, "this text has a letter that could not be read, shown as \ufffd", EncodingHint+", or type the letter again")
	}
	return escapes.Replace(string(runes[1 : len(runes)-1]))
}

func (p *parser) superscript(t Token) Node {
	plain := strings.Map(func(r rune) rune {
		return rune("0123456789-"[slices.Index([]rune(superscripts), r)])
	}, p.textOf(t.Span))
	value, err := strconv.ParseFloat(plain, 64)
	if err != nil {
		fail(t.Span, "this power is not a number", "write it with ^, as in x^-2")
	}
	return &NumberLit{at{t.Span}, value}
}
