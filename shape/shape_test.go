package shape_test

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/shape"
	"github.com/zeroset3d/zeroset/vm/lang"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestShapesHaveTheirTrueSizeAndPlace(t *testing.T) {
	const pi = math.Pi
	cube, nothing := shape.Box(10, 10, 10), shape.Shape{}
	for name, c := range map[string]struct {
		shape.Shape
		size float64
		hi   [3]float64
	}{
		"sphere":       {shape.Sphere(3), 36 * pi, [3]float64{3, 3, 3}},
		"box":          {shape.Box(2, 4, 6), 48, [3]float64{1, 2, 3}},
		"cylinder":     {shape.Cylinder(2, 6), 24 * pi, [3]float64{2, 2, 3}},
		"cone":         {shape.Intersection(shape.Cone(4, 0, 6), cube.Move(0, 0, 5)), 4 * pi, [3]float64{2, 2, 3}},
		"torus":        {shape.Torus(5, 1), 10 * pi * pi, [3]float64{6, 6, 1}},
		"circle":       {shape.Circle(2), 4 * pi, [3]float64{2, 2}},
		"rect":         {shape.Rect(2, 4), 8, [3]float64{1, 2}},
		"polygon":      {shape.Polygon([][2]float64{{-1, 0}, {3, 0}, {0, 2}}), 4, [3]float64{3, 2}},
		"union":        {shape.Union(nothing, cube, cube.Move(5, 0, 0)), 1500, [3]float64{10, 5, 5}},
		"blend":        {shape.Blend(1, shape.Rect(10, 2), shape.Rect(2, 10)), 36 + 4 - pi, [3]float64{5, 5}},
		"fillet":       {shape.Fillet(1, shape.Rect(10, 2), shape.Rect(2, 10)), 36 + 4 - pi, [3]float64{5, 5}},
		"difference":   {shape.Difference(cube, nothing, cube.Move(0, 8, 0)), 800, [3]float64{5, 3, 5}},
		"rotate":       {shape.Box(2, 4, 6).Move(1, 2, 3).Rotate(90, 0, 90), 48, [3]float64{6, 2, 4}},
		"scale":        {cube.Scale(1, 2, 3), 6000, [3]float64{5, 10, 15}},
		"offset":       {shape.Rect(2, 2).Offset(1), 12 + pi, [3]float64{2, 2}},
		"shell":        {cube.Shell(1), 1000 - 512, [3]float64{5, 5, 5}},
		"extrude":      {shape.Rect(2, 4).Extrude(3), 24, [3]float64{1, 2, 3}},
		"revolve":      {shape.Rect(2, 4).Move(3, 0, 0).Revolve(), 48 * pi, [3]float64{4, 4, 2}},
		"small number": {shape.Box(1e-3, 1e-3, 1e-3).Move(1e-7, -1e-7, 0), 1e-9, [3]float64{5e-4, 5e-4, 5e-4}},
		"expr":         {shape.Expr("\r\nw = 2 # a comment\r\ns[1] & (z < w) - s[0] # and another", nothing, cube), 700, [3]float64{5, 5, 2}},
		"formula":      {shape.Expr("x^2 + y^2 - 4").Extrude(1), 4 * pi, [3]float64{2, 2, 1}},
	} {
		t.Run(name, func(t *testing.T) {
			m := must(shape.Build(t.Context(), c.Shape, nil))
			measured := must(m.Measure(t.Context(), &shape.Sampling{Cell: c.hi[0] / 24}))
			if c.size < measured.Lo || c.size > measured.Hi || measured.Lo < 0.3*c.size {
				t.Errorf("it measures %g to %g, want %g", measured.Lo, measured.Hi, c.size)
			}
			bounds := must(m.Bounds(t.Context()))
			for axis, want := range c.hi {
				if math.Abs(bounds.Hi[axis]-want) > 0.01*c.hi[0] {
					t.Errorf("it reaches %v, want %v", bounds.Hi, c.hi)
				}
			}
		})
	}
}

func TestNothingStaysNothing(t *testing.T) {
	var nothing shape.Shape
	for i, s := range []shape.Shape{
		nothing, nothing.Move(1, 0, 0), shape.Union(), shape.Blend(1, nothing), shape.Intersection(shape.Sphere(1), nothing), shape.Difference(nothing, shape.Sphere(1)),
	} {
		if _, err := shape.Build(t.Context(), s, nil); err == nil || !strings.Contains(err.Error(), "nothing to build") || s.Script() != "" {
			t.Errorf("%d: %v, from %q", i, err, s.Script())
		}
	}
}

func TestABadArgumentNamesItsLineOfGo(t *testing.T) {
	_, file, line, _ := runtime.Caller(0)
	for i, s := range []shape.Shape{
		shape.Sphere(-1),
		shape.Box(1, math.NaN(), 1),
		shape.Sphere(1).Move(math.Inf(-1), 0, 0),
		shape.Sphere(1).Color("no such colour"),
		shape.Polygon(nil),
		shape.Blend(-1, shape.Sphere(1), shape.Sphere(2)),
		shape.Expr("a = 1\r\n\rspere(a)"),
	} {
		_, err := shape.Build(t.Context(), shape.Union(shape.Expr("\n\nsphere(2)"), s).Move(1, 0, 0), nil)
		if _, ok := errors.AsType[*lang.Diagnostic](err); !ok || !strings.HasPrefix(err.Error(), fmt.Sprintf("%s:%d: ", file, line+2+i)) {
			t.Errorf("line %d: %v", line+2+i, err)
		}
		t.Log(err)
	}
}

func TestTextStaysText(t *testing.T) {
	for _, name := range []string{`a"); sphere(9); ("`, `back\slash\n\`, "“curly” 'and' # more", "Größe"} {
		m := must(shape.Build(t.Context(), shape.Sphere(1).Part(name), nil))
		if parts := must(m.Parts(t.Context())); !slices.Equal(parts, []string{name}) {
			t.Errorf("%q became %q", name, parts)
		}
	}
	for _, text := range []string{"H\nH", "H\r\nH"} {
		const height, leading = 10, 1.7
		size := must(must(shape.Build(t.Context(), shape.Text(text, height), nil)).Bounds(t.Context())).Size()
		if math.Abs(size[1]-(1+leading)*height) > 0.1 {
			t.Errorf("%q is %g high", text, size[1])
		}
	}
}

func TestASharedShapeIsWrittenOnce(t *testing.T) {
	s := shape.Sphere(1)
	for range 60 {
		s = shape.Union(s, s)
	}
	if lines := strings.Count(s.Script(), "\n"); lines != 62 {
		t.Errorf("the script has %d lines", lines)
	}
}

func TestALongChainOfUnions(t *testing.T) {
	const n = 5000
	var row shape.Shape
	for i := range n {
		row = shape.Union(row, shape.Circle(1).Move(float64(3*i), 0, 0))
	}
	if v := must(shape.Build(t.Context(), row, nil)).Field().At(3*n, 0, 0); v != 2 {
		t.Errorf("got %g", v)
	}
}
