// Package frontend turns text into a graph: scripts in the .zs language, which
// docs/language.md describes; Fidget's .rhai scripts, as in docs/rhai.md; .vm
// files, which list one node a line; and the .json and .ir files of [Program.Save].
//
// A script is run once, by a tree-walking interpreter, with x, y and z standing
// for nodes of the graph; whatever is computed from them adds nodes. Any text
// gives a [Program] or a [*Diagnostic], within the limits of docs/limits.md.
//
// No method changes a Program, so goroutines may share one, as long as none adds to its graph.
package frontend

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/frontend/ir"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// The limits on a script, which also nests at most syntax.MaxNesting deep.
const (
	maxScriptBytes = 16 << 20   // with the files that it uses
	maxSteps       = 20_000_000 // see interpreter.spend
	maxNodes       = 4_000_000
	maxCalls       = 2_000  // nested calls
	maxDepth       = 40_000 // nested expressions, through all those calls
	maxListDepth   = 100
	maxEquations   = 2_000
	maxParams      = 10_000
	maxParts       = 1_000
	maxPartName    = 200 // characters
)

// A Source is text to compile.
type Source struct {
	// Name is the file's path, or any other word for messages. A name that ends
	// in .rhai, .vm, .json or .ir picks that format, and "use" looks for files beside it.
	Name string
	Text string
}

// A Program is what a source describes. Its IDs are nodes of Graph, whose spans
// are bytes of the source; those past its end are in files that it uses.
type Program struct {
	Graph *expr.Graph
	// Solid is the union of all that is drawn, an equation being the solid left < right.
	Solid Layer
	// In 2D, equations are drawn as Curves over Fill, the union of the rest. Fill
	// is nil if there is no rest.
	Fill   *Layer
	Curves []Layer

	Params   []Param
	Warnings []*Diagnostic
	// Printed has a line for each call of print.
	Printed []string

	conditions conditions
	rerun      *rerun // nil for a part or a formula
	hasParts   bool
	saved      *ir.Model // if it was read from a saved graph
}

// A Layer is a field, and its red, green and blue from 0 to 1.
type Layer struct {
	Field expr.ID
	Color [3]expr.ID
}

// Vars gives the values of the graph's variables: one for each parameter.
func (p *Program) Vars() []float32 { return Vars(p.Params) }

// Vars gives the values of the variables that stand for params.
func Vars(params []Param) []float32 {
	values := make([]float32, len(params))
	for i, param := range params {
		values[i] = float32(param.Number)
	}
	return values
}

// Options say how to compile. The zero value is the default.
type Options struct {
	// Set replaces the values of parameters, by name, as they would be typed.
	Set map[string]string
	// Cache, if not nil, saves work when much the same source is compiled again.
	Cache *Cache
	// Backend evaluates fields while the script runs, as map and bounds do. By default that is the VM.
	Backend func(expr.Formula) vm.Func
	// OnFile, if not nil, is told the path of each file that the script names, just before
	// it is looked for. The result depends on those files, even if they are missing.
	OnFile func(path string)
}

// Compile reads src. The error is a [*Diagnostic], a [*SetError], or that of ctx.
func Compile(ctx context.Context, src Source, o Options) (_ *Program, err error) {
	defer catch(&err)
	in := newInterpreter(ctx, o)
	in.formats = formats
	program := in.compile(src)
	in.checkAllSet()
	in.cache.sweep()
	program.rerun = &rerun{src, Options{Set: maps.Clone(o.Set), Cache: in.cache, Backend: in.backend}, in.read, in.files}
	return program, nil
}

func (in *interpreter) compile(src Source) *Program {
	if read := FormatOf(src.Name).read; read != nil {
		return read(in, src)
	}
	program := in.assemble(in.runScript(src))[0]
	program.conditions, program.hasParts = in.conditions(), len(in.partNames) > 0
	return program
}

// A stop unwinds the interpreter to catch.
type stop struct{ err error }

// catch is deferred, and turns a stop into an error.
func catch(err *error) {
	if r := recover(); r != nil {
		s, ours := r.(stop)
		if !ours {
			panic(r)
		}
		*err = s.err
	}
}

// ReadFile reads a source from a file, whatever its line ends and byte-order mark.
func ReadFile(path string) (Source, error) {
	text, err := files.ReadText(path)
	if errors.Is(err, fs.ErrNotExist) {
		if hint := similarFileHint(path); hint != "" {
			err = fmt.Errorf("%w; %s", err, hint)
		}
	}
	return Source{Name: path, Text: text}, err
}
