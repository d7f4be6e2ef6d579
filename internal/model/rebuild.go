package model

import (
	"context"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Rebuilt is a model of a program, made as m was but on another back end.
func (m *Model) Rebuilt(ctx context.Context, program *frontend.Program, backend func(expr.Formula) (vm.Func, error)) (*Model, error) {
	return build(ctx, program, m.optimizer, backend)
}
