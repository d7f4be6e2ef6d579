package frontend_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

type place = [3]float64

// A gauge reads a script's field and its gradient.
type gauge func(at place) (value float64, gradient place)

func bound(t *testing.T, p *frontend.Program, f expr.Formula) vm.Func {
	t.Helper()
	compiled, err := vm.Compile(f).Bind(p.Vars())
	if err != nil {
		t.Fatal(err)
	}
	return compiled
}

func gaugeOf(t *testing.T, script string) gauge {
	t.Helper()
	p := compile(t, script)
	f := bound(t, p, opt.New().Optimize(p.Graph.Formula(p.Solid.Field)))
	e, out := f.NewEvaluator(), make([]expr.Dual, 1)
	return func(at place) (float64, place) {
		if err := e.GradientSlice(f.Tape(), []float32{float32(at[0])}, []float32{float32(at[1])}, []float32{float32(at[2])}, out); err != nil {
			t.Fatal(err)
		}
		return float64(out[0].Value), place{float64(out[0].D[0]), float64(out[0].D[1]), float64(out[0].D[2])}
	}
}

func (g gauge) at(p place) float64 {
	v, _ := g(p)
	return v
}

func apart(a, b place) float64 { return math.Hypot(math.Hypot(a[0]-b[0], a[1]-b[1]), a[2]-b[2]) }

func stepped(from, direction place, by float64) place {
	return place{from[0] + by*direction[0], from[1] + by*direction[1], from[2] + by*direction[2]}
}

// scatter gives points within reach of the origin. Half have whole coordinates, to land on axes and edges.
func scatter(n int, reach place) []place {
	random, points := rand.New(rand.NewPCG(3, 4)), make([]place, n)
	for i := range points {
		for axis, r := range reach {
			if points[i][axis] = r * (2*random.Float64() - 1); i%2 == 1 {
				points[i][axis] = math.Round(points[i][axis])
			}
		}
	}
	return points
}

func checkField(t *testing.T, script string, reach place, within float64, want func(place) float64) {
	t.Helper()
	g := gaugeOf(t, script)
	for _, at := range scatter(1500, reach) {
		if got, want := g.at(at), want(at); !(math.Abs(got-want) <= within) {
			t.Errorf("%.200s at %v: got %g, want %g", script, at, got, want)
			return
		}
	}
}

func distanceToPath(p place, path []place) float64 {
	nearest := math.Inf(1)
	for i, b := range path[1:] {
		a := path[i]
		span, from := stepped(b, a, -1), stepped(p, a, -1)
		share := (span[0]*from[0] + span[1]*from[1] + span[2]*from[2]) / max(span[0]*span[0]+span[1]*span[1]+span[2]*span[2], 1e-30)
		miss := stepped(from, span, -min(max(share, 0), 1))
		nearest = min(nearest, miss[0]*miss[0]+miss[1]*miss[1]+miss[2]*miss[2])
	}
	return math.Sqrt(nearest)
}

// filled is the signed distance to a closed path, by counting a ray's crossings.
func filled(corners []place) func(place) float64 {
	path := slices.Concat(corners, corners[:1])
	return func(p place) float64 {
		d := distanceToPath(p, path)
		for i, b := range path[1:] {
			if a := path[i]; (a[1] > p[1]) != (b[1] > p[1]) && p[0] < a[0]+(b[0]-a[0])*(p[1]-a[1])/(b[1]-a[1]) {
				d = -d
			}
		}
		return d
	}
}

// around gives n points in a ring, the first at an angle in radians.
func around(n int, first float64, radius func(i int) float64) (points []place) {
	for i := range n {
		sin, cos := math.Sincos(first + 2*math.Pi*float64(i)/float64(n))
		points = append(points, place{radius(i) * cos, radius(i) * sin})
	}
	return points
}

func spelled(points []place, axes int) string {
	var items []string
	for _, p := range points {
		items = append(items, strings.ReplaceAll(fmt.Sprint(p[:axes]), " ", ", "))
	}
	return "[" + strings.Join(items, ", ") + "]"
}

