package query

import (
	"context"
	"errors"
	"fmt"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/memo"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Derivation makes tables from a solid, such as the distance to it.
type Derivation struct {
	// Name tells it from any other, and so spells out the numbers that it was given.
	Name string
	Make func(context.Context, boundary.Solid) (boundary.Derived, error)
	// IsQuick is for one that a draft does not put off.
	IsQuick bool
}

// ErrDraft says that a derivation was put off, so that the script needs a stand-in.
var ErrDraft = errors.New("put off")

type derivedKey struct {
	key
	name   string
	window bounds.Box
}

// A product is what was made from a solid.
type product[T any] struct {
	memo.Result[T]
	// of keeps the formula's tables alive, as its digest needs.
	of expr.Formula
}

// produce makes something from the solid of a formula, or remembers it. It also says whether this compile has yet to be
// charged for that, which it is even for what was cached: so the window and the commands refuse the same scripts.
func produce[T any](s *Service, cache *memo.Map[derivedKey, product[T]], k derivedKey, solid boundary.Solid,
	create func(context.Context, boundary.Solid) (T, error),
) (made product[T], isUnpaid bool) {
	made = cache.Get(k, func() product[T] {
		ctx, f := s.budget.Context(), solid.Formula
		solid.Formula, solid.Backend = specialize.Constants(f, s.params.Vars()), s.bound
		value, err := create(ctx, solid)
		diag.Stop(ctx.Err())
		return product[T]{memo.Result[T]{Value: value, Err: err}, f}
	})
	isUnpaid, s.paidTables[k] = !s.paidTables[k], true
	return made, isUnpaid
}

// stepsPerProduct is the least that one costs.
const stepsPerProduct = 4000

// PutOff makes [Service.Derive] give only what it has cached, from now on.
func (s *Service) PutOff() { s.putsOff = true }

// IsDraft reports whether any derivation has been put off.
func (s *Service) IsDraft() bool { return s.isDraft }

// Derive runs a derivation on the solid of a formula, or remembers what came of that. The place names it for
// [Windows]. The error is [ErrDraft], [boundary.ErrEndless] or the derivation's own.
func (s *Service) Derive(f expr.Formula, d Derivation, place expr.Span) (boundary.Derived, error) {
	s.budget.Spend(build.CompileCost(f))
	vars := s.params.Vars()
	s.grids.Compute()
	k := derivedKey{key: keyOf(f, vars, true), name: d.Name}
	result, err := s.derive(f, d, k, nil)
	if s.Windows == nil || !errors.Is(err, boundary.ErrEndless) {
		return result, err
	}
	k.window = s.Windows.at(place)
	result, err = s.derive(f, d, k, &k.window)
	if s.Windows.areRough {
		result.Warnings = []string{fmt.Sprintf("the model is endless, so this reaches only about %d mm from the origin; trim the model with &", endlessWindow)}
	}
	return result, err
}

func (s *Service) derive(f expr.Formula, d Derivation, k derivedKey, window *bounds.Box) (boundary.Derived, error) {
	if s.putsOff && !d.IsQuick && !s.cache.derived.Has(k) {
		s.isDraft = true
		return boundary.Derived{}, ErrDraft
	}
	made, isUnpaid := produce(s, &s.cache.derived, k, boundary.Solid{Formula: f, Window: window}, d.Make)
	if isUnpaid {
		const stepsPerPiece = 4
		s.budget.SpendOn(stepsPerProduct+stepsPerPiece*made.Value.Size, "finding a shape's boundary takes many steps; offset or fillet one copy, and then move that")
	}
	return made.Value, made.Err
}
