package frontend_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func TestTheUnionOfWhatIsDrawnHasTheSpanOfTheLastShape(t *testing.T) {
	const text = "part(sphere(1), \"a\")\npart(sphere(1.5), \"a\")\npart(sphere(2), \"b\")\npart(sphere(2.5), \"b\")\nlast = 1"
	program, err := frontend.Compile(t.Context(), frontend.Source{Text: text}, frontend.Options{})
	if err != nil {
		t.Fatal(err)
	}
	parts, err := program.Parts(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range []*frontend.Program{program, parts[0].Program, parts[1].Program} {
		spans := p.Graph.Spans(p.Solid.Field)
		if len(spans) != 1 || text[spans[0].Start:spans[0].End] != `part(sphere(2.5), "b")` {
			t.Errorf("the spans are %v", spans)
		}
	}
}

func TestSpansRunThroughTheSources(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "wave.zs"), []byte("wave = sin(x)"), 0o600); err != nil {
		t.Fatal(err)
	}
	program, err := frontend.Compile(t.Context(), frontend.Source{Name: filepath.Join(dir, "main.zs"), Text: "use \"wave.zs\"\nwave"}, frontend.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var all string
	for _, src := range program.Sources() {
		all += src.Text + "\n"
	}
	spans := program.Graph.Spans(program.Solid.Field)
	if !slices.ContainsFunc(spans, func(s expr.Span) bool { return all[s.Start:s.End] == "sin(x)" }) {
		t.Errorf("the spans are %v in %q", spans, all)
	}
}
