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

// choose types a length, if there is one, as both the tolerance and the cell.
func choose(extension, length string) Geometry {
	c := Geometry{}.Suited(false)
	if c.Format, _ = export.FormatOf(extension); length != "" {
		c.Quality, c.Tolerance, c.Cell = Custom, length, length
	}
	return c
}

func TestForecast(t *testing.T) {
	m := script(`box(64, 20, 10).part("base"); sphere(4).move(z: 20).part("ball")`)
	draft, resin, ball, slice := choose(".stl", ""), choose(".stl", ""), choose(".3mf", " 0.25 mm"), choose(".svg", "")
	draft.Quality, resin.Quality, ball.Part, slice.Z = Qualities[0], Qualities[2], "ball", "20"
	for want, c := range map[[3]string]Geometry{
		{"64 × 20 × 29 mm", "0.1", "triangles"}:   draft,
		{"64 × 20 × 29 mm", "0.02", "triangles"}:  choose(".stl", ""),
		{"64 × 20 × 29 mm", "0.005", "triangles"}: resin,
		{"8 × 8 × 8 mm", "0.25", "triangles"}:     ball,
		{"8 × 8 mm", "0.0032", "within 0.0032"}:   slice,
	} {
		f, err := c.Forecast(t.Context(), m, 0)
		if err != nil || f.Size != want[0] || f.Tolerance != want[1] || !strings.Contains(f.Content, want[2]) || f.Warning != "" || !slices.Equal(f.Parts, []string{"base", "ball"}) {
			t.Errorf("got %+v, want %q; error %v", f, want, err)
		}
	}
}

func TestAFieldHasACellAndNoTolerance(t *testing.T) {
	for typed, want := range map[string][2]string{
		"":    {"0.25", "2,375,680 samples, 9.5 MB"},
		"3":   {"3", "1,540 samples, 6.2 kB"},
		"100": {"100", "1 sample, under 10 kB"},
	} {
		c := choose(".npy", typed)
		c.Quality, c.Tolerance = Custom, "nonsense"
		if f, err := c.Forecast(t.Context(), script("box(64, 20, 29)"), 0); err != nil || f.Cell != want[0] || f.Content != want[1] {
			t.Errorf("a cell of %q gave %+v, want %q; error %v", typed, f, want, err)
		}
	}
}

func TestForecastOfTheFileSize(t *testing.T) {
	ball := script("sphere(30)")
	for _, format := range export.Formats {
		if format.Kind != export.Mesh {
			continue
		}
		c := choose(format.Extension, "0.05")
		f, err := c.Forecast(t.Context(), ball, 0)
		check(t, err)
		_, size, _ := strings.Cut(f.Content, ", ")
		var expected float64
		_, err = fmt.Sscanf(size, "%g kB", &expected)
		check(t, err)
		if got := float64(len(exported(t, c, ball))) / 1000; got < expected/2 || got > 2*expected {
			t.Errorf("%s: %s, but the file has %g kB", format.Extension, f.Content, got)
		}
	}
}

func TestForecastCountsEveryPart(t *testing.T) {
	const balls = `for i in range(4) { sphere(5).move(x: 20i).part("ball " + i) }`
	f, err := choose(".glb", "0.03").Forecast(t.Context(), script(balls), 0)
	check(t, err)
	var expected int
	_, err = fmt.Sscanf(strings.ReplaceAll(f.Content, ",", ""), "About %d triangles", &expected)
	check(t, err)
	if got := trianglesOf(exported(t, choose(".stl", "0.03"), script(balls))); got < expected/2 || got > 2*expected {
		t.Errorf("%s, but there are %d", f.Content, got)
	}
}

func TestForecastGivesReasons(t *testing.T) {
	for _, typed := range []string{"0", "-1", "abc", "mm", "NaN", "inf", "1e99", "1,5"} {
		for extension, length := range map[string]string{".stl": "tolerance", ".npy": "cell"} {
			f, err := choose(extension, typed).Forecast(t.Context(), script("box(1, 2, 3)"), 0)
			if err == nil || !strings.Contains(err.Error(), length+" must be a length above zero") || f.Size != "1 × 2 × 3 mm" {
				t.Errorf("a %s of %q gave %+v; error %v", length, typed, f, err)
			}
		}
	}
	for text, want := range map[string]string{"z < 0": "endless", "circle(1)": "extrude", "sphere(1) & x > 2": "empty"} {
		if _, err := choose(".stl", "0.001").Forecast(t.Context(), script(text), 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q in it", text, err, want)
		}
	}
}

func TestAFlatModelIsOfferedAnOutline(t *testing.T) {
	if c := choose(".3mf", "0.1").Suited(true); c.Format.Kind != export.Outline || c.Tolerance != "0.1" {
		t.Errorf("got %s with a tolerance of %q", c.Format.Extension, c.Tolerance)
	}
}
