// Package model takes a source all the way to functions that are ready to draw, and bounds, meshes,
// outlines and measures them. The commands, the window and package shape share it.
//
//	Source ─ Parse ─▶ Parsed ─ Compile ─▶ Model ─┬─ Extent, Bounded     where it is
//	                    └─ Save                  ├─ Parts, Assembly     what it is made of
//	                                             └─ Mesh, Outline, Measure
//
// [Compile] is both steps, and a [Compilation] shares one compile among goroutines. Packages picture
// and export turn a Model into files.
package model

import (
	"cmp"
	"context"
	"fmt"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/base/studio"
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// A Model is a compiled source. It never changes, so goroutines may share one. Its parts and its
// extents are found when they are first asked for, and then remembered.
type Model struct {
	// Solid is all that is drawn. In 2D that is shown as Curves over Fill, which may be nil.
	Solid  render.Layer
	Fill   *render.Layer
	Curves []render.Layer

	Dimension int
	// Nodes is the size of the solid's field, after optimising.
	Nodes    int
	Params   []frontend.Param
	Warnings []*frontend.Diagnostic
	// Inputs are the files that it was compiled from, over which nothing may be written. A part has none.
	Inputs files.Inputs

	// field is the solid's, after optimising.
	field     expr.Formula
	vars      []float32
	backend   func(expr.Formula) (vm.Func, error)
	optimizer *opt.Optimizer
	program   *frontend.Program
	found     *findings
}

// findings are the costly facts that have been asked of a model. Each depends on its key alone: a
// thorough search does not start from a quick one, so no result depends on the order of asking.
type findings struct {
	parts           parallel.OnceMap[string, *Model]
	extents         parallel.OnceMap[extentKey, Extent]
	bounded         parallel.OnceMap[render.Effort, BoundedSolid]
	hasDistantPiece parallel.OnceMap[domain, bool]
}

// Backend names what runs the model.
func (m *Model) Backend() string { return m.Solid.Field.Backend() }

// Program is what the model was built from.
func (m *Model) Program() *frontend.Program { return m.program }

// View is the camera and the lighting that the source states, or else the default ones.
func (m *Model) View() studio.View { return *cmp.Or(m.program.View, &studio.Default) }

// Optimizer is what the model was built with.
func (m *Model) Optimizer() *opt.Optimizer { return m.optimizer }

// Passes optimises the solid's field again, and reports on each pass. Compiling keeps no report,
// so that a key press does not pay for one.
func (m *Model) Passes() opt.Report {
	_, report := m.optimizer.Explain(m.program.Graph.Formula(m.program.Solid.Field))
	return report
}

// Groups are the fusion groups of the solid's field, after optimising.
func (m *Model) Groups() []opt.Group { return opt.Groups(m.field) }

// Rebuilt is a model of a program, with m's optimiser but another back end.
func (m *Model) Rebuilt(ctx context.Context, program *frontend.Program, backend func(expr.Formula) (vm.Func, error)) (*Model, error) {
	return build(ctx, program, m.optimizer, backend)
}

// Func compiles a formula of the model's variables.
func (m *Model) Func(f expr.Formula) (vm.Func, error) { return m.compile(m.optimizer.Optimize(f)) }

// Mask compiles a field of the model's variables, of which only the sign is needed.
func (m *Model) Mask(f expr.Formula) (vm.Func, error) {
	return m.compile(specialize.Signs(m.optimizer.Optimize(f)))
}

func build(ctx context.Context, program *frontend.Program, optimizer *opt.Optimizer, backend func(expr.Formula) (vm.Func, error)) (*Model, error) {
	m := &Model{
		Params: program.Params, Warnings: program.Warnings, Dimension: 2,
		vars: program.Vars(), backend: backend, optimizer: optimizer, program: program, found: new(findings),
	}
	var err error
	layer := func(l frontend.Layer) (compiled render.Layer, field expr.Formula) {
		if err != nil {
			return compiled, field
		}
		field = optimizer.Optimize(program.Graph.Formula(l.Field))
		compiled, err = m.compileField(ctx, field)
		if err == nil {
			compiled.Color, err = m.Func(program.Graph.Formula(l.Color[:]...))
		}
		if err == nil && l.HasMaterial {
			compiled.Material, err = m.Func(program.Graph.Formula(l.Material[:]...))
		}
		return compiled, field
	}
	m.Solid, m.field = layer(program.Solid)
	if program.Fill != nil {
		m.Fill = &m.Solid
		if *program.Fill != program.Solid {
			fill, _ := layer(*program.Fill)
			m.Fill = &fill
		}
	}
	for _, curve := range program.Curves {
		compiled, _ := layer(curve)
		m.Curves = append(m.Curves, compiled)
	}
	if err != nil {
		return nil, err
	}
	m.Nodes = m.field.Size()
	isSolid := m.Solid.Interior != nil // only a field that depends on z has one
	if isSolid {
		m.Dimension = 3
	}
	return m, nil
}

// compileField compiles a field, and the specialised forms of it that the renderer prunes with.
func (m *Model) compileField(ctx context.Context, field expr.Formula) (layer render.Layer, err error) {
	if err := ctx.Err(); err != nil {
		return layer, err
	}
	near := specialize.Blends(field)
	layer.Field, err = m.compile(field)
	if err == nil {
		layer.Signs, err = m.compile(specialize.Signs(near))
	}
	if err == nil && field.Uses()[expr.Z] > 0 {
		layer.Interior, err = m.compile(specialize.Interior(near))
	}
	return layer, err
}

func (m *Model) compile(f expr.Formula) (vm.Func, error) {
	compiled, err := m.backend(f)
	if err != nil {
		return nil, fmt.Errorf("cannot use the jit back end: %w", err)
	}
	return compiled.Bind(m.vars)
}
