package ir

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/load"
	"github.com/zeroset3d/zeroset/internal/frontend/param"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/kinds"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// An Env gives a saved graph the services that a script has: the graph, the limits, the diagnostics and the caches.
type Env struct {
	Builder *build.Builder
	Params  *param.Set
	Files   *load.Loader
	Tables  kinds.Host
}

// A word is a token of a file, such as a name or a number, with its place.
type word struct {
	text string
	at   expr.Span
}

// A builder makes a model of what a reader finds, and verifies it on the way.
type builder struct {
	env      Env
	model    Model
	main     *scope
	forms    map[string]*table.Form
	closures map[string]*closure
	parts    map[string]bool
	places   map[expr.Span][]Place
	// isField says, of the nodes asked about so far, whether each depends on x, y or z.
	isField []bool
}

// A scope is the model or the inside of a closure, with the names that it can see.
type scope struct {
	graph   *expr.Graph
	axes    [3]string
	params  map[string]int
	tables  map[string]expr.Table
	values  map[string]expr.ID
	closure string // its name, or "" for the model
}

func newScope(g *expr.Graph, axes [3]string) *scope {
	return &scope{graph: g, axes: axes, params: map[string]int{}, tables: map[string]expr.Table{}, values: map[string]expr.ID{}}
}

func newBuilder(env Env) *builder {
	b := &builder{
		env: env, main: newScope(env.Builder.Graph, modelAxes), forms: kinds.Forms(),
		closures: map[string]*closure{}, parts: map[string]bool{}, places: map[expr.Span][]Place{},
	}
	places := b.places
	b.model = Model{Graph: env.Builder.Graph, Places: func(s expr.Span) []Place { return places[s] }}
	return b
}

// fail does not return.
func (b *builder) fail(at expr.Span, message, hint string) {
	b.env.Builder.Report.FailAt(at, message, hint)
}

// spend counts work, and says where that and the calls that follow come from.
func (b *builder) spend(at expr.Span, steps int) {
	b.env.Builder.Report.Here = at
	b.env.Builder.Budget.Spend(steps)
}

func (b *builder) checkVersion(w word) {
	switch n, err := strconv.ParseFloat(w.text, 64); {
	case err != nil || n < 1 || n != math.Floor(n):
		b.fail(w.at, fmt.Sprintf("%.60s is not a version", w.text), fmt.Sprintf("the present one is %d", version))
	case n > version:
		b.fail(w.at, fmt.Sprintf("this file has version %g of the format, and this Zeroset reads up to version %d", n, version), "open it with a newer Zeroset")
	}
}

// define gives a name its one meaning.
func define[V any](b *builder, names map[string]V, what string, name word, v V) {
	if _, exists := names[name.text]; exists {
		b.fail(name.at, fmt.Sprintf("%s%.60s is already defined", what, name.text), "each name is given once; rename one of them")
	}
	names[name.text] = v
}

func find[V any](b *builder, names map[string]V, what string, name word, hint string) V {
	v, ok := names[name.text]
	if !ok {
		b.fail(name.at, fmt.Sprintf("%s%.60s is not defined before this", what, name.text), hint)
	}
	return v
}

// captured is find for a parameter or a table, which a closure sees only if it captures it.
func captured[V any](b *builder, s *scope, names map[string]V, sign string, name word) V {
	v, ok := names[name.text]
	switch {
	case ok:
	case s.closure != "":
		b.fail(name.at, fmt.Sprintf("@%.60s does not capture %s%.60s", s.closure, sign, name.text), "add it to the closure's captures, and to those of each map that runs it")
	default:
		find(b, names, sign, name, cmp.Or(diag.DidYouMean(name.text, maps.Keys(names)), "define it further up"))
	}
	return v
}

