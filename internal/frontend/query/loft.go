package query

import (
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/memo"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/internal/solid/loft"
	"github.com/zeroset3d/zeroset/vm/expr"
)

type loftPlan struct {
	memo.Result[[]loft.Layer]
	// of keeps the formula's tables alive, as its digest needs.
	of expr.Formula
}

// Loft is [loft.Plan] for a formula's two outputs. Outlines are quick to trace, so a draft does not put it off.
func (s *Service) Loft(f expr.Formula) ([]loft.Layer, error) {
	const cost = 500 // of asking
	s.budget.Spend(cost + s.params.Len())
	s.grids.Compute()
	ctx, vars := s.budget.Context(), s.params.Vars()
	k := keyOf(f, vars, true)
	plan := s.cache.lofts.Get(k, func() loftPlan {
		layers, err := loft.Plan(ctx, boundary.Solid{Formula: specialize.Constants(f, vars), Backend: s.bound})
		diag.Stop(ctx.Err())
		return loftPlan{memo.Result[[]loft.Layer]{Value: layers, Err: err}, f}
	})
	if !s.paid[k] {
		const stepsEach = 4000
		s.paid[k] = true
		s.budget.SpendOn(2*build.CompileCost(f)+stepsEach*(1+len(plan.Value)), "matching a loft's ends takes many steps; loft one copy, and then move that")
	}
	return plan.Value, plan.Err
}
