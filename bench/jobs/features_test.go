package main

import (
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
)

func TestEachFeatureCompilesBeforeAndAfterAKey(t *testing.T) {
	for _, f := range features() {
		f.n = min(f.n, 1000)
		s := f.subjects(t.TempDir())[0]
		if err := f.write(s); err != nil {
			t.Fatal(err)
		}
		source, err := frontend.ReadFile(s.paths[checkout])
		if err != nil {
			t.Fatal(err)
		}
		compile := func(text string) error {
			_, err := model.Compile(t.Context(), frontend.Source{Name: source.Name, Text: text}, model.Options{})
			return err
		}
		if err := compile(source.Text); err != nil {
			t.Errorf("%s: %v", f.name, err)
		} else if !slices.ContainsFunc(edits(source.Text), func(text string) bool { return compile(text) == nil }) {
			t.Errorf("%s: every key gives an error", f.name)
		}
	}
}

func TestEditsChangeOneNumberAndNeverRepeat(t *testing.T) {
	const kept = "param r = 3 in 1..5 # 7\n" + `a1 = text("8 \" 9", r); `
	texts := edits(kept + "x^2 + 4y - 0.5")
	if want := []string{kept + "x^2 + 4.011y - 0.5", kept + "x^2 + 4y - 0.5012"}; !slices.Equal(texts[:2], want) {
		t.Errorf("got %q, want %q", texts[:2], want)
	}
	for _, script := range []string{"circle(1)", "x", `text("a"` + caret + ", 5)"} {
		texts := append(edits(script), script)
		if len(slices.Compact(slices.Sorted(slices.Values(texts)))) != len(texts) {
			t.Errorf("%s: a text comes twice", script)
		}
	}
}
