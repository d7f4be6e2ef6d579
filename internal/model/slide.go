package model

import (
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// With is the model with another number for a parameter. It compiles nothing, and is false where
// [lang.Program.With] is.
func (m *Model) With(name string, number float64) (*Model, bool) {
	program, ok := m.program.With(name, number)
	if !ok {
		return nil, false
	}
	next := *m
	next.program, next.Params, next.vars = program, program.Params, program.Vars()
	next.Solid, next.Curves = rebound(m.Solid, next.vars), nil
	if m.Fill == &m.Solid {
		next.Fill = &next.Solid
	} else if m.Fill != nil {
		next.Fill = new(rebound(*m.Fill, next.vars))
	}
	for _, curve := range m.Curves {
		next.Curves = append(next.Curves, rebound(curve, next.vars))
	}
	return &next, true
}

func rebound(layer render.Layer, vars []float32) render.Layer {
	for _, f := range []*vm.Func{&layer.Field, &layer.Signs, &layer.Interior, &layer.Color} {
		if *f != nil {
			*f, _ = (*f).Bind(vars) // it had no more before
		}
	}
	return layer
}

// Program is what the model was built from.
func (m *Model) Program() *frontend.Program { return m.program }

// Optimizer is what the model was built with.
func (m *Model) Optimizer() *opt.Optimizer { return m.optimizer }

// Mask compiles a field of the model's variables, of which only the sign is needed.
func (m *Model) Mask(f expr.Formula) (vm.Func, error) {
	return m.compile(specialize.Signs(m.optimizer.Optimize(f)))
}
