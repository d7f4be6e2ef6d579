package script

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/load"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Run runs a script that the env's reporter has as its first file, and gives the shapes that it draws.
// It leaves the reporter at the last of them, so that their union comes from there.
func Run(env Env, f diag.File) (drawn []build.Shape) {
	in := newInterpreter(env)
	statements, top := in.parse(f), &scope{parent: library().public}
	in.used[load.Canonical(f.Name)] = nil
	var result value = nothing{}
	var lastDrawn expr.Span
	var lastBinding *syntax.Binding
	for statement := range statements.All {
		if b, ok := (*statement).(*syntax.Binding); ok {
			lastBinding = b
		}
		result = in.eval(top, *statement)
		in.at((*statement).Where())
		before := len(drawn)
		drawn = in.appendShapes(drawn, result)
		if len(drawn) > before {
			lastDrawn = in.report.Here
		}
	}
	env.Grids.Compute()
	if drawn == nil {
		nothingToDraw(in, lastBinding, result)
	}
	env.Params.Classify()
	in.at(lastDrawn)
	return drawn
}

// appendShapes appends the shapes and fields among values, however deep their lists go.
func (in *interpreter) appendShapes(shapes []build.Shape, values ...value) []build.Shape {
	for i, v := range values {
		switch v := v.(type) {
		case shape, field:
			shapes = append(slices.Grow(shapes, len(values)-i), in.needShape(v))
		case *list:
			in.budget.Spend(len(v.items))
			shapes = in.appendShapes(shapes, v.items...)
		}
	}
	return shapes
}

func (in *interpreter) parse(f diag.File) syntax.Run[syntax.Node] {
	in.budget.CheckScript(f)
	statements, warnings, err := syntax.ParseLazily(f.Text, f.Base)
	const bytesPerStep = 4
	in.budget.Charge(len(f.Text) / bytesPerStep)
	if err != nil {
		if message, hint := in.env.Identify(f.Source); message != "" {
			in.report.Refuse(f, message, hint)
		}
		in.report.FailAt(err.Span, err.Message, err.Hint)
	}
	for _, w := range warnings {
		in.report.WarnAt(w.Span, w.Message, w.Hint)
	}
	return statements
}

// nothingToDraw is given the script's last binding, if any, and its last value.
func nothingToDraw(in *interpreter, b *syntax.Binding, last value) {
	const example = "write a shape on a line of its own, such as sphere(10) or x^2 + y^2 = 25"
	message := "there is nothing to draw"
	if last != (nothing{}) {
		message += ": this is " + last.describe()
	}
	if b != nil {
		name := b.Name.Name
		hint := fmt.Sprintf("%.60s is only bound: to draw it, write %.60s on a line of its own", name, name)
		if _, ok := b.Value.(*syntax.Function); ok {
			hint = fmt.Sprintf("to draw what it makes, call %.60s(…) on a line of its own", name)
		} else if name == "X" || name == "Y" || name == "Z" {
			hint = fmt.Sprintf("for an equation, write the coordinate in lower case: %s = …", strings.ToLower(name))
		}
		if last == (nothing{}) {
			in.at(b.Name.Where())
		}
		in.report.Fail(fmt.Sprintf("%s; the last binding is %.60q", message, name), hint)
	}
	if _, ok := last.(text); ok { // as Windows' Command Prompt leaves -e 'x^2'
		in.report.Fail(message, `leave out the quotes round a formula; for lettering, write text("Hello", 10)`)
	}
	in.report.Fail(message, example)
}

// use brings in the names of another script, which runs once and draws nothing.
func (in *interpreter) use(s *scope, n *syntax.Import) {
	path := in.env.Files.ScriptPath(n.Path, n.Where())
	key := load.Canonical(path)
	names, seen := in.used[key]
	if seen && names == nil {
		in.report.FailAt(n.Where(), n.Path+" uses this file in turn", "move what they share to a third file")
	}
	if !seen {
		in.used[key], names = nil, &scope{parent: library().public}
		statements := in.parse(in.report.AddFile(in.env.Files.Script(n.Path, path, n.Where())))
		in.openUses++
		for statement := range statements.All {
			in.eval(names, *statement)
		}
		in.openUses--
		in.used[key] = names
	}
	in.budget.Spend(len(names.bindings))
	for _, b := range names.bindings {
		s.define(b.name, b.value)
	}
}