func (b *builder) declare(name word, p Param) {
	b.spend(p.At, 1+len(b.model.Params)/16)
	switch {
	case !isName(name.text):
		b.fail(name.at, fmt.Sprintf("%.60q cannot be a parameter's name", name.text), "a name is letters, digits and _, as in a script")
	case (p.Text != nil || p.Bool != nil) && (!p.IsFixed || p.Range != nil || p.Step != 0):
		b.fail(p.At, "a string or a boolean must be fixed, and has no range or step", "only a number can be a variable of the graph")
	case p.Range != nil && p.Range[0] > p.Range[1]:
		b.fail(p.At, "this range runs backwards", "put the smaller number first")
	case p.Step < 0:
		b.fail(p.At, "a step must be above zero", "leave it out for a smooth slider")
	}
	p.Name = name.text
	define(b, b.main.params, "$", name, len(b.model.Params))
	b.model.Params = append(b.model.Params, p)
	if declared := p.declared(); b.env.Params.Declare(declared, p.At) != declared && p.IsFixed {
		diag.Stop(&param.SetError{Name: p.Name, Reason: "its value is built into this graph; set it on the script, and write the graph again"})
	}
}

// declared is p as a script would have declared it.
func (p Param) declared() param.Param {
	q := param.Param{Name: p.Name, Number: p.Number, Step: p.Step, IsVariable: !p.IsFixed, IsFrozen: p.IsFixed}
	if p.Text != nil {
		q.Kind, q.Text = param.Text, *p.Text
	} else if p.Bool != nil {
		q.Kind, q.Bool = param.Bool, *p.Bool
	}
	if p.Range != nil {
		q.HasRange, q.Min, q.Max = true, p.Range[0], p.Range[1]
	}
	return q
}

func isName(text string) bool {
	first := syntax.Tokens(text)[0]
	return first.Kind == syntax.Name && first.Span == span(0, len(text))
}

// number parses a parameter's value, range or step.
func (b *builder) number(w word) float64 {
	v, err := syntax.ParseNumber(w.text, 64)
	if err != nil || !(math.Abs(v) <= math.MaxFloat32) {
		b.fail(w.at, fmt.Sprintf("%.60s is not a finite float32 number", w.text), "write it like -1.5 or 2e-3")
	}
	return v
}

func (b *builder) count(w word) int {
	n, err := strconv.ParseInt(w.text, 10, 32)
	if err != nil || n < 1 {
		b.fail(w.at, fmt.Sprintf("%.60q is not a count", w.text), "it is a whole number, 1 or more")
	}
	return int(n)
}

func (b *builder) constant(s *scope, w word) expr.ID {
	v, ok := parseConstant(w.text)
	if !ok {
		b.fail(w.at, fmt.Sprintf("%.60q is not a float32 number", w.text),
			"write a number like -1.5, 2e-3, inf or nan; the coordinates here are "+strings.Join(s.axes[:], ", "))
	}
	return s.graph.Const(v)
}

func (b *builder) paramIndex(s *scope, name word) int {
	index := captured(b, s, s.params, "$", name)
	if s == b.main && (b.model.Params[index].Text != nil || b.model.Params[index].Bool != nil) {
		b.fail(name.at, fmt.Sprintf("$%.60s is not a number", name.text), "only a number can be a variable of the graph")
	}
	return index
}

// operations are those that a file can hold. The rest are for the renderers' own formulas.
var operations = func() map[string]expr.Op {
	ops := map[string]expr.Op{expr.Lookup.String(): expr.Lookup}
	for op := range expr.Ops() {
		ops[op.String()] = op
	}
	return ops
}()

func (b *builder) op(name word) expr.Op {
	op, ok := operations[strings.ToLower(name.text)]
	if !ok {
		b.fail(name.at, fmt.Sprintf("unknown operation %.60q", name.text),
			cmp.Or(diag.DidYouMean(name.text, maps.Keys(operations)), "there are "+strings.Join(slices.Sorted(maps.Keys(operations)), ", ")))
	}
	return op
}

