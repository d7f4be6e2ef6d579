package rhai

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

func (p *parser) expression() node {
	p.nest()
	n := p.binary(1)
	p.depth--
	return n
}

// binary reads operators of at least a precedence, by precedence climbing. A run of them is a flat list, so that
// the tree is only as deep as the brackets.
func (p *parser) binary(loosest int) node {
	first := p.next
	left := p.unary()
	var rest syntax.Run[operation]
	for p.joinNotIn(); p.next.operator.precedence() >= loosest; p.joinNotIn() {
		t := p.take()
		o := operation{operator: t.operator, start: t.span.Start}
		if t.text == "**" {
			p.nest()
			o.operand = p.binary(t.operator.precedence())
			p.depth--
		} else {
			o.operand = p.operand(t.operator)
		}
		rest.Add(o)
	}
	if rest.IsEmpty() {
		return left
	}
	p.checkTruncation(left, *rest.First())
	return &chain{p.since(first), left, rest}
}

// operand reads the right side of an operator. If that is just a known name, nothing will ask where it is,
// so one reference serves for all such uses.
func (p *parser) operand(op operator) node {
	n := p.binary(op.precedence() + 1)
	r, ok := n.(*reference)
	if !ok || r.variable == nil && r.global == nil {
		return n
	}
	if r.asOperand == nil {
		r.asOperand = r
		return r
	}
	shared := r.asOperand
	p.references.TakeBack()
	return shared
}

func (p *parser) joinNotIn() {
	if p.next.text != "!" {
		return
	}
	if ahead := p.lexer; ahead.next().text == "in" && ahead.at == p.lexer.at+len("in") {
		p.lexer, p.next.text, p.next.span.End = ahead, "!in", int32(ahead.at)
		p.next.operator = operatorOf("!in")
	}
}

func (p *parser) checkTruncation(left node, o operation) {
	whole := func(n node) (v integer) {
		if l, ok := n.(*literal); ok {
			v, _ = l.v.(integer)
		}
		return v
	}
	if a, b := whole(left), whole(o.operand); o.operator.text() == "/" && b != 0 && a%b != 0 {
		p.report.WarnAt(o.where(), fmt.Sprintf("%d/%d is %d, since both are integers", a, b, a/b), fmt.Sprintf("for the fraction, write %d.0/%d", a, b))
	}
}

func (p *parser) unary() node {
	first := p.next
	if first.text != "-" && first.text != "+" && first.text != "!" {
		return p.postfix(first, p.primary())
	}
	p.nest()
	defer func() { p.depth-- }()
	p.take()
	if first.text == "-" && p.next.kind == numberToken && p.next.span.Start == first.span.End {
		p.next.text, p.next.span.Start = "-"+p.next.text, first.span.Start
		return p.postfix(first, p.primary())
	}
	return &prefix{place(first.span), first.text, p.unary()}
}

func (p *parser) postfix(first token, base node) node {
	if p.next.text != "[" && p.next.text != "." {
		return base
	}
	var steps syntax.Run[step]
	for {
		switch opener := p.next; {
		case p.accept("["):
			key := p.expression()
			p.close(opener, "]", `"]"`)
			steps.Add(step{place: p.since(opener), key: key})
		case p.accept("."):
			name := p.name("after a point comes a property or a call, as in v.x or s.move([1, 0])")
			s := step{place: place(name.span), property: name.text}
			if p.next.text == "(" {
				s.method = p.call(name)
			}
			steps.Add(s)
		default:
			return &postfix{p.since(first), base, steps}
		}
	}
}

func (p *parser) call(name token) *call {
	p.take()
	args := p.expressions(")")
	return p.calls.Add(call{p.since(name), name.text, args, p.scope.newest})
}

func (p *parser) expressions(closer string) (all syntax.Run[node]) {
	p.list(closer, func() { all.Add(p.expression()) })
	return all
}

func (p *parser) primary() node {
	first := p.next
	switch {
	case first.kind == numberToken:
		return p.literals.Add(literal{place(first.span), p.number(p.take())})
	case first.kind == quotedToken:
		return &literal{place(first.span), p.quoted(p.take())}
	case first.kind == nameToken || first.text == "this":
		p.take()
		if p.next.text == "(" {
			return p.call(first)
		}
		return p.references.Add(reference{place(first.span), p.scope.resolve(first.text)})
	}
	switch first.text {
	case "true", "false":
		return &literal{place(p.take().span), boolean(first.text == "true")}
	case "(":
		p.take()
		if p.accept(")") {
			return &literal{p.since(first), unit{}}
		}
		inner := p.expression()
		p.close(first, ")", `")"`)
		return inner
	case "[":
		p.take()
		items := p.expressions("]")
		return &arrayLiteral{p.since(first), items}
	case "#{":
		return p.mapLiteral()
	case "|", "||":
		return p.closure()
	case "{":
		return p.block()
	case "if":
		return p.conditional()
	case "for":
		return p.forLoop()
	case "while", "loop":
		return p.whileLoop()
	}
	p.unexpected("a value", "")
	return nil
}

func (p *parser) number(t token) value {
	digits, base := t.text, 10
	if len(digits) > 1 {
		digits = strings.ReplaceAll(digits, "_", "")
		if strings.ContainsAny(digits, "xXoObB") {
			base = 0
		}
	}
	if n, err := strconv.ParseInt(digits, base, 64); err == nil {
		return integer(n)
	}
	v, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		p.report.FailAt(t.span, fmt.Sprintf("%.30s is too large, or not a number", t.text), "a model's numbers reach about 3e38")
	}
	return float(v)
}

func (p *parser) quoted(t token) value {
	var content strings.Builder
	for rest := t.text[1 : len(t.text)-1]; rest != ""; {
		r, _, tail, err := strconv.UnquoteChar(rest, t.text[0])
		if err != nil {
			p.report.FailAt(t.span, "this text has an unknown escape", `for a backslash, write \\`)
		}
		content.WriteRune(r)
		rest = tail
	}
	if t.text[0] == '"' {
		return text(content.String())
	}
	r, size := utf8.DecodeRuneInString(content.String())
	if size == 0 || size < content.Len() {
		p.report.FailAt(t.span, "single quotes hold one character", "put a string in double quotes")
	}
	return char(r)
}

func (p *parser) mapLiteral() node {
	const form = "write it like this: #{ center: [1, 2], radius: 3 }"
	opener, n, seen := p.take(), new(mapLiteral), map[string]bool{}
	p.list("}", func() {
		var key string
		if strings.HasPrefix(p.next.text, `"`) && p.next.kind == quotedToken {
			key = string(p.quoted(p.take()).(text))
		} else {
			key = p.name(form).text
		}
		if seen[key] {
			p.report.FailAt(p.previous.span, fmt.Sprintf("the key %.60q is given twice", key), "remove one of them")
		}
		seen[key] = true
		p.expect(":", form)
		n.keys = append(n.keys, key)
		n.values.Add(p.expression())
	})
	n.place = p.since(opener)
	return n
}

func (p *parser) closure() node {
	opener, f := p.take(), new(function)
	p.scope = newScope(f, p.scope)
	if opener.text == "|" {
		p.parameters("|")
	}
	f.body = &block{statements: []node{p.statement()}}
	p.scope = p.scope.outer
	return &closureLiteral{p.since(opener), f}
}
