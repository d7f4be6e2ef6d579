package profile

import (
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
)

func compile(t *testing.T, src frontend.Source, backend string) *model.Model {
	t.Helper()
	m, err := model.Compile(t.Context(), src, model.Options{Backend: backend})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func study(t *testing.T, m *model.Model) *Profile {
	t.Helper()
	s, err := New(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func findings(t *testing.T, src frontend.Source) *Findings {
	t.Helper()
	found, err := study(t, compile(t, src, "")).Search(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// sceneOf is the view that a window would start with, unless it is steered.
func sceneOf(t *testing.T, src frontend.Source, backend string, steer func(*preview.Preview)) preview.Scene {
	t.Helper()
	results := make(chan preview.Result, 1)
	p := preview.Start(preview.Config{Threads: 1, OnResult: func(r preview.Result) { results <- r }, OnFrame: func(preview.Frame) {}})
	defer p.Close()
	p.NewDocument(model.Options{Backend: backend})
	p.Resize(image.Pt(160, 120), 1)
	p.SetSource(src)
	if r := <-results; r.Err != nil {
		t.Fatal(r.Err)
	}
	if steer != nil {
		steer(p)
	}
	scene, _ := p.Scene()
	return scene
}

func texts(places []Place) (all []string) {
	for _, p := range places {
		all = append(all, fmt.Sprint(p.Line, ":", p.Text))
	}
	return all
}

func TestPlacesAreRightHoweverTheFileWasSaved(t *testing.T) {
	const clean = "spare = 1\n\n  wide = circle(5)\nwide - circle(1).move(x: 9)\n"
	for _, text := range []string{clean, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "  ", "\t")} {
		found := findings(t, frontend.Source{Text: text})
		places := slices.Concat(found.Unused, found.Redundant)
		if got := texts(places); !slices.Equal(got, []string{"1:spare = 1", "4:circle(1).move(x: 9)"}) {
			t.Errorf("%q: got %q", text, got)
		}
		for _, p := range places {
			if text[p.Span.Start:p.Span.End] != p.Text {
				t.Errorf("%q: %v is not where it says", text, p)
			}
		}
	}
}

func TestLinesOfAUsedFileAreNamed(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "parts.zs"), []byte("# Parts.\nfn dome(r) { z < sqrt(r^2 - x^2 - y^2) }\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	page := findings(t, frontend.Source{Name: filepath.Join(dir, "main.zs"), Text: "use \"parts.zs\"\ndome(4) & z > 0"}).NaNPage()
	if len(page.Rows) != 1 || page.Rows[0].Line != 2 || page.Rows[0].Text != "parts.zs: sqrt(r^2 - x^2 - y^2)" {
		t.Errorf("got %+v", page)
	}
}

func TestEveryStepEndsWithItsContext(t *testing.T) {
	scene := sceneOf(t, frontend.Source{Text: "sphere(1) + (z < sqrt(1 - x^2 - y^2) & z > 0)"}, "", nil)
	s := study(t, scene.Model())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, errNew := New(ctx, scene.Model())
	_, errCosts := s.Costs(ctx, scene)
	_, errSearch := s.Search(ctx)
	for _, err := range []error{errNew, errCosts, errSearch} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}

func TestALargeModel(t *testing.T) {
	var script strings.Builder
	script.WriteString("slab = rect(130, 130)\nholes = [\n")
	for i := range 1600 {
		x := 3*(i%40) - 59
		if i == 1234 {
			x = 70
		}
		fmt.Fprintf(&script, "circle(1).move(%d.%03d, %d.%03d),\n", x, i, 3*(i/40)-59, i)
	}
	script.WriteString("]\nslab - holes")
	scene := sceneOf(t, frontend.Source{Text: script.String()}, "", nil)
	if nodes := scene.Model().Nodes; nodes < 8000 {
		t.Fatalf("only %d nodes", nodes)
	}
	s := study(t, scene.Model())
	if costs, err := s.Costs(t.Context(), scene); err != nil || len(costs) < 1600 {
		t.Errorf("%d lines have a cost, with error %v", len(costs), err)
	}
	if found, err := s.Search(t.Context()); err != nil || len(found.Redundant) != 1 || found.Redundant[0].Line != 1237 || found.GaveUp || found.Doubtful != nil {
		t.Errorf("got %+v and %v", found, err)
	}
}

func TestPassesAreListedWithTheirSizes(t *testing.T) {
	m := compile(t, frontend.Source{Text: "sphere(1) + sphere(1).move(x: 1)"}, "")
	page := study(t, m).PassesPage()
	written := m.Program().Graph.Formula(m.Program().Solid.Field).Size()
	if written <= m.Nodes || len(page.Rows) != len(m.Optimizer().Passes()) ||
		!strings.HasPrefix(page.Rows[0].Figure, fmt.Sprint(written, " ")) || !strings.HasSuffix(page.Rows[len(page.Rows)-1].Figure, fmt.Sprint(" ", m.Nodes)) {
		t.Errorf("from %d nodes to %d: got %+v", written, m.Nodes, page)
	}
}

func TestEachOperationOfTheIRLeadsToItsText(t *testing.T) {
	const text = `param gain = 2
g = map(image("sample:mountains.png").fit(4, 6), fn(r, c, v) { tan(v) * gain })
wave = sin(x)
sample(g, wave, y) < exp(gain * y)`
	got := map[string]string{}
	for _, row := range study(t, compile(t, frontend.Source{Text: text}, "")).IRPage().Rows {
		if words := strings.Fields(row.Text); len(words) > 2 && words[0][0] == '%' {
			got[words[2]] += text[row.Span.Start:row.Span.End]
		}
	}
	if want := map[string]string{"sin": "sin(x)", "lookup": "sample(g, wave, y)", "exp": "exp(gain * y)", "mul": "*", "sub": "<", "tan": ""}; !maps.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
