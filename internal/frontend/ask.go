package frontend

import (
	"fmt"
	"math"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/internal/frontend/memo"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

type boundsCache = memo.Map[searchKey, extent]

type searchKey struct {
	formula digest
	// vars spells out the values of the variables that it reads.
	vars  string
	exact bool
}

// An extent is what a search found. Where a shape is endless, so is its box.
type extent struct {
	bounds.Box
	empty bool
	// price is that of the search, in steps.
	price int
	// of keeps the formula's tables alive, as its digest needs.
	of expr.Formula
}

// askBuiltins tell the library where a shape is. _extent and _rough_extent give [low, high],
// or an empty list for an empty shape. The first touches the shape, and the second surely holds it.
func askBuiltins() map[string]*builtin {
	searching := func(exact bool) *builtin {
		return takes("s", func(in *interpreter, args []value) value {
			f := in.formulaOf(args[0])
			e := in.extentOf(f, exact)
			in.fixParamsOf(f)
			return in.corners(e)
		})
	}
	return map[string]*builtin{
		"_extent":       searching(true),
		"_rough_extent": searching(false),
		"_spread":       takes("s", spreadOf),
		// A shape that is endless stays so when a slider moves, so this fixes no parameter.
		"_ends_along_x": takes("s", func(in *interpreter, args []value) value {
			e := in.extentOf(in.formulaOf(args[0]), false)
			return boolean(!math.IsInf(e.Size()[0], 0))
		}),
		"_is_flat": takes("s", func(in *interpreter, args []value) value { return boolean(!in.dependsOnZ(in.needShape(args[0]).field)) }),
		"print":    takes("values…", printValues, &list{}),
	}
}

// formulaOf copies a shape's field out of the draft.
func (in *interpreter) formulaOf(v value) expr.Formula {
	return in.copyOf(in.needShape(v).field).Clone()
}

func isFlat(f expr.Formula) bool { return f.Uses()[expr.Z] == 0 }

func (in *interpreter) fixParamsOf(f expr.Formula) {
	for _, index := range f.Vars() {
		in.fixed[in.graph.Var(index)] = true
	}
}

// keyOf names a search of f, and gives the variables to run it with.
func (in *interpreter) keyOf(f expr.Formula, exact bool) (key searchKey, vars []float32) {
	vars = Vars(in.params)
	var read []float32
	for _, index := range f.Vars() {
		if index >= firstCellVar {
			in.fail(in.here, "a shape that depends on a map's cell has no one size", "make the shape outside the map's function")
		}
		read = append(read, vars[index])
	}
	return searchKey{digestOf(f), fmt.Sprint(read), exact}, vars
}

func (in *interpreter) extentOf(f expr.Formula, exact bool) extent {
	const price = 500 // of asking, in steps
	in.spend(price + len(in.params))
	key, vars := in.keyOf(f, exact)
	if e, ok := extentOfOutlines(f, vars); ok {
		return e
	}
	in.computeGrids()
	e := in.cache.bounds.Get(key, func() extent { return in.search(f, vars, exact) })
	if !in.searched[key] { // with a cache or without, so that the window and the commands refuse the same scripts
		if in.searched[key] = true; in.steps+e.price > maxSteps {
			in.outOfSteps("finding a shape's ends takes many steps; align, twist or bend one copy, and then move or scale that")
		}
		in.spend(e.price)
	}
	return e
}

// compilingPrice is the steps that it costs to optimise and compile f.
func compilingPrice(f expr.Formula) int { return 500 + 8*f.Size() }

func (in *interpreter) search(f expr.Formula, vars []float32, exact bool) extent {
	const w, workPerStep = bounds.World, 4
	e := extent{of: f, Box: bounds.Box{Lo: [3]float64{-w, -w, -w}, Hi: [3]float64{w, w, w}}}
	if isFlat(f) {
		e.Lo[2], e.Hi[2] = 0, 0
	}
	compile := func(f expr.Formula) vm.Func {
		bound, _ := in.backend(f).Bind(vars) // it reads no other variables
		return bound
	}
	e.price, f = 2*compilingPrice(f), opt.New().Optimize(f)
	s := bounds.NewSearch(in.ctx, compile(specialize.Signs(specialize.Blends(f))), e.Box, bounds.Quick)
	if rough, _, _ := s.Result(); rough.Farthest() == w {
		if cases, ok := bounds.Untangled(f, vars); ok {
			e.price += s.Work() / workPerStep
			s = bounds.NewSearch(in.ctx, compile(specialize.Signs(cases)), rough, bounds.Quick)
		}
	}
	if exact {
		s.Touch(compile(f))
	}
	e.price += s.Work() / workPerStep
	box, found, err := s.Result()
	if e.Box, e.empty = box, !found; err != nil {
		panic(stop{err})
	}
	for axis := range 3 {
		e.Lo[axis], e.Hi[axis] = tidyEnds(e.Lo[axis], e.Hi[axis])
	}
	return e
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

func (in *interpreter) corners(e extent) value {
	if e.empty {
		return in.newList(nil)
	}
	point := func(p [3]float64) value { return in.newList([]value{plain(p[0]), plain(p[1]), plain(p[2])}) }
	return in.newList([]value{point(e.Lo), point(e.Hi)})
}
