package analysis

import (
	"context"
	"math"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/model"
)

// reportsOf lists all that an analysis says of a model.
func reportsOf(t testing.TB, m *model.Model) (reports []Report) {
	New(m, 2).Resume(t.Context(), 7, func(r Report) { reports = append(reports, r) })
	return reports
}

func TestFiguresTightenRoundTheClosedForm(t *testing.T) {
	needPlanes(t)
	for _, c := range []struct {
		text string
		want float64
		size string
	}{
		{"sphere(10)", 4000 * math.Pi / 3, "20 × 20 × 20 mm"},
		{"torus(12, 3)", 2 * math.Pi * math.Pi * 12 * 9, "30 × 30 × 6 mm"},
		{"cylinder(8, 30) - circle(7)", math.Pi * 15 * 30, "16 × 16 × 30 mm"},
		{"rect(40, 10) - circle(4)", 400 - 16*math.Pi, "40 × 10 mm"},
		{"x^2 + y^2 = 1", math.Pi, "2 × 2 mm"},
	} {
		reports := reportsOf(t, compile(t, c.text, model.Options{}))
		for i, r := range reports {
			if r.Lo > c.want || r.Hi < c.want || r.Edit != 7 || r.Done != (i == len(reports)-1) || r.Err != nil {
				t.Errorf("%s: %+v, want %g", c.text, r, c.want)
			}
			if i > 0 && (r.Lo < reports[i-1].Lo || r.Hi > reports[i-1].Hi) {
				t.Errorf("%s: step %d is wider", c.text, i)
			}
		}
		last := reports[len(reports)-1]
		if extent, _ := last.Figures(1); last.Hi-last.Lo > 0.01*c.want || !strings.HasPrefix(extent, c.size+"  ·  ") {
			t.Errorf("%s ends at %s", c.text, extent)
		}
	}
}

func TestWhatCannotBeMeasuredSaysSo(t *testing.T) {
	for text, want := range map[string]string{
		"gyroid(10, 1)":                      "Endless",
		"y = sin(x)":                         "Endless",
		"sphere(5) + sphere(5000).move(1e6)": "Endless",
		"sphere(5) & sphere(5).move(20)":     "Empty",
		"circle(5) - circle(6)":              "Empty",
	} {
		reports := reportsOf(t, compile(t, text, model.Options{}))
		last := reports[len(reports)-1]
		if extent, weight := last.Figures(1); !strings.HasPrefix(extent, want) || weight != "" || !last.Done {
			t.Errorf("%s: %q, %q", text, extent, weight)
		}
	}
}

func TestInterruptedWorkGoesOnFromItsLastStep(t *testing.T) {
	m := compile(t, `sphere(10).part("a"); torus(12, 3).part("b")`, model.Options{})
	var reports []Report
	a := New(m, 0)
	resume := func() {
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		a.Resume(ctx, 1, func(r Report) { reports = append(reports, r); interrupt() })
	}
	for steps := 1; steps == 1 || !reports[len(reports)-1].Done; steps++ {
		if resume(); len(reports) != steps || steps > 10 {
			t.Fatalf("%d turns gave %d reports", steps, len(reports))
		}
	}
	steps, last := len(reports), reports[len(reports)-1]
	if resume(); len(reports) != steps || steps < 3 || reports[0].Interference != nil || len(last.Interference.Collisions) != 1 || last.Hi >= reports[0].Hi {
		t.Errorf("the reports are %+v", reports)
	}
}

func TestDensities(t *testing.T) {
	for text, want := range map[string]string{
		"1.24": "PLA", "7.85 g/cm³": "Steel", "0,6": "0.6 g/cm³", "19.3g/cm3": "19.3 g/cm³",
		"": "", "0": "", "-1": "", "NaN": "", "1e9": "", "heavy": "",
	} {
		if density, err := ParseDensity(text); (err == nil) != (want != "") || err == nil && MaterialOf(density).Name != want {
			t.Errorf("%q gave %g, %v", text, density, err)
		}
	}
	if got := MaterialOf(-3); got != Materials[0] {
		t.Errorf("a bad setting gave %v", got)
	}
}

func BenchmarkAnswers(b *testing.B) {
	for _, name := range []string{"mug", "pendant", "gears", "jar", "lattice"} {
		b.Run(name, func(b *testing.B) {
			var reports []Report
			for b.Loop() {
				reports = reportsOf(b, example(b, name)) // a model remembers some of the work
			}
			b.Log(reports[len(reports)-1].Figures(1.24))
		})
	}
}
