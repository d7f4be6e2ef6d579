// Package query answers what a running script asks about a shape's geometry: its bounding box,
// the plan of a loft, and tables that are derived from its boundary. An answer takes a compile and a search, so it is charged to the budget, and cached
// by the formula's hash.
package query

import (
	"fmt"

	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/memo"
	"github.com/zeroset3d/zeroset/internal/frontend/param"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/internal/solid/loft"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Cache keeps answers from one compile to the next. Goroutines may share one. The zero Cache is empty.
type Cache struct {
	extents      memo.Map[key, extent]
	draftExtents memo.Map[key, extent]
	lofts        memo.Map[derivedKey, product[[]loft.Layer]]
	derived      memo.Map[derivedKey, product[boundary.Derived]]
}

// Sweep forgets what has gone out of use. A draft does not ask for all the tables that its script needs.
func (c *Cache) Sweep(afterDraft bool) {
	if !afterDraft {
		c.derived.Sweep()
	}
	c.extents.Sweep()
	c.draftExtents.Sweep()
	c.lofts.Sweep()
}

// A key names a question.
type key struct {
	formula memo.Digest
	// vars spells out the values of the variables that the formula reads.
	vars  string
	exact bool
}

func keyOf(f expr.Formula, vars []float32, exact bool) key {
	var read []float32
	for _, index := range f.Vars() {
		read = append(read, vars[index])
	}
	return key{memo.DigestOf(f), fmt.Sprint(read), exact}
}

// A Service answers the questions of one compile. Each formula's variables must all be parameters.
type Service struct {
	// Windows are for the derivations of endless shapes.
	Windows *Windows
	// IsHasty allows a rough box for a shape whose exact one is slow to find. The compile is then a draft.
	IsHasty bool

	budget  *build.Budget
	params  *param.Set
	grids   *build.Grids
	cache   *Cache
	backend func(expr.Formula) vm.Func
	// paid are the searches that this compile has been charged for.
	paid             map[key]bool
	paidTables       map[derivedKey]bool
	putsOff, isDraft bool
}

// New is given the back end that evaluates the shapes.
func New(budget *build.Budget, params *param.Set, grids *build.Grids, cache *Cache, backend func(expr.Formula) vm.Func) *Service {
	return &Service{budget: budget, params: params, grids: grids, cache: cache, backend: backend, paid: map[key]bool{}, paidTables: map[derivedKey]bool{}}
}

func (s *Service) compile(f expr.Formula, vars []float32) vm.Func {
	bound, _ := s.backend(f).Bind(vars) // it reads no other variables
	return bound
}

func (s *Service) bound(f expr.Formula) vm.Func { return s.compile(f, s.params.Vars()) }
