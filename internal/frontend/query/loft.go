package query

import (
	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/internal/solid/loft"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Loft is [loft.Plan] for a formula's two outputs. Outlines are quick to trace, so a draft does not put it off.
func (s *Service) Loft(f expr.Formula) ([]loft.Layer, error) {
	const cost = 500 // of asking
	s.budget.Spend(cost + s.params.Len())
	s.grids.Compute()
	k := derivedKey{key: keyOf(f, s.params.Vars(), true), name: "loft"}
	plan, isUnpaid := produce(s, &s.cache.lofts, k, boundary.Solid{Formula: f}, loft.Plan)
	if isUnpaid {
		s.budget.SpendOn(2*build.CompileCost(f)+stepsPerProduct*(1+len(plan.Value)), "matching a loft's ends takes many steps; loft one copy, and then move that")
	}
	return plan.Value, plan.Err
}
