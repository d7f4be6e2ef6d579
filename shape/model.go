package shape

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/lang"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// Options say how to compile a model.
type Options struct {
	// Name is what messages call the text given to [Parse]. Its extension picks the format, as for
	// [Load], and the files that the text names are looked for beside it.
	Name string
	// Set replaces the values of parameters, by name, as they would be typed: "12.5", "true" or "Ada".
	Set map[string]string
	// Optimizer replaces the usual passes.
	Optimizer *opt.Optimizer
	// Interpret turns off machine code, as happens anyway where it cannot run. The bits are the same.
	Interpret bool
}

// A Model is a compiled shape.
type Model struct {
	compiled *model.Model
	field    *Field
	// Compiling with these options gives the same model again.
	compile compiler
	options model.Options
}

type compiler func(context.Context, model.Options) (*model.Model, error)

func orZero[T Options | View | Sampling | EmitOptions](given *T) T { return *cmp.Or(given, new(T)) }

func (o Options) forModel() model.Options {
	options := model.Options{Set: maps.Clone(o.Set), Optimizer: o.Optimizer, Cache: new(frontend.Cache)}
	if o.Interpret {
		options.Backend = "vm"
	}
	return options
}

func (c compiler) run(ctx context.Context, o model.Options) (*Model, error) {
	compiled, err := c(ctx, o)
	if err != nil {
		return nil, err
	}
	return c.model(compiled, o), nil
}

func (c compiler) model(compiled *model.Model, o model.Options) *Model {
	return &Model{compiled: compiled, field: newField(compiled.Solid.Field), compile: c, options: o}
}

func compileSource(ctx context.Context, src frontend.Source, o *Options) (*Model, error) {
	compile := func(ctx context.Context, o model.Options) (*model.Model, error) { return model.Compile(ctx, src, o) }
	return compiler(compile).run(ctx, orZero(o).forModel())
}

const unnamed = "script"

// Parse compiles text: a script, unless [Options.Name] says otherwise.
func Parse(ctx context.Context, text string, o *Options) (*Model, error) {
	src := frontend.Source{Name: cmp.Or(orZero(o).Name, unnamed)}
	var err error
	if src.Text, err = files.Text(strings.NewReader(text)); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", src.Name, err)
	}
	return compileSource(ctx, src, o)
}

// Load compiles a file: a .zs script, one of Fidget's .rhai scripts, or a graph as .vm, .json or .ir.
func Load(ctx context.Context, path string, o *Options) (*Model, error) {
	src, err := frontend.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return compileSource(ctx, src, o)
}

// Build compiles a shape. The error for a bad argument starts with the line of Go that gave it.
func Build(ctx context.Context, s Shape, o *Options) (*Model, error) {
	if s == (Shape{}) {
		return nil, errors.New("there is nothing to build: this is the zero Shape")
	}
	script := newScript(s)
	m, err := compileSource(ctx, frontend.Source{Name: unnamed, Text: script.text.String()}, o)
	if d, ok := errors.AsType[*lang.Diagnostic](err); ok && d.File == unnamed {
		return nil, fmt.Errorf("%s: %w", script.steps[min(d.Line, len(script.steps))-1].place(), err)
	}
	return m, err
}

// FromFormula compiles a graph that was built node by node. Its outputs are the field, and then its red,
// green and blue if it has colours. Each variable needs a parameter at its index, with a Name and a Number.
func FromFormula(ctx context.Context, f expr.Formula, params []lang.Param, o *Options) (*Model, error) {
	program, err := frontend.FromFormula(f, params, nil)
	if err != nil {
		return nil, err
	}
	own := program.Graph.Formula(program.Solid.Field, program.Solid.Color[0], program.Solid.Color[1], program.Solid.Color[2])
	compile := func(ctx context.Context, o model.Options) (*model.Model, error) {
		next, err := frontend.FromFormula(own, program.Params, o.Set)
		if err != nil {
			return nil, err
		}
		return model.FromProgram(ctx, next, o)
	}
	return compiler(compile).run(ctx, orZero(o).forModel())
}

// With returns the model with another number for a parameter. That takes no compiling, unless
// the number steers the script, as a count does.
func (m *Model) With(ctx context.Context, name string, number float64) (*Model, error) {
	o := m.options.WithSet(name, strconv.FormatFloat(number, 'g', -1, 64))
	if compiled, ok := m.compiled.With(name, number); ok {
		return m.compile.model(compiled, o), nil
	}
	return m.compile.run(ctx, o)
}

// Params lists the parameters, with their values.
func (m *Model) Params() []lang.Param { return slices.Clone(m.compiled.Params) }

// Warnings are what the compiler found doubtful.
func (m *Model) Warnings() []*lang.Diagnostic { return slices.Clone(m.compiled.Warnings) }

// Dimension is 3 if the field depends on z, and otherwise 2.
func (m *Model) Dimension() int { return m.compiled.Dimension }

// Parts lists the names of the parts, or nil if there are none.
func (m *Model) Parts(ctx context.Context) ([]string, error) { return m.compiled.PartNames(ctx) }

// Field evaluates the model.
func (m *Model) Field() *Field { return m.field }

// Layer has the compiled functions, for packages vm, render, mesh and contour.
func (m *Model) Layer() render.Layer { return m.compiled.Solid }
