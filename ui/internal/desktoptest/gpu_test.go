//go:build cgo && linux

package desktoptest

import (
	"image"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/zeroset3d/zeroset/internal/base/glcontext"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/gpu"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// This is how Windows and macOS reach the GPU.
func TestAHiddenWindowsContextDraws(t *testing.T) {
	t.Setenv("DISPLAY", newDesktop(t).display)
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	hidden, err := glcontext.New()
	check(t, err)
	defer glfw.Terminate()
	device, err := gpu.OpenOn(hidden)
	check(t, err)
	defer device.Close()

	r, mask := render.New(1), image.NewGray(image.Rect(0, 0, 4, 1))
	r.Use(device)
	check(t, r.Mask(t.Context(), vm.Compile(expr.NewGraph().Formula(expr.X)), render.Box{Lo: [3]float64{-3, -1}, Hi: [3]float64{1, 1}}, mask))
	if string(mask.Pix) != "\xff\xff\xff\x00" {
		t.Errorf("x < 0 from -3 to 1 is %v", mask.Pix)
	}
}

func TestTheWindowDoesNotOpenWithoutAGPUThatWasAskedFor(t *testing.T) {
	d := newDesktop(t)
	zeroset := program(t, d.folder, d.display, "--backend", "gpu")
	zeroset.Env = append(zeroset.Env, "__EGL_VENDOR_LIBRARY_FILENAMES=none.json")
	if output, err := zeroset.CombinedOutput(); err == nil || !strings.Contains(string(output), "cannot use the gpu back end") {
		t.Errorf("it said %q, and ended with %v", output, err)
	}
}
