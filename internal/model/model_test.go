package model

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/render"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func compileText(t *testing.T, text string) *Model {
	return must(Compile(t.Context(), frontend.Source{Text: text}, Options{}))
}

// scriptWithFile writes a script that cannot run again once its drawing has gone.
func scriptWithFile(t *testing.T) (src frontend.Source, drawing string) {
	drawing = filepath.Join(t.TempDir(), "a.svg")
	const square = `<svg xmlns="http://www.w3.org/2000/svg" width="9mm" height="9mm" viewBox="0 0 9 9"><rect width="8" height="8"/></svg>`
	if err := os.WriteFile(drawing, []byte(square), 0o600); err != nil {
		t.Fatal(err)
	}
	return frontend.Source{Name: drawing + ".zs", Text: `svg("a.svg").part("a"); circle(2).move(x: 20).part("b")`}, drawing
}

func TestTheScriptRunsOnceForAllThatNeedsParts(t *testing.T) {
	ctx := t.Context()
	src, drawing := scriptWithFile(t)
	m := must(Compile(ctx, src, Options{}))
	must(m.PartNames(ctx))
	if err := os.Remove(drawing); err != nil {
		t.Fatal(err)
	}
	sampling := must(m.Sampling(ctx, Request{Slice: m.OwnSlice()}))
	var saved [4]bytes.Buffer
	if err := parallel.Run(len(saved), func(i int) {
		must(must(m.Assembly(ctx)).Shared([][2]int{{0, 1}}))
		_, _, err := m.Outline(ctx, sampling)
		must(0, errors.Join(err, m.Save(ctx, &saved[i], "json")))
		if must(m.Parts(ctx))[1].Model != must(m.Part(ctx, "b")) {
			t.Error("a part was compiled twice")
		}
	}); err != nil {
		t.Fatal(err)
	}
	for i := range saved {
		if !bytes.Equal(saved[i].Bytes(), saved[0].Bytes()) {
			t.Error("what is saved depends on what was asked before")
		}
	}
}

func TestBoundsAreFoundOnceForEachEffort(t *testing.T) {
	const text = "param r = 3 in 1..9\ntorus(r + 5, r).rotate(x: 30, z: 10)"
	ctx, m := t.Context(), compileText(t, text)
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	if _, err := m.Extent(cancelled, nil, render.Thorough); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search gave %v", err)
	}
	for _, effort := range []render.Effort{render.Thorough, render.Quick} {
		if got, want := must(m.Extent(ctx, nil, effort)), must(compileText(t, text).Extent(ctx, nil, effort)); got != want {
			t.Errorf("at effort %d got %v, but a new model has %v", effort, got, want)
		}
	}
	ask := func() {
		must(m.Bounded(ctx, nil, render.Quick))
		must(m.Sampling(ctx, Request{}))
	}
	ask()
	wider, _ := m.With("r", 6)
	if must(wider.Extent(ctx, nil, render.Quick)) == must(m.Extent(ctx, nil, render.Quick)) {
		t.Error("the bounds outlived a change of a parameter")
	}
	m.Solid.Signs = nil // so that another search would panic
	ask()
}

func TestACompilationIsSharedUntilAFileChanges(t *testing.T) {
	src, drawing := scriptWithFile(t)
	c := NewCompilation(src, Options{})
	first := must(c.Outcome(t.Context())).Model
	if must(c.Model(t.Context())) != first {
		t.Error("it was compiled twice")
	}
	if err := os.Rename(drawing, drawing+".away"); err != nil {
		t.Fatal(err)
	}
	if _, err := c.Model(t.Context()); err == nil {
		t.Error("the model outlived its file")
	}
	if err := os.Rename(drawing+".away", drawing); err != nil {
		t.Fatal(err)
	}
	must(c.Model(t.Context()))
}

func TestAHugeGraphIsSavedOnceOrRefusedBeforeItsBounds(t *testing.T) {
	if testing.Short() {
		t.Skip("it writes 400,000 nodes, and refuses 800,000")
	}
	for steps, fits := range map[string]bool{"2e5": true, "4e5": false} {
		source := frontend.Source{Name: "huge.zs", Text: "a = x; for i in range(" + steps + ") { a = sin(a) + y }; a"}
		p, searched := must(frontend.Compile(t.Context(), source, frontend.Options{})), false
		findBounds := func(context.Context) ([]float64, error) {
			searched = true
			return []float64{1, 2, 3, 4}, nil
		}
		var text bytes.Buffer
		err := saver{p, p.Optimizer(), findBounds}.save(t.Context(), &text, "json")
		hasBoundsOnce := bytes.Count(text.Bytes(), []byte(`"bounds"`)) == 1 && bytes.Contains(text.Bytes(), []byte(`"bounds": [1,2,3,4]`))
		if (err == nil) != fits || searched != fits || hasBoundsOnce != fits {
			t.Errorf("%s steps: %d bytes, searched %v, error %v", steps, text.Len(), searched, err)
		}
	}
}