var sheet = place{14, 14}

func TestRegularPolygonsAndStars(t *testing.T) {
	for _, n := range []int{3, 4, 5, 6, 7, 11, 16, 33, 100} {
		checkField(t, fmt.Sprintf("ngon(%d, 9)", n), sheet, 2e-5, filled(around(n, 0, func(int) float64 { return 9 })))
		for _, inner := range []float64{1, 4, 8.5, 12} {
			corners := around(2*n, math.Pi/2, func(i int) float64 { return []float64{9, inner}[i%2] })
			checkField(t, fmt.Sprintf("star(%d, 9, %g)", n, inner), sheet, 2e-5, filled(corners))
		}
	}
}

func TestPolygonsAreTrueDistances(t *testing.T) {
	spiral := make([]place, 120)
	for i := range 60 {
		sin, cos := math.Sincos(float64(i) / 4)
		r := 2 + float64(i)/6
		spiral[i], spiral[119-i] = place{r * cos, r * sin}, place{(r - 1) * cos, (r - 1) * sin}
	}
	for _, corners := range [][]place{
		{{0, 0}, {9, 0}, {0, 5}},
		{{0, 5}, {9, 0}, {9, 0}, {0, 0}, {0, 5}}, // clockwise, with points twice
		{{-9, -9}, {9, -9}, {9, 9}, {3, 9}, {3, 0}, {-3, 0}, {-3, 9}, {-6, 9}, {-9, 9}},
		{{-9, -5}, {9, 5}, {9, -5}, {-9, 5}},
		{{0, 10}, {6, -8}, {-9, 3}, {9, 3}, {-6, -8}},
		spiral,
		around(500, 0, func(i int) float64 { return 9 + 3*math.Sin(float64(i*i)) }),
		scatter(40, sheet),
	} {
		checkField(t, "polygon("+spelled(corners, 2)+")", sheet, 2e-5, filled(corners))
	}
}

func TestGradientsRightOnTheSurface(t *testing.T) {
	const step = "polygon([[0, 0], [8, 0], [8, 2], [2, 2], [2, 6], [0, 6]])"
	for _, c := range []struct {
		script   string
		at, want place
	}{
		{step, place{4, 0}, place{0, -1}}, {step, place{4, 2}, place{0, 1}}, {step, place{2, 4}, place{1}}, {step, place{0, 1}, place{-1}},
		{"ngon(4, 4).rotate(45)", place{math.Sqrt(8), 1}, place{1}},
		{"ellipse(8, 2)", place{-8}, place{-1}}, {"ellipsoid(8, 2, 4)", place{0, 0, 4}, place{0, 0, 1}},
		{"gear(20, 2)", place{22}, place{1}}, {"thread(8, 1, 5)", place{4}, place{1}},
	} {
		v, gradient := gaugeOf(t, c.script)(c.at)
		if size := apart(gradient, place{}); math.Abs(v) > 1e-5 || size > 4 || !(apart(stepped(place{}, gradient, 1/size), c.want) < 1e-4) {
			t.Errorf("%s at %v: got %g with the gradient %v, want 0 and %v", c.script, c.at, v, gradient, c.want)
		}
	}
}

// A polygon that is long enough to be a table is the same field, though it crosses itself.
func TestLongPolygonsAreTables(t *testing.T) {
	corners := around(700, 0, func(i int) float64 { return 2 + 9*math.Sin(float64(i)*math.Pi/70) })
	script := "polygon(" + spelled(corners, 2) + ")"
	checkField(t, script, sheet, 2e-5, filled(corners))
	if p := compile(t, script); p.Graph.Formula(p.Solid.Field).Size() > 20 {
		t.Error("it is a formula")
	}
	spiky := around(600, 0, func(i int) float64 { return float64(1 + 10*(i%2)) })
	if p := compile(t, "polygon("+spelled(spiky, 2)+")"); p.Graph.Formula(p.Solid.Field).Size() < 600 {
		t.Error("a thicket of long edges is a table")
	}
}

