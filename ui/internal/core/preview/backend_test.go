//go:build cgo && linux

package preview

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/zeroset3d/zeroset/internal/eval/gpuplan"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/gpu"
)

func watchWith(t *testing.T, backend string, open func(context.Context) (*render.Device, error)) watcher {
	w := watch(t)
	w.config.OpenGPU = open
	w.SetBackend(backend)
	return w
}

// lastFrame waits for an edit's last picture.
func (w watcher) lastFrame(edit int) Frame {
	for {
		if f := <-w.frames; f.Edit == edit && f.Quality == Refined {
			return f
		}
	}
}

func TestEditsWaitForNoShader(t *testing.T) {
	if testing.Short() {
		t.Skip("compiling the shaders on the CPU is slow")
	}
	device, err := gpu.Open()
	if err != nil {
		t.Fatal(err)
	}
	mayOpen := make(chan struct{})
	w := watchWith(t, "gpu", func(context.Context) (*render.Device, error) {
		<-mayOpen
		return device, nil
	})
	w.Resize(image.Pt(60, 50), 1)
	edit := w.typeText(`sphere(3).color("red")`)
	if f := w.lastFrame(edit); f.Backend == "gpu" || !strings.Contains(f.FallbackReason, "until the GPU is ready") {
		t.Errorf("before there was a GPU, %s drew, saying %q", f.Backend, f.FallbackReason)
	}
	close(mayOpen)
	checkFrame := func(edit int) {
		t.Helper()
		f := w.lastFrame(edit)
		if count, _ := red(f.Image); f.Backend != "gpu" || f.FallbackReason != "" || count < 100 {
			t.Errorf("edit %d: %s drew %d red pixels, saying %q", edit, f.Backend, count, f.FallbackReason)
		}
	}
	checkFrame(edit)
	compiles := gpuplan.DriverOf(device).Compiles()
	for _, text := range []string{
		`(sphere(3) - sphere(2).move(x: 2)).color("red")`, `(sphere(3) & sin(3x) < atan(z)).color("red")`,
		`circle(3).color(1, y / 9, 0)`, `text("O", size: 9).offset(1).extrude(4).color("red")`, "param r = 3\nsphere(r).color(\"red\")",
	} {
		w.typeText(text)
		w.Fit()
		checkFrame(w.typeText(text))
	}
	checkFrame(w.Slide("r", 2.9))
	if now := gpuplan.DriverOf(device).Compiles(); now != compiles || compiles == 0 {
		t.Errorf("%d shaders were compiled before the edits, and %d after", compiles, now)
	}
}

// A standIn is a GPU whose speed and faults are set by the test. It finds nothing to draw.
type standIn struct {
	gpuplan.Driver
	isSoftware bool
	delay      time.Duration
	err        error
	calls      atomic.Int32
}

func (s *standIn) open(context.Context) (*render.Device, error) { return gpuplan.NewDevice(s), nil }

func (s *standIn) IsSoftware() bool { return s.isSoftware }

func (*standIn) Prepare(ctx context.Context) error { return ctx.Err() }

func (*standIn) Close() {}

func (s *standIn) Shade(ctx context.Context, work *gpuplan.Shading) error {
	s.calls.Add(1)
	if clear(work.Colors); work.Details != nil { // it sees nothing
		clear(work.Details.Hits)
		clear(work.Details.Corners)
	}
	select {
	case <-time.After(s.delay):
		return s.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func TestTheCPUStandsInWithALineOfExplanation(t *testing.T) {
	for reason, open := range map[string]func(context.Context) (*render.Device, error){
		"no context": func(context.Context) (*render.Device, error) { return nil, errors.New("no context") },
		"lost":       (&standIn{err: errors.New("lost")}).open,
	} {
		w := watchWith(t, "gpu", open)
		edit := w.typeText(`sphere(3).color("red")`)
		f := w.lastFrame(edit)
		if strings.Contains(f.FallbackReason, "until") {
			f = w.lastFrame(edit)
		}
		if count, _ := red(f.Image); f.Backend == "gpu" || f.FallbackReason != "Drawn on the CPU: "+reason || count < 4000 {
			t.Errorf("%s drew %d red pixels, saying %q", f.Backend, count, f.FallbackReason)
		}
	}
}

func TestAutoTakesTheGPUOnlyWhereItIsFaster(t *testing.T) {
	for name, c := range map[string]struct {
		gpu           *standIn
		isTried, wins bool
	}{
		"instant": {&standIn{}, true, true}, "slow": {&standIn{delay: time.Hour}, true, false},
		"failing": {&standIn{err: errors.New("lost")}, true, false}, "software": {&standIn{isSoftware: true}, false, false},
	} {
		w, idle := watchWith(t, "auto", c.gpu.open), make(chan int, 100)
		w.config.OnIdle = func(_ context.Context, _ *model.Model, edit int) { idle <- edit }
		w.Resize(image.Pt(400, 400), 1)
		won := false
		for i := range 5 {
			edit := w.typeText(fmt.Sprintf("sphere(%d) & gyroid(3, 1)", 9+i))
			won = w.lastFrame(edit).Backend == "gpu" || won
			for <-idle != edit { //nolint:revive // it waits
			}
		}
		if isTried := c.gpu.calls.Load() > 0; won != c.wins || isTried != c.isTried {
			t.Errorf("the %s GPU was tried: %v, and drew: %v", name, isTried, won)
		}
	}
}
