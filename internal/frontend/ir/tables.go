package ir

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/kinds"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A declaration is a table as either reader finds it. It has just the parts that its form has.
type declaration struct {
	name            word
	form            *table.Form
	counts          []word
	source, closure word
	captures        []word
	data            string
}

// form finds what a file calls a kind of table.
func (b *builder) form(name word) *table.Form {
	form, ok := b.forms[name.text]
	if !ok {
		b.fail(name.at, fmt.Sprintf("unknown kind of table %.60q", name.text), "there are "+strings.Join(slices.Sorted(maps.Keys(b.forms)), ", "))
	}
	return form
}

func (b *builder) addTable(d declaration) {
	b.spend(d.name.at, 16+len(b.model.Params))
	define(b, b.main.tables, "@", d.name, d.form.Load(tableReader{b, b.env.Tables, d}))
}

// A tableReader hands a declaration to its form. It verifies each part as that is asked for.
type tableReader struct {
	*builder
	kinds.Host
	d declaration
}

func (r tableReader) Counts() (counts []int) {
	for _, w := range r.d.counts {
		counts = append(counts, r.count(w))
	}
	return counts
}

func (r tableReader) Source() (t expr.Table, name string) {
	return captured(r.builder, r.main, r.main.tables, "@", r.d.source), r.d.source.text
}

func (r tableReader) Function() expr.Formula { return r.instantiate(r.d.closure, r.d.captures) }

func (r tableReader) Decode(maxBytes int, decode func([]byte) (expr.Table, error)) expr.Table {
	key := []string{r.d.name.text, r.d.form.Name, fmt.Sprint(r.Counts()), r.d.data}
	r.env.Builder.Budget.CheckGraph()
	t, err := r.env.Files.Table(strings.Join(key, "\x00"), func() (expr.Table, error) {
		data, err := decodeData(r.d.data, maxBytes)
		if err != nil {
			return nil, err
		}
		return decode(data)
	})
	if err != nil {
		r.fail(r.d.name.at, fmt.Sprintf("cannot read the data of @%.60s: %v", r.d.name.text, err), "write the file again from its script")
	}
	return t
}

func (r tableReader) RefuseCounts(message, hint string) {
	at := r.d.counts[0].at
	for _, w := range r.d.counts {
		at = expr.Span{Start: min(at.Start, w.at.Start), End: max(at.End, w.at.End)}
	}
	r.fail(at, message, hint)
}

func (r tableReader) RefuseSource(message, hint string) { r.fail(r.d.source.at, message, hint) }
