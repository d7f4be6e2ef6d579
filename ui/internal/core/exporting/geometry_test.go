package exporting

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/export"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func script(text string) *model.Compilation {
	return model.NewCompilation(frontend.Source{Name: "test.zs", Text: text}, model.Options{})
}

func exported(t *testing.T, c Geometry, live *model.Compilation) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "out"+c.Format.Extension)
	work, err := c.Work(live, path, 0)
	check(t, err)
	_, err = work(t.Context(), func(float64) {})
	check(t, err)
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func trianglesOf(stl []byte) int { return (len(stl) - 84) / 50 }

func choose(extension, cell string) Geometry {
	c := Geometry{}.Suited(false)
	if c.Format, _ = export.FormatOf(extension); cell != "" {
		c.Resolution, c.Cell = Custom, cell
	}
	return c
}

func TestForecast(t *testing.T) {
	m := script(`box(64, 20, 10).part("base"); sphere(4).move(z: 20).part("ball")`)
	fine, ball, slice := choose(".stl", ""), choose(".3mf", " 0.25 mm"), choose(".svg", "")
	fine.Resolution, ball.Part, slice.Z = Resolutions[2], "ball", "20"
	for want, c := range map[[3]string]Geometry{
		{"64 × 20 × 29 mm", "0.25", "triangles"}:  choose(".stl", ""),
		{"64 × 20 × 29 mm", "0.125", "triangles"}: fine,
		{"8 × 8 × 8 mm", "0.25", "triangles"}:     ball,
		{"8 × 8 mm", "0.0313", "within 0.0031"}:   slice,
		{"64 × 20 × 29 mm", "3", "1,540 samples"}: choose(".npy", "3"),
	} {
		f, err := c.Forecast(t.Context(), m, 0)
		if err != nil || f.Size != want[0] || f.Cell != want[1] || !strings.Contains(f.Content, want[2]) || !slices.Equal(f.Parts, []string{"base", "ball"}) {
			t.Errorf("got %+v, want %q; error %v", f, want, err)
		}
	}
}

func TestForecastCountsEveryPart(t *testing.T) {
	const balls = `for i in range(4) { sphere(5).move(x: 20i).part("ball " + i) }`
	f, err := choose(".glb", "0.3").Forecast(t.Context(), script(balls), 0)
	check(t, err)
	var expected int
	_, err = fmt.Sscanf(strings.ReplaceAll(f.Content, ",", ""), "About %d triangles", &expected)
	check(t, err)
	if got := trianglesOf(exported(t, choose(".stl", "0.3"), script(balls))); got < expected/2 || got > 2*expected {
		t.Errorf("%s, but there are %d", f.Content, got)
	}
}

func TestForecastGivesReasons(t *testing.T) {
	for _, cell := range []string{"0", "-1", "abc", " ", "NaN", "inf", "1e99", "1,5"} {
		f, err := choose(".stl", cell).Forecast(t.Context(), script("box(1, 2, 3)"), 0)
		if err == nil || !strings.Contains(err.Error(), "above zero") || f.Size != "1 × 2 × 3 mm" {
			t.Errorf("a cell of %q gave %+v; error %v", cell, f, err)
		}
	}
	for text, want := range map[string]string{"z < 0": "endless", "circle(1)": "extrude", "sphere(1) & x > 2": "empty", "sphere(500)": "cell"} {
		if _, err := choose(".stl", "0.001").Forecast(t.Context(), script(text), 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q in it", text, err, want)
		}
	}
}

func TestAFlatModelIsOfferedAnOutline(t *testing.T) {
	if c := choose(".3mf", "0.1").Suited(true); c.Format.Kind != export.Outline || c.Cell != "0.1" {
		t.Errorf("got %s with a cell of %q", c.Format.Extension, c.Cell)
	}
}