// Intervals settle every small tile that is clear of the outline, and leave a short tape on it.
func TestLargePolygonsPrune(t *testing.T) {
	corners := around(180, 0, func(i int) float64 { return 9 + 3*math.Sin(float64(i)*math.Pi/30) })
	p, distance := compile(t, "polygon("+spelled(corners, 2)+")"), filled(corners)
	f := bound(t, p, specialize.Signs(opt.New().Optimize(p.Graph.Formula(p.Solid.Field))))
	e := f.NewEvaluator()
	for _, at := range append(scatter(300, sheet), corners[:60]...) {
		var trace vm.Trace
		lo := point{float32(at[0]) - 0.1, float32(at[1]) - 0.1}
		r := e.Interval(f.Tape(), vm.Box{Lo: lo, Hi: point{lo[0] + 0.2, lo[1] + 0.2}}, &trace)[0]
		if math.Abs(distance(at)) > 0.3 && !r.Inside() && !r.Outside() {
			t.Fatalf("near %v it is from %g to %g", at, r.Lo, r.Hi)
		}
		if short := trace.Simplify(0, new(vm.Tape)); math.Abs(distance(at)) < 0.1 && short.Len() > f.Tape().Len()/10 {
			t.Fatalf("near %v, %d of %d instructions are left", at, short.Len(), f.Tape().Len())
		}
	}
}

func TestStrokesFollowTheirPoints(t *testing.T) {
	var curve, turn []place
	for i := range 33 {
		s := float64(i) / 32
		curve = append(curve, place{-9*(1-s)*(1-s)*(1-s) + 9*s*s*s, 3*12*s*(1-s)*(1-s) - 3*6*s*s*(1-s)})
	}
	for i := range 65 {
		sin, cos := math.Sincos(math.Pi/2 - float64(i)/64*1.5*math.Pi)
		turn = append(turn, place{2 + 5*cos, 5*sin - 1})
	}
	for points, path := range map[string][]place{
		"[[0, 0], [0, 0]]":                              {{}, {}},
		"[[-9, 0], [[0, 7], [], [[0, 7]]], [3, -8]]":    {{-9, 0}, {0, 7}, {3, -8}},
		"bezier([[0, 0], [4, 8], [8, 0]], steps: 2)":    {{}, {4, 4}, {8, 0}},
		"bezier([[-9, 0], [0, 12], [0, -6], [9, 0]])":   curve,
		"[arc(5, 90, -180, center: [2, -1]), [-9, -9]]": append(turn, place{-9, -9}),
	} {
		checkField(t, "stroke("+points+", 3)", sheet, 2e-5, func(p place) float64 { return distanceToPath(p, path) - 1.5 })
	}
}

func TestEllipsesAreNearlyTrueDistances(t *testing.T) {
	if testing.Short() {
		t.Skip("brute force is slow")
	}
	for _, r := range [][2]float64{{8, 8}, {9, 8}, {6, 12}, {12, 4}, {13, 0.5}} {
		outline := around(4000, 0, func(int) float64 { return 1 })
		for i, p := range outline {
			outline[i] = place{r[0] * p[0], r[1] * p[1]}
		}
		checkField(t, fmt.Sprintf("ellipse(%g, %g)", r[0], r[1]), place{r[0] + 3, r[1] + 3}, min(r[0], r[1])/10000, filled(outline))
	}
}

func TestSizesStayVariables(t *testing.T) {
	for _, script := range []string{
		"ellipse(a, 2a)", "ngon(5, a)", "star(5, 2a, a)", "polygon([[0, 0], [a, 0], [a, 1], [1, 1], [0, a]])",
		"stroke([bezier([[0, 0], [a, 0], [a, a]]), arc(a, 0, 10a, center: [a, 0])], a)",
		"capsule([a, 0, 0], [0, 0, a], a)", "ellipsoid(a, 1, 2)", "thread(4a, a / 2, a, a / 10)", "gear(9, a, 5a, a / 50)",
	} {
		moved, fresh := compile(t, "param a = 4\n"+script), compile(t, "a = 5\n"+script)
		if !moved.Params[0].IsVariable {
			t.Errorf("%s fixes its parameter", script)
		}
		moved.Params[0].Number = 5
		for _, at := range scatter(50, place{14, 14, 3}) {
			at := point{float32(at[0]), float32(at[1]), float32(at[2])}
			if got, want := valueAt(moved, moved.Solid.Field, at), valueAt(fresh, fresh.Solid.Field, at); !(math.Abs(got-want) < 2e-3) {
				t.Fatalf("%s at %v: got %g, want %g", script, at, got, want)
			}
		}
	}
}

