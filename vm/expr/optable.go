package expr

import (
	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/opcode"
)

// An opInfo is a row of the op table: all that defines an op. Back ends are tested against it, and hot
// loops do not call through it.
type opInfo struct {
	name     string
	arity    int
	commutes bool
	value    func(a, b float32) float32
	// interval is the interval rule.
	interval func(a, b Interval) Interval
	// partials gives the derivatives by a and by b, given the value v; nil means zero.
	partials func(a, b, v float32) (byA, byB float32)
	// givesA stands in for partials if the value is always one of the operands.
	givesA func(a, b float32) bool
	// choose says which operand a selection equals all over a box.
	choose func(a, b Interval) Choice
	// source is the value and the derivatives again, for package shaders.
	source Template
}

var opTable = [opcode.Count]opInfo{
	Axis:  {name: "axis"},
	Var:   {name: "var"},
	Data:  {name: "data"},
	Const: {name: "const"},

	Neg: unary("neg", func(a float32) float32 { return -a }, negInterval, func(_, _ float32) float32 { return -1 }).
		withSource("-a", "-1"),
	Abs: unary("abs", f32.Abs, absInterval, func(a, _ float32) float32 { return pick[float32](a < 0, -1, 1) }).
		withSource("Abs(a)", "Pick(a < 0, -1, 1)"),
	Sqrt: unary("sqrt", f32.Sqrt, sqrtInterval, func(_, v float32) float32 { return 0.5 / v }).
		withSource("Sqrt(a)", "0.5 / v"),
	Square: unary("square", func(a float32) float32 { return a * a }, squareInterval, func(a, _ float32) float32 { return a + a }).
		withSource("a * a", "a + a"),
	Floor: unary("floor", f32.Floor, monotonic(f32.Floor), nil).
		withSource("Floor(a)"),
	Ceil: unary("ceil", f32.Ceil, monotonic(f32.Ceil), nil).
		withSource("Ceil(a)"),
	Round: unary("round", f32.Round, monotonic(f32.Round), nil).
		withSource("Round(a)"),
	Sin: unary("sin", f32.Sin, waveInterval(f32.Sin, 0.25), func(a, _ float32) float32 { return f32.Cos(a) }).
		withSource("Sin(a)", "Cos(a)"),
	Cos: unary("cos", f32.Cos, waveInterval(f32.Cos, 0), func(a, _ float32) float32 { return -f32.Sin(a) }).
		withSource("Cos(a)", "-Sin(a)"),
	Tan: unary("tan", f32.Tan, tanInterval, func(_, v float32) float32 { return 1 + float32(v*v) }).
		withSource("Tan(a)", "1 + v*v"),
	Asin: unary("asin", f32.Asin, arcInterval(f32.Asin), func(a, _ float32) float32 { return 1 / f32.Leg(a) }).
		withSource("Asin(a)", "1 / Leg(a)"),
	Acos: unary("acos", f32.Acos, arcInterval(f32.Acos), func(a, _ float32) float32 { return -1 / f32.Leg(a) }).
		withSource("Acos(a)", "-1 / Leg(a)"),
	Atan: unary("atan", f32.Atan, atanInterval, func(a, _ float32) float32 { return 1 / (1 + float32(a*a)) }).
		withSource("Atan(a)", "1 / (1 + a*a)"),
	Exp: unary("exp", f32.Exp, expInterval, func(_, v float32) float32 { return v }).
		withSource("Exp(a)", "v"),
	Ln: unary("ln", f32.Ln, lnInterval, func(a, _ float32) float32 { return 1 / a }).
		withSource("Ln(a)", "1 / a"),
	Not: unary("not", func(a float32) float32 { return pick[float32](a == 0, 1, 0) }, notInterval, nil).
		withSource("Pick(a == 0, 1, 0)"),
	Rand: unary("rand", f32.Rand, randInterval, nil).
		withSource("Rand(a)"),

	Add: sum,
	Sub: difference,
	Mul: product,
	Div: {
		name: "div", arity: 2, interval: divInterval,
		value:    func(a, b float32) float32 { return a / b },
		partials: func(_, b, v float32) (float32, float32) { return 1 / b, -v / b },
		source:   Template{Value: "a / b", ByA: "1 / b", ByB: "-v / b"},
	},
	Atan2: {
		name: "atan2", arity: 2, value: f32.Atan2, interval: atan2Interval,
		partials: func(y, x, _ float32) (float32, float32) {
			r2 := float32(x*x) + float32(y*y)
			return x / r2, -y / r2
		},
		source: Template{Value: "Atan2(a, b)", ByA: "b / (b*b + a*a)", ByB: "-a / (b*b + a*a)"},
	},
	Compare: {name: "compare", arity: 2, value: f32.Compare, interval: compareInterval, source: Template{Value: "Compare(a, b)"}},
	Mod: {
		name: "mod", arity: 2, value: f32.Mod, interval: modInterval,
		partials: func(a, b, v float32) (float32, float32) { return 1, (v - a) / b },
		source:   Template{Value: "Mod(a, b)", ByA: "1", ByB: "(v - a) / b"},
	},
	Mix: {name: "mix", arity: 2, value: f32.Mix, interval: mixInterval, source: Template{Value: "Mix(a, b)"}},

	Min:                     minimum("min", chooseMin),
	opcode.UnionSign:        minimum("unionsign", chooseUnionSign),
	Max:                     maximum("max", chooseMax),
	opcode.IntersectionSign: maximum("intersectionsign", chooseIntersectionSign),

	And: selection("and", func(a, _ float32) bool { return a == 0 }, chooseAnd, andInterval).
		withSelectionSource("Pick(a == 0, a, b)", "a == 0"),
	Or: selection("or", func(a, _ float32) bool { return a != 0 }, chooseOr, orInterval).
		withSelectionSource("Pick(a != 0, a, b)", "a != 0"),
	NanFill: selection("nanfill", func(a, _ float32) bool { return !f32.IsNaN(a) }, chooseNanFill, nanFillInterval).
		withSelectionSource("NanFill(a, b)", "!IsNaN(a)"),

	opcode.AddRelaxed: sum.relaxed("addrelaxed", chooseAddRelaxed),
	opcode.SubRelaxed: difference.relaxed("subrelaxed", chooseSubRelaxed),
	opcode.MulRelaxed: product.relaxed("mulrelaxed", chooseMulRelaxed),

	opcode.IntervalHull: {name: "intervalhull", arity: 2, value: first, partials: followsFirst, interval: hullInterval, source: justA},
	opcode.Within:       {name: "within", arity: 2, value: first, partials: followsFirst, interval: withinInterval, choose: chooseWithin, source: justA},

	Argument: unknownTable.named("argument"),
	Lookup:   unknownTable.named("lookup"),
}

