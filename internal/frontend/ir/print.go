package ir

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Listing says how to print a bare formula. The zero value is the default.
type Listing struct {
	// Params names the variables.
	Params []string
	// Places, if not nil, tells where each operation came from: see [PlacesIn].
	Places func(expr.Span) []Place
	// OmitData leaves out the contents of pictures, outlines and meshes.
	OmitData bool
	// MaxOperations, if not 0, is how many are listed. A line then says how many more there are.
	MaxOperations int
}

// Print writes f's tables, operations and outputs as they would be in a file. It takes any formula, and is for people.
func Print(w io.Writer, f expr.Formula, how Listing) error {
	p := newPrinter(w, f, how)
	p.declareTables()
	b := p.body(f, modelAxes, "")
	p.line("return ", b.list(f.Outputs...))
	return p.Flush()
}

// WriteIR writes the model as text that [ReadIR] reads.
func (m *Model) WriteIR(w io.Writer) error {
	f := m.whole()
	p := newPrinter(w, f, Listing{Params: m.paramNames(), Places: m.Places})
	p.header(m)
	p.declareTables()
	b := p.body(f, modelAxes, "")
	p.paragraph()
	for _, g := range m.Guards {
		sign := " >= "
		if g.Strictly {
			sign = " > "
		}
		p.line("require ", b.name(g.Value), sign, b.name(g.Limit))
	}
	for _, part := range m.Parts {
		p.paragraph()
		p.line("part ", strconv.Quote(part.Name), " {")
		p.drawing(b, part.Drawing, "  ")
		p.line("}")
	}
	p.paragraph()
	p.drawing(b, m.Drawing, "")
	p.line("end")
	return p.Flush()
}

type printer struct {
	*bufio.Writer
	*layout
	how         Listing
	inParagraph bool
}

func newPrinter(w io.Writer, f expr.Formula, how Listing) *printer {
	return &printer{Writer: bufio.NewWriter(w), layout: newLayout(f, how.Params), how: how}
}

// line writes the words and a line end. It leaves any error for Flush.
func (p *printer) line(words ...string) {
	for _, word := range words {
		_, _ = p.WriteString(word)
	}
	_ = p.WriteByte('\n')
	p.inParagraph = true
}

func (p *printer) paragraph() {
	if p.inParagraph {
		p.line()
		p.inParagraph = false
	}
}

func (p *printer) header(m *Model) {
	p.line("zeroset ir ", strconv.Itoa(m.neededVersion(p.layout)))
	if m.Source != "" {
		p.line("source ", strconv.Quote(m.Source))
	}
	if m.IsOptimized {
		p.line("optimized")
	}
	if m.Dimension != 0 {
		note := fmt.Sprintf("# %dD", m.Dimension)
		if half := len(m.Bounds) / 2; half > 0 {
			note += fmt.Sprintf(", from %.6g to %.6g", m.Bounds[:half], m.Bounds[half:])
		}
		p.line(note)
	}
	if m.View != nil {
		p.line(viewLine(*m.View))
	}
	p.paragraph()
	for _, param := range m.Params {
		p.line(param.declaration())
	}
	p.paragraph()
}

// declaration is spelt as in a script, so that a slider can write its value back.
func (p Param) declaration() string {
	keyword, value := "param", decimal(p.Number, 64)
	switch {
	case p.Text != nil:
		value = strconv.Quote(*p.Text)
	case p.Bool != nil:
		value = strconv.FormatBool(*p.Bool)
	}
	if p.Range != nil {
		value += " in " + decimal(p.Range[0], 64) + ".." + decimal(p.Range[1], 64)
	}
	if p.Step != 0 {
		value += " step " + decimal(p.Step, 64)
	}
	if p.IsFixed {
		keyword = "fixed"
	}
	return keyword + " " + p.Name + " = " + value
}

func (p *printer) declareTables() {
	for _, s := range p.tables {
		if s.Form.HasFunction {
			p.closure(s)
		}
		switch {
		case s.Form.HasData:
			p.data(s)
		case s.Form.HasSource || s.Form.HasFunction:
			p.line(s.head(), s.effects())
		default:
			p.line(s.head())
		}
	}
	p.paragraph()
}

