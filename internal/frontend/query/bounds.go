package query

import (
	"context"
	"math"
	"time"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// An extent is what a search for bounds found.
type extent struct {
	box   bounds.Box
	found bool
	// isDraft says that there was no time to settle the faces.
	isDraft bool
	// cost is that of the search, in steps.
	cost int
	// of keeps the formula's tables alive, as its digest needs.
	of expr.Formula
}

// Bounds gives the axis-aligned bounding box of where f is below zero, or false if that is nowhere.
// An exact box touches the shape; any other surely holds it. Where a shape is endless, so is its box.
func (s *Service) Bounds(f expr.Formula, exact bool) (box bounds.Box, found bool) {
	const cost = 500 // of asking
	s.budget.Spend(cost + s.params.Len())
	vars := s.params.Vars()
	if box, ok := boundsOfOutlines(f, vars); ok {
		return box, true
	}
	s.grids.Compute()
	k := keyOf(f, vars, exact)
	e := s.extent(f, k)
	s.isDraft = s.isDraft || e.isDraft
	// A cached search costs the same, so that the window and the commands refuse the same scripts.
	if !s.paid[k] {
		s.paid[k] = true
		s.budget.SpendOn(e.cost, "finding a shape's ends takes many steps; align, twist or bend one copy, and then move or scale that")
	}
	return e.box, e.found
}

// extent is cached. A draft is kept apart, so that it is never taken for the answer.
func (s *Service) extent(f expr.Formula, k key) extent {
	if !s.IsHasty || s.cache.extents.Has(k) {
		return s.cache.extents.Get(k, func() extent { return s.search(f, k.exact) })
	}
	e := s.cache.draftExtents.Get(k, func() extent { return s.search(f, k.exact) })
	if e.isDraft {
		return e
	}
	return s.cache.extents.Get(k, func() extent { return e })
}

// search narrows the whole world down by branch and bound, with interval arithmetic.
func (s *Service) search(f expr.Formula, exact bool) extent {
	const w, workPerStep = bounds.World, 4
	world := bounds.Box{Lo: [3]float64{-w, -w, -w}, Hi: [3]float64{w, w, w}}
	if f.Uses()[expr.Z] == 0 {
		world.Lo[2], world.Hi[2] = 0, 0
	}
	e, ctx, vars := extent{of: f, cost: 2 * build.CompileCost(f)}, s.budget.Context(), s.params.Vars()
	f = opt.New().Optimize(f)
	signs := s.compile(specialize.Signs(specialize.Blends(f)), vars)
	search := bounds.NewSearch(ctx, signs, world, bounds.Quick)
	if rough, _, _ := search.Result(); bounds.MaxAbs(rough) == w {
		if cases, ok := bounds.SplitTapersAndTwists(f, vars); ok {
			e.cost += search.Work() / workPerStep
			search = bounds.NewSearch(ctx, s.compile(specialize.Signs(cases), vars), rough, bounds.Quick)
		}
	}
	if exact {
		search.Tighten(s.compile(f, vars))
		e.isDraft = !s.settle(search, signs)
	}
	e.cost += search.Work() / workPerStep
	box, found, err := search.Result()
	diag.Stop(err)
	for axis := range 3 {
		box.Lo[axis], box.Hi[axis] = tidyEnds(box.Lo[axis], box.Hi[axis])
	}
	e.box, e.found = box, found
	return e
}

// settle reports whether it had the time. A shape with too much detail to trace keeps the box that intervals gave.
func (s *Service) settle(search *bounds.Search, signs vm.Func) (finished bool) {
	const patience = 12 * time.Millisecond
	ctx := s.budget.Context()
	if s.IsHasty {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, patience)
		defer cancel()
	}
	return search.Settle(boundary.Tracer(ctx, signs)) == nil || ctx.Err() == nil
}

// tidyEnds gives the roundest numbers that float32 could not tell from lo and hi, and infinity
// for the edge of the world.
func tidyEnds(lo, hi float64) (tidyLo, tidyHi float64) {
	const rounding = 0x1p-21
	size := max(math.Mod(math.Abs(lo), bounds.World), math.Mod(math.Abs(hi), bounds.World))
	tidy := func(v float64) float64 {
		if math.Abs(v) == bounds.World {
			return math.Inf(int(v))
		}
		for decimals := range 12 {
			perUnit := math.Pow10(decimals)
			if round := math.Round(v*perUnit) / perUnit; math.Abs(round-v) <= rounding*size {
				return round + 0 // which is never -0
			}
		}
		return v
	}
	return tidy(lo), tidy(hi)
}
