package syntax

import (
	"fmt"
)

const (
	// MaxNesting is how deep brackets, blocks, signs and powers may nest.
	MaxNesting = 500
	// MaxTokens has room for a million short lines. A tree takes up to 50 bytes for each.
	MaxTokens = 10_000_000
)

// TooManyTokens is the message for [MaxTokens].
var TooManyTokens = fmt.Sprintf("the script has more than %d million words and symbols", MaxTokens/1_000_000)

type parser struct {
	stream
	text  string
	depth int
	// inBrackets says that line breaks mean nothing here.
	inBrackets bool
	// indent is that of the current statement's first line.
	indent uint16
	// isLazy lets a long run be postponed.
	isLazy   bool
	warnings []Error

	// The commonest nodes.
	idents    Slab[Ident]
	numbers   Slab[NumberLit]
	chains    Slab[Chain]
	postfixes Slab[Postfix]
	bindings  Slab[Binding]
}

// Parse reads a script. The spans in its results count from base, so that the
// spans of several files can be told apart.
func Parse(text string, base int32) (statements []Node, warnings []Error, err *Error) {
	all, warnings, err := newParser(text, base).script()
	return all.Slice(), warnings, err
}

// ParseLazily is [Parse] for a script that is to be run. It checks the whole text. But in a very long script, it
// keeps only the start of the statements, and of any run of operators, calls, arguments or items outside functions and
// loops. The rest is parsed again as it is run, which is quicker than keeping a tree of hundreds of megabytes.
func ParseLazily(text string, base int32) (statements Run[Node], warnings []Error, err *Error) {
	const longScript = 4 << 20 // bytes; below this, keeping the tree is quicker
	p := newParser(text, base)
	p.isLazy = len(text) > longScript
	return p.script()
}

func (p *parser) script() (statements Run[Node], warnings []Error, err *Error) {
	defer catch(&err)
	checkLength(p.text, p.base)
	statements = p.statements(End)
	return statements, p.warnings, nil
}

// ParameterValue reads only the value in the first declaration of a parameter, with any brackets round
// it. The span is empty if that has an error.
func ParameterValue(text, name string) (value Span, isDeclared bool) {
	p := newParser(text, 0)
	defer catch(new(*Error))
	isDeclared = p.skipToValueOf(name)
	if isDeclared {
		start := p.peek().Span
		p.expression()
		value = p.since(start).span
	}
	return value, isDeclared
}

// skipToValueOf takes tokens up to the = of a parameter's declaration, and reports whether there is one.
func (p *parser) skipToValueOf(name string) bool {
	for p.peek().Kind != End {
		if t := p.take(); t.Kind == Param && p.textOf(p.peek().Span) == name && p.token(1).Kind == Assign {
			p.indent = t.indent
			p.take()
			p.take()
			return true
		}
	}
	return false
}

func newParser(text string, base int32) *parser {
	return &parser{stream: newStream(text, base), text: text}
}

// fork gives a parser that goes on from the same place by itself.
func (p *parser) fork() *parser {
	return &parser{stream: p.stream, text: p.text, depth: p.depth, inBrackets: p.inBrackets, indent: p.indent}
}

// catch is deferred, and takes the error that stopped the parser.
func catch(err **Error) {
	if r := recover(); r != nil {
		var ours bool
		*err, ours = r.(*Error)
		if !ours {
			panic(r)
		}
	}
}

func (p *parser) textOf(span Span) string { return p.text[span.Start-p.base : span.End-p.base] }

// since is the place from start to the last token taken.
func (p *parser) since(start Span) at { return at{Join(start, p.previous().Span)} }

// ahead is the kind of the next token if it belongs to the current statement, and
// otherwise End.
func (p *parser) ahead() Kind {
	t := p.token(0)
	if !t.startsLine || p.inBrackets || t.Kind.isOperator() && t.indent > p.indent {
		return t.Kind
	}
	return End
}

func (p *parser) accept(kind Kind) bool {
	if p.ahead() != kind {
		return false
	}
	p.take()
	return true
}

func (p *parser) expect(kind Kind, wanted, hint string) Token {
	if p.peek().Kind != kind {
		p.unexpected(wanted, hint)
	}
	return p.take()
}

func (p *parser) nest() {
	p.depth++
	if p.depth > MaxNesting {
		fail(p.peek().Span, fmt.Sprintf("this is nested more than %d deep", MaxNesting), "give some of the inner parts names")
	}
}

// statements reads up to closer, which is End for the top level.
func (p *parser) statements(closer Kind) (all Run[Node]) {
	isLazy := p.isLazy
	for n := Node(nil); p.nextStatement(closer, &n); {
		all.Add(n)
		if closer == End && all.mayPostpone(p) {
			all.postpone(p, func(p *parser, n *Node) bool { return p.nextStatement(End, n) })
		}
	}
	p.isLazy = isLazy
	return all
}

