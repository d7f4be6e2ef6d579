package frontend

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// addFile notes a script, whose spans follow those of the last.
func (in *interpreter) addFile(src Source) file {
	f := file{Source: src}
	if n := len(in.files); n > 0 {
		f.base = in.files[n-1].base + int32(len(in.files[n-1].Text)) + 1
	}
	in.files = append(in.files, f)
	if int(f.base)+len(src.Text) > maxScriptBytes {
		in.fail(expr.Span{Start: f.base, End: f.base}, fmt.Sprintf("the script is larger than %d MB", maxScriptBytes>>20), "make what repeats with for or fn")
	}
	return f
}

func (in *interpreter) parse(src Source) []syntax.Node {
	f := in.addFile(src)
	statements, warnings, err := syntax.Parse(src.Text, f.base)
	const bytesPerStep = 4
	in.steps += len(src.Text) / bytesPerStep
	if err != nil {
		in.checkIsScript(f)
		in.fail(err.Span, err.Message, err.Hint)
	}
	for _, w := range warnings {
		in.warn(w.Span, w.Message, w.Hint)
	}
	return statements
}

// runScript gives the shapes that are drawn.
func (in *interpreter) runScript(src Source) []shape {
	statements, top := in.parse(src), &scope{parent: library().public}
	in.used[absolute(src.Name)] = nil
	var drawn []shape
	var result value = nothing{}
	var lastDrawn expr.Span
	for _, statement := range statements {
		result = in.eval(top, statement)
		in.at(statement.Where())
		for _, v := range in.leaves(nil, result) {
			switch v.(type) {
			case shape, field:
				drawn, lastDrawn = append(drawn, in.needShape(v)), in.here
			}
		}
	}
	in.computeGrids()
	if drawn == nil {
		in.nothingToDraw(statements, result)
	}
	in.markFixedParams()
	in.at(lastDrawn) // for the union of them all
	return drawn
}

func (in *interpreter) nothingToDraw(statements []syntax.Node, last value) {
	const example = "write a shape on a line of its own, such as sphere(10) or x^2 + y^2 = 25"
	message := "there is nothing to draw"
	if last != (nothing{}) {
		message += ": this is " + last.describe()
	}
	for _, statement := range slices.Backward(statements) {
		if b, ok := statement.(*syntax.Binding); ok {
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
			in.fail(in.here, fmt.Sprintf("%s; the last binding is %.60q", message, name), hint)
		}
	}
	if _, ok := last.(text); ok { // as Windows' Command Prompt leaves -e 'x^2'
		in.fail(in.here, message, `leave out the quotes round a formula; for lettering, write text("Hello", 10)`)
	}
	in.fail(in.here, message, example)
}

// assemble makes a program of each list of shapes, all in one graph.
func (in *interpreter) assemble(drawings ...[]shape) (programs []*Program) {
	var joined []drawing
	for _, drawn := range drawings {
		joined = append(joined, in.joinDrawn(drawn))
	}
	r := in.newResolver() // only now, since it knows just the spans that the draft has so far
	r.keepsMarks, r.inFirstFrame = in.tracksMarks, make([]expr.ID, in.graph.Len())
	for _, d := range joined {
		programs = append(programs, in.copyOut(r, d))
	}
	return programs
}

// A drawing has the solid, then the fill if that is different, and then the curves.
type drawing struct {
	layers     []shape
	firstCurve int
	hasFill    bool
}

func (in *interpreter) joinDrawn(drawn []shape) drawing {
	var regions, curves []shape
	for _, s := range drawn {
		if !s.isEquation {
			regions = append(regions, s)
			continue
		}
		s.color = in.curveColor(s, len(curves))
		curves = append(curves, s)
	}
	if len(curves) > maxEquations {
		in.fail(in.here, fmt.Sprintf("there are more than %d equations", maxEquations), "write left < right for a solid")
	}
	layers := []shape{in.joinAll(drawn, sharp)}
	if curves != nil && regions != nil {
		layers = append(layers, in.joinAll(regions, sharp))
	}
	firstCurve := len(layers)
	layers = append(layers, curves...)
	for i := range layers {
		layers[i].color = in.colorOf(layers[i])
	}
	return drawing{layers, firstCurve, regions != nil}
}

func (in *interpreter) copyOut(r *resolver, d drawing) *Program {
	resolved := make([]Layer, len(d.layers))
	for i, s := range d.layers {
		resolved[i] = Layer{r.resolve(s.field), [3]expr.ID{r.resolve(s.color[0]), r.resolve(s.color[1]), r.resolve(s.color[2])}}
	}
	program := &Program{Graph: r.out, Solid: resolved[0], Curves: resolved[d.firstCurve:], Params: in.params, Warnings: in.warnings, Printed: in.printed}
	if d.hasFill {
		program.Fill = &resolved[d.firstCurve-1]
	}
	return program
}

func absolute(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return files.Absolute(path)
}

// use brings in the names of another script, which runs once and draws nothing.
func (in *interpreter) use(s *scope, n *syntax.Import) {
	path := in.resolvePath(n.Path, n.Where())
	if !files.HasExtension(path, ".zs") {
		in.fail(n.Where(), "only a .zs file can be used", `for example: use "parts.zs"`)
	}
	key := absolute(path)
	names, seen := in.used[key]
	if seen && names == nil {
		in.fail(n.Where(), n.Path+" uses this file in turn", "move what they share to a third file")
	}
	if !seen {
		in.used[key], names = nil, &scope{parent: library().public}
		for _, statement := range in.parse(in.readOnce(n.Path, path, n.Where())) {
			in.eval(names, statement)
		}
		in.used[key] = names
	}
	in.spend(len(names.bindings))
	for _, b := range names.bindings {
		s.define(b.name, b.value)
	}
}

// readOnce lets a second run of the script see the text that the first did.
func (in *interpreter) readOnce(written, path string, where expr.Span) Source {
	if src, ok := in.read[path]; ok {
		return src
	}
	in.onFile(path)
	in.checkTarget(path, []string{".zs"}, where)
	text, err := files.ReadText(path)
	if err != nil {
		in.fail(where, err.Error(), missingFileHint(written, path))
	}
	in.read[path] = Source{Name: path, Text: text}
	return in.read[path]
}
