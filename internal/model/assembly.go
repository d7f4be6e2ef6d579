package model

import (
	"context"

	"github.com/zeroset3d/zeroset/internal/f32"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// An Assembly is a model's parts, for asking how they lie among each other. A part is given by
// its place in Names. It is for one goroutine at a time.
type Assembly struct {
	Names []string

	model *Model
	// fields has an output for each part. None is NaN, so they can be joined.
	fields expr.Formula
}

// Assembly has no names if the script gives none.
func (m *Model) Assembly(ctx context.Context) (*Assembly, error) {
	programs, err := m.program.Parts(ctx)
	a := &Assembly{model: m}
	if programs == nil {
		return a, err
	}
	a.fields.Graph = programs[0].Graph
	for _, p := range programs {
		field := p.Graph.Binary(expr.NanFill, p.Solid.Field, p.Graph.Const(f32.Inf))
		a.Names, a.fields.Outputs = append(a.Names, p.Name), append(a.fields.Outputs, field)
	}
	return a, nil
}

// Inside is below zero in a part. Its intervals hold for real numbers.
func (a *Assembly) Inside(part int) (vm.Func, error) {
	return a.model.realSigns(a.optimized(a.fields.Outputs[part]))
}

// Outside is like Inside, for what is in none of some parts.
func (a *Assembly) Outside(parts []int) (vm.Func, error) {
	return a.model.realSigns(a.optimized(a.fields.Graph.Unary(expr.Neg, a.union(parts))))
}

// Near is below zero in some parts, and where their fields are under a margin.
func (a *Assembly) Near(parts []int, margin float64) (vm.Func, error) {
	g := a.fields.Graph
	return a.signs(g.Binary(expr.Sub, a.union(parts), g.Const(float32(margin))))
}

// Shared is below zero in both parts of any pair.
func (a *Assembly) Shared(pairs [][2]int) (vm.Func, error) {
	g, fields := a.fields.Graph, a.fields.Outputs
	shared := g.Const(f32.Inf)
	for _, pair := range pairs {
		shared = g.Binary(expr.Min, shared, g.Binary(expr.Max, fields[pair[0]], fields[pair[1]]))
	}
	return a.signs(shared)
}

func (a *Assembly) union(parts []int) expr.ID {
	union := a.fields.Outputs[parts[0]]
	for _, part := range parts[1:] {
		union = a.fields.Graph.Binary(expr.Min, union, a.fields.Outputs[part])
	}
	return union
}

func (a *Assembly) signs(field expr.ID) (vm.Func, error) {
	return a.model.compile(opt.Signs(a.optimized(field)))
}

func (a *Assembly) optimized(field expr.ID) expr.Formula {
	return a.model.optimizer.Optimize(a.fields.Graph.Formula(field))
}
