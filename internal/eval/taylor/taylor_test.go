package taylor_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/eval/taylor"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
)

const accuracy = 0.01

// A trial compares enclosures of one function with its samples.
type trial struct {
	*rand.Rand
	f        vm.Func
	sampler  *vm.Evaluator
	enclosed taylor.Evaluator
	trace    vm.Trace
	storage  vm.Tape
	points   vm.Points
	values   [1]vm.Values
}

func newTrial(seed uint64, f vm.Func) *trial {
	return &trial{Rand: rand.New(rand.NewPCG(seed, 2)), f: f, sampler: f.NewEvaluator()}
}

func (t *trial) pointIn(box geom.Box) geom.Vec {
	size := box.Size()
	return geom.Of(box.Lo.Add(geom.XYZ(size.X*t.Float64(), size.Y*t.Float64(), size.Z*t.Float64())).Float32())
}

func (t *trial) at(code *vm.Tape, p geom.Vec) float32 {
	t.points.Set(0, float32(p.X), float32(p.Y), float32(p.Z))
	t.sampler.Batch(code, &t.points, 1, t.values[:])
	return t.values[0].V[0]
}

// crossing bisects between two points on different sides.
func (t *trial) crossing(from, to geom.Vec) geom.Vec {
	inside := t.at(t.f.Tape(), from) < 0
	for range 32 {
		if middle := from.Add(to).Scale(0.5); t.at(t.f.Tape(), middle) < 0 == inside {
			from = middle
		} else {
			to = middle
		}
	}
	return from
}

// check gives a point of the surface in a box, if it comes on one.
func (t *trial) check(box geom.Box) (surface geom.Vec, found bool, err error) {
	known := t.enclosed.Enclose(t.f.Tape(), box, accuracy)
	pruned := t.enclosed.Prune(t.f.Tape(), &t.trace, &t.storage)
	last, wasInside := geom.Vec{}, false
	for i := range 12 {
		p := t.pointIn(box)
		value := t.at(t.f.Tape(), p)
		// A table of sides gives values that have only their signs right.
		if !known.Holds(value) && (tape.NextLookup(t.f.Tape(), 0) == 0 || value < 0 && known.Outside() || !(value < 0) && known.Inside()) {
			return p, false, fmt.Errorf("%g at %v is not in %v", value, p, known.Interval)
		}
		if other := t.at(pruned, p); other < 0 != (value < 0) {
			return p, false, fmt.Errorf("%g at %v is %g once pruned", value, p, other)
		}
		if i > 0 && value < 0 != wasInside {
			surface, found = t.crossing(last, p), true
			half := box.Size().Scale(0.5)
			d := surface.Sub(box.Center())
			e := geom.XYZ(d.X/half.X, d.Y/half.Y, d.Z/half.Z)
			rounding := 0x1p-22 * geom.XYZ(math.Abs(surface.X)/half.X, math.Abs(surface.Y)/half.Y, math.Abs(surface.Z)/half.Z).Norm1()
			isNear := func(m taylor.Model) bool {
				return !(math.Abs(m.At(e)) > m.Remainder+(m.Linear.Norm1()+2*m.Bend())*(rounding+1e-9))
			}
			if known.IsComplete && !slices.ContainsFunc(known.Sheets, isNear) {
				return p, false, fmt.Errorf("the surface at %v is on none of %+v", surface, known.Sheets)
			}
		}
		last, wasInside = p, value < 0
	}
	return surface, found, nil
}

// zoom checks ever smaller boxes, which close in on the surface once they have found it.
func (t *trial) zoom(box geom.Box) error {
	for range 9 {
		p, found, err := t.check(box)
		if err != nil {
			return fmt.Errorf("in %v: %w", box, err)
		}
		if !found {
			p = t.pointIn(box)
		}
		size := box.Size()
		size = geom.XYZ(size.X*(0.1+0.6*t.Float64()), size.Y*(0.1+0.6*t.Float64()), size.Z*(0.1+0.6*t.Float64()))
		lo := t.pointIn(geom.Box{Lo: p.Sub(size), Hi: p})
		box = geom.Box{Lo: lo, Hi: geom.Of(lo.Add(size).Float32())}
		if size := box.Size(); min(size.X, size.Y, size.Z) < 1e-3 {
			break
		}
	}
	return nil
}

