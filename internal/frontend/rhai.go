package frontend

import (
	"iter"

	"github.com/zeroset3d/zeroset/internal/frontend/rhai"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// runRhai runs one of Fidget's scripts.
func (in *interpreter) runRhai(src Source) *Program {
	in.addFile(src)
	var drawn []shape
	for _, d := range rhai.Run(src.Text, rhaiHost{in}) {
		s := shape{field: d.Field}
		if c := d.Color; c != nil {
			s.color = &[3]expr.ID{in.graph.Const(c[0]), in.graph.Const(c[1]), in.graph.Const(c[2])}
		}
		drawn = append(drawn, s)
	}
	program := in.assemble(drawn)[0]

	// Fidget simplifies after remapping, which may have put constants in place of axes.
	solid := program.Solid
	f := program.Graph.Formula(solid.Field, solid.Color[0], solid.Color[1], solid.Color[2]).
		Rewrite(func(out *expr.Graph, _ expr.ID, n expr.Node) expr.ID { return rhai.Simplify(out, n) })
	solid = Layer{f.Outputs[0], [3]expr.ID(f.Outputs[1:])}
	program.Graph, program.Solid, program.Fill = f.Graph, solid, &solid
	return program
}

// A rhaiHost gives a Rhai script the draft, the limits and the diagnostics of any other.
type rhaiHost struct{ in *interpreter }

func (h rhaiHost) Graph() *expr.Graph { return h.in.graph }

func (h rhaiHost) Remap(target expr.ID, coordinates [3]expr.ID) expr.ID {
	return h.in.substitute(target, coordinates)
}

func (h rhaiHost) Spend(at expr.Span, steps int) {
	h.in.at(at)
	h.in.spend(steps)
}

func (h rhaiHost) CheckDepth(at expr.Span, calls, expressions int) {
	if calls > maxCalls || expressions > maxDepth {
		h.in.at(at)
		h.in.tooDeep()
	}
}

func (h rhaiHost) Fail(at expr.Span, message, hint string) { h.in.fail(at, message, hint) }

func (h rhaiHost) Warn(at expr.Span, message, hint string) { h.in.warn(at, message, hint) }

func (h rhaiHost) Print(line string) { h.in.print(line) }

func (rhaiHost) DidYouMean(typed string, names iter.Seq[string]) string {
	return didYouMean(typed, names)
}
