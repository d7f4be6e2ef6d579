package frontend

import (
	"context"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/load"
	"github.com/zeroset3d/zeroset/internal/frontend/param"
	"github.com/zeroset3d/zeroset/internal/frontend/query"
	"github.com/zeroset3d/zeroset/internal/frontend/script"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// inputs are all that a compile depends on.
type inputs struct {
	src       Source
	overrides param.Overrides
	// read has the files as an earlier run of the same source saw them.
	read    load.Snapshot
	cache   *Cache
	backend func(expr.Formula) vm.Func
	// linesStayFormulas is for [Program.WithLinesAsFormulas].
	linesStayFormulas bool
	allowsDraft       bool
	// windows are those that a first run found, if it needed any.
	windows *query.Windows
}

// A compilation is one run over a source. Every format's reader takes what it needs from the same services.
type compilation struct {
	builder *build.Builder
	params  *param.Set
	grids   *build.Grids
	files   *load.Loader
	// env has those again, with what only a .zs script needs.
	env script.Env
}

// start makes the services for a run, and adds the source to them.
func (in inputs) start(ctx context.Context, tracking build.Tracking, watch load.Watcher) (*compilation, diag.File) {
	b := build.New(ctx, tracking)
	params := param.NewSet(b.Graph, b.Report, in.overrides)
	grids := build.NewGrids(b, params, &in.cache.grids, in.backend)
	files := load.New(b, &in.cache.files, in.read, watch)
	env := script.Env{
		Builder: b, Params: params, Grids: grids, Files: files, Texts: &in.cache.texts, Identify: identify,
		Lines:    &script.Lines{Polygons: &in.cache.polygons, Wires: &in.cache.wires, StayFormulas: in.linesStayFormulas},
		Geometry: query.New(b.Budget, params, grids, &in.cache.queries, in.backend),
		Solids:   new(script.Solids), Stated: new(script.Stated),
	}
	env.Geometry.Windows, env.Geometry.IsHasty = in.windows, in.allowsDraft
	if in.allowsDraft {
		env.Geometry.PutOff()
	}
	return &compilation{b, params, grids, files, env}, b.Report.AddFile(in.src)
}

func (in inputs) compile(ctx context.Context, watch load.Watcher) (*Program, error) {
	var last *compilation
	p, err := in.attempt(ctx, watch, &last)
	if err != nil && in.allowsDraft && last != nil && last.env.Geometry.IsDraft() && ctx.Err() == nil { // a stand-in may be to blame
		in.allowsDraft = false
		return in.attempt(ctx, watch, &last)
	}
	return p, err
}

// attempt reads the source. If that finds endless shapes that need windows, it sets those and reads it again.
// It leaves its last run where it can be seen after an error.
func (in inputs) attempt(ctx context.Context, watch load.Watcher, last **compilation) (_ *Program, err error) {
	defer diag.Catch(&err)
	read := func() (*compilation, *Program) {
		c, f := in.start(ctx, build.TrackNothing, watch)
		*last = c
		return c, FormatOf(f.Name).read(c, f)
	}
	in.windows = nil
	c, p := read()
	if solids := c.env.Solids; solids.NeedWindows {
		in.read, in.windows = c.files.Snapshot(), c.env.Geometry.FindWindows(p.Drawing, solids.Reach)
		c, p = read()
		for i := range p.Params {
			p.Params[i].IsVariable = false // any may move the model out of its windows
		}
	}
	p.IsDraft = c.env.Geometry.IsDraft()
	if err := in.overrides.CheckNames(p.Params); err != nil {
		return nil, err
	}
	in.read, in.allowsDraft = c.files.Snapshot(), p.IsDraft
	p.run, p.overrides = &run{inputs: in, files: c.builder.Report.Files(), hasLineTables: c.env.Lines.HasTables}, in.overrides
	return p, nil
}

// program is what a reader has drawn, with the parameters and the messages of its run.
func (c *compilation) program(d build.Drawing) *Program {
	report := c.builder.Report
	return &Program{Drawing: d, Params: c.params.All(), Warnings: report.Warnings(), Printed: report.Printed(), View: c.env.Stated.View}
}

// A run is a compile that succeeded, and what has been found out about it since.
// All the programs that [Program.With] makes from it share it, as they share its graph.
type run struct {
	inputs
	files         []diag.File
	hasLineTables bool

	parts  parallel.Once[[]build.Part]
	marked parallel.Once[markedDrawing]
}

type markedDrawing struct {
	build.Drawing
	marks []build.Mark
}

// findParts runs a script again, and this time keeps track of parts.
func (r *run) findParts(ctx context.Context) (_ []build.Part, err error) {
	defer diag.Catch(&err)
	c, f := r.start(ctx, build.TrackParts, load.Watcher{})
	return c.builder.AssembleParts(script.Run(c.env, f)), nil
}

// findMarks runs a script again, and this time keeps track of marks.
func (r *run) findMarks(ctx context.Context) (_ markedDrawing, err error) {
	defer diag.Catch(&err)
	c, f := r.start(ctx, build.TrackMarks, load.Watcher{})
	d := c.builder.Assemble(script.Run(c.env, f))
	return markedDrawing{d, c.builder.Marks()}, nil
}
