package preview

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
)

// A watcher drives a preview. If what it waits for never comes, the test times out.
type watcher struct {
	*Preview
	results chan Result
	frames  chan Frame
}

func watch(t testing.TB) watcher {
	w := watcher{results: make(chan Result, 1000), frames: make(chan Frame, 1000)}
	w.Preview = Start(Config{Threads: 2, OnResult: func(r Result) { w.results <- r }, OnFrame: func(f Frame) { w.frames <- f }})
	t.Cleanup(w.Close)
	w.Resize(image.Pt(120, 100), 1)
	return w
}

func (w watcher) typeText(text string) int { return w.SetSource(frontend.Source{Text: text}) }

// finished waits for the last picture of an edit, and lists the qualities on the way.
func (w watcher) finished(edit int) (img *image.RGBA, qualities []Quality) {
	for f := range w.frames {
		if f.Edit == edit {
			if qualities = append(qualities, f.Quality); f.Quality == Refined {
				return f.Image, qualities
			}
		}
	}
	return nil, nil
}

// red is the number of red pixels, and their centre.
func red(img *image.RGBA) (count int, centre image.Point) {
	for i := 0; i < len(img.Pix); i += 4 {
		if img.Pix[i]/2 > img.Pix[i+2] {
			count, centre = count+1, centre.Add(image.Pt(i%img.Stride/4, i/img.Stride))
		}
	}
	return count, centre.Add(image.Pt(count/2, count/2)).Div(max(count, 1))
}

func TestAPictureComesCoarseAndThenFine(t *testing.T) {
	for range 20 { // a race at the start would leave some of them blank
		w := watch(t)
		img, qualities := w.finished(w.typeText(`sphere(3).color("red")`))
		if count, _ := red(img); !slices.Equal(qualities, []Quality{Coarse, Full, Refined}) || count < 4000 || img.Rect.Dx() != 120 {
			t.Fatalf("got %v, ending with %d red pixels in %v", qualities, count, img.Rect)
		}
	}
}

func TestTheNextKeyCancelsSlowWork(t *testing.T) {
	w := watch(t)
	w.typeText("r = range(1e4); for i in r { for j in r { a = j } }")
	w.Resize(image.Pt(900, 900), 1)
	slow := w.typeText("sum(for i in range(300) { sin(i * x) * sin(y + i) * sin(z - i) }) > 99 & sphere(9)")
	if r := <-w.results; r.Edit != slow || r.Err != nil {
		t.Fatalf("the first result is %+v", r)
	}
	w.Resize(image.Pt(120, 100), 1)
	last := w.typeText("circle(1)")
	for f := <-w.frames; f.Edit != last; f = <-w.frames {
		if f.Quality != Coarse {
			t.Fatal("a stale picture was finished")
		}
	}
}

func TestAnErrorLeavesTheLastGoodModel(t *testing.T) {
	w := watch(t)
	good := w.typeText(`circle(3).color("red")`)
	<-w.results
	broken := w.typeText("circle(")
	if r := <-w.results; r.Edit != broken || r.Err == nil {
		t.Fatalf("got %+v", r)
	}
	img, _ := w.finished(good)
	_, before := red(img)
	w.Orbit(10, 5)
	img, _ = w.finished(good)
	if _, after := red(img); after.Sub(before) != image.Pt(10, 5) {
		t.Errorf("a drag moved the disc from %v to %v", before, after)
	}
}

func TestOrbitAndZoomMoveAsTheHandDoes(t *testing.T) {
	w := watch(t)
	edit := w.typeText(`sphere(10); sphere(2).move(y: -10).rotate(x: -24, z: 30).color("red")`) // the spot faces the camera
	spot := func() image.Point {
		img, _ := w.finished(edit)
		_, centre := red(img)
		return centre
	}
	start := spot()
	w.Orbit(60, 0)
	turned := spot()
	if turned.X < start.X+8 {
		t.Errorf("a drag to the right took the spot from %v to %v", start, turned)
	}
	w.Zoom(2, float64(turned.X), float64(turned.Y))
	if moved := spot().Sub(turned); !moved.In(image.Rect(-4, -4, 5, 5)) {
		t.Errorf("the spot under the pointer moved by %v", moved)
	}
}

func TestTheFirstLetterOfAWordDoesNotStayUpAsAShape(t *testing.T) {
	w := watch(t)
	before := w.showing("sphere(3)\n").Model()
	if w.showing("sphere(3)\np").Model() == before {
		t.Fatal("p, a list of fields, was not drawn")
	}
	w.typeText("sphere(3)\npa")
	w.finished(1)
	if w.now().Model() != before {
		t.Error("the error left the endless model up")
	}
	fail := func(text string) {
		for edit := w.typeText(text); (<-w.results).Edit != edit; {
			continue
		}
	}
	endless := w.showing("sphere(3)\nz < 0").Model()
	if fail("sphere(3)\nz < 0 &"); w.now().Model() != endless {
		t.Error("an endless model that was meant was taken away")
	}
	w.NewDocument(model.Options{})
	w.showing("p")
	fail("pa")
	if _, ok := w.Scene(); ok {
		t.Error("on an empty page, the endless model stayed up")
	}
	if img, _ := w.finished(w.typeText(`sphere(300).color("red")`)); !isRed(img.RGBAAt(60, 50)) || isRed(img.RGBAAt(2, 2)) {
		t.Error("the first real model was not fitted")
	}
}

func TestADraftIsOnlyCoarseAndTheExactShapeFollows(t *testing.T) {
	// Until the distance is true, the flush cut leaves a film that closes the pipe.
	const pipe = `(cylinder(10, 20) - cylinder(5, 20)).offset(%g).color("red")`
	w := watch(t)
	isClosed := func(m *model.Model) bool {
		f := m.Solid.Field
		return f.NewEvaluator().Point(f.Tape(), [3]float32{0, 0, 10}, nil)[0] < 0
	}
	w.typeText(fmt.Sprintf(pipe, 0.2))
	for _, isDraft := range []bool{true, false} {
		if m := (<-w.results).Model; m.Program().IsDraft != isDraft || isClosed(m) != isDraft {
			t.Fatalf("a result's IsDraft is %v, and the pipe's being closed %v; want %v", m.Program().IsDraft, isClosed(m), isDraft)
		}
	}
	for f := range w.frames {
		if f.Scene.Model().Program().IsDraft && f.Quality != Coarse {
			t.Fatalf("a draft has quality %d", f.Quality)
		} else if f.Quality == Refined {
			break
		}
	}
	w.typeText(fmt.Sprintf(pipe, 0.3))
	if m := (<-w.results).Model; m.Program().IsDraft || isClosed(m) {
		t.Error("another amount did not reuse the operand's table")
	}
}

func TestAnExportNeverTakesADraft(t *testing.T) {
	w, src := watch(t), frontend.Source{Text: "union(box(40, 40, 2), cylinder(5, 20), round: 3)"}
	w.SetSource(src)
	<-w.results
	if m, err := w.Compilation(src, model.Options{}).Model(t.Context()); err != nil || m.Program().IsDraft {
		t.Errorf("got a draft, or %v", err)
	}
}