// nextStatement reads one into n, unless closer comes first.
func (p *parser) nextStatement(closer Kind, n *Node) bool {
	for p.peek().Kind == Semicolon {
		p.take()
	}
	if kind := p.peek().Kind; kind == closer || kind == End {
		return false
	}
	p.indent = p.peek().indent
	*n = p.statement(closer == End)
	if kind := p.ahead(); kind != End && kind != Semicolon && kind != closer {
		p.unexpected("an operator or the end of the line", "")
	}
	return true
}

func (p *parser) statement(topLevel bool) Node {
	first := p.peek()
	switch {
	case (first.Kind == Param || first.Kind == Use) && !topLevel:
		fail(first.Span, fmt.Sprintf("%q cannot be inside { }", p.textOf(first.Span)), "move it to the top level of the script")
	case first.Kind == Param:
		return p.parameter()
	case first.Kind == Use:
		p.take()
		path := p.expect(String, "a file's name in quotes", `write it like this: use "parts.zs"`)
		return &Import{p.since(first.Span), p.unquote(path)}
	case first.Kind == Fn && p.token(1).Kind == Name:
		p.take()
		name := p.ident("", "")
		function := p.function(first.Span)
		return &Binding{function.at, name, function}
	}
	left := p.expression()
	if !p.accept(Assign) {
		return left
	}
	right := p.expression()
	if name, ok := left.(*Ident); ok && first.Kind == Name && !isAxis(name.Name) {
		return p.bindings.Add(Binding{p.since(first.Span), name, right})
	}
	return &Equation{p.since(first.Span), left, right}
}

func isAxis(name string) bool { return name == "x" || name == "y" || name == "z" }

func (p *parser) parameter() Node {
	const form = "write it like this: param size = 10 in 1..30 step 0.5"
	start := p.take().Span
	n := &Parameter{Name: p.ident("the parameter's name", form)}
	if isAxis(n.Name.Name) {
		fail(n.Name.span, n.Name.Name+" is a coordinate, so it cannot be a parameter", "choose another name")
	}
	p.expect(Assign, `"=" and a value`, form)
	n.Value = p.expression()
	if p.accept(In) {
		n.Min = p.expression()
		p.expect(DotDot, `".." and the largest value`, form)
		n.Max = p.expression()
	}
	if p.ahead() == Name && p.textOf(p.peek().Span) == "step" {
		p.take()
		n.Step = p.expression()
	}
	n.at = p.since(start)
	return n
}

func (p *parser) block(form string) []Node {
	opener := p.expect(OpenBrace, `"{"`, form)
	inBrackets, indent := p.inBrackets, p.indent
	p.inBrackets = false
	p.nest()
	body := p.statements(CloseBrace)
	p.close(opener, `"}"`)
	p.depth--
	p.inBrackets, p.indent = inBrackets, indent
	return body.Slice()
}

// keepWhole is for what may run many times. No run is postponed until restore is called.
func (p *parser) keepWhole() (restore func()) {
	isLazy := p.isLazy
	p.isLazy = false
	return func() { p.isLazy = isLazy }
}

func (p *parser) function(start Span) *Function {
	const form = "write it like this: fn name(a, b = 1) { a + b }"
	defer p.keepWhole()()
	f := new(Function)
	seen := map[string]bool{}
	p.commaList(p.expect(OpenParen, `"("`, form), func() {
		param := Argument{Name: p.ident("an argument's name", form)}
		if seen[param.Name.Name] {
			fail(param.Name.span, fmt.Sprintf("two arguments are named %q", param.Name.Name), "rename one of them")
		}
		seen[param.Name.Name] = true
		if p.accept(Assign) {
			param.Value = p.expression()
		}
		f.Params, f.Names = append(f.Params, param), append(f.Names, param.Name.Name)
	})
	f.Body = p.block(form)
	f.at = p.since(start)
	return f
}

func (p *parser) conditional(start Span) Node {
	const form = "write it like this: if a < b { … } else { … }"
	n := new(Conditional)
	for more := true; more; {
		n.Branches = append(n.Branches, Branch{p.expression(), p.block(form)})
		if p.peek().Kind != Else {
			break
		}
		p.take()
		more = p.accept(If)
		if !more {
			n.Branches = append(n.Branches, Branch{nil, p.block(form)})
		}
	}
	n.at = p.since(start)
	return n
}

func (p *parser) loop(start Span) Node {
	const form = "write it like this: for i in range(10) { … }"
	n := &Loop{Name: p.ident("a name for each item", form).Name}
	p.expect(In, `"in"`, form)
	n.Over = p.expression()
	defer p.keepWhole()()
	n.Body = p.block(form)
	n.at = p.since(start)
	return n
}
