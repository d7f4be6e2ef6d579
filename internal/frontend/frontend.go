// Package frontend turns text into a graph: scripts in the .zs language (docs/language.md), Fidget's
// .rhai scripts (docs/rhai.md) and .vm files, and the .json and .ir files of [Program.Save].
// Any text gives a [Program] or a [*Diagnostic], within the limits of docs/limits.md.
//
// This package lists the formats, in format.go, and puts a compile together from the packages below it:
//
//	readers     script (with syntax), rhai, vmfile, ir
//	               │
//	services    load: files      query: bounds and tables       param: parameters and guards
//	               │
//	            build: the graph, CSG, the budget, and the final layers
//	               │
//	            diag: errors and warnings      memo: caches
//
// A compile does only what drawing needs, since the window makes one for each keystroke.
// [Program.Parts] and [Program.Marked] run the script once more, when they are first asked for.
package frontend

import (
	"context"
	"fmt"
	"maps"

	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/load"
	"github.com/zeroset3d/zeroset/internal/frontend/param"
	"github.com/zeroset3d/zeroset/internal/frontend/query"
	"github.com/zeroset3d/zeroset/internal/frontend/script"
	"github.com/zeroset3d/zeroset/jit"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// These are defined where they are made, and are used by these names everywhere else.
type (
	// A Source is text to compile, and its name.
	Source = diag.Source
	// A Diagnostic is an error or a warning, with its place.
	Diagnostic = diag.Diagnostic
	// A Layer is a field and its colour.
	Layer = build.Layer
	// A Param is a value that can be changed from outside the script.
	Param = param.Param
	// A ParamKind says which of a Param's values it has.
	ParamKind = param.Kind
	// A SetError says that an entry of [Options.Set] does not suit the source.
	SetError = param.SetError
)

// The kinds of parameter.
const (
	NumberParam = param.Number
	TextParam   = param.Text
	BoolParam   = param.Bool
)

// Options say how to compile. The zero value is the default.
type Options struct {
	// Set replaces the values of parameters, by name, as they would be typed.
	Set map[string]string
	// Draft takes a quick stand-in for each true distance or fillet that the cache does not have: see [Program.IsDraft].
	Draft bool
	// Cache, if not nil, saves work when much the same source is compiled again.
	Cache *Cache
	// Backend evaluates fields while the script runs, as map and bounds do. By default that is the JIT, if it can run.
	Backend func(expr.Formula) vm.Func
	// OnFile, if not nil, is told the path of each file that the script names, just before
	// it is looked for. The result depends on those files, even if they are missing.
	OnFile func(path string)
	// OnProgress, if not nil, is told now and then how much is done of a file that takes long to read, and at the end 1.
	OnProgress func(path string, share float64)
}

// A Cache keeps what is costly to make again, such as decoded files, from one compile to the
// next. It knows things by their contents, or by a file's version, and forgets what has
// gone out of use. Goroutines may share one. The zero Cache is empty.
type Cache struct {
	files    load.Cache
	grids    build.GridCache
	texts    script.TextCache
	polygons script.PolygonCache
	wires    script.WireCache
	queries  query.Cache
}

// sweep is for after a compile that succeeded, since one that failed may have stopped early.
func (c *Cache) sweep(afterDraft bool) {
	c.files.Sweep()
	c.grids.Sweep()
	c.texts.Sweep()
	c.polygons.Sweep()
	c.wires.Sweep()
	c.queries.Sweep(afterDraft)
}

// fastest may choose, since every back end gives the same.
func fastest(f expr.Formula) vm.Func {
	if compiled, err := jit.Compile(f); err == nil {
		return compiled
	}
	return vm.Compile(f)
}

// ReadFile reads a source from a file, whatever its line ends and byte-order mark.
func ReadFile(path string) (Source, error) { return load.Source(path) }

// Compile reads src. The error is a [*Diagnostic], a [*SetError], or that of ctx.
func Compile(ctx context.Context, src Source, o Options) (*Program, error) {
	in := inputs{src: src, overrides: maps.Clone(o.Set), cache: o.Cache, backend: o.Backend, allowsDraft: o.Draft}
	if in.cache == nil {
		in.cache = new(Cache)
	}
	if in.backend == nil {
		in.backend = fastest
	}
	p, err := in.compile(ctx, load.Watcher{OnFile: o.OnFile, OnProgress: o.OnProgress})
	if err == nil {
		in.cache.sweep(p.IsDraft)
	}
	return p, err
}

// FromFormula makes a program of a graph that was built in Go, and keeps no hold on it. The outputs are the
// field, and then its red, green and blue if it has colours. Variable i is the number of params[i], unless set
// replaces that, as [Options.Set] does.
func FromFormula(f expr.Formula, params []Param, set map[string]string) (*Program, error) {
	if err := f.Check(); err != nil {
		return nil, err
	}
	if n := len(f.Outputs); n != 1 && n != 4 {
		return nil, fmt.Errorf("a model has one output, or four with its colour; not %d", n)
	}
	params, err := param.OfFormula(params, set)
	if err != nil {
		return nil, err
	}
	for _, index := range f.Vars() {
		if index < 0 || index >= len(params) {
			return nil, fmt.Errorf("the formula reads variable %d, which has no parameter", index)
		}
	}
	return &Program{Drawing: build.DrawingOf(f.Clone()), Params: params}, nil
}
