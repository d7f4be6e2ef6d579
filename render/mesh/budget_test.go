package mesh_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/render/mesh"
)

const fineNoise = "(noise(20p) < 0) & box(100, 100, 100)"

func TestRefusals(t *testing.T) {
	for want, j := range map[string]job{
		"empty": {script: "sphere(1) & x > 2"}, "endless": {script: "z < 0"}, "extrude": {script: "circle(1)"},
		"tolerance of 0.1 mm": {script: "box(1, 1, 0.00001).move(z: 0.3)", half: 2, cell: 1}, "above zero": {script: "sphere(1)", cell: -1},
		"float32": {script: "sphere(0.01).move(90000)"}, "million cells": {script: gyroid, half: 50, cell: 0.002},
		"a cell of 0.01 mm": {script: "sphere(50)", cell: 0.01, whole: true},
	} {
		if _, err := j.try(t); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", j.script, err, want)
		}
	}
}

func TestNoiseIsRefusedOrCoarsenedBeforeTheLongWork(t *testing.T) {
	long(t)
	m, s, err := job{script: fineNoise}.prepare(t)
	if err != nil {
		t.Fatal(err)
	}
	done := 0.0
	s.Progress = func(share float64) { done = share }
	if _, err = mesh.Build(t.Context(), m.Solid.Signs, s); !errors.As(err, new(*mesh.TooFineError)) || done > 0.2 {
		t.Errorf("got %v, with %g of the work done", err, done)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	reached := 0.0
	s.Coarsened = func(tolerance float64) { reached = tolerance; stop() }
	// A million cubes, each two thirds of the tolerance wide, fill the box.
	const want = 100.0 / 100 * 3 / 2
	if _, err = mesh.Build(ctx, m.Solid.Signs, s); !errors.Is(err, context.Canceled) || reached < 0.9*want || reached > 1.3*want || done > 0.2 {
		t.Errorf("got %v and a tolerance of %g, with %g of the work done", err, reached, done)
	}
	if forecast, err := m.EstimateMesh(t.Context(), s); err != nil || forecast.Tolerance != reached {
		t.Errorf("the forecast is %+v, and the tolerance %g; error %v", forecast, reached, err)
	}
}

func TestARefusalNamesASettingThatWouldDo(t *testing.T) {
	long(t)
	for _, j := range []job{{script: "sphere(50)", cell: 0.01, whole: true}, {script: "sphere(50)", cell: 1e-9, whole: true}, {script: gyroid, half: 50, cell: 1e-9}} {
		m, s, _ := j.prepare(t)
		_, err := m.EstimateMesh(t.Context(), s)
		refusal, ok := errors.AsType[*mesh.TooFineError](err)
		if !ok {
			t.Fatalf("%+v: got %v", j, err)
		}
		s.Cell, s.Tolerance = s.Cell*refusal.Coarser, s.Tolerance*refusal.Coarser
		if _, err := m.EstimateMesh(t.Context(), s); err != nil {
			t.Errorf("%+v: %v", j, err)
		}
		s.Cell, s.Tolerance = s.Cell/2, s.Tolerance/2
		if _, err := m.EstimateMesh(t.Context(), s); err == nil {
			t.Errorf("%+v: half of what was named would do too", j)
		}
	}
}

func TestEstimates(t *testing.T) {
	long(t)
	for _, j := range []job{
		{script: "torus(20, 5)"}, {script: "torus(5, 2)", cell: 0.07, whole: true}, {script: "box(100, 80, 6) - circle(2).array([6, 6], 9)"},
		{script: gyroid, half: 8}, {script: "../../assets/examples/teapot.zs"}, {script: "../../assets/examples/mug.zs"},
	} {
		m, s, _ := j.prepare(t)
		got, err := m.EstimateMesh(t.Context(), s)
		if want := len(j.write(t).Mesh.Triangles); err != nil || math.Abs(math.Log2(float64(got.Triangles)/float64(want))) > 1 {
			t.Errorf("%+v: %d expected, and %d made; error %v", j, got.Triangles, want, err)
		}
	}
}

// The gradient of a cube is zero all over its surface, so no model of it is any use.
func TestAFieldThatDefeatsModelsIsSampled(t *testing.T) {
	long(t)
	if r := (job{script: "(length(p) - 10)^3 * (2 + sin(x))", cell: 0.5}).run(t); r.Shells != 1 || math.Abs(r.Volume/(4000*math.Pi/3)-1) > 0.005 {
		t.Errorf("%d shells, and a volume of %g", r.Shells, r.Volume)
	}
}
