package frontend_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/jit"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/mesh"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// awkwardSolid makes a script with flush cuts, narrow spikes and warps. It lies within 70 mm of the origin.
func awkwardSolid(seed int) string {
	r := rand.New(rand.NewPCG(uint64(seed), 19))
	oneOf := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	w, d, h := 8+r.IntN(30), 6+r.IntN(14), 4+r.IntN(12)
	block, rod := fmt.Sprintf("box(%d, %d, %d)", w, d, h), fmt.Sprintf("cylinder(%d / 2, %d)", d, h)
	s := oneOf(
		block, rod,
		fmt.Sprintf("%s - %[1]s.move(x: %d)", block, 1+r.IntN(w-1)),
		fmt.Sprintf("%s - box(60, 60, %d / 2).move(z: %[2]d / 4)", oneOf(block, rod), h),
		fmt.Sprintf("%s - %[1]s.move(z: %d)", rod, 1+r.IntN(h-1)),
		fmt.Sprintf("%s - (%[1]s & x + y > %d)", oneOf(block, rod, "sphere(9)"), r.IntN(3)),
		fmt.Sprintf("%s + cylinder(0.2, %d + 2.5).move(1, 2, 1)", block, h),
		fmt.Sprintf("(%s + sphere(4).move(z: 20)) - sphere(4).move(z: 20)", block),
		fmt.Sprintf("ngon(%d, %d / 2).extrude(%d) - circle(2)", 3+r.IntN(5), d, h),
		fmt.Sprintf("torus(%d, 2) & %s", d/2, block),
	)
	for range r.IntN(3) {
		s = "(" + s + ")" + oneOf(
			fmt.Sprintf(".rotate(%d, %d, %d)", r.IntN(360), r.IntN(360), r.IntN(360)),
			fmt.Sprintf(".rotate(y: %d)", r.IntN(360)),
			fmt.Sprintf(".move(%.1f, %.1f, %.1f)", 5*r.Float64(), 5*r.Float64(), 5*r.Float64()),
			fmt.Sprintf(".bend(%d, 60)", 20+r.IntN(100)),
			fmt.Sprintf(".twist(%d, -9, 9)", r.IntN(200)),
			fmt.Sprintf(".taper(%.1f, -9, 9)", 0.3+r.Float64()),
			fmt.Sprintf(".scale(x: %.1f)", 0.3+r.Float64()),
		)
	}
	return s
}

// meshedBox is the box of a script's mesh, or false if that is empty.
func meshedBox(t *testing.T, script string, tolerance float64) (box bounds.Box, found bool) {
	t.Helper()
	p := compile(t, script)
	signs := boundary.Solid{Formula: p.Graph.Formula(p.Solid.Field), Backend: fastest}.Signs()
	all := bounds.Box{Lo: [3]float64{-70, -70, -70}, Hi: [3]float64{70, 70, 70}}
	m, err := mesh.Build(t.Context(), signs, render.Sampling{Bounds: all, Cell: 0.25, Tolerance: tolerance})
	if errors.Is(err, mesh.ErrEmpty) {
		return box, false
	} else if err != nil {
		t.Fatal(err)
	}
	box = m.Pieces[0].Bounds
	for _, piece := range m.Pieces {
		box = bounds.Union(box, piece.Bounds)
	}
	return box, true
}

func boundsWith(t *testing.T, shape string, o frontend.Options) (box [2][3]float64, isDraft bool) {
	t.Helper()
	p, err := frontend.Compile(t.Context(), frontend.Source{Text: "print(bounds(" + shape + ")); x"}, o)
	if err == nil {
		err = json.Unmarshal([]byte(p.Printed[0]), &box)
	}
	if err != nil {
		t.Fatalf("%s: %v", shape, err)
	}
	return box, p.IsDraft
}

var boundsSeeds = flag.Int("bounds", 48, "how many random solids have their bounds compared with their meshes")

func TestBoundsAreThoseOfTheMesh(t *testing.T) {
	const tolerance = 0.01
	for seed := range *boundsSeeds {
		script := awkwardSolid(seed)
		want, found := meshedBox(t, script, tolerance)
		if !found {
			continue
		}
		got, _ := boundsWith(t, script, frontend.Options{})
		for axis := range 3 {
			if off := max(math.Abs(got[0][axis]-want.Lo[axis]), math.Abs(got[1][axis]-want.Hi[axis])); off > tolerance+bounds.DefaultTolerance(want) {
				t.Errorf("seed %d, %s: got %v, want %v", seed, script, got, want)
				break
			}
		}
	}
}

func TestBoundsIgnoreGhosts(t *testing.T) {
	for shape, want := range map[string]string{
		"box(20, 20, 20) - box(30, 30, 10).move(z: 5)":                        "[[-10, -10, -10], [10, 10, 0]]",
		"box(20, 20, 7.3) - box(30, 30, 3.3).move(z: 2)":                      "[[-10, -10, -3.65], [10, 10, 0.35]]",
		"cylinder(4, 10) - box(60, 60, 5).move(z: 2.5)":                       "[[-4, -4, -5], [4, 4, 0]]",
		"(box(8, 8, 2) - box(8, 8, 2).move(x: 3)).taper(0.5)":                 "[[-4, -4, -1], [-0.5, 4, 1]]",
		"rect(20, 20) - rect(30, 10).move(y: 5)":                              "[[-10, -10, 0], [10, 0, 0]]",
		"circle(3).move(y: -9) + (rect(9, 20) - rect(30, 10).move(y: 5))":     "[[-4.5, -12, 0], [4.5, 0, 0]]",
		"sphere(1) + (box(9, 9, 9) - box(20, 20, 9).move(x: 1)).move(z: 900)": "[[-1, -1, -1], [1, 1, 1]]",
	} {
		if got := printedBounds(t, shape); got != want {
			t.Errorf("%s: got %s, want %s", shape, got, want)
		}
	}
	ghost := "(box(9, 9, 8) - box(20, 20, 4).move(z: 2) - box(20, 20, 4).move(z: -2)).rotate(10, 20, 30)"
	if _, err := frontend.Compile(t.Context(), frontend.Source{Text: "bounds(" + ghost + "); x"}, frontend.Options{}); err == nil || !strings.Contains(err.Error(), "is empty") {
		t.Errorf("the bounds of ghosts alone: got %v", err)
	}
}

func TestDraftBoundsAreNeverTakenForTheAnswer(t *testing.T) {
	const shape = "(box(15, 6, 11) - box(15, 6, 11).move(x: 12)).twist(83, -9, 9).taper(1.1, -9, 9)"
	want, _ := boundsWith(t, shape, frontend.Options{})
	cache := new(frontend.Cache)
	if got, isDraft := boundsWith(t, shape, frontend.Options{Cache: cache, Draft: true}); got != want && !isDraft {
		t.Errorf("%v is not called a draft of %v", got, want)
	}
	for _, allowsDraft := range []bool{false, true} {
		if got, isDraft := boundsWith(t, shape, frontend.Options{Cache: cache, Draft: allowsDraft}); got != want || isDraft {
			t.Errorf("got %v, and a draft is %t; want %v", got, isDraft, want)
		}
	}
}

func fastest(f expr.Formula) vm.Func {
	if compiled, err := jit.Compile(f); err == nil {
		return compiled
	}
	return vm.Compile(f)
}
