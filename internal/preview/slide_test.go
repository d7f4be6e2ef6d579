package preview

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
)

func TestASliderRunsTheScriptOnlyIfItMust(t *testing.T) {
	const script = `param r = %v in -5..20
param copies = %v
param dark = %v
tone = map(grid(2, 2), fn(row, col, value) { dark * col })
for i in range(copies) { circle(r).move(3i).color(sample(tone, x / 20, 0), 0, 0) }
rect(60, 60).shell(1)`
	w, fresh := watch(t), watch(t)
	values := map[string]float64{"r": 4, "copies": 2, "dark": 0.5}
	text := func() string { return fmt.Sprintf(script, values["r"], values["copies"], values["dark"]) }
	before, _ := w.finished(w.typeText(text()))
	<-w.results
	for _, step := range []struct {
		name      string
		number    float64
		ranScript bool
	}{{"r", 9, false}, {"dark", 1, false}, {"copies", 5, true}, {"r", 6.5, false}, {"r", 25, true}} {
		got, _ := w.finished(w.Slide(step.name, step.number))
		if r := <-w.results; r.Err != nil || r.RanScript != step.ranScript {
			t.Errorf("%+v: got %+v", step, r)
		}
		values[step.name] = step.number
		if want, _ := fresh.finished(fresh.typeText(text())); !bytes.Equal(got.Pix, want.Pix) || bytes.Equal(got.Pix, before.Pix) {
			t.Errorf("%+v: the picture is not that of the script with this number", step)
		}
		before = got
	}
}

func TestASliderStillReportsAWrongSize(t *testing.T) {
	w := watch(t)
	w.typeText("param r = 4\ncircle(r - 1)")
	<-w.results
	w.Slide("r", 0.5)
	if r := <-w.results; r.Err == nil || !strings.Contains(r.Err.Error(), "r cannot be -0.5") {
		t.Errorf("got %+v", r)
	}
}
