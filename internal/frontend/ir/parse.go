package ir

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// ReadIR parses and verifies what [Model.WriteIR] writes.
func ReadIR(text string, env Env) *Model {
	p := &parser{builder: newBuilder(env), text: text}
	if !p.nextLine() || !p.skip("zeroset") || !p.skip("ir") {
		p.fail(p.line, "this is not Zeroset's IR", `that starts with "zeroset ir 1"; zeroset emit SOURCE --as ir writes it`)
	}
	p.checkVersion(p.take("a version"))
	var d partialDrawing
	for p.needLine(`"end"`); !p.skip("end"); p.needLine(`"end"`) {
		p.statement(&d)
	}
	p.model.Drawing = p.finish(&d, p.line)
	if p.nextLine() {
		p.fail(p.line, `this comes after "end"`, "a file holds one model")
	}
	return &p.model
}

// A parser reads a line at a time, since each statement has one.
type parser struct {
	*builder
	text string
	next int // where the next line starts
	// line is the place of the present one's words, and words are those that are left.
	line  expr.Span
	words []word
}

func (p *parser) rawLine() (line string, start int) {
	line, _, _ = strings.Cut(p.text[p.next:], "\n")
	start, p.next = p.next, min(p.next+len(line)+1, len(p.text))
	return line, start
}

// nextLine moves to the next line that has any words, and is false at the end of the file.
func (p *parser) nextLine() bool {
	const maxWords = 100_000
	if len(p.words) > 0 {
		p.expected("the end of the line")
	}
	for len(p.words) == 0 && p.next < len(p.text) {
		line, start := p.rawLine()
		for from, to := range Words(line) {
			if len(p.words) == maxWords {
				p.fail(span(start+from, start+to), fmt.Sprintf("this line has more than %d words", maxWords), "each statement has a line of its own")
			} else if line[from] != '#' {
				p.words = append(p.words, word{line[from:to], span(start+from, start+to)})
			}
		}
	}
	if len(p.words) > 0 {
		p.line = expr.Span{Start: p.words[0].at.Start, End: p.words[len(p.words)-1].at.End}
	}
	return len(p.words) > 0
}

func (p *parser) needLine(awaited string) {
	if !p.nextLine() {
		p.fail(p.line, "the file stops here, before "+awaited, "it may have been cut short")
	}
}

func (p *parser) expected(what string) {
	if len(p.words) == 0 {
		p.fail(expr.Span{Start: p.line.End, End: p.line.End}, "expected "+what+", but the line ends", "")
	}
	p.fail(p.words[0].at, fmt.Sprintf("expected %s, not %.60q", what, p.words[0].text), "")
}

func (p *parser) sees(keyword string) bool {
	return len(p.words) > 0 && strings.EqualFold(p.words[0].text, keyword)
}

func (p *parser) skip(keyword string) bool {
	ok := p.sees(keyword)
	if ok {
		p.words = p.words[1:]
	}
	return ok
}

func (p *parser) need(keyword string) {
	if !p.skip(keyword) {
		p.expected(strconv.Quote(keyword))
	}
}

// take gives the next word, which must not be punctuation.
func (p *parser) take(what string) word {
	if len(p.words) == 0 || strings.IndexByte(signs, p.words[0].text[0]) >= 0 {
		p.expected(what)
	}
	w := p.words[0]
	p.words = p.words[1:]
	return w
}

func (p *parser) startsWith(sign byte) bool { return len(p.words) > 0 && p.words[0].text[0] == sign }

// name gives a word that starts with a sigil such as @, without that.
func (p *parser) name(sign byte, what string) word {
	if !p.startsWith(sign) || len(p.words[0].text) == 1 {
		p.expected(what)
	}
	w := p.take(what)
	return word{w.text[1:], w.at}
}

func (p *parser) tableName() word { return p.name('@', "a table, such as @grid1") }

