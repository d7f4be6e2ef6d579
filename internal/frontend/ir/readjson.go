package ir

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const jsonFormat = "zeroset-graph"

// ReadJSON parses and verifies what [Model.WriteJSON] writes.
func ReadJSON(text string, env Env) *Model {
	r := jsonReader{newBuilder(env)}
	top := r.only(r.top(text), "format", "version", "source", "optimized", "dimension", "bounds", "view",
		"params", "closures", "tables", "nodes", "requires", "parts", "solid", "fill", "curves")
	if v := top.get("source"); v.isSet() {
		r.model.Source = r.text(v).text
	}
	r.model.IsOptimized = r.flag(top.get("optimized"))
	if v := top.get("view"); v.isSet() {
		r.view(v)
	}
	for v := range r.items(top.get("params")) {
		r.param(v)
	}
	for v := range r.items(top.get("closures")) {
		o := r.only(r.object(v), "name", "captures", "nodes", "result")
		c := r.openClosure(r.text(r.need(o, "name")), closureAxes, r.captures(o))
		r.nodes(c.scope, r.need(o, "nodes"))
		c.result = r.id(c.scope, r.need(o, "result"))
	}
	for v := range r.items(top.get("tables")) {
		r.table(r.object(v))
	}
	r.nodes(r.main, r.need(top, "nodes"))
	for v := range r.items(top.get("requires")) {
		o := r.only(r.object(v), "value", "limit", "strictly")
		r.require(Guard{r.id(r.main, r.need(o, "value")), r.id(r.main, r.need(o, "limit")), r.flag(o.get("strictly")), v.at})
	}
	for v := range r.items(top.get("parts")) {
		o := r.only(r.object(v), "name", "solid", "fill", "curves")
		r.addPart(r.text(r.need(o, "name")), r.drawing(o))
	}
	r.model.Drawing = r.finish(r.drawing(top), top.at)
	return &r.model
}

// top checks the syntax, and then the format and the version, since a later one may have any other keys.
func (r jsonReader) top(text string) object {
	const hint = "zeroset emit SOURCE --as json writes one"
	body := strings.TrimLeft(strings.TrimPrefix(text, diag.ByteOrderMark), jsonSpace)
	start := len(text) - len(body)
	body = strings.TrimRight(body, jsonSpace)
	if body == "" {
		r.fail(span(0, 0), "this is not a Zeroset graph: it is empty", hint)
	}
	if err, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(body), new(struct{}))); ok {
		at, hint := start+max(int(err.Offset)-1, 0), ""
		if strings.HasPrefix(err.Error(), "unexpected end") {
			hint = "it may have been cut short"
		}
		r.fail(span(at, at+1), "this is not valid JSON: "+err.Error(), hint)
	}
	top := object{value: value{body, span(start, start+len(body))}}
	if body[0] == '{' {
		top = r.object(top.value)
	}
	if format := top.get("format"); !format.isSet() || r.text(format).text != jsonFormat {
		r.fail(top.at, fmt.Sprintf(`this is not a Zeroset graph: it does not have "format": %q`, jsonFormat), hint)
	}
	r.checkVersion(word(r.need(top, "version")))
	return top
}

func (r jsonReader) param(v value) {
	o := r.only(r.object(v), "name", "value", "min", "max", "step", "fixed")
	p := Param{IsFixed: r.flag(o.get("fixed")), At: v.at}
	switch given := r.need(o, "value"); given.text[0] {
	case '"':
		p.Text = new(given.unquoted())
	case 't', 'f':
		p.Bool = new(r.flag(given))
	default:
		p.Number = r.number(r.digits(given))
	}
	if o.get("min").isSet() || o.get("max").isSet() {
		p.Range = &[2]float64{r.number(r.digits(r.need(o, "min"))), r.number(r.digits(r.need(o, "max")))}
	}
	if step := o.get("step"); step.isSet() {
		p.Step = r.number(r.digits(step))
	}
	r.declare(r.text(r.need(o, "name")), p)
}

func (r jsonReader) captures(o object) (captures []word) {
	for v := range r.items(o.get("captures")) {
		captures = append(captures, r.text(v))
	}
	return captures
}

