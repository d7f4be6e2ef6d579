// Package lang turns text into a graph. It reads scripts in the .zs language (docs/language.md),
// Fidget's .rhai scripts (docs/rhai.md), and graphs saved as .vm, .json or .ir (docs/graph.md).
//
// Any text gives a [Program] or a [*Diagnostic], within the limits of docs/limits.md.
package lang

import (
	"context"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/frontend/param"
	"github.com/zeroset3d/zeroset/vm/expr"
)

type (
	// A Source is the Text to compile, and its Name: a file's path, or any other word for messages.
	// The name's extension picks the format, and "use" looks for files beside it.
	Source = frontend.Source

	// A Layer is a Field, and its Color: red, green and blue from 0 to 1.
	Layer = frontend.Layer

	// A Param is a value that a script declares with "param". It has a Name and a Kind, which says
	// whether the value is Number, Text or Bool. A number with HasRange lies from Min to Max.
	Param = frontend.Param

	// A ParamKind is the type of a parameter's value.
	ParamKind = frontend.ParamKind

	// A Diagnostic is an error or a Warning, with its File, Line and Column, a Message and perhaps a Hint.
	Diagnostic = frontend.Diagnostic

	// A SetError gives the Name of an entry of [Options.Set], and the Reason that it was refused.
	SetError = frontend.SetError
)

// The kinds of parameter.
const (
	NumberParam = frontend.NumberParam
	TextParam   = frontend.TextParam
	BoolParam   = frontend.BoolParam
)

// Options say how to compile. The zero value is the default.
type Options struct {
	// Set replaces the values of parameters, by name, as they would be typed.
	Set map[string]string
}

// A Program is what a source describes. Its IDs are nodes of Graph, whose spans are bytes of the
// source; those past its end are in files that it uses. Goroutines may share a Program, as long as
// none adds to its graph.
type Program struct {
	Graph *expr.Graph
	// Solid is the union of all that is drawn, an equation being the solid left < right.
	Solid Layer
	// In 2D, equations are drawn as Curves over Fill, the union of the rest. Fill is nil if there is no rest.
	Fill   *Layer
	Curves []Layer

	Params   []Param
	Warnings []*Diagnostic
	// Printed has a line for each call of print.
	Printed []string
}

// Vars gives the values of the graph's variables: one for each parameter.
func (p *Program) Vars() []float32 { return param.Vars(p.Params) }

// Compile reads src. The error is a [*Diagnostic], a [*SetError], or that of ctx.
func Compile(ctx context.Context, src Source, o Options) (*Program, error) {
	p, err := frontend.Compile(ctx, src, frontend.Options{Set: o.Set})
	if err != nil {
		return nil, err
	}
	return &Program{
		Graph: p.Graph, Solid: p.Solid, Fill: p.Fill, Curves: p.Curves,
		Params: p.Params, Warnings: p.Warnings, Printed: p.Printed,
	}, nil
}

// ReadFile reads a source from a file, whatever its line ends and byte-order mark.
func ReadFile(path string) (Source, error) { return frontend.ReadFile(path) }