func (p *parser) quoted() word {
	if !p.startsWith('"') {
		p.expected("a string in double quotes")
	}
	w := p.take("")
	text, err := strconv.Unquote(w.text)
	if err != nil {
		p.fail(w.at, "this string is not closed, or has an unknown escape", `write \" for a quote, and \\ for a backslash`)
	}
	return word{text, w.at}
}

func list[T any](p *parser, item func() T) []T {
	items := []T{item()}
	for p.skip(",") {
		items = append(items, item())
	}
	return items
}

func (p *parser) statement(d *partialDrawing) {
	switch {
	case p.startsWith('%'):
		p.operation(p.main)
	case p.startsWith('@'):
		p.table()
	case p.skip("source"):
		p.model.Source = p.quoted().text
	case p.skip("optimized"):
		p.model.IsOptimized = true
	case p.skip("view"):
		p.view()
	case p.sees("param"), p.sees("fixed"):
		p.param()
	case p.skip("fn"):
		p.closure()
	case p.skip("require"):
		g := Guard{Value: p.operand(p.main), Strictly: p.skip(">"), At: p.line}
		if !g.Strictly && !p.skip(">=") {
			p.expected(`">" or ">="`)
		}
		g.Limit = p.operand(p.main)
		p.require(g)
	case p.skip("part"):
		p.part()
	case !p.layer(d):
		keywords := []string{"source", "optimized", "view", "param", "fixed", "fn", "require", "part", "solid", "fill", "curve", "end"}
		p.fail(p.words[0].at, fmt.Sprintf("a line cannot start with %.60q", p.words[0].text),
			cmp.Or(diag.DidYouMean(p.words[0].text, slices.Values(keywords)), "it starts with %name, @name or one of "+strings.Join(keywords, ", ")))
	}
}

func (p *parser) param() {
	param := Param{IsFixed: !p.skip("param") && p.skip("fixed"), At: p.line}
	name := p.take("a name")
	p.need("=")
	switch {
	case p.startsWith('"'):
		param.Text = new(p.quoted().text)
	case p.skip("true"):
		param.Bool = new(true)
	case p.skip("false"):
		param.Bool = new(false)
	default:
		param.Number = p.number(p.take("a value"))
	}
	if p.skip("in") {
		param.Range = &[2]float64{p.number(p.take("a number"))}
		p.need("..")
		param.Range[1] = p.number(p.take("a number"))
	}
	if p.skip("step") {
		param.Step = p.number(p.take("a number"))
	}
	p.declare(name, param)
}

func (p *parser) operand(s *scope) expr.ID {
	switch {
	case p.startsWith('%'):
		return find(p.builder, s.values, "%", p.name('%', "a name after the %"), "an operation reads only what is above it, within its own closure if it has one")
	case p.startsWith('$'):
		return s.graph.Var(p.paramIndex(s, p.name('$', "a name after the $")))
	}
	w := p.take("a value, such as %1, $size, " + s.axes[0] + " or 2.5")
	if axis := slices.IndexFunc(s.axes[:], func(name string) bool { return strings.EqualFold(name, w.text) }); axis >= 0 {
		return expr.ID(axis)
	}
	return p.constant(s, w)
}

func (p *parser) operands(s *scope) []expr.ID {
	return list(p, func() expr.ID { return p.operand(s) })
}

func (p *parser) operation(s *scope) {
	name := p.name('%', `an operation, such as %1 = add x, 1, or "return"`)
	p.need("=")
	o := operation{at: p.line, op: p.op(p.take("an operation"))}
	if o.op == expr.Lookup {
		o.table = p.tableName()
		p.need(",")
	}
	o.inputs = p.operands(s)
	if len(p.words) > 0 && !p.skip("at") {
		p.expected(`a comma, "at" or the end of the line`)
	}
	for len(p.words) > 0 {
		place, ok := parsePlace(p.words[0].text)
		if !ok {
			p.expected("a place in the script, such as 3:5-12")
		}
		o.places, p.words = append(o.places, place), p.words[1:]
	}
	define(p.builder, s.values, "%", name, p.add(s, o))
}

