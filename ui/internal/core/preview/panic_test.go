package preview

import (
	"context"
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
)

func TestTheLoopOutlivesAPanic(t *testing.T) {
	panics := make(chan error, 1000)
	w := watcher{results: make(chan Result, 1000), frames: make(chan Frame, 1000)}
	w.Preview = Start(Config{
		OnResult: func(r Result) { w.results <- r }, OnFrame: func(f Frame) { w.frames <- f },
		OnIdle:  func(context.Context, *model.Model, int) { panic("when idle") },
		OnPanic: func(err error) { panics <- err },
	})
	t.Cleanup(w.Close)
	await := func(cause string) {
		for err := range panics {
			if strings.Contains(err.Error(), cause) {
				return
			}
		}
	}
	w.Resize(image.Pt(120, 100), 1)
	w.finished(w.typeText("circle(1)"))
	await("when idle")

	w.change(func(*Scene) { w.setAlarm(&w.gliding, 0, func(*Scene) { panic("on a timer") }) })
	await("on a timer")

	// Going from 2D to 3D stops this timer, under the lock, and one that was never made panics.
	w.change(func(*Scene) { w.gliding.timer = new(time.Timer) })
	edit, r := w.typeText("sphere(1)"), Result{}
	for r.Edit != edit {
		r = <-w.results
	}
	if !strings.Contains(fmt.Sprint(r.Err), "internal error") {
		t.Errorf("got %v", r.Err)
	}
	w.change(func(*Scene) { w.gliding.timer = nil })

	img, _ := w.finished(w.typeText(`sphere(1).color("red")`))
	if count, _ := red(img); count < 1000 {
		t.Errorf("there are %d red pixels", count)
	}
}

func TestAPanicInOpeningTheGPULeavesTheCPUToDraw(t *testing.T) {
	w := watch(t)
	w.config.OpenGPU = func(context.Context) (*render.Device, error) { panic("in the driver") }
	w.SetBackend("gpu")
	w.typeText("circle(1)")
	for f := range w.frames {
		if strings.HasPrefix(f.FallbackReason, "Drawn on the CPU: internal error: in the driver") {
			return
		}
	}
}
