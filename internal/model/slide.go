package model

import (
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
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
	bind := func(layer render.Layer) render.Layer {
		for _, f := range []*vm.Func{&layer.Field, &layer.Signs, &layer.Interior, &layer.Color} {
			if *f != nil {
				*f, _ = (*f).Bind(next.vars) // it had as many before
			}
		}
		return layer
	}
	next.Solid, next.Curves = bind(m.Solid), nil
	if m.Fill == &m.Solid {
		next.Fill = &next.Solid
	} else if m.Fill != nil {
		next.Fill = new(bind(*m.Fill))
	}
	for _, curve := range m.Curves {
		next.Curves = append(next.Curves, bind(curve))
	}
	return &next, true
}
