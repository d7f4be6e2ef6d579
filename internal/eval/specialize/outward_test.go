package specialize_test

import (
	"math"
	"testing"

	"github.com/zeroset3d/zeroset/internal/eval/affine"
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/jit"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// inFloat64 stands in for real numbers.
var inFloat64 = map[expr.Op]func(a, b float64) float64{
	expr.Add: func(a, b float64) float64 { return a + b },
	expr.Sub: func(a, b float64) float64 { return a - b },
	expr.Mul: func(a, b float64) float64 { return a * b },
	expr.Div: func(a, b float64) float64 { return a / b },
	expr.Mod: func(a, b float64) float64 { return a - math.Abs(b)*math.Floor(a/math.Abs(b)) },
	expr.Min: math.Min, expr.Max: math.Max, expr.Atan2: math.Atan2,

	expr.Square: func(a, _ float64) float64 { return a * a },
	expr.Abs:    ofFirst(math.Abs), expr.Sqrt: ofFirst(math.Sqrt), expr.Floor: ofFirst(math.Floor),
	expr.Sin: ofFirst(math.Sin), expr.Cos: ofFirst(math.Cos), expr.Tan: ofFirst(math.Tan), expr.Asin: ofFirst(math.Asin),
	expr.Acos: ofFirst(math.Acos), expr.Atan: ofFirst(math.Atan), expr.Exp: ofFirst(math.Exp), expr.Ln: ofFirst(math.Log),
}

func ofFirst(f func(float64) float64) func(a, b float64) float64 {
	return func(a, _ float64) float64 { return f(a) }
}

// realFormula grows a random formula along with its value at a point, given its constants unrounded.
func realFormula(source evaltest.Source, point [3]float64, size int) (expr.Formula, float64) {
	g, ops := expr.NewGraph(), evaltest.Ops()
	nodes, values := []expr.ID{expr.X, expr.Y, expr.Z}, point[:]
	last := 0
	for size > 0 {
		op, other := ops[source.IntN(len(ops))], source.IntN(len(nodes))
		if inFloat64[op] == nil {
			continue
		}
		b, bValue := nodes[other], values[other]
		if source.IntN(2) == 0 {
			bValue = source.NormFloat64() * 3
			b = g.Const(float32(bValue))
		}
		if op.Arity() == 1 {
			b = nodes[last]
		}
		// Outward leaves a remainder of jumps to float32, and does not allow for overflow or underflow.
		v := inFloat64[op](values[last], bValue)
		size--
		if math.Abs(v) > 1e-9 && math.Abs(v) < 1e9 && (op != expr.Floor || size == 0) {
			nodes, values, last = append(nodes, g.Binary(op, nodes[last], b)), append(values, v), len(nodes)
		}
	}
	return g.Formula(nodes[last]), values[last]
}

func TestOutwardIntervalsAndPlanesHoldRealValues(t *testing.T) {
	const rounds = 2000
	missedByPlain, narrow := 0, 0
	for seed := range rounds {
		source := evaltest.NewSource(uint64(seed))
		var in [3]affine.Forms
		var box vm.Box
		var point, within [3]float64
		for axis := range in {
			center, slope := float32(source.IntN(8192)-4096)/1024, float32(seed%2)/float32(int(1)<<source.IntN(20))
			within[axis] = 2*source.Float64() - 1
			point[axis], box.Lo[axis], box.Hi[axis] = float64(center)+float64(slope)*within[axis], center-slope, center+slope
			in[axis].Set(0, expr.Interval{Lo: box.Lo[axis], Hi: box.Hi[axis]})
			in[axis].Center[0], in[axis].Gradient[axis][0] = center, slope
		}
		f, want := realFormula(source, point, 1+seed%13)
		holds := func(r expr.Interval) bool {
			return r.NaN != expr.AlwaysNaN && float64(r.Lo) <= want && want <= float64(r.Hi)
		}
		over := func(f vm.Func) expr.Interval { return f.NewEvaluator().Interval(f.Tape(), box, nil)[0] }
		if !holds(over(vm.Compile(f))) {
			missedByPlain++
		}
		r := over(vm.Compile(specialize.Outward(f, nil)))
		if !holds(r) {
			t.Errorf("seed %d: %v does not hold %g", seed, r, want)
		}
		if float64(r.Hi-r.Lo) < 1e-4*math.Abs(want) {
			narrow++
		}
		native, err := jit.Compile(specialize.Outward(f, nil))
		if err != nil {
			continue
		}
		var out [1]affine.Forms
		native.NewEvaluator().Engine.(affine.Engine).Affines(native.Tape(), &in, out[:], nil)
		onPlane := float64(out[0].Center[0])
		for axis, epsilon := range within {
			onPlane += float64(out[0].Gradient[axis][0]) * epsilon
		}
		if !holds(out[0].At(0)) || math.Abs(onPlane-want) > float64(out[0].Error[0]) {
			t.Errorf("seed %d: %v and %g ± %g do not both hold %g", seed, out[0].At(0), onPlane, out[0].Error[0], want)
		}
	}
	if missedByPlain < rounds/20 || narrow < rounds/3 {
		t.Errorf("plain intervals missed %d values, and %d outward ones were narrow", missedByPlain, narrow)
	}
}

func TestOutwardStaysTightAtSeams(t *testing.T) {
	g := expr.NewGraph()
	sine := g.Unary(expr.Sin, g.Var(0))
	for name, c := range map[string]struct {
		id   expr.ID
		want float32
	}{
		"the angle of |y|":       {g.Binary(expr.Atan2, g.Unary(expr.Abs, expr.Y), expr.X), math.Pi},
		"a comparison of a sine": {g.Binary(expr.Compare, g.Binary(expr.Sub, sine, sine), g.Const(0)), 0},
	} {
		f := vm.Compile(specialize.Outward(g.Formula(c.id), []float32{0.3}))
		got := f.NewEvaluator().Interval(f.Tape(), vm.Box{Lo: [3]float32{-5, -0.01, 0}, Hi: [3]float32{-4, 0.01, 0}}, nil)[0]
		if !got.Holds(c.want) || got.Hi-got.Lo > 0.01 {
			t.Errorf("%s is %v", name, got)
		}
	}
}
