package ir

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A closure is a function of three arguments and of its captures. In its formula, variable i and
// capturedTable{index: i} stand for capture i, so each table that runs it can give it others.
type closure struct {
	*scope
	captures []word
	result   expr.ID
}

// A capturedTable is a placeholder in a closure's formula. It is never evaluated.
type capturedTable struct {
	expr.Table
	index int
}

// splitCapture takes the $ or the @ off a capture.
func (b *builder) splitCapture(capture word) (name word, isTable bool) {
	if len(capture.text) < 2 || capture.text[0] != '$' && capture.text[0] != '@' {
		b.fail(capture.at, fmt.Sprintf("%.60q cannot be captured", capture.text), "a capture is a parameter, like $gain, or a table, like @grid1")
	}
	return word{capture.text[1:], capture.at}, capture.text[0] == '@'
}

// openClosure defines a closure and its captures. The reader then adds its body and sets its result.
func (b *builder) openClosure(name word, axes [3]string, captures []word) *closure {
	b.spend(name.at, 16+len(captures))
	c := &closure{scope: newScope(expr.NewGraph(), axes), captures: captures}
	c.closure = name.text
	define(b, b.closures, "the closure @", name, c)
	for i, capture := range captures {
		if name, isTable := b.splitCapture(capture); isTable {
			define[expr.Table](b, c.tables, "@", name, capturedTable{index: i})
		} else {
			define(b, c.params, "$", name, i)
		}
	}
	return c
}

// instantiate gives a closure's formula, with the model's parameters and tables in place of its captures.
func (b *builder) instantiate(name word, captures []word) expr.Formula {
	c := find(b, b.closures, "the closure @", name, cmp.Or(diag.DidYouMean(name.text, maps.Keys(b.closures)), "a map names the closure that it runs on each cell"))
	if len(captures) != len(c.captures) {
		b.fail(name.at, fmt.Sprintf("@%.60s has %s, but this map gives it %d", name.text, counted(len(c.captures), "capture"), len(captures)), "")
	}
	vars, tables := make([]int, len(captures)), make([]expr.Table, len(captures))
	for i, capture := range captures {
		switch given, isTable := b.splitCapture(capture); {
		case capture.text[0] != c.captures[i].text[0]:
			b.fail(capture.at, fmt.Sprintf("@%.60s takes %.60s here, not %.60s", name.text, c.captures[i].text, capture.text), "$ marks a parameter, and @ a table")
		case isTable:
			tables[i] = captured(b, b.main, b.main.tables, "@", given)
		default:
			vars[i] = b.paramIndex(b.main, given)
		}
	}
	b.spend(name.at, c.graph.Len())
	return c.graph.Formula(c.result).Rewrite(func(g *expr.Graph, _ expr.ID, n expr.Node) expr.ID {
		switch n.Op {
		case expr.Var:
			return g.Var(vars[n.Index()])
		case expr.Data:
			return g.Data(tables[c.graph.Table(n).(capturedTable).index])
		default:
			return g.Add(n)
		}
	})
}
