package model

import (
	"context"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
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
	shared := programs[0].Graph.Formula()
	for _, p := range programs {
		a.Names, shared.Outputs = append(a.Names, p.Name), append(shared.Outputs, p.Solid.Field)
	}
	a.fields = shared.Clone() // an assembly adds nodes, and exports read the parts' own graph
	g := a.fields.Graph
	for i, field := range a.fields.Outputs {
		a.fields.Outputs[i] = g.Binary(expr.NanFill, field, g.Const(f32.Inf))
	}
	return a, nil
}

// Inside is below zero in a part. Its intervals hold for real numbers.
func (a *Assembly) Inside(part int) (vm.Func, error) {
	return a.model.realSigns(a.optimized(a.fields.Outputs[part]))
}

// Outside is like Inside, for what is in none of some parts.
func (a *Assembly) Outside(parts []int) (vm.Func, error) {
	g := a.fields.Graph
	union := g.Const(f32.Inf)
	for _, part := range parts {
		union = g.Binary(expr.Min, union, a.fields.Outputs[part])
	}
	return a.model.realSigns(a.optimized(g.Unary(expr.Neg, union)))
}

// SignConstraints lists some fields that must be below zero at any point of a part, and some that must
// not. So it shows, with no search, that a part is clear of another from which it was cut.
func (a *Assembly) SignConstraints(part int) (below, notBelow map[expr.ID]bool) {
	g := a.fields.Graph
	below, notBelow = map[expr.ID]bool{}, map[expr.ID]bool{}
	for todo := []expr.ID{a.fields.Outputs[part]}; len(todo) > 0; todo = todo[1:] {
		id := signCore(g, todo[0])
		switch n := g.Node(id); {
		case below[id]:
		case n.Op == expr.Max:
			todo = append(todo, n.A, n.B)
		case n.Op == expr.Neg:
			notBelow[signCore(g, n.A)] = true
		}
		below[id] = true
	}
	return below, notBelow
}

// signCore strips positive factors and NaN fills, which do not change where a field is below zero.
func signCore(g *expr.Graph, id expr.ID) expr.ID {
	isPositive := func(id expr.ID) bool {
		v, ok := g.Constant(id)
		return ok && v > 0
	}
	switch n := g.Node(id); {
	case (n.Op == expr.NanFill || n.Op == expr.Mul) && isPositive(n.B):
		return signCore(g, n.A)
	case n.Op == expr.Mul && isPositive(n.A):
		return signCore(g, n.B)
	}
	return id
}

// Shared is below zero in both parts of any pair.
func (a *Assembly) Shared(pairs [][2]int) (vm.Func, error) {
	g, fields := a.fields.Graph, a.fields.Outputs
	shared := g.Const(f32.Inf)
	for _, pair := range pairs {
		shared = g.Binary(expr.Min, shared, g.Binary(expr.Max, fields[pair[0]], fields[pair[1]]))
	}
	return a.model.compile(specialize.Signs(a.optimized(shared)))
}

func (a *Assembly) optimized(field expr.ID) expr.Formula {
	return a.model.optimizer.Optimize(a.fields.Graph.Formula(field))
}