func first(a, _ float32) float32 { return a }

func followsFirst(_, _, _ float32) (byA, byB float32) { return 1, 0 }

var (
	sum = opInfo{
		name: "add", arity: 2, commutes: true, interval: addInterval,
		value:    func(a, b float32) float32 { return a + b },
		partials: func(_, _, _ float32) (float32, float32) { return 1, 1 },
		source:   Template{Value: "a + b", ByA: "1", ByB: "1"},
	}
	difference = opInfo{
		name: "sub", arity: 2,
		value:    func(a, b float32) float32 { return a - b },
		interval: func(a, b Interval) Interval { return addInterval(a, negInterval(b)) },
		partials: func(_, _, _ float32) (float32, float32) { return 1, -1 },
		source:   Template{Value: "a - b", ByA: "1", ByB: "-1"},
	}
	product = opInfo{
		name: "mul", arity: 2, commutes: true, interval: mulInterval,
		value:    func(a, b float32) float32 { return a * b },
		partials: func(a, b, _ float32) (float32, float32) { return b, a },
		source:   Template{Value: "a * b", ByA: "b", ByB: "a"},
	}
)

func (r opInfo) relaxed(name string, choose func(a, b Interval) Choice) opInfo {
	r.name, r.choose, r.commutes = name, choose, false
	return r
}

func unary(name string, value func(float32) float32, interval func(Interval) Interval, derivative func(a, v float32) float32) opInfo {
	r := opInfo{
		name: name, arity: 1,
		value:    func(a, _ float32) float32 { return value(a) },
		interval: func(a, _ Interval) Interval { return interval(a) },
	}
	if derivative != nil {
		r.partials = func(a, _, v float32) (float32, float32) { return derivative(a, v), 0 }
	}
	return r
}

func minimum(name string, choose func(a, b Interval) Choice) opInfo {
	return opInfo{
		name: name, arity: 2, commutes: true, choose: choose, interval: minInterval,
		value:  func(a, b float32) float32 { return min(a, b) },
		givesA: func(a, b float32) bool { return a < b },
		source: Template{Value: "Min(a, b)", GivesA: "a < b"},
	}
}

func maximum(name string, choose func(a, b Interval) Choice) opInfo {
	return opInfo{
		name: name, arity: 2, commutes: true, choose: choose, interval: maxInterval,
		value:  func(a, b float32) float32 { return max(a, b) },
		givesA: func(a, b float32) bool { return a > b },
		source: Template{Value: "Max(a, b)", GivesA: "a > b"},
	}
}

// selection takes the interval rule for where either operand may be the result.
func selection(name string, givesA func(a, b float32) bool, choose func(a, b Interval) Choice, undecided func(a, b Interval) Interval) opInfo {
	return opInfo{
		name: name, arity: 2, givesA: givesA, choose: choose,
		value: func(a, b float32) float32 { return pick(givesA(a, b), a, b) },
		interval: func(a, b Interval) Interval {
			switch choose(a, b) {
			case OnlyA:
				return a
			case OnlyB:
				return b
			default:
				return undecided(a, b)
			}
		},
	}
}

func pick[T float32 | Interval | Choice | NaNState | Dual](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
