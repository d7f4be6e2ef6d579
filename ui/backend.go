package ui

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/internal/base/glcontext"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/gpu"
	"github.com/zeroset3d/zeroset/ui/internal/core/settings"
)

func (w *window) backendMenu() *fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, name := range model.Backends {
		label := strings.Replace(strings.ToUpper(name), "AUTO", "Auto", 1)
		items = append(items, w.tick(w.item(label, "", 0, func() { w.chooseBackend(name) }), func() bool { return w.options.Backend == name }))
	}
	return submenu("Back end", items...)
}

func (w *window) chooseBackend(name string) {
	w.settings.Change(func(s *settings.Settings) { s.Backend = name })
	w.options.Backend = name
	w.preview.SetBackend(name)
	w.updateTicks()
	w.edited()
}

// startingBackend is that of the command line, or if that leaves it open, the last one chosen.
func (w *window) startingBackend(asked string) string {
	if kept := w.settings.Get().Backend; (asked == "" || asked == "auto") && slices.Contains(model.Backends, kept) {
		return kept
	}
	return cmp.Or(asked, "auto")
}

// openGPU, where that takes a hidden window, waits for Fyne's thread to make it.
func openGPU(ctx context.Context) (*render.Device, error) {
	if runtime.GOOS == "linux" {
		return gpu.Open()
	}
	var hidden *glcontext.Window
	made := make(chan error, 1)
	fyne.Do(func() {
		err := ctx.Err()
		if err == nil {
			hidden, err = glcontext.New()
		}
		made <- err
	})
	select {
	case err := <-made:
		if err != nil {
			return nil, err
		}
		return gpu.OpenOn(hidden)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