func TestRandomFormulasAreEnclosed(t *testing.T) {
	for seed := range uint64(20000) {
		formula := evaltest.NewSource(seed).Formula(2 + int(seed%14))
		if seed%2 == 1 {
			formula = specialize.Signs(formula)
		}
		trial := newTrial(seed, vm.Compile(formula))
		if err := trial.zoom(geom.Around(trial.pointIn(geom.Around(geom.Vec{}, 2)), 3)); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func compile(t *testing.T, src frontend.Source) *model.Model {
	t.Helper()
	m, err := model.Compile(t.Context(), src, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestTheExamplesAreEnclosed(t *testing.T) {
	paths, _ := filepath.Glob("../../../assets/examples/*.zs")
	if len(paths) == 0 {
		t.Fatal("there are no examples")
	}
	zooms := 150
	if testing.Short() {
		zooms = 10
	}
	for _, path := range paths {
		src, err := frontend.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		m := compile(t, src)
		if m.Dimension != 3 {
			continue
		}
		extent, err := m.Extent(t.Context(), nil, render.Quick)
		for seed := 0; seed < zooms && err == nil; seed++ {
			err = newTrial(uint64(seed), m.Solid.Signs).zoom(geom.Box{Lo: geom.Of(geom.FromArray(extent.Lo).Float32()), Hi: geom.Of(geom.FromArray(extent.Hi).Float32())})
		}
		if err != nil {
			t.Errorf("%s: %v", filepath.Base(path), err)
		}
	}
}

// Goroutines share out boxes in any order, so one must leave nothing behind for the next.
func TestAnEvaluatorRemembersNothing(t *testing.T) {
	src, err := frontend.ReadFile("../../../assets/examples/bolt.zs")
	if err != nil {
		t.Fatal(err)
	}
	trial := newTrial(1, compile(t, src).Solid.Signs)
	for range 3000 {
		box := geom.Around(trial.pointIn(geom.Box{Lo: geom.XYZ(17, -7, 0), Hi: geom.XYZ(31, 7, 11)}), 0.05+trial.Float64()/2)
		trial.sampler.Interval(trial.f.Tape(), vm.Box{Lo: box.Lo.Float32(), Hi: box.Hi.Float32()}, &trial.trace)
		code := trial.trace.Simplify(0, &trial.storage)
		if len(trial.enclosed.Atoms(code)) > taylor.MostAtoms {
			continue
		}
		got, want := trial.enclosed.Enclose(code, box, accuracy), new(taylor.Evaluator).Enclose(code, box, accuracy)
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("in %v a used evaluator gives %+v, and a new one %+v", box, got, want)
		}
	}
}

func TestSheetsAreFewAndClose(t *testing.T) {
	for _, c := range []struct {
		script    string
		at        geom.Vec
		sheets    int
		remainder float64
	}{
		{"sphere(10)", geom.XYZ(6, 8, 0), 1, 1e-4},
		{"cylinder(3, 40).rotate(x: 30)", geom.XYZ(3, 0, 0), 1, 1e-3},
		{"torus(20, 5)", geom.XYZ(23, 0, 4), 1, 1e-3},
		{"box(10, 20, 30)", geom.XYZ(5, 10, 15), 3, 1e-4},
		{"box(10, 20, 30).offset(-1)", geom.XYZ(4, 9, 0), 2, 1e-4},
		{"abs(abs(x) - 0.2) < 0.1", geom.Vec{}, 4, 1e-4},
		{"z < 0.3sin(x) * cos(y)", geom.Vec{}, 1, 2e-2},
		{"z < floor(x) / 10", geom.XYZ(0.1, 0, 0), 3, 1e-4},
		{"sphere(10)", geom.XYZ(7, 7, 7), 0, 0},
	} {
		var e taylor.Evaluator
		const half = 0.5
		sheets := e.Enclose(compile(t, frontend.Source{Text: c.script}).Solid.Signs.Tape(), geom.Around(c.at, half), accuracy).Sheets
		var normals []geom.Vec
		for _, m := range sheets {
			slope := m.Linear.Len() / half
			if key := m.Linear.Unit().Scale(2 + m.Center/slope); !slices.ContainsFunc(normals, func(n geom.Vec) bool { return n.Sub(key).Len() < 0.01 }) {
				normals = append(normals, key)
			}
			if !(m.Remainder/slope < c.remainder) {
				t.Errorf("%s: a sheet is good to %g, not %g", c.script, m.Remainder/slope, c.remainder)
			}
		}
		if len(normals) != c.sheets {
			t.Errorf("%s: %d sheets, not %d", c.script, len(normals), c.sheets)
		}
	}
}

// A mesher trusts its samples unless a remainder is wild, so a bump between them must make it so.
func TestASmallBumpIsWild(t *testing.T) {
	for _, bump := range []string{"exp(-(x^2 + y^2) / 0.1)", "1 / (1 + 50(x^2 + y^2))", "smoothstep(0.5, 0, length([x, y]))", "max(0, 1 - 4length([x, y]))^2"} {
		var e taylor.Evaluator
		code := compile(t, frontend.Source{Text: "z < 0.05 * " + bump}).Solid.Signs.Tape()
		if !slices.ContainsFunc(e.Enclose(code, geom.Around(geom.XYZ(3, 2, 0), 8), accuracy).Sheets, func(m taylor.Model) bool {
			return m.Wild/(m.Linear.Len()/8) > 0.02 || m.Bend() > m.Linear.Norm1()
		}) {
			t.Errorf("%s is taken for smooth", bump)
		}
	}
}

func TestARestrictedModelHasTheSameValues(t *testing.T) {
	whole := taylor.Model{Center: 1, Linear: geom.XYZ(2, -3, 5), Squares: geom.XYZ(7, 11, -13), Products: geom.XYZ(17, -19, 23)}
	for axis := range 3 {
		part, e := whole, geom.XYZ(0.3, -0.7, 0.9)
		part.Restrict(axis, -0.5, 0.25)
		outer := e
		outer.Set(axis, -0.5+0.25*e.At(axis))
		if got, want := part.At(e), whole.At(outer); math.Abs(got-want) > 1e-12 {
			t.Errorf("along axis %d it is %g, not %g", axis, got, want)
		}
	}
}
