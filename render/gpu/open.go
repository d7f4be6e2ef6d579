//go:build cgo

package gpu

import (
	"github.com/zeroset3d/zeroset/internal/eval/gpuplan"
	"github.com/zeroset3d/zeroset/render"
)

// Open finds the first device that works. On Linux it needs no display, but the library libEGL.
// Elsewhere it makes a hidden window, and so must be called on the main goroutine.
func Open() (*render.Device, error) {
	c, err := newContext()
	if err != nil {
		return nil, err
	}
	return OpenOn(c)
}

// OpenOn draws with a context that is current nowhere, and which nothing else will use.
func OpenOn(c Context) (*render.Device, error) {
	d, err := newDriver(c)
	if err != nil {
		return nil, err
	}
	return gpuplan.NewDevice(d), nil
}
