package preview

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
)

func TestASliderRunsTheScriptOnlyIfItMust(t *testing.T) {
	const script = `param r = %v in -5..10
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
	}{{"r", 9, false}, {"dark", 1, false}, {"copies", 5, true}, {"r", 6.5, false}, {"r", 12, true}} {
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

// Here each number comes while the last is still being drawn.
func TestASliderThatNeverRestsShowsPicturesAndLeavesTheCameraAlone(t *testing.T) {
	w := watch(t)
	w.finished(w.typeText("param r = 9\nsum(for i in range(60) { sin(i * x) * sin(y + i) * sin(z - i) }) < 9 & sphere(r)"))
	camera, edits := w.now().camera, map[int]bool{}
	for i := 0; len(edits) < 4; i++ {
		w.Slide("r", 30+float64(i%100))
		select {
		case f := <-w.frames:
			edits[f.Edit] = true
		case <-w.results:
		case <-time.After(100 * time.Microsecond):
		}
	}
	if w.now().camera != camera {
		t.Errorf("the camera went from %v to %v", camera, w.now().camera)
	}
}

func BenchmarkSliding(b *testing.B) {
	for _, c := range []struct {
		example, name string
		from          float64
	}{{"gears", "angle", 0}, {"mug", "radius", 40}, {"jar", "height", 50}, {"pendant", "size", 7}} {
		b.Run(c.example, func(b *testing.B) {
			w, width := watch(b), 0
			w.Resize(image.Pt(720, 690), 1)
			i := slices.IndexFunc(bundled.Examples(), func(e bundled.Example) bool { return e.Name == c.example })
			w.finished(w.typeText(bundled.Examples()[i].Text))
			<-w.results
			for i := 0; b.Loop(); i++ {
				w.Slide(c.name, c.from+float64(i%50)/10)
				<-w.results
				width += (<-w.frames).Image.Rect.Dx()
			}
			b.ReportMetric(float64(width)/float64(b.N), "pixels-across")
		})
	}
}
