package ir

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// How each kind of thing is drawn.
const (
	arithmeticLook = `fillcolor="#f1f3f5"`
	selectionLook  = `fillcolor="#ffe8cc"`
	axisLook       = `shape=circle, width=0.4, margin=0, fillcolor="#d0ebff"`
	paramLook      = `shape=ellipse, fillcolor="#d3f9d8"`
	tableLook      = `shape=cylinder, style=filled, margin=0.14, fillcolor="#e5dbff"`
	outputLook     = `fillcolor="#1c4f82", color="#1c4f82", fontcolor=white`
)

// WriteDOT writes what is drawn as a graph for Graphviz, with values flowing down the page.
func (m *Model) WriteDOT(w io.Writer) error {
	f := m.drawn()
	d := dotWriter{bufio.NewWriter(w), newLayout(f, m.paramNames()), m.Graph, newNumbering(f)}
	d.printf("digraph model {\n  graph [ranksep=0.3, nodesep=0.25];\n")
	d.printf(`  node [shape=box, style="rounded,filled", color="#adb5bd", fontname=Helvetica, fontsize=11, height=0.3, width=0.5];` + "\n")
	d.printf(`  edge [color="#868e96", fontcolor="#495057", fontname=Helvetica, fontsize=9, arrowsize=0.6];` + "\n")
	for _, index := range f.Vars() {
		d.node(fmt.Sprint("p", index), paramLook, m.Params[index].Name+" = "+decimal(m.Params[index].Number, 64))
	}
	for _, s := range d.tables {
		d.table(s)
	}
	for n := range d.nodes.all() {
		d.operation(n, placesOf(n.Spans, m.Places))
	}
	outputs := 0
	for i, part := range append([]Part{{Drawing: m.Drawing}}, m.Parts...) {
		for role, l := range part.layers {
			outputs++
			if i > 0 {
				role = part.Name + ": " + role
			}
			d.output(fmt.Sprint("out", outputs), role, l)
		}
	}
	d.printf("}\n")
	return d.Flush()
}

type dotWriter struct {
	*bufio.Writer
	*layout
	graph *expr.Graph
	nodes numbering
}

// printf leaves any error for Flush.
func (d dotWriter) printf(format string, args ...any) { _, _ = fmt.Fprintf(d, format, args...) }

// Graphviz reads escapes such as \N, and entities, even in a quoted label.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

func (d dotWriter) node(name, look string, lines ...string) {
	for i, line := range lines {
		lines[i] = dotEscapes.Replace(strings.Map(func(r rune) rune {
			if unicode.IsControl(r) {
				return ' '
			}
			return r
		}, line))
	}
	d.printf("  %s [label=\"%s\", %s];\n", name, strings.Join(lines, `\n`), look)
}

// edge draws an arrow. Its label may be empty, and must need no escapes.
func (d dotWriter) edge(from, to, label string) {
	if label != "" {
		label = ` [label=" ` + label + `"]`
	}
	d.printf("  %s -> %s%s;\n", from, to, label)
}

func (d dotWriter) name(id expr.ID) string {
	if n := d.graph.Node(id); n.Op == expr.Var {
		return fmt.Sprint("p", n.Index())
	}
	return fmt.Sprint("n", d.nodes.of[id])
}

func (d dotWriter) table(s namedTable) {
	d.node(s.name, tableLook, s.name, s.Caption)
	if s.source != "" {
		d.edge(s.source, s.name, "")
	}
	for _, capture := range s.captures {
		from := capture[1:]
		if capture[0] == '$' {
			from = fmt.Sprint("p", slices.Index(d.params, from))
		}
		d.edge(from, s.name, "captured")
	}
}

// operation writes constants into the label, as in "sub(a, 10)". The other inputs have letters,
// which also mark their edges unless the order is plain or does not matter.
func (d dotWriter) operation(n expr.Info, places []Place) {
	if n.Op == expr.Axis {
		d.node(d.name(n.ID), axisLook, n.Label)
	}
	if n.IsLeaf() {
		return
	}
	var arguments, from, letters []string
	for _, id := range n.Inputs {
		if v, isConstant := d.graph.Constant(id); isConstant {
			arguments = append(arguments, formatConstant(v))
			continue
		}
		letter := string(rune('a' + len(from)))
		arguments, from, letters = append(arguments, letter), append(from, d.name(id)), append(letters, letter)
	}
	lines, look := []string{n.Label}, arithmeticLook
	commutes := slices.Contains([]expr.Op{expr.Add, expr.Mul, expr.Min, expr.Max}, n.Op)
	if len(from) < len(arguments) || len(from) > 1 && !commutes {
		lines[0] += "(" + strings.Join(arguments, ", ") + ")"
	}
	if len(places) > 0 {
		lines = append(lines, "line "+strconv.Itoa(int(places[0][0])))
	}
	if n.Category == expr.Selection {
		look = selectionLook
	}
	d.node(d.name(n.ID), look, lines...)
	if n.Table != nil {
		d.edge(d.names[n.Table], d.name(n.ID), "")
	}
	for i := range from {
		if len(from) == 1 || commutes {
			letters[i] = ""
		}
		d.edge(from[i], d.name(n.ID), letters[i])
	}
}

func (d dotWriter) output(name, role string, l build.Layer) {
	if v, isConstant := d.graph.Constant(l.Field); isConstant {
		d.node(name, outputLook, role, formatConstant(v))
	} else {
		d.node(name, outputLook, role)
		d.edge(d.name(l.Field), name, "")
	}
	for i, id := range l.Nodes()[1:] {
		if _, isConstant := d.graph.Constant(id); !isConstant {
			d.edge(d.name(id), name, [...]string{"red", "green", "blue", "material", "roughness"}[i])
		}
	}
}
