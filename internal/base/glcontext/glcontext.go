//go:build cgo

// Package glcontext gets an OpenGL context from GLFW, beside Fyne's own.
package glcontext

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

// A Window is a gpu.Context. It lasts as long as GLFW does, since only the main thread could destroy it.
type Window struct{ window *glfw.Window }

// New must be called on the main thread. It leaves GLFW's hints at their defaults.
func New() (w *Window, err error) {
	for _, major := range []int{4, 3} { // 4.3 has compute shaders, and some drivers give no more than is asked for
		w = new(Window)
		if err = parallel.Guard(func() error { return w.create(major) }); err == nil { // the binding panics at most errors
			return w, nil
		}
	}
	return nil, fmt.Errorf("there is no OpenGL 3.3: %w", err)
}

func (w *Window) create(major int) error {
	err := glfw.Init() // which does nothing a second time
	if err != nil {
		return err
	}
	defer glfw.DefaultWindowHints()
	for hint, value := range map[glfw.Hint]int{
		glfw.Visible: glfw.False, glfw.ContextVersionMajor: major, glfw.ContextVersionMinor: 3,
		glfw.OpenGLProfile: glfw.OpenGLCoreProfile, glfw.OpenGLForwardCompatible: glfw.True,
		glfw.ContextRobustness: glfw.LoseContextOnReset,
	} {
		glfw.WindowHint(hint, value)
	}
	w.window, err = glfw.CreateWindow(1, 1, "", nil, nil)
	return err
}

// MakeCurrent gives the context to the calling thread.
func (w *Window) MakeCurrent() error {
	w.window.MakeContextCurrent()
	return nil
}

// ProcAddress finds a function of OpenGL.
func (*Window) ProcAddress(name string) unsafe.Pointer { return glfw.GetProcAddress(name) }

// Release takes the context from the calling thread.
func (*Window) Release() {
	_ = parallel.Guard(func() error { glfw.DetachCurrentContext(); return nil }) // after a signal, Fyne has ended GLFW already
}
