package ir

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/frontend/build"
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
	jsonGuard struct {
		Value    int32 `json:"value"`
		Limit    int32 `json:"limit"`
		Strictly bool  `json:"strictly"`
	}
	jsonLayer struct {
		Field    int32   `json:"field"`
		Color    []int32 `json:"color"`
		Material []int32 `json:"material,omitzero"`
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
	nodes := newNumbering(f)
	j.open("", "{")
	put(j, "format", jsonFormat)
	put(j, "version", m.neededVersion(j.layout))
	put(j, "source", m.Source)
	put(j, "optimized", m.IsOptimized)
	put(j, "dimension", m.Dimension)
	put(j, "bounds", m.Bounds)
	if m.View != nil {
		put(j, "view", jsonOfView(*m.View))
	}
	putEach(j, "params", m.Params, Param.json)
	j.open("closures", "[")
	for _, s := range j.tables {
		if s.Form.HasFunction {
			j.closure(s)
		}
	}
	j.close("]")
	putEach(j, "tables", j.tables, namedTable.json)
	j.nodes(nodes, modelAxes, m.Places)
	putEach(j, "requires", m.Guards, func(g Guard) jsonGuard { return jsonGuard{nodes.of[g.Value], nodes.of[g.Limit], g.Strictly} })
	putEach(j, "parts", m.Parts, nodes.part)
	whole := nodes.part(Part{Drawing: m.Drawing})
	put(j, "solid", whole.Solid)
	if whole.Curves != nil {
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
func (s namedTable) json() json.RawMessage {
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

func (n numbering) layer(l build.Layer) *jsonLayer {
	out := &jsonLayer{Field: n.of[l.Field], Color: n.list(l.Color[:])}
	if l.HasMaterial {
		out.Material = n.list(l.Material[:])
	}
	return out
}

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

func (j *jsonWriter) closure(s namedTable) {
	nodes := newNumbering(*s.Function)
	j.open("", "{")
	put(j, "name", s.closure)
	put(j, "captures", append([]string{}, s.captures...))
	j.nodes(nodes, closureAxes, nil)
	put(j, "result", nodes.of[s.Function.Outputs[0]])
	j.close("}")
}

// nodes stops at the first error, since the text of a large graph may be refused as too long.
func (j *jsonWriter) nodes(nodes numbering, axes [3]string, places func(expr.Span) []Place) {
	j.open("nodes", "[")
	var line []byte
	for n := range nodes.all() {
		j.start("")
		line = j.appendNode(line[:0], n, nodes, axes, placesOf(n.Spans, places))
		if _, err := j.Write(line); err != nil {
			break
		}
	}
	j.close("]")
}

// appendNode does without package json, whose reflection would take most of the time.
func (j *jsonWriter) appendNode(b []byte, n expr.Info, nodes numbering, axes [3]string, places []Place) []byte {
	label := j.label(n, axes)
	b = appendNumber(append(b, `{"id":`...), nodes.of[n.ID])
	b = append(b, `,"op":`...)
	switch n.Op {
	case expr.Axis:
		b = appendName(b, label)
	case expr.Var:
		b = appendName(append(b, `"param","param":`...), label)
	case expr.Const:
		b = append(b, `"const","value":`...)
		if v := n.Value(); f32.IsFinite(v) && math.Float32bits(v) != 1<<31 {
			b = append(b, label...)
		} else { // JSON has no such number, or other programs lose its sign
			b = appendName(b, label)
		}
	case expr.Lookup:
		b = appendName(append(b, `"lookup","table":`...), j.names[n.Table])
	default:
		b = appendName(b, n.Op.String())
	}
	appendID := func(b []byte, id expr.ID) []byte { return appendNumber(b, nodes.of[id]) }
	b = appendList(append(b, `,"inputs":`...), n.Inputs, appendID)
	b = appendList(append(b, `,"outputs":`...), n.Outputs, appendID)
	b = appendName(append(b, `,"label":`...), label)
	b = appendName(append(b, `,"category":`...), n.Category.String())
	b = appendList(append(b, `,"tags":`...), n.Tags.Names(), appendName)
	b = strconv.AppendBool(append(b, `,"elementwise":`...), n.IsElementwise())
	b = strconv.AppendBool(append(b, `,"reduction":`...), n.IsReduction())
	b = appendList(append(b, `,"spans":`...), places, func(b []byte, p Place) []byte { return appendList(b, p[:], appendNumber) })
	return append(b, '}')
}

// appendName quotes text that needs no escapes, as no name or number does: see [Model.Check].
func appendName(b []byte, name string) []byte { return append(append(append(b, '"'), name...), '"') }

func appendNumber(b []byte, n int32) []byte { return strconv.AppendInt(b, int64(n), 10) }

func appendList[T any](b []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	b = append(b, '[')
	for i, item := range items {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendItem(b, item)
	}
	return append(b, ']')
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

// start begins a member of an object, or an item of a list if the key is empty.
func (j *jsonWriter) start(key string) {
	if j.depth > 0 {
		if !j.isEmpty {
			j.write(",")
		}
		j.newLine()
	}
	j.isEmpty = false
	if key != "" {
		j.write(`"` + key + `": `)
	}
}

func (j *jsonWriter) open(key, bracket string) {
	j.start(key)
	j.write(bracket)
	j.depth, j.isEmpty = j.depth+1, true
}

func (j *jsonWriter) close(bracket string) {
	j.depth--
	if !j.isEmpty {
		j.newLine()
	}
	j.write(bracket)
	j.isEmpty = false
}

func put[T any](j *jsonWriter, key string, v T) {
	j.start(key)
	text, err := json.Marshal(v)
	j.write(string(text))
	if err != nil {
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
