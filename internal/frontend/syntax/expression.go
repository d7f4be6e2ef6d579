package syntax

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// precedence is higher for the operators that bind tighter. It is 0 but for those that group to the left.
var precedence = [False + 1]uint8{
	Or:   1,
	And:  2,
	Less: 3, LessEqual: 3, Greater: 3, GreaterEqual: 3, Equal: 3, NotEqual: 3,
	Plus: 4, Minus: 4,
	Times: 5, Divide: 5, Percent: 5, Beside: 5,
}

func (p *parser) expression() Node { return p.binary(1) }

// binary reads operands, and the operators between them that have at least some precedence.
func (p *parser) binary(loosest uint8) Node {
	start, left := p.peek().Span, p.unary()
	for precedence[p.ahead()] >= loosest {
		left = p.chain(start, left)
	}
	return left
}

// chain reads the run of operators that have the precedence of the next.
func (p *parser) chain(start Span, first Node) Node {
	var links Run[Link]
	isLazy := p.isLazy
	level, last, lastStart := precedence[p.ahead()], Link{Operand: first}, start.Start
	for precedence[p.ahead()] == level {
		op := p.take()
		operandStart := p.peek().Span.Start
		link := p.link(op, links.tail != nil)
		if op.Kind == Beside {
			p.checkBeside(last, Span{Start: lastStart, End: op.Span.Start})
		}
		links.Add(link)
		last, lastStart = link, operandStart
		if links.mayPostpone(p) {
			links.postpone(p, linkReader(level))
		}
	}
	if links.tail != nil {
		links.tail.unpacker = p.fork().linkUnpacker
	}
	p.isLazy = isLazy
	return p.chains.Add(Chain{p.since(start), first, links})
}

// link reads the operand of op.
func (p *parser) link(op Token, mayPack bool) Link {
	if mayPack {
		if link, ok := p.packedLink(op); ok {
			return link
		}
	}
	return newLink(op, p.binary(precedence[op.Kind]+1))
}

// linkReader reads the rest of a chain that has been checked already.
func linkReader(level uint8) func(*parser, *Link) bool {
	return func(p *parser, link *Link) bool {
		if precedence[p.ahead()] != level {
			return false
		}
		*link = newLink(p.take(), p.binary(level+1))
		return true
	}
}

// checkBeside deals with the products that readers group in different ways. The left
// factor is the operand of before, and the right one has just been taken.
func (p *parser) checkBeside(before Link, leftSpan Span) {
	span := Join(leftSpan, p.previous().Span)
	left, right := brief(p.textOf(leftSpan)), brief(p.textOf(Span{Start: leftSpan.End, End: span.End}))
	if before.Op == Divide || before.Op == Percent {
		op := p.textOf(before.OpSpan())
		fail(Join(before.OpSpan(), span), fmt.Sprintf("%s%s%s can be read in two ways", op, left, right),
			fmt.Sprintf("add brackets, %[1]s(%[2]s%[3]s), or write %[1]s%[2]s * %[3]s", op, left, right))
	}
	if power, ok := before.Operand.(*Chain); ok && power.Links.First().Op == Caret {
		if base, ok := power.First.(*Ident); !ok || base.Name == "e" {
			p.warnings = append(p.warnings, Error{span, fmt.Sprintf("this means (%s) * %s", left, right), "for a product in the power, add brackets: e^(2x)"})
		}
	}
}

func (p *parser) unary() Node {
	p.nest()
	var n Node
	next := p.token(1).Kind
	isLone := precedence[next] > 0 || next == Comma // as most are, so they go by a short cut
	switch {
	case isLone && p.token(0).Kind == Name:
		n = p.identAt(p.take().Span)
	case isLone && p.token(0).Kind == Number:
		n = p.number(p.take())
	default:
		n = p.signed()
	}
	p.depth--
	return n
}

// signed reads an operand with any signs before it, and any power after it.
func (p *parser) signed() Node {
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
	link := newLink(p.previous(), p.unary())
	return p.chains.Add(Chain{p.since(start), base, Run[Link]{first: []Link{link}}})
}

// startsStatement reports whether the next token is on a new line, with nothing
// left open on the one before.
func (p *parser) startsStatement() bool {
	before := p.previous().Kind
	return p.peek().startsLine && !p.inBrackets && p.next > 0 && !before.isOperator() && before != Assign
}

