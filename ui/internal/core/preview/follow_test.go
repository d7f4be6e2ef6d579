package preview

import (
	"image"
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A typist is a watcher whose clock moves only while it waits.
type typist struct {
	watcher
	*testing.T
}

func withTypist(t *testing.T, first string, test func(typist)) {
	synctest.Test(t, func(t *testing.T) {
		u := typist{watch(t), t}
		u.keys(first)
		test(u)
	})
}

// keys gives some texts, at a slow typist's pace.
func (u typist) keys(texts ...string) {
	for _, text := range texts {
		u.typeText(text)
		u.wait(600 * time.Millisecond)
	}
}

func (u typist) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// landmarks are where some points are in the picture.
func (u typist) landmarks() (places [3][2]float64) {
	for i, p := range []geom.Vec{{}, {X: 3, Y: 1}, {X: -1, Y: 2, Z: 3}} {
		places[i][0], places[i][1], _ = u.now().Project(p)
	}
	return places
}

// still fails if the camera moves, or if the picture of a landmark does. That may only while
// the eye has to back away from the model.
func (u typist) still(what string, do func()) {
	u.Helper()
	before, scene := u.landmarks(), u.now()
	do()
	if now := u.now(); now.view != scene.view || now.eyeDistance() < 1.01*now.camera.Distance && u.landmarks() != before {
		u.Errorf("%s moved the landmarks from %v to %v", what, before, u.landmarks())
	}
}

func (u typist) endsFitted(what string) {
	u.Helper()
	u.wait(time.Minute)
	img := draw(u.T, u.now())
	if count, centre := red(img); count < 3500 || count > 8000 || !centre.In(image.Rect(55, 45, 65, 55)) {
		u.Errorf("%s: %d red pixels round %v", what, count, centre)
	}
}

func painted(shape string) string { return "(" + shape + `).color("red")` }

func TestHalfTypedNumbersDoNotMoveTheCamera(t *testing.T) {
	for _, shape := range []string{"circle", "sphere"} {
		withTypist(t, shape+"(64)", func(u typist) {
			u.still("retyping a size", func() {
				u.keys(shape+"(6)", shape+"()", shape+"(6)")
				u.wait(time.Second)
				u.keys(shape+"(60)", shape+"(60).move(1)", shape+"(60).move(100)", shape+"(60).move(2)")
				u.wait(time.Minute)
			})
			u.still("a pause at an error", func() {
				u.keys(shape+"(6)", shape+"(6")
				u.wait(time.Minute)
			})
		})
	}
}

func TestTheCameraGlidesToAModelThatNoLongerSuits(t *testing.T) {
	for _, shape := range []string{"circle", "sphere"} {
		withTypist(t, painted(shape+"(6)"), func(u typist) {
			u.still("the key itself", func() { u.keys(painted(shape + "(60)")) })
			for last, end := u.now().pixel(), time.Now().Add(time.Second); time.Now().Before(end); last = u.now().pixel() {
				if u.wait(glideStep); u.now().pixel() > 1.3*last || u.now().pixel() < last {
					u.Fatalf("a pixel went from %g to %g in one step", last, u.now().pixel())
				}
			}
			u.endsFitted("grown")
			u.keys(painted(shape + "(2)"))
			u.endsFitted("shrunk")
			u.Hold(true)
			u.still("a pause with a hand on the picture", func() {
				u.keys(painted(shape + "(2).move(500)"))
				u.wait(time.Minute)
			})
			u.Hold(false)
			u.endsFitted("moved away")
		})
	}
}

func TestAViewThatTheUserChoseIsKeptUntilTheModelIsLost(t *testing.T) {
	for _, factor := range []float64{8, 0.2} {
		withTypist(t, "sphere(10)", func(u typist) {
			u.Zoom(factor, 60, 50)
			u.still("a change of size", func() {
				u.keys("sphere(14)")
				u.wait(time.Minute)
			})
			u.keys(painted("sphere(14).move(900)"))
			u.endsFitted("lost")
		})
	}
}

func TestEachDimensionKeepsItsView(t *testing.T) {
	const flat, solid = "circle(10)", "circle(10).extrude(2)"
	withTypist(t, flat, func(u typist) {
		u.Zoom(1.5, 20, 30)
		pixel := u.now().pixel()
		u.still("going to 3D and back", func() {
			if u.keys(solid); u.now().pixel() != pixel {
				u.Errorf("a pixel was %g, and is %g in 3D", pixel, u.now().pixel())
			}
			u.Orbit(30, 10)
			u.Pan(5, 5)
			u.still("going to 2D and back", func() { u.keys(flat, solid) })
			u.keys(flat)
		})
	})
}

func TestAPanelLeavesTheModelWhereItIsOnTheScreen(t *testing.T) {
	for _, text := range []string{"circle(10)", "box(20, 20, 20)"} {
		withTypist(t, painted(text), func(u typist) {
			u.Zoom(0.6, 60, 50)
			before, moved := draw(t, u.now()), image.Pt(14, 0)
			u.Reframe(moved, image.Pt(106, 88))
			u.wait(time.Minute)
			count, centre := red(before)
			if got, gotCentre := red(draw(t, u.now())); math.Abs(float64(got-count)) > 8 || gotCentre.Add(moved) != centre {
				u.Errorf("%s: %d red pixels round %v became %d round %v", text, count, centre, got, gotCentre.Add(moved))
			}
		})
	}
}

func TestStandardSides(t *testing.T) {
	withTypist(t, "sphere(10)", func(u typist) {
		for side, want := range map[Side]geom.Vec{Front: {Y: -10}, Back: {Y: 10}, Left: {X: -10}, Right: {X: 10}, Top: {Z: 10}, Bottom: {Z: -10}} {
			u.Pan(25, 0)
			u.LookFrom(side)
			u.wait(time.Second)
			if hit, _ := u.now().Pick(60, 50); hit.Point.Sub(want).Len() > 0.1 {
				u.Errorf("from %v the middle shows %v", side, hit.Point)
			}
		}
		u.Zoom(20, 70, 45)
		detail, _ := u.now().Pick(60, 50)
		u.LookFrom(Corner)
		u.wait(time.Second)
		if x, y, _ := u.now().Project(detail.Point); math.Hypot(x-60, y-50) > 1e-6 {
			u.Errorf("the detail went to %g, %g", x, y)
		}
	})
}
