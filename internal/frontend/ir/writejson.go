package ir

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm/expr"
)

type (
	jsonParam struct {
		Name  string          `json:"name"`
		Value json.RawMessage `json:"value"`
		Min   *float64        `json:"min,omitzero"`
		Max   *float64        `json:"max,omitzero"`
		Step  float64         `json:"step,omitzero"`
		Fixed bool            `json:"fixed,omitzero"`
	}
	jsonNode struct {
		ID          int             `json:"id"`
		Op          string          `json:"op"`
		Value       json.RawMessage `json:"value,omitzero"`
		Param       string          `json:"param,omitzero"`
		Table       string          `json:"table,omitzero"`
		Inputs      []int           `json:"inputs"`
		Outputs     []int           `json:"outputs"`
		Label       string          `json:"label"`
		Category    string          `json:"category"`
		Tags        []string        `json:"tags"`
		Elementwise bool            `json:"elementwise"`
		Reduction   bool            `json:"reduction"`
		Spans       []Place         `json:"spans"`
	}
	jsonGuard struct {
		Value    int  `json:"value"`
		Limit    int  `json:"limit"`
		Strictly bool `json:"strictly"`
	}
	jsonLayer struct {
		Field int   `json:"field"`
		Color []int `json:"color"`
	}
	jsonPart struct {
		Name   string       `json:"name"`
		Solid  *jsonLayer   `json:"solid"`
		Fill   *jsonLayer   `json:"fill,omitzero"`
		Curves []*jsonLayer `json:"curves,omitzero"`
	}
)

// WriteJSON writes the model as [ReadJSON] reads it, with a line for each node.
func (m *Model) WriteJSON(w io.Writer) error {
	f := m.whole()
	j := &jsonWriter{Writer: bufio.NewWriter(w), layout: newLayout(f, m.paramNames())}
	nodes := number(f)
	j.open("", "{")
	put(j, "format", jsonFormat)
	put(j, "version", version)
	put(j, "source", m.Source)
	put(j, "optimized", m.IsOptimized)
	put(j, "dimension", m.Dimension)
	put(j, "bounds", m.Bounds)
	putEach(j, "params", m.Params, Param.json)
	j.open("closures", "[")
	for _, s := range j.steps {
		if s.Form.HasFunction {
			j.closure(s)
		}
	}
	j.close("]")
	putEach(j, "tables", j.steps, step.json)
	j.nodes(nodes, coordinates, m.Places)
	putEach(j, "requires", m.Guards, func(g Guard) jsonGuard { return jsonGuard{nodes.of[g.Value], nodes.of[g.Limit], g.Strictly} })
	putEach(j, "parts", m.Parts, nodes.part)
	whole := nodes.part(Part{Drawing: m.Drawing})
	if put(j, "solid", whole.Solid); whole.Curves != nil {
		put(j, "fill", whole.Fill)
		putEach(j, "curves", m.Curves, nodes.layer)
	}
	j.close("}")
	j.write("\n")
	if j.err != nil {
		return j.err
	}
	return j.Flush()
}

func (p Param) json() jsonParam {
	out := jsonParam{Name: p.Name, Value: []byte(decimal(p.Number, 64)), Step: p.Step, Fixed: p.IsFixed}
	switch {
	case p.Text != nil:
		out.Value, _ = json.Marshal(*p.Text) // any string can be
	case p.Bool != nil:
		out.Value = strconv.AppendBool(nil, *p.Bool)
	}
	if p.Range != nil {
		out.Min, out.Max = &p.Range[0], &p.Range[1]
	}
	return out
}

