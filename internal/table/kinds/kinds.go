// Package kinds lists the kinds of table.
//
// Code that holds a table asks the table itself. The list is for code that has only a name from a
// saved graph, or a tag from packed words.
package kinds

import (
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/grid"
	"github.com/zeroset3d/zeroset/internal/table/meshsdf"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
)

// All are the kinds that are built in.
var All = []*table.Kind{
	grid.Kind,
	pathsdf.Kind,
	meshsdf.Kind,
}

// A Host is all that the kinds need of the program that reads a saved graph. A kind that holds
// only data needs nothing. Every [table.Reader] is one.
type Host interface {
	grid.Host
}

// Forms gives the forms of every kind, by name.
func Forms() map[string]*table.Form {
	forms := map[string]*table.Form{}
	for _, kind := range All {
		for _, form := range kind.Forms {
			forms[form.Name] = form
		}
	}
	return forms
}

// Tagged gives the kind whose packed tables start with a tag.
func Tagged(tag int) *table.Kind {
	for _, kind := range All {
		if kind.Tag == tag {
			return kind
		}
	}
	panic("BUG: a kind of table is missing from kinds.All")
}