// head is a table's declaration, up to any data.
func (s namedTable) head() string {
	text, separator := "@"+s.name+" = "+s.Form.Name, " "
	for _, count := range s.Counts {
		text, separator = text+separator+strconv.Itoa(count), "x"
	}
	separator = " "
	if s.Form.HasSource {
		text, separator = text+" @"+s.source, ", "
	}
	if s.Form.HasFunction {
		text += separator + "@" + s.closure + "(" + strings.Join(s.captures, ", ") + ")"
	}
	return text
}

// effects is a comment that says when a table is computed.
func (s namedTable) effects() string {
	if len(s.reruns) == 0 {
		return "  # runs once"
	}
	return "  # runs again for $" + strings.Join(s.reruns, ", $")
}

func (p *printer) data(s namedTable) {
	const width = 96
	if p.how.OmitData {
		p.line(s.head(), " { … }")
		return
	}
	p.line(s.head(), " {")
	for data := encodeData(s.Data()); data != ""; data = data[min(width, len(data)):] {
		p.line("  ", data[:min(width, len(data))])
	}
	p.line("}")
}

func (p *printer) closure(s namedTable) {
	arguments := strings.Join(closureAxes[:], ", ")
	if len(s.captures) > 0 {
		arguments += "; " + strings.Join(s.captures, ", ")
	}
	p.paragraph()
	p.line("fn @", s.closure, "(", arguments, ") {")
	b := p.body(*s.Function, closureAxes, "  ")
	p.line("  return ", b.name(s.Function.Outputs[0]))
	p.line("}")
}

// A body numbers the operations of a formula from 1.
type body struct {
	*layout
	graph   *expr.Graph
	axes    [3]string
	numbers []int32
}

func (b body) name(id expr.ID) string {
	if n := b.graph.Node(id); n.IsLeaf() {
		return b.leaf(n, b.axes)
	}
	return "%" + strconv.Itoa(int(b.numbers[id]))
}

func (b body) list(ids ...expr.ID) string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = b.name(id)
	}
	return strings.Join(names, ", ")
}

func (b body) operation(id expr.ID) string {
	n := b.graph.Node(id)
	if n.Op == expr.Lookup {
		t, at := b.graph.Arguments(n)
		return "lookup @" + b.names[t] + ", " + b.list(at[:]...)
	}
	return n.Op.String() + " " + b.list([]expr.ID{n.A, n.B}[:n.Op.Arity()]...)
}

func (p *printer) body(f expr.Formula, axes [3]string, indent string) body {
	const placesColumn = 30
	b := body{p.layout, f.Graph, axes, make([]int32, f.Graph.Len())}
	var operations []expr.ID
	for id, uses := range f.Uses() {
		if n := f.Graph.Node(expr.ID(id)); uses > 0 && !n.IsLeaf() && n.Op != expr.Argument {
			operations = append(operations, expr.ID(id))
			b.numbers[id] = int32(len(operations))
		}
	}
	width := len("%" + strconv.Itoa(len(operations)))
	for i, id := range operations {
		if i > 0 && i == p.how.MaxOperations {
			p.line(indent, "# and ", strconv.Itoa(len(operations)-i), " more")
			break
		}
		name, operation, at := b.name(id), b.operation(id), ""
		// A closure may be kept from an earlier text, so its spans mean nothing.
		if p.how.Places != nil && axes == modelAxes {
			for _, place := range placesOf(f.Graph.Spans(id), p.how.Places) {
				at += " " + place.String()
			}
		}
		if at != "" {
			at = strings.Repeat(" ", max(placesColumn-utf8.RuneCountInString(operation), 1)) + "at" + at
		}
		p.line(indent, name, strings.Repeat(" ", width-len(name)), " = ", operation, at)
	}
	return b
}

func (p *printer) drawing(b body, d Drawing, indent string) {
	for role, l := range d.layers {
		material := ""
		if l.HasMaterial {
			material = " material " + b.list(l.Material[:]...)
		}
		p.line(indent, role, " ", b.name(l.Field), " color ", b.list(l.Color[:]...), material)
	}
}
