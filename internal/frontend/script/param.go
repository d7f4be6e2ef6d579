package script

import (
	"fmt"

	"github.com/zeroset3d/zeroset/internal/frontend/param"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

// parameter runs a param statement, and gives the value of its name.
func (in *interpreter) parameter(s *scope, n *syntax.Parameter) value {
	p, params := param.Param{Name: n.Name.Name}, in.env.Params
	if f := in.report.FileAt(n.Where()); f.Base > 0 {
		p.File = f.Name
	}
	in.at(n.Name.Where())
	if params.Has(p.Name) {
		in.report.Fail(fmt.Sprintf("there is already a parameter named %.60q", p.Name), "rename one of them")
	}
	initial := in.eval(s, n.Value)
	in.at(n.Value.Where())
	switch v := initial.(type) {
	case number:
		p.Number, p.IsVariable = in.needFinite(v), true
		readRange(in, s, n, &p)
	case text:
		p.Kind, p.Text = param.Text, string(v)
	case boolean:
		p.Kind, p.Bool = param.Bool, bool(v)
	default:
		in.wrongKind(v, "a number, a string or a boolean")
	}
	if p.Kind != param.Number && (n.Min != nil || n.Step != nil) {
		in.report.FailAt(n.Where(), "only a number has a range and a step", "remove them")
	}
	p = params.Declare(p, n.Where())
	return [...]value{number{p.Number, in.builder.Graph.Var(params.Len() - 1)}, text(p.Text), boolean(p.Bool)}[p.Kind]
}

func readRange(in *interpreter, s *scope, n *syntax.Parameter, p *param.Param) {
	read := func(n syntax.Node) float64 {
		v := in.eval(s, n)
		in.at(n.Where())
		return in.needFinite(v)
	}
	if n.Min != nil {
		p.HasRange, p.Min, p.Max = true, read(n.Min), read(n.Max)
		if p.Min > p.Max {
			in.report.FailAt(syntax.Join(n.Min.Where(), n.Max.Where()), "this range runs backwards", "put the smaller number first")
		}
	}
	if n.Step != nil {
		p.Step = read(n.Step)
		if p.Step <= 0 {
			in.report.Fail("a step must be above zero", "leave it out for a smooth slider")
		}
	}
}

// noteCount says that v, if it is a number, is how many of something there are.
func (in *interpreter) noteCount(v value) {
	if n, ok := v.(number); ok && n.node != 0 {
		in.env.Params.NoteCount(n.node)
	}
}
