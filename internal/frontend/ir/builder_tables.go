package ir

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/table/grid"
	"github.com/zeroset3d/zeroset/internal/table/meshsdf"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A closure is a function of a cell and of its captures. In its formula, variable i and
// the table formal{i} stand for capture i, so each map can give it others.
type closure struct {
	*scope
	captures []word
	result   expr.ID
}

type formal struct {
	expr.Table
	index int
}

// unsigned is a capture without its $ or @.
func (b *builder) unsigned(capture word) (name word, isTable bool) {
	if len(capture.text) < 2 || capture.text[0] != '$' && capture.text[0] != '@' {
		b.Fail(capture.at, fmt.Sprintf("%.60q cannot be captured", capture.text), "a capture is a parameter, like $gain, or a table, like @grid1")
	}
	return word{capture.text[1:], capture.at}, capture.text[0] == '@'
}

// openClosure leaves the body and the result to the reader.
func (b *builder) openClosure(name word, axes [3]string, captures []word) *closure {
	b.Spend(name.at, 16+len(captures))
	c := &closure{scope: newScope(expr.NewGraph(), axes), captures: captures}
	c.closure = name.text
	define(b, b.closures, "the closure @", name, c)
	for i, capture := range captures {
		if name, isTable := b.unsigned(capture); isTable {
			define[expr.Table](b, c.tables, "@", name, formal{index: i})
		} else {
			define(b, c.params, "$", name, i)
		}
	}
	return c
}

// call gives the function that a map runs.
func (b *builder) call(name word, captures []word) expr.Formula {
	c := find(b, b.closures, "the closure @", name, cmp.Or(b.DidYouMean(name.text, maps.Keys(b.closures)), "a map names the closure that it runs on each cell"))
	if len(captures) != len(c.captures) {
		b.Fail(name.at, fmt.Sprintf("@%.60s has %s, but this map gives it %d", name.text, counted(len(c.captures), "capture"), len(captures)), "")
	}
	vars, tables := make([]int, len(captures)), make([]expr.Table, len(captures))
	for i, capture := range captures {
		switch given, isTable := b.unsigned(capture); {
		case capture.text[0] != c.captures[i].text[0]:
			b.Fail(capture.at, fmt.Sprintf("@%.60s takes %.60s here, not %.60s", name.text, c.captures[i].text, capture.text), "$ marks a parameter, and @ a table")
		case isTable:
			tables[i] = captured(b, b.main, b.main.tables, "@", given)
		default:
			vars[i] = b.paramIndex(b.main, given)
		}
	}
	b.Spend(name.at, c.graph.Len())
	return c.graph.Formula(c.result).Rewrite(func(g *expr.Graph, _ expr.ID, n expr.Node) expr.ID {
		switch n.Op {
		case expr.Var:
			return g.Var(vars[n.Index()])
		case expr.Data:
			return g.Data(tables[c.graph.Table(n).(formal).index])
		default:
			return g.Add(n)
		}
	})
}

// fieldsOf says what each kind of table has, in the order of the IR and by the names of JSON.
var fieldsOf = map[string][]string{
	cellsKind:   {"rows", "cols", "data"},
	zerosKind:   {"rows", "cols"},
	fitKind:     {"rows", "cols", "from"},
	mapKind:     {"rows", "cols", "from", "closure", "captures"},
	outlineKind: {"data"},
	meshKind:    {"triangles", "data"},
}

func (b *builder) fields(kind word) []string {
	fields, ok := fieldsOf[kind.text]
	if !ok {
		b.Fail(kind.at, fmt.Sprintf("unknown kind of table %.60q", kind.text), "there are "+strings.Join(slices.Sorted(maps.Keys(fieldsOf)), ", "))
	}
	return fields
}

// A declaration is a table as a reader finds it.
type declaration struct {
	name, kind                                 word
	rows, cols, triangles, from, closure, data word
	captures                                   []word
}

// word gives the place for any field but the captures.
func (d *declaration) word(field string) *word {
	return map[string]*word{"rows": &d.rows, "cols": &d.cols, "triangles": &d.triangles, "from": &d.from, "closure": &d.closure, "data": &d.data}[field]
}

func (b *builder) addTable(d declaration) {
	b.Spend(d.name.at, 16+len(b.model.Params))
	define(b, b.main.tables, "@", d.name, b.table(d))
}

func (b *builder) table(d declaration) expr.Table {
	switch d.kind.text {
	case outlineKind:
		return b.load(d, loadOutline)
	case meshKind:
		count := b.count(d.triangles)
		if count > meshsdf.MaxTriangles {
			b.Fail(d.triangles.at, fmt.Sprintf("a mesh has at most %d million triangles", meshsdf.MaxTriangles/1_000_000), "")
		}
		return b.load(d, func(data string) (expr.Table, error) { return loadMesh(data, count) })
	}
	rows, cols := b.count(d.rows), b.count(d.cols)
	b.CheckGridSize(rows, cols)
	switch d.kind.text {
	case cellsKind:
		return b.load(d, func(data string) (expr.Table, error) { return loadCells(data, rows, cols) })
	case zerosKind:
		return b.Zeros(rows, cols)
	}
	from, ok := captured(b, b.main, b.main.tables, "@", d.from).(grid.Source)
	if !ok {
		b.Fail(d.from.at, fmt.Sprintf("@%.60s is not a grid", d.from.text), "an outline or a mesh has no cells")
	}
	if d.kind.text == fitKind {
		return b.Fit(from, rows, cols)
	}
	if fromRows, fromCols := from.Size(); fromRows != rows || fromCols != cols {
		b.Fail(expr.Span{Start: min(d.rows.at.Start, d.cols.at.Start), End: max(d.rows.at.End, d.cols.at.End)},
			fmt.Sprintf("this map is %dx%d, but @%.60s is %dx%d", rows, cols, d.from.text, fromRows, fromCols), "a map keeps the size of its grid; fit changes it")
	}
	return b.Map(from, b.call(d.closure, d.captures))
}

func (b *builder) load(d declaration, load func(data string) (expr.Table, error)) expr.Table {
	key := strings.Join([]string{d.name.text, d.kind.text, d.rows.text, d.cols.text, d.triangles.text, d.data.text}, "\x00")
	t, err := b.Load(key, func() (expr.Table, error) { return load(d.data.text) })
	if err != nil {
		b.Fail(d.name.at, fmt.Sprintf("cannot read the data of @%.60s: %v", d.name.text, err), "write the file again from its script")
	}
	return t
}
