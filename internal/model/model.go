// Package model takes a source all the way to functions that are ready to draw,
// and frames and meshes them. The commands and the window share it.
package model

import (
	"context"
	"errors"
	"fmt"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/jit"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// Backends are the names that [Options] take. A model for the GPU is compiled as for auto, since the CPU culls for it.
var Backends = []string{"auto", "vm", "jit", "gpu"}

// Options say how to compile. The zero value is the default.
type Options struct {
	Backend   string
	Set       map[string]string
	Optimizer *opt.Optimizer
	Cache     *frontend.Cache
	OnFile    func(path string)
}

// scriptBackend runs the fields that a script needs values of. Every back end gives the same.
func (o Options) scriptBackend(f expr.Formula) vm.Func {
	if o.Backend != "vm" {
		if compiled, err := jit.Compile(f); err == nil {
			return compiled
		}
	}
	return vm.Compile(f)
}

// A Model is a compiled source. It never changes.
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

	field     expr.Formula
	vars      []float32
	backend   func(expr.Formula) (vm.Func, error)
	optimizer *opt.Optimizer
	program   *frontend.Program
}

// Backend names what runs the model.
func (m *Model) Backend() string { return m.Solid.Field.Backend() }

func interpret(f expr.Formula) (vm.Func, error) { return vm.Compile(f), nil }

// Compile returns the errors of [lang.Compile], or says why a back end cannot run.
func Compile(ctx context.Context, src frontend.Source, o Options) (*Model, error) {
	inputs := files.Inputs{}
	onFile := func(path string) {
		if inputs.Add(path, files.ErrInput); o.OnFile != nil {
			o.OnFile(path)
		}
	}
	program, err := frontend.Compile(ctx, src, frontend.Options{Set: o.Set, Cache: o.Cache, Backend: o.scriptBackend, OnFile: onFile})
	if err != nil {
		return nil, err
	}
	m, err := FromProgram(ctx, program, o)
	if err != nil {
		return nil, err
	}
	inputs.Add(src.Name, files.ErrSource)
	m.Inputs = inputs
	return m, nil
}

// FromProgram is the rest of [Compile], after the source is read.
func FromProgram(ctx context.Context, program *frontend.Program, o Options) (*Model, error) {
	if o.Optimizer == nil {
		o.Optimizer = program.Optimizer()
	}
	if o.Backend != "vm" {
		m, err := build(ctx, program, o.Optimizer, jit.Compile)
		if err == nil || o.Backend == "jit" {
			return m, err
		}
	}
	return build(ctx, program, o.Optimizer, interpret)
}

// Printed takes the results of [Compile], and gives the lines that the script printed before it ended or failed.
func Printed(m *Model, err error) []string {
	if d, ok := errors.AsType[*frontend.Diagnostic](err); ok {
		return d.Printed
	}
	if m == nil {
		return nil
	}
	return m.program.Printed
}

func build(ctx context.Context, program *frontend.Program, optimizer *opt.Optimizer, backend func(expr.Formula) (vm.Func, error)) (*Model, error) {
	m := &Model{
		Params: program.Params, Warnings: program.Warnings, Dimension: 2,
		vars: program.Vars(), backend: backend, optimizer: optimizer, program: program,
	}
	var err error
	layer := func(l frontend.Layer) (compiled render.Layer, field expr.Formula) {
		if err != nil {
			return compiled, field
		}
		field = optimizer.Optimize(program.Graph.Formula(l.Field))
		if compiled, err = m.compileField(ctx, field); err == nil {
			compiled.Color, err = m.compile(optimizer.Optimize(program.Graph.Formula(l.Color[:]...)))
		}
		return compiled, field
	}
	m.Solid, m.field = layer(program.Solid)
	if program.Fill != nil {
		if m.Fill = &m.Solid; *program.Fill != program.Solid {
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
	if m.Nodes = m.field.Size(); m.Solid.Interior != nil { // only a field that depends on z has one
		m.Dimension = 3
	}
	return m, nil
}

func (m *Model) compileField(ctx context.Context, field expr.Formula) (layer render.Layer, err error) {
	if err := ctx.Err(); err != nil {
		return layer, err
	}
	near := specialize.Blends(field)
	if layer.Field, err = m.compile(field); err == nil {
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