func (p *parser) postfix() Node {
	start, base := p.peek().Span, p.primary()
	if !startsStep(p.ahead()) {
		return base
	}
	var steps Run[Step]
	isLazy := p.isLazy
	for step := (Step{}); p.nextStep(&step); {
		steps.Add(step)
		if steps.mayPostpone(p) {
			steps.postpone(p, (*parser).nextStep)
		}
	}
	p.isLazy = isLazy
	return p.postfixes.Add(Postfix{p.since(start), base, steps})
}

func startsStep(k Kind) bool {
	return k == OpenParen || k == OpenBracket || k == Superscript || k == Dot
}

// nextStep reads one into step, if there is one.
func (p *parser) nextStep(step *Step) bool {
	*step = Step{Kind: p.ahead()}
	start := p.peek().Span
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
		start = step.Member.span
	default:
		return false
	}
	step.Span = p.since(start).span
	return true
}

// ParseNumber is [strconv.ParseFloat], but also takes a pasted minus sign and space at the ends.
func ParseNumber(text string, bits int) (float64, error) {
	const exactInFloat32 = 7                                                    // digits
	if text != "" && len(text) <= exactInFloat32 && digits(text) == len(text) { // most are, and this is several times quicker
		whole, err := strconv.Atoi(text)
		return float64(whole), err
	}
	return strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(text), "−", "-"), bits)
}

func (p *parser) primary() Node {
	t := p.peek()
	switch t.Kind {
	case Number:
		return p.number(p.take())
	case String:
		return &StringLit{at{t.Span}, p.unquote(p.take())}
	case True, False:
		return &BoolLit{at{t.Span}, p.take().Kind == True}
	case Name:
		return p.ident("", "")
	case OpenParen:
		return p.bracketed(p.take(), `")"`)
	case OpenBracket:
		return p.list()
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

func (p *parser) number(t Token) Node {
	value, err := ParseNumber(p.textOf(t.Span), 64)
	if err != nil {
		fail(t.Span, "this number is too large", "numbers in a field go up to about 3e38")
	}
	return p.numbers.Add(NumberLit{at{t.Span}, value})
}

func (p *parser) ident(wanted, hint string) *Ident {
	return p.identAt(p.expect(Name, wanted, hint).Span)
}

func (p *parser) identAt(span Span) *Ident { return p.idents.Add(p.identOf(span)) }

func (p *parser) identOf(span Span) Ident {
	name := p.textOf(span)
	if name == "π" {
		name = "pi"
	}
	return Ident{at{span}, name}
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
	var commas commaUse
	for first := p.next; p.peek().Kind != opener.Kind+1 && p.peek().Kind != End; {
		if p.next > first && !p.atNamedArgument() {
			p.noteComma(&commas)
		}
		item()
		if !p.accept(Comma) {
			break
		}
	}
	p.checkCommas(commas)
	p.close(opener, wanted)
	p.inBrackets = was
}

// itemReader reads the rest of a comma list that has been checked already.
func itemReader[T any](closer Kind, read func(*parser) T) func(*parser, *T) bool {
	return func(p *parser, item *T) bool {
		if !p.accept(Comma) || p.peek().Kind == closer {
			return false
		}
		*item = read(p)
		return true
	}
}

func (p *parser) list() Node {
	var items Run[Node]
	opener, isLazy := p.take(), p.isLazy
	p.commaList(opener, func() {
		items.Add(p.expression())
		if items.mayPostpone(p) {
			items.postpone(p, itemReader(CloseBracket, (*parser).expression))
		}
	})
	p.isLazy = isLazy
	return &List{p.since(opener.Span), items}
}

func (p *parser) atNamedArgument() bool {
	return p.peek().Kind == Name && p.token(1).Kind == Colon
}

func (p *parser) arguments() (args Run[Argument]) {
	hasNamed, isLazy := false, p.isLazy
	p.commaList(p.take(), func() {
		if hasNamed && !p.atNamedArgument() {
			hint := "name it too, or move it forward"
			if p.splitsNumber() {
				hint = DecimalHint + "; or " + hint
			}
			fail(p.peek().Span, "an argument without a name comes after a named one", hint)
		}
		arg := p.argument()
		hasNamed = arg.Name != nil
		args.Add(arg)
		if args.mayPostpone(p) {
			args.postpone(p, itemReader(CloseParen, (*parser).argument))
		}
	})
	p.isLazy = isLazy
	return args
}

func (p *parser) argument() Argument {
	arg := Argument{MayBeDecimals: p.splitsNumber()}
	if p.atNamedArgument() {
		arg.Name = p.ident("", "")
		p.take()
	}
	arg.Value = p.expression()
	return arg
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
