package profile

import (
	"fmt"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/ir"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const mostListed = 50_000

// IRPage lists the field after the passes. An operation's row has the place that made it.
func (s *Profile) IRPage() Page {
	how := ir.Listing{OmitData: true, MaxOperations: mostListed}
	for _, param := range s.program.Params {
		how.Params = append(how.Params, param.Name)
	}
	var listing strings.Builder
	_ = ir.Print(&listing, s.Field, how) // a Builder never fails

	var operations []expr.ID
	for id, uses := range s.Field.Uses() {
		if n := s.Field.Graph.Node(expr.ID(id)); uses > 0 && !n.IsLeaf() && n.Op != expr.Argument {
			operations = append(operations, expr.ID(id))
		}
	}
	page := Page{Summary: fmt.Sprintf("The field after the passes, in %d operations. Each has the line that made it.", len(operations))}
	for line := range strings.Lines(listing.String()) {
		var place Place
		if strings.HasPrefix(line, "%") { // a closure's are indented
			if spans := s.Field.Graph.Spans(operations[0]); len(spans) > 0 {
				place = s.text.place(spans[0])
			}
			operations = operations[1:]
		}
		place.Text = strings.TrimSuffix(line, "\n")
		page.Rows = append(page.Rows, Row{Place: place})
	}
	return page
}
