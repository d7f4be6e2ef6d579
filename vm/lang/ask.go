package lang

import (
	"hash/maphash"
	"math"

	"github.com/zeroset3d/zeroset/internal/bounds"
	"github.com/zeroset3d/zeroset/internal/memo"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

type boundsCache = memo.Map[searchKey, extent]

type searchKey struct {
	fingerprint uint64
	effort      bounds.Effort
}

var boundsSeed = maphash.MakeSeed()

// An extent is what a search found. Where a shape is endless, so is its box.
type extent struct {
	bounds.Box
	empty bool
	// tables are kept alive, so that no other takes an address that is in the key.
	tables []expr.Table
}

// askBuiltins tell the library where a shape is. _extent and _rough_extent give [low, high],
// or an empty list for an empty shape.
func askBuiltins() map[string]*builtin {
	searching := func(effort bounds.Effort) *builtin {
		return takes("s", func(in *interpreter, args []value) value {
			f := in.formulaOf(args[0])
			in.fixParamsOf(f)
			return in.corners(in.extentOf(f, effort))
		})
	}
	return map[string]*builtin{
		"_extent":       searching(bounds.Keen),
		"_rough_extent": searching(bounds.Quick),
		// A shape that is endless stays so when a slider moves, so this fixes no parameter.
		"_ends_along_x": takes("s", func(in *interpreter, args []value) value {
			e := in.extentOf(in.formulaOf(args[0]), bounds.Quick)
			return boolean(!math.IsInf(e.Size()[0], 0))
		}),
		"_is_flat": takes("s", func(in *interpreter, args []value) value { return boolean(isFlat(in.formulaOf(args[0]))) }),
		"print":    takes("values…", printValues, &list{}),
	}
}

// formulaOf copies a shape's field out of the draft.
func (in *interpreter) formulaOf(v value) expr.Formula {
	s, r := in.needShape(v), in.newResolver()
	f := r.out.Formula(r.resolve(s.field))
	in.spend(r.visits + in.graph.Len()/16)
	return f
}

func isFlat(f expr.Formula) bool { return f.Uses()[expr.Z] == 0 }

func (in *interpreter) fixParamsOf(f expr.Formula) {
	for id, uses := range f.Uses() {
		if n := f.Graph.Node(expr.ID(id)); uses > 0 && n.Op == expr.Var {
			in.fixed[in.graph.Add(n)] = true
		} else if uses > 0 && n.Op == expr.Data {
			in.fixTable(f.Graph.Table(n))
		}
	}
}

func (in *interpreter) extentOf(f expr.Formula, effort bounds.Effort) extent {
	const price = 2_000 // of a search, in steps
	in.spend(price)
	vars := (&Program{Params: in.params}).Vars()
	key, tables := fingerprint(f, vars)
	return in.cache.bounds.Get(searchKey{key, effort}, func() extent {
		e := in.search(f, vars, effort)
		e.tables = tables
		return e
	})
}

// fingerprint hashes all that a formula's values depend on, taking tables by their identity.
func fingerprint(f expr.Formula, vars []float32) (sum uint64, tables []expr.Table) {
	var hash maphash.Hash
	hash.SetSeed(boundsSeed)
	maphash.WriteComparable(&hash, f.Outputs[0])
	for id := range expr.ID(f.Graph.Len()) {
		switch n := f.Graph.Node(id); n.Op {
		case expr.Var:
			maphash.WriteComparable(&hash, [...]expr.ID{expr.ID(n.Op), expr.ID(math.Float32bits(vars[n.Index()]))})
		case expr.Data:
			table := f.Graph.Table(n)
			tables = append(tables, table)
			maphash.WriteComparable(&hash, table)
			if varying, ok := table.(expr.VaryingTable); ok {
				for _, index := range varying.Vars() {
					maphash.WriteComparable(&hash, vars[index])
				}
			}
		default:
			maphash.WriteComparable(&hash, [...]expr.ID{expr.ID(n.Op), n.A, n.B})
		}
	}
	return hash.Sum64(), tables
}

func (in *interpreter) search(f expr.Formula, vars []float32, effort bounds.Effort) extent {
	const w = bounds.World
	e := extent{Box: bounds.Box{Lo: [3]float64{-w, -w, -w}, Hi: [3]float64{w, w, w}}}
	if isFlat(f) {
		e.Lo[2], e.Hi[2] = 0, 0
	}
	narrow := func(f expr.Formula) {
		signs, err := in.backend(opt.Signs(f)).Bind(vars)
		found := false
		if err == nil {
			e.Box, found, err = bounds.Find(in.ctx, signs, e.Box, effort)
		}
		if e.empty = !found; err != nil {
			panic(stop{err})
		}
	}
	f = opt.New().Optimize(f)
	if narrow(opt.Blends(f)); e.Farthest() == w {
		if cases, ok := bounds.Untangled(f, vars); ok {
			narrow(cases)
		}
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