// json is an object with a key for each part that the table's form has.
func (s step) json() json.RawMessage {
	text := fmt.Appendf(nil, `{"name":%q,"kind":%q`, s.name, s.Form.Name)
	for i, key := range s.Form.Counts {
		text = fmt.Appendf(text, `,%q:%d`, key, s.Counts[i])
	}
	if s.Form.HasSource {
		text = fmt.Appendf(text, `,"from":%q`, s.source)
	}
	if s.Form.HasFunction {
		text = fmt.Appendf(text, `,"closure":%q`, s.closure)
	}
	if s.captures != nil {
		captures, _ := json.Marshal(s.captures) // any strings can be
		text = fmt.Appendf(text, `,"captures":%s`, captures)
	}
	if s.Form.HasData {
		text = fmt.Appendf(text, `,"data":"%s"`, encodeData(s.Data()))
	}
	return append(text, '}')
}

func (n numbering) layer(l Layer) *jsonLayer { return &jsonLayer{n.of[l.Field], n.list(l.Color[:])} }

func (n numbering) part(p Part) jsonPart {
	out := jsonPart{Name: p.Name, Solid: n.layer(p.Solid)}
	if p.Fill != nil {
		out.Fill = n.layer(*p.Fill)
	}
	for _, curve := range p.Curves {
		out.Curves = append(out.Curves, n.layer(curve))
	}
	return out
}

func (j *jsonWriter) closure(s step) {
	nodes := number(*s.Function)
	j.open("", "{")
	put(j, "name", s.closure)
	put(j, "captures", append([]string{}, s.captures...))
	j.nodes(nodes, cell, nil)
	put(j, "result", nodes.of[s.Function.Outputs[0]])
	j.close("}")
}

func (j *jsonWriter) nodes(nodes numbering, axes [3]string, places func(expr.Span) []Place) {
	putEach(j, "nodes", nodes.all, func(n expr.Info) jsonNode {
		out := jsonNode{
			ID: nodes.of[n.ID], Op: n.Op.String(), Table: j.names[n.Table], Inputs: nodes.list(n.Inputs), Outputs: nodes.list(n.Outputs),
			Label: j.label(n, axes), Category: n.Category.String(), Tags: n.Tags.Names(),
			Elementwise: n.IsElementwise(), Reduction: n.IsReduction(), Spans: placesOf(n.Spans, places),
		}
		switch v := n.Value(); {
		case n.Op == expr.Axis:
			out.Op = out.Label
		case n.Op == expr.Var:
			out.Op, out.Param = "param", out.Label
		case n.Op != expr.Const:
		case f32.IsFinite(v) && math.Float32bits(v) != 1<<31:
			out.Value = []byte(out.Label)
		default: // JSON has no such number, or other programs lose its sign
			out.Value = strconv.AppendQuote(nil, out.Label)
		}
		return out
	})
}

// A jsonWriter puts each member or item on a line, and leaves what is within them to package json.
type jsonWriter struct {
	*bufio.Writer
	*layout
	depth   int
	isEmpty bool // the list or object that is open
	err     error
}

// write leaves any error for Flush.
func (j *jsonWriter) write(text string) { _, _ = j.WriteString(text) }

func (j *jsonWriter) newLine() {
	j.write("\n")
	for range j.depth {
		j.write("  ")
	}
}

// start takes no key for an item of a list.
func (j *jsonWriter) start(key string) {
	if j.depth > 0 {
		if !j.isEmpty {
			j.write(",")
		}
		j.newLine()
	}
	if j.isEmpty = false; key != "" {
		j.write(`"` + key + `": `)
	}
}

func (j *jsonWriter) open(key, bracket string) {
	j.start(key)
	j.write(bracket)
	j.depth, j.isEmpty = j.depth+1, true
}

func (j *jsonWriter) close(bracket string) {
	if j.depth--; !j.isEmpty {
		j.newLine()
	}
	j.write(bracket)
	j.isEmpty = false
}

func put[T any](j *jsonWriter, key string, v T) {
	j.start(key)
	text, err := json.Marshal(v)
	if j.write(string(text)); err != nil {
		j.err = err
	}
}

func putEach[T, U any](j *jsonWriter, key string, items []T, convert func(T) U) {
	j.open(key, "[")
	for _, item := range items {
		put(j, "", convert(item))
	}
	j.close("]")
}
