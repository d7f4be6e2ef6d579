package model

import (
	"context"
	"maps"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/jit"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// Backends are the names that [Options] take. A model for the GPU is compiled as for auto, since the CPU culls for it.
var Backends = []string{"auto", "vm", "jit", "gpu"}

// Options say how to compile. The zero value is the default.
type Options struct {
	Backend   string
	Optimizer *opt.Optimizer
	// The rest are as in [frontend.Options].
	Set        map[string]string
	Draft      bool
	Cache      *frontend.Cache
	OnFile     func(path string)
	OnProgress func(path string, share float64)
}

// WithSet is o with a value for one more parameter. It leaves o's map alone.
func (o Options) WithSet(name, typed string) Options {
	set := make(map[string]string, len(o.Set)+1)
	maps.Copy(set, o.Set)
	set[name] = typed
	o.Set = set
	return o
}

// scriptBackend runs the fields that a script needs values of. It is nil for the fastest.
func (o Options) scriptBackend() func(expr.Formula) vm.Func {
	if o.Backend == "vm" {
		return vm.Compile
	}
	return nil
}

// Compile is [Parse] and then [Parsed.Compile].
func Compile(ctx context.Context, src frontend.Source, o Options) (*Model, error) {
	parsed, err := Parse(ctx, src, o)
	if err != nil {
		return nil, err
	}
	return parsed.Compile(ctx)
}

// Parsed is a source as a graph, before any optimising or code generation.
type Parsed struct {
	Program *frontend.Program
	// Inputs are the source and the files that it reads.
	Inputs files.Inputs

	options Options
}

// Parse runs a script or reads a graph, and returns the errors of [frontend.Compile].
func Parse(ctx context.Context, src frontend.Source, o Options) (*Parsed, error) {
	inputs := files.Inputs{}
	onFile := func(path string) {
		inputs.Add(path, files.ErrInput)
		if o.OnFile != nil {
			o.OnFile(path)
		}
	}
	program, err := frontend.Compile(ctx, src, frontend.Options{Set: o.Set, Draft: o.Draft, Cache: o.Cache, Backend: o.scriptBackend(), OnFile: onFile, OnProgress: o.OnProgress})
	if err != nil {
		return nil, err
	}
	inputs.Add(src.Name, files.ErrSource)
	return &Parsed{program, inputs, o}, nil
}

// Compile optimises the graph and generates its code, or says why the back end cannot run.
func (p *Parsed) Compile(ctx context.Context) (*Model, error) {
	m, err := FromProgram(ctx, p.Program, p.options)
	if err != nil {
		return nil, err
	}
	m.Inputs = p.Inputs
	return m, nil
}

// FromProgram is [Parsed.Compile] for a program that has no source.
func FromProgram(ctx context.Context, program *frontend.Program, o Options) (*Model, error) {
	optimizer := o.optimizerFor(program)
	if o.Backend != "vm" {
		m, err := build(ctx, program, optimizer, jit.Compile)
		if err == nil || o.Backend == "jit" {
			return m, err
		}
	}
	return build(ctx, program, optimizer, interpret)
}

func (o Options) optimizerFor(program *frontend.Program) *opt.Optimizer {
	if o.Optimizer != nil {
		return o.Optimizer
	}
	return program.Optimizer()
}

func interpret(f expr.Formula) (vm.Func, error) { return vm.Compile(f), nil }
