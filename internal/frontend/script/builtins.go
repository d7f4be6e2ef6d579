package script

import (
	"maps"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// takes makes a builtin. The names of its params have spaces between them, and the defaults belong to the last.
// A first param that ends in … gathers all the unnamed arguments.
func takes(params string, run func(*interpreter, []value) value, defaults ...value) *builtin {
	return &builtin{params: strings.Fields(params), variadic: strings.Contains(params, "…"), defaults: defaults, run: run}
}

// builtins are the ops of the graph, and what the library cannot say in .zs. Only the library
// sees the names that start with an underscore.
func builtins() map[string]*builtin {
	pairwise := func(params string, f func(in *interpreter, a, b value) value) *builtin {
		return takes(params, func(in *interpreter, args []value) value {
			return in.zipLeaves(args[0], args[1], func(a, b value) value { return f(in, a, b) })
		})
	}
	binary := func(params string, op expr.Op) *builtin {
		return pairwise(params, func(in *interpreter, a, b value) value { return in.arithmetic(op, a, b) })
	}
	all := map[string]*builtin{
		"atan2": binary("y x", expr.Atan2),
		"mod":   binary("a b", expr.Mod),
		"pow":   pairwise("base exponent", (*interpreter).power),
		"log10": takes("a", log10),
		"min":   takes("values…", fold(expr.Min)),
		"max":   takes("values…", fold(expr.Max)),
		"sum":   takes("values…", fold(expr.Add)),
		"len":   takes("list", length),
		"range": takes("from to step", rangeOf, nothing{}, plain(1)),
		"field": takes("s", fieldOf),

		"print": takes("values…", printValues, &list{}),

		"_compare":  binary("a b", expr.Compare),
		"_weigh":    pairwise("a b", weigh),
		"_turn":     takes("degrees", turn),
		"_random":   takes("keys…", random),
		"_is":       takes("v constant", func(_ *interpreter, args []value) value { return boolean(args[0] == args[1]) }),
		"_is_list":  takes("v", isKind[*list]),
		"_is_text":  takes("v", isKind[text]),
		"_is_field": takes("v", isKind[field]),
	}
	for _, more := range []map[string]*builtin{
		checkBuiltins(),
		combiningBuiltins(),
		distanceBuiltins(),
		edgeBuiltins(),
		geometryBuiltins(),
		gridBuiltins(),
		hullBuiltins(),
		importBuiltins(),
		pointBuiltins(),
		shapeBuiltins(),
		textBuiltins(),
		viewBuiltins(),
	} {
		maps.Copy(all, more)
	}
	for op, f := range unaryOps {
		if op := expr.Op(op); f != nil && op != expr.Neg {
			all[op.String()] = takes("a", func(in *interpreter, args []value) value {
				return in.mapLeaves(args[0], func(a value) value { return in.arithmetic(op, a, a) })
			})
		}
	}
	return all
}

// fold combines its arguments, or the items of a lone list.
func fold(op expr.Op) func(*interpreter, []value) value {
	return func(in *interpreter, args []value) value {
		values := in.needList(args[0])
		if inner, ok := values[0].(*list); ok && len(values) == 1 {
			values = inner.items
		}
		switch {
		case len(values) == 0 && op == expr.Add:
			return plain(0)
		case len(values) == 0:
			in.report.Fail("an empty list has no least or greatest item", "")
		case len(values) == 1:
			return fieldOf(in, values)
		}
		return build.Reduce(values, func(a, b value) value {
			in.budget.Spend(1)
			return in.zipLeaves(a, b, func(a, b value) value { return in.arithmetic(op, a, b) })
		})
	}
}

// log10 is exact for a number that is a power of ten, so that floor counts its digits.
func log10(in *interpreter, args []value) value {
	return in.mapLeaves(args[0], func(a value) value {
		result := in.arithmetic(expr.Div, in.arithmetic(expr.Ln, a, a), plain(math.Ln10))
		if n, ok := result.(number); ok && math.Pow10(int(math.Round(n.v))) == a.(number).v {
			return number{math.Round(n.v), n.node}
		}
		return result
	})
}

func length(in *interpreter, args []value) value {
	if t, ok := args[0].(text); ok {
		return plain(float64(utf8.RuneCountInString(in.needText(t))))
	}
	return plain(float64(len(in.needList(args[0]))))
}

// rangeOf is range(n), or range(from, to, step). The end is left out.
func rangeOf(in *interpreter, args []value) value {
	from, to, step := 0.0, in.needFinite(args[0]), in.needFinite(args[2])
	if args[1] != (nothing{}) {
		from, to = to, in.needFinite(args[1])
	}
	if args[2] == plain(1) {
		in.noteCount(args[0])
		in.noteCount(args[1])
	}
	if step == 0 {
		in.report.Fail("range cannot step by zero", "")
	}
	const rounding = 1e-9 // so that range(0, 2.1, 0.3) stops before 2.1
	n := int(min(max(math.Ceil((to-from)/step-rounding), 0), build.MaxSteps+1))
	in.budget.Spend(4 * n) // for the memory, before it is taken
	items := make([]value, n)
	for i := range items {
		items[i] = plain(from + float64(float64(i)*step)) // not fused, so alike on every processor
	}
	return &list{items: items}
}

func fieldOf(in *interpreter, args []value) value {
	return in.mapLeaves(args[0], func(v value) value {
		if _, ok := v.(number); ok {
			return v
		}
		return field(in.node(v))
	})
}

// weigh is a product in which zero wins, so that a turn about z leaves z out of x and y.
func weigh(in *interpreter, a, b value) value {
	if isZero(a) || isZero(b) {
		return plain(0)
	}
	return in.arithmetic(expr.Mul, a, b)
}

// turn gives the cosine and sine of an angle in degrees, exactly for right angles.
func turn(in *interpreter, args []value) value {
	if n, ok := args[0].(number); ok && n.node == 0 && math.Mod(n.v, 90) == 0 {
		cosines, quarter := [...]float64{1, 0, -1, 0}, int(mod(n.v, 360)/90)
		return in.numbers(cosines[quarter], cosines[(quarter+3)%4])
	}
	angle := in.arithmetic(expr.Mul, args[0], plain(math.Pi/180))
	return in.newList([]value{in.arithmetic(expr.Cos, angle, angle), in.arithmetic(expr.Sin, angle, angle)})
}

// random hashes numbers or fields to [0, 1). Numbers get what a field would.
func random(in *interpreter, args []value) value {
	var bits float32
	node, isField, isPlain := in.builder.Const(0), false, true
	for _, key := range in.leaves(nil, args[0]) {
		n, isNumber := key.(number)
		isField, isPlain = isField || !isNumber, isPlain && n.node == 0
		bits, node = f32.Mix(float32(n.v), bits), in.builder.Binary(expr.Mix, in.node(key), node)
	}
	node = in.builder.Unary(expr.Rand, node)
	switch {
	case isField:
		return field(node)
	case isPlain:
		node = 0
	}
	return number{float64(f32.Rand(bits)), node}
}

func isKind[Kind value](_ *interpreter, args []value) value {
	_, ok := args[0].(Kind)
	return boolean(ok)
}