// Corners slide over each other on a small grid. The script must run again before the old formula goes wrong.
func TestSlidingAPolygonNeverGivesAWrongShape(t *testing.T) {
	random, slid, refused := rand.New(rand.NewPCG(7, 8)), 0, 0
	for range 400 {
		corners := make([]place, 4+random.IntN(4))
		for i := range corners {
			corners[i] = place{float64(random.IntN(7)), float64(random.IntN(7))}
		}
		script := fmt.Sprintf("param a = %g; polygon([[a, %g], %s])", corners[0][0], corners[0][1], spelled(corners[1:], 2))
		p, err := frontend.Compile(t.Context(), frontend.Source{Text: script}, frontend.Options{})
		for a := -2.0; a < 9 && err == nil; a += 0.5 {
			moved, ok := p.With("a", a)
			if !ok {
				refused++
				continue
			}
			slid, corners[0][0] = slid+1, a
			for _, at := range scatter(30, place{5, 5}) {
				at = stepped(at, place{1, 1}, 3)
				if got, want := valueAt(moved, moved.Solid.Field, point{float32(at[0]), float32(at[1])}), filled(corners)(at); !near(got, want) {
					t.Fatalf("%s with a = %g, at %v: got %g, want %g", script, a, at, got, want)
				}
			}
		}
	}
	if slid < 400 || refused < 400 {
		t.Errorf("%d slid, and %d were refused", slid, refused)
	}
}

func TestFlatShapesRefuseWrongArguments(t *testing.T) {
	checkRefusals(t, map[string]string{
		"ellipse(3, 0)":                           "ry cannot be 0",
		"ngon(2, 5)":                              "n cannot be 2",
		"ngon(6, -5)":                             "r cannot be -5",
		"star(4.5, 5, 2)":                         "n cannot be 4.5",
		`star(5, 5, "2")`:                         "inner must be a number",
		"polygon([[0, 0], [1, 1]])":               "at least 3 points, not 2",
		"polygon([0, 0, 1, 1, 0, 1])":             "point 1 must be [x, y], not a list of 6",
		"polygon([[0, 0], [1, 1, 1], [0, 1]])":    "point 2 must be [x, y]",
		"polygon([[0, 0], [1, 1], 5])":            "point 3 must be [x, y], not a number",
		"polygon([[0, 0], [1, 1], [2, 2]])":       "enclose nothing",
		"polygon(for i in range(999) { [i, 0] })": "enclose nothing",
		"polygon([[0, 0], [1, z], [2, 0]])":       "point 2 depends on",
		"polygon([[0, 0], [1, 1 / 0], [2, 0]])":   "a coordinate of point 2 cannot be +Inf",
		"polygon(arc(9, 0, 360, steps: 20000))":   "at most 20000",
		"polygon(circle(2))":                      "must be a list, not a shape",
		"stroke([[0, 0]], 1)":                     "at least 2 points",
		"stroke([[0, 0], [1, 1]], -1)":            "width cannot be -1",
		`bezier([[0, 0], [1, "1"]])`:              "a coordinate of point 2",
		"bezier([[0, 0], [1, 1]], 0)":             "steps cannot be 0",
		"bezier(arc(1, 0, 90, steps: 100))":       "at most 100 points, not 101",
		"arc(-1, 0, 90)":                          "r cannot be -1",
		"arc(1, 0, 90, 5)":                        "center must be [x, y]",
	})
}
