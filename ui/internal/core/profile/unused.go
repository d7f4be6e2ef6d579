package profile

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// findUnused lists, in order, statements that the model can do without.
func findUnused(program *frontend.Program) []expr.Span {
	src := program.Source()
	switch frontend.FormatOf(src.Name) {
	case frontend.Script:
		return unreadNames(src.Text)
	case frontend.VM:
		return unreadNodes(program)
	}
	return nil
}

// unreadNames finds the bindings, functions and parameters at the top of a script whose names no
// other statement mentions, leaving aside those that are unread themselves. Any word that is spelt
// the same counts as a mention, so it may miss some, but names none wrongly.
func unreadNames(script string) (unread []expr.Span) {
	statements, _, err := syntax.Parse(script, 0)
	if err != nil {
		return nil
	}
	makers := map[string][]expr.Span{}
	var todo []expr.Span
	for _, statement := range statements {
		if name := nameMadeBy(statement, script); name != "" {
			makers[name] = append(makers[name], statement.Where())
		} else {
			todo = append(todo, statement.Where())
		}
	}
	for ; len(todo) > 0; todo = todo[1:] {
		for _, name := range namesIn(script, todo[0]) {
			todo = append(todo, makers[name]...)
			delete(makers, name)
		}
	}
	for _, spans := range makers {
		unread = append(unread, spans...)
	}
	slices.SortFunc(unread, outerFirst)
	return unread
}

// nameMadeBy is empty if a statement may do more than give a name a value. A loop may bind other
// names, and so may the branches of an if.
func nameMadeBy(statement syntax.Node, script string) string {
	var name *syntax.Ident
	var value syntax.Node
	switch s := statement.(type) {
	case *syntax.Binding:
		name, value = s.Name, s.Value
	case *syntax.Parameter:
		name, value = s.Name, s.Value
	default:
		return ""
	}
	if _, isFunction := value.(*syntax.Function); isFunction {
		return name.Name
	}
	span := value.Where()
	tokens := syntax.Tokens(script[span.Start:span.End])
	has := func(kind syntax.Kind) bool {
		return slices.ContainsFunc(tokens, func(t syntax.Token) bool { return t.Kind == kind })
	}
	if has(syntax.Assign) && (has(syntax.For) || has(syntax.If)) {
		return ""
	}
	return name.Name
}

func namesIn(script string, span expr.Span) (names []string) {
	piece := script[span.Start:span.End]
	for _, token := range syntax.Tokens(piece) {
		if token.Kind == syntax.Name {
			names = append(names, piece[token.Span.Start:token.Span.End])
		}
	}
	return names
}

// unreadNodes is for a .vm file, which has a line for each node.
func unreadNodes(program *frontend.Program) (unread []expr.Span) {
	g := program.Graph
	for id, uses := range g.Formula(program.Solid.Field).Uses() {
		if uses == 0 {
			unread = append(unread, g.Spans(expr.ID(id))...)
		}
	}
	slices.SortFunc(unread, outerFirst)
	return slices.Compact(unread)
}