func (p *parser) captures() []word {
	return list(p, func() word { return p.take("a capture, such as $gain or @grid1") })
}

func (p *parser) closure() {
	name := p.name('@', "the closure's name, such as @fn1")
	p.need("(")
	arguments := list(p, func() string { return p.take("an argument's name").text })
	if len(arguments) != len(closureAxes) || len(slices.Compact(slices.Sorted(slices.Values(arguments)))) != len(closureAxes) {
		p.fail(p.line, fmt.Sprintf("a closure takes 3 different arguments, but @%.60s has %.60s", name.text, strings.Join(arguments, ", ")),
			"they are a cell's row, column and value; captures follow a semicolon: fn @f(row, col, value; $gain) {")
	}
	var captures []word
	if p.skip(";") {
		captures = p.captures()
	}
	p.need(")")
	p.need("{")
	c := p.openClosure(name, [3]string(arguments), captures)
	for p.needLine(`"return"`); !p.skip("return"); p.needLine(`"return"`) {
		p.operation(c.scope)
	}
	c.result = p.operand(c.scope)
	p.needLine(`"}"`)
	p.need("}")
}

func (p *parser) table() {
	d := declaration{name: p.tableName()}
	p.need("=")
	form := p.take("a kind of table")
	d.form = p.form(word{strings.ToLower(form.text), form.at})
	d.counts = p.counts(d.form)
	if d.form.HasSource {
		d.source = p.tableName()
	}
	if d.form.HasFunction {
		if d.form.HasSource {
			p.need(",")
		}
		d.closure = p.name('@', "a closure, such as @fn1")
		p.need("(")
		if !p.sees(")") {
			d.captures = p.captures()
		}
		p.need(")")
	}
	if d.form.HasData {
		d.data = p.data()
	}
	p.addTable(d)
}

// counts reads a form's numbers, which are one word, such as 12 or 40x60.
func (p *parser) counts(form *table.Form) (counts []word) {
	switch n := len(form.Counts); {
	case n == 0:
		return nil
	case n == 1:
		return []word{p.take(form.CountsHint)}
	case len(p.words) > 0 && strings.Count(strings.ToLower(p.words[0].text), "x") < n-1:
		p.expected(form.CountsHint)
	}
	all := p.take(form.CountsHint)
	for _, text := range strings.SplitN(strings.ToLower(all.text), "x", len(form.Counts)) {
		counts = append(counts, word{text, all.at})
	}
	return counts
}

func (p *parser) data() string {
	p.need("{")
	if len(p.words) > 0 {
		p.expected("data, starting on the next line")
	}
	var data strings.Builder
	for p.next < len(p.text) {
		line, _ := p.rawLine()
		line, _, _ = strings.Cut(line, "#")
		line = strings.TrimFunc(line, isBlank)
		if line == "}" {
			return data.String()
		}
		data.WriteString(line)
	}
	p.fail(p.line, `the file stops before the "}" that ends this data`, "it may have been cut short")
	return ""
}

func (p *parser) layer(d *partialDrawing) bool {
	for _, role := range [...]string{"solid", "fill", "curve"} {
		if p.skip(role) {
			var color, material []expr.ID
			field := p.operand(p.main)
			if p.skip("color") {
				color = p.operands(p.main)
			}
			if p.skip("material") {
				material = p.operands(p.main)
			}
			p.draw(d, role, p.line, field, color, material)
			return true
		}
	}
	return false
}

func (p *parser) part() {
	var d partialDrawing
	name := p.quoted()
	p.need("{")
	for p.needLine(`"}"`); !p.skip("}"); p.needLine(`"}"`) {
		if !p.layer(&d) {
			p.expected(`"solid", "fill", "curve" or "}"`)
		}
	}
	p.addPart(name, &d)
}
