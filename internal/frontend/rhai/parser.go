package rhai

import (
	"fmt"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

type script struct {
	main      *function
	functions map[signature]*function
}

// A signature picks a function: one name may have several numbers of parameters.
type signature struct {
	name   string
	params int
}

type parser struct {
	report *diag.Reporter
	budget *build.Budget
	lexer  lexer
	// next is the token that has not been taken yet.
	previous, next token
	depth          int
	scope          *scope
	functions      map[signature]*function

	// The commonest nodes.
	references syntax.Slab[reference]
	literals   syntax.Slab[literal]
	calls      syntax.Slab[call]
}

// checkLength refuses too long a script before a tree is made of it.
func checkLength(report *diag.Reporter, text string) {
	if len(text) <= syntax.MaxTokens || syntax.MostTokens(text) <= syntax.MaxTokens {
		return
	}
	l := lexer{text: text}
	for count, t := 1, l.next(); t.kind != endToken; count, t = count+1, l.next() {
		if count > syntax.MaxTokens {
			report.FailAt(t.span, syntax.TooManyTokens, "make what repeats with for or fn")
		}
	}
}

func parse(b *build.Builder, text string) script {
	checkLength(b.Report, text)
	main := new(function)
	p := &parser{report: b.Report, budget: b.Budget, lexer: lexer{text: text}, scope: newScope(main, nil), functions: map[signature]*function{}}
	p.take()
	main.body = &block{statements: p.statements()}
	if p.next.kind != endToken {
		p.unexpected("a statement", "")
	}
	return script{main, p.functions}
}

func (p *parser) take() token {
	p.report.Here = p.next.span
	p.budget.Spend(1)
	p.previous, p.next = p.next, p.lexer.next()
	for p.next.kind == commentToken {
		p.next = p.lexer.next()
	}
	return p.previous
}

func (p *parser) accept(text string) bool {
	found := p.next.text == text
	if found {
		p.take()
	}
	return found
}

func (p *parser) expect(text, hint string) token {
	if p.next.text != text {
		p.unexpected(fmt.Sprintf("%q", text), hint)
	}
	return p.take()
}

func (p *parser) name(hint string) token {
	if p.next.kind != nameToken {
		p.unexpected("a name", hint)
	}
	return p.take()
}

// since is the place from a token to the last that was taken.
func (p *parser) since(first token) place { return place(syntax.Join(first.span, p.previous.span)) }

// nest goes one level deeper, until p.depth is lowered again.
func (p *parser) nest() {
	p.depth++
	if p.depth > syntax.MaxNesting {
		p.report.FailAt(p.next.span, fmt.Sprintf("this is nested more than %d deep", syntax.MaxNesting), "give some of the inner parts names")
	}
}

// list reads items with commas between them, up to the bracket that closes the one just taken.
func (p *parser) list(closer string, item func()) {
	opener := p.previous
	for p.next.text != closer && p.next.kind != endToken {
		item()
		if !p.accept(",") {
			break
		}
	}
	if !p.accept(closer) {
		p.close(opener, closer, fmt.Sprintf(`"," or %q`, closer))
	}
}

func (p *parser) statements() (all []node) {
	for p.next.text != "}" && p.next.kind != endToken {
		switch {
		case p.accept(";"):
		case p.next.text == "fn":
			p.definition()
		case startsBlock[p.next.text]:
			all = append(all, p.statement())
		default:
			all = append(all, p.statement())
			if !p.accept(";") && p.next.text != "}" && p.next.kind != endToken {
				p.missingSemicolon()
			}
		}
	}
	return all
}

// startsBlock has the first words of the statements that need no semicolon.
var startsBlock = set("{ if for while loop")

var assignments = set("= += -= *= /= %= **= <<= >>= &= |= ^=")

func (p *parser) statement() node {
	switch first := p.next.text; {
	case startsBlock[first]:
		p.nest()
		defer func() { p.depth-- }()
		return p.primary()
	case first == "let" || first == "const":
		return p.declaration()
	case first == "break" || first == "continue" || first == "return":
		return p.jump()
	}
	target := p.expression()
	if !assignments[p.next.text] {
		return target
	}
	operator := p.take()
	n := &assignment{place: place(operator.span), operator: strings.TrimSuffix(operator.text, "=")}
	n.target, n.path = p.assignable(target)
	n.value = p.expression()
	return n
}

func (p *parser) assignable(target node) (*reference, []step) {
	var path []step
	base := target
	if n, ok := target.(*postfix); ok {
		base, path = n.base, n.steps.Slice()
	}
	r, ok := base.(*reference)
	for _, s := range path {
		ok = ok && s.method == nil
	}
	switch {
	case !ok:
		p.report.FailAt(p.previous.span, "only a variable, or a part of one, can be assigned to", "for the shape where two sides are equal, draw their difference")
	case r.variable != nil && r.variable.isConstant:
		p.report.FailAt(r.where(), fmt.Sprintf("%.60q is a constant, so it cannot be changed", r.name), "declare it with let")
	}
	return r, path
}

func (p *parser) declaration() node {
	keyword := p.take()
	name := p.name("write it like this: let size = 10;")
	n := &declaration{place: place(name.span), name: name.text, value: &literal{v: unit{}}}
	if p.accept("=") {
		n.value = p.expression()
	}
	v := p.scope.declare(name.text)
	v.isConstant, n.slot = keyword.text == "const", v.slot
	return n
}

func (p *parser) jump() node {
	keyword := p.take()
	n := &jump{place: place(keyword.span), keyword: keyword.text, result: &literal{v: unit{}}}
	if keyword.text != "return" && p.scope.loops == 0 {
		p.report.FailAt(keyword.span, keyword.text+" is only for inside a loop", "to leave a function, write return")
	}
	if keyword.text != "continue" && p.next.text != ";" && p.next.text != "}" && p.next.kind != endToken {
		n.result = p.expression()
	}
	return n
}

func (p *parser) block() *block {
	defer p.scope.restore(p.scope.newest)
	opener := p.expect("{", "a body goes in { }, even if it is one statement")
	statements := p.statements()
	p.close(opener, "}", `"}"`)
	return &block{p.since(opener), statements}
}

func (p *parser) definition() {
	const form = "write it like this: fn ring(r, width) { abs(circle(r)) - width }"
	if keyword := p.take(); p.depth > 0 {
		p.report.FailAt(keyword.span, "a fn cannot be defined inside a block", "move it to the top level, or make a closure: let f = |a| a * 2;")
	}
	name, f, outer := p.name(form), new(function), p.scope
	p.scope = newScope(f, nil)
	p.expect("(", form)
	p.parameters(")")
	p.nest()
	f.body = p.block()
	p.depth--
	p.scope = outer
	key := signature{name.text, len(f.params)}
	if p.functions[key] != nil {
		p.report.FailAt(name.span, fmt.Sprintf("there is already a fn %.60s with %s", name.text, count(key.params, "parameter")), "rename one of them")
	}
	p.functions[key] = f
}

func (p *parser) parameters(closer string) {
	p.list(closer, func() {
		name := p.name("parameters are names, with no types or defaults")
		if p.scope.visible[name.text] != nil {
			p.report.FailAt(name.span, fmt.Sprintf("there is already a parameter %.60q", name.text), "rename one of them")
		}
		p.scope.declare(name.text)
		p.scope.function.params = append(p.scope.function.params, name.text)
	})
}

func (p *parser) conditional() node {
	n := &conditional{place: place(p.next.span)}
	for p.accept("if") {
		n.branches = append(n.branches, branch{p.expression(), p.block()})
		if !p.accept("else") {
			return n
		}
	}
	n.otherwise = p.block()
	return n
}

func (p *parser) whileLoop() node {
	keyword := p.take()
	n := &whileLoop{place: place(keyword.span), condition: &literal{place(keyword.span), boolean(true)}}
	if keyword.text == "while" {
		n.condition = p.expression()
	}
	n.body = p.loopBody()
	return n
}

func (p *parser) forLoop() node {
	const form = "write it like this: for i in 0..10 { … }, or for (item, i) in items { … }"
	defer p.scope.restore(p.scope.newest)
	n := &forLoop{place: place(p.take().span)}
	isCounted := p.accept("(")
	item, counter := p.name(form), token{}
	if isCounted {
		p.expect(",", form)
		counter = p.name(form)
		p.expect(")", form)
	}
	p.expect("in", form)
	n.over = p.expression()
	n.item, n.counter = p.scope.declare(item.text).slot, p.scope.declare(counter.text).slot
	n.body = p.loopBody()
	return n
}

func (p *parser) loopBody() *block {
	p.scope.loops++
	defer func() { p.scope.loops-- }()
	return p.block()
}
