package model

import (
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
)

// With is the model with another number for a parameter. It compiles nothing, and is false where
// [frontend.Program.With] is.
func (m *Model) With(name string, number float64) (*Model, bool) {
	program, ok := m.program.With(name, number)
	if !ok {
		return nil, false
	}
	next := *m
	next.found = new(findings)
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

// rebound is a layer with other values for its variables.
func rebound(layer render.Layer, vars []float32) render.Layer {
	for _, f := range []*vm.Func{&layer.Field, &layer.Signs, &layer.Interior, &layer.Color, &layer.Material} {
		if *f != nil {
			*f, _ = (*f).Bind(vars) // it cannot fail, as their number is the same
		}
	}
	return layer
}