// An operation is a node that is not a leaf. Only a lookup has a table.
type operation struct {
	at     expr.Span
	op     expr.Op
	table  word
	inputs []expr.ID
	places []Place
}

func (b *builder) add(s *scope, o operation) expr.ID {
	b.spend(o.at, 1)
	wanted := o.op.Arity()
	if o.op == expr.Lookup {
		wanted = 3
	}
	if len(o.inputs) != wanted {
		b.fail(o.at, fmt.Sprintf("%s takes %s, but has %d", o.op, counted(wanted, "input"), len(o.inputs)), "")
	}
	s.graph.SetSpan(o.at)
	if len(o.places) > 0 {
		b.places[o.at] = o.places
	}
	if o.op != expr.Lookup {
		return s.graph.Binary(o.op, o.inputs[0], o.inputs[wanted-1])
	}
	b.spend(o.at, len(s.tables)/64) // the graph searches its tables
	return s.graph.Lookup(captured(b, s, s.tables, "@", o.table), o.inputs[0], o.inputs[1], o.inputs[2])
}

func counted(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return fmt.Sprint(n, " ", thing)
}

func (b *builder) require(g Guard) {
	b.spend(g.At, 1)
	for graph := b.model.Graph; len(b.isField) < graph.Len(); {
		n := graph.Node(expr.ID(len(b.isField)))
		b.isField = append(b.isField, n.Op == expr.Axis || !n.IsLeaf() && (b.isField[n.A] || b.isField[n.B]))
	}
	if b.isField[g.Value] || b.isField[g.Limit] {
		b.fail(g.At, "a requirement cannot depend on x, y or z", "it is a condition on the parameters")
	}
	b.model.Guards = append(b.model.Guards, g)
}

// A partialDrawing is one that is still being read, and may have no solid yet.
type partialDrawing struct {
	Drawing
	hasSolid bool
	fillAt   expr.Span
}

// draw adds a layer in a role: "solid", "fill" or "curve". A nil colour or material stands for the default.
func (b *builder) draw(d *partialDrawing, role string, at expr.Span, field expr.ID, color, material []expr.ID) {
	const maxCurves = 2_000
	b.spend(at, 1)
	l := build.Layer{Field: field, Color: [3]expr.ID(b.env.Builder.DefaultColor()[:]), HasMaterial: material != nil}
	copy(l.Color[:], color)
	copy(l.Material[:], material)
	if material != nil && len(material) != len(l.Material) {
		b.fail(at, fmt.Sprintf("a material has 2 channels, not %d", len(material)), "they are the number of its kind, and its roughness")
	}
	if color != nil && len(color) != len(l.Color) {
		b.fail(at, fmt.Sprintf("a colour has 3 channels, not %d", len(color)), "they are red, green and blue, from 0 to 1")
	}
	switch {
	case role == "solid" && !d.hasSolid:
		d.Solid, d.hasSolid = l, true
	case role == "fill" && d.Fill == nil:
		d.Fill, d.fillAt = &l, at
	case role != "curve":
		b.fail(at, "there is already a "+role, "join the two with min")
	case len(d.Curves) == maxCurves:
		b.fail(at, fmt.Sprintf("there are more than %d curves", maxCurves), "")
	default:
		d.Curves = append(d.Curves, l)
	}
}

func (b *builder) finish(d *partialDrawing, at expr.Span) Drawing {
	switch {
	case !d.hasSolid:
		b.fail(at, "there is nothing to draw: it has no solid", "the solid is the field that is below zero inside")
	case d.Fill != nil && d.Curves == nil:
		b.fail(d.fillAt, "a fill is only for a drawing that has curves", "without them, the solid is what is filled")
	}
	return d.Drawing
}

func (b *builder) addPart(name word, d *partialDrawing) {
	b.spend(name.at, 1)
	name.text = b.env.Builder.DeclarePart(name.text)
	define(b, b.parts, "the part ", name, true)
	b.model.Parts = append(b.model.Parts, Part{name.text, b.finish(d, name.at)})
}