func (r jsonReader) table(o object) {
	d := declaration{name: r.text(r.need(o, "name"))}
	d.form = r.form(r.text(r.need(o, "kind")))
	r.only(o, keysOf(d.form)...)
	for _, key := range d.form.Counts {
		d.counts = append(d.counts, r.digits(r.need(o, key)))
	}
	if d.form.HasSource {
		d.source = r.text(r.need(o, "from"))
	}
	if d.form.HasFunction {
		d.closure, d.captures = r.text(r.need(o, "closure")), r.captures(o)
	}
	if d.form.HasData {
		d.data = r.text(r.need(o, "data")).text
	}
	r.addTable(d)
}

// keysOf lists those of a table that has a form.
func keysOf(form *table.Form) []string {
	keys := append([]string{"name", "kind"}, form.Counts...)
	if form.HasSource {
		keys = append(keys, "from")
	}
	if form.HasFunction {
		keys = append(keys, "closure", "captures")
	}
	if form.HasData {
		keys = append(keys, "data")
	}
	return keys
}

func (r jsonReader) id(s *scope, v value) expr.ID {
	return find(r.builder, s.values, "node ", r.digits(v), "a node reads only those that are before it in its list")
}

func (r jsonReader) ids(s *scope, list value) []expr.ID {
	ids := []expr.ID{}
	for v := range r.items(list) {
		ids = append(ids, r.id(s, v))
	}
	return ids
}

func (r jsonReader) nodes(s *scope, list value) {
	for v := range r.items(list) {
		r.spend(v.at, 1)
		o := r.object(v)
		define(r.builder, s.values, "node ", r.digits(r.need(o, "id")), r.node(s, o))
	}
}

// nodeKeys are those of every node. From the label on they follow from the graph, and are not read.
var nodeKeys = []string{"id", "op", "inputs", "spans", "label", "category", "outputs", "tags", "elementwise", "reduction"}

func (r jsonReader) node(s *scope, o object) expr.ID {
	name := r.text(r.need(o, "op"))
	own := func(key string) value {
		return r.need(r.only(o, append(slices.Clip(nodeKeys), key)...), key)
	}
	inputs, axis := r.ids(s, o.get("inputs")), slices.Index(s.axes[:], name.text)
	switch {
	case axis < 0 && name.text != "param" && name.text != "const":
	case len(inputs) > 0:
		r.fail(o.get("inputs").at, fmt.Sprintf("%s takes no inputs, but has %d", name.text, len(inputs)), "")
	case axis >= 0:
		r.only(o, nodeKeys...)
		return expr.ID(axis)
	case name.text == "param":
		return s.graph.Var(r.paramIndex(s, r.text(own("param"))))
	case own("value").text[0] == '"':
		return r.constant(s, r.text(o.get("value")))
	default:
		return r.constant(s, r.digits(o.get("value")))
	}
	operation := operation{at: o.at, op: r.op(name), inputs: inputs}
	if operation.op == expr.Lookup {
		operation.table = r.text(own("table"))
	} else {
		r.only(o, nodeKeys...)
	}
	for v := range r.items(o.get("spans")) {
		operation.places = append(operation.places, r.place(v))
	}
	return r.add(s, operation)
}

func (r jsonReader) place(v value) (p Place) {
	n := 0
	for item := range r.items(v) {
		p[n%len(p)], n = int32(r.count(r.digits(item))), n+1
	}
	if n != len(p) {
		r.fail(v.at, fmt.Sprintf("a span has 4 numbers, not %d", n), "they are the line and the column of its start, and of its end")
	}
	return p
}

func (r jsonReader) drawing(o object) *partialDrawing {
	d := new(partialDrawing)
	layer := func(role string, v value) {
		var color, material []expr.ID
		l := r.only(r.object(v), "field", "color", "material")
		if l.get("color").isSet() {
			color = r.ids(r.main, l.get("color"))
		}
		if l.get("material").isSet() {
			material = r.ids(r.main, l.get("material"))
		}
		r.draw(d, role, v.at, r.id(r.main, r.need(l, "field")), color, material)
	}
	for _, role := range [...]string{"solid", "fill"} {
		if v := o.get(role); v.isSet() {
			layer(role, v)
		}
	}
	for v := range r.items(o.get("curves")) {
		layer("curve", v)
	}
	return d
}
