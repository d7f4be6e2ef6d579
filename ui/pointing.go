package ui

import (
	"context"
	"errors"
	"image/color"
	"strings"
	"time"

	"fyne.io/fyne/v2/driver/desktop"

	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/ui/internal/core/background"
	"github.com/zeroset3d/zeroset/ui/internal/core/picking"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
)

const (
	// cursorRest is how long the cursor must stay on a shape for that to be highlighted.
	cursorRest   = 200 * time.Millisecond
	highlightKey = "cursor"
)

// highlightColor shows on the colours that models usually have.
var highlightColor = color.NRGBA{R: 0xe8, G: 0x6c, B: 0xff, A: 0x70}

// pointing links the text and the picture: a click on a surface selects its source, and the shape at the
// cursor is highlighted.
type pointing struct {
	maps picking.Cache
	// search is for a highlight, or for what was clicked.
	search *background.Lane
	// editedAt is where the last edit left the cursor, or -1 once that has been moved. Typing highlights
	// nothing, so that it costs nothing and shows true colours.
	editedAt int
}

func (w *window) startPointing() {
	w.pointing.search = w.jobs.NewLane()
	w.viewport.OnClick, w.viewport.OnDrag = w.clicked, w.grab
	w.editor.OnCursorMoved = func(place int) {
		if last := w.pointing.editedAt; last >= 0 && place == last+1 && strings.ContainsAny(w.doc.Text()[last:place], `)]}"`) {
			w.pointing.editedAt = place // to type over a closing bracket is typing too
		} else if place != last {
			w.pointing.editedAt = -1
			w.highlight()
		}
	}
	w.listGesture("View", "Go to the line that made a surface", "Click it")
	w.listGesture("Parameters", "Move a face", keyName(&desktop.CustomShortcut{KeyName: "drag it", Modifier: control}))
}

// search replaces any earlier one. After a delay it runs job with the scene's map from shapes to source,
// and then runs what that returns on Fyne's goroutine.
func (w *window) search(scene preview.Scene, delay time.Duration, job func(*picking.Map) (then func(), err error)) {
	var then func()
	w.pointing.search.Replace(background.Job{
		Delay: delay,
		Work: func(ctx context.Context) error {
			m, err := w.pointing.maps.Map(ctx, scene.Model().Program())
			if err != nil {
				return errors.New("this script is too large to trace its shapes")
			}
			then, err = job(m)
			return err
		},
		Done: func(err error) {
			if err != nil {
				w.status.say(err.Error())
			} else {
				then()
			}
		},
	})
}

// spotAt is false if a pixel of a 3D scene shows nothing.
func spotAt(scene preview.Scene, x, y float64) (picking.Spot, bool) {
	const reach = 4 // pixels of an ordinary screen
	hit, ok := scene.Pick(x, y)
	flat := scene.Model().Dimension == 2
	return picking.Spot{Point: hit.Point.Array(), Reach: reach * scene.LogicalPixel(), Flat: flat}, ok || flat
}

// clicked selects what made the surface at a pixel. A click beside the model clears the highlight.
func (w *window) clicked(scene preview.Scene, x, y float64) {
	spot, ok := spotAt(scene, x, y)
	if !ok {
		w.clearHighlight()
		return
	}
	w.search(scene, 0, func(m *picking.Map) (func(), error) {
		span, ok := m.Owner(spot)
		if !ok {
			return w.clearHighlight, nil
		}
		return func() {
			from, to := picking.RemapSpan(span, scene.Model().Program().Source().Text, w.doc.Text())
			w.editor.Select(to, from) // with the cursor at the start, so that the text need not scroll sideways
			w.pointing.editedAt = -1
			w.highlight()
		}, nil
	})
}

func (w *window) clearHighlight() {
	w.pointing.search.Cancel()
	w.pointing.editedAt = w.doc.Cursor()
	w.preview.ClearTint(highlightKey)
}

// highlight tints the surface of the shape at the cursor, if the picture is of the text as it is.
func (w *window) highlight() {
	scene, ok := w.preview.Scene()
	if !ok || w.pointing.editedAt >= 0 || scene.Model().Program().Source().Text != w.doc.Text() {
		return
	}
	from, to := w.doc.Selection()
	w.search(scene, cursorRest, func(m *picking.Map) (then func(), err error) {
		tint := render.Tint{Color: highlightColor}
		if span, ok := m.ShapeAt(from, to); ok {
			if field, ok := m.Highlight(span, scene.Model().Dimension == 2, scene.LogicalPixel()); ok {
				tint.Field, err = scene.Model().Mask(field)
			}
		}
		return func() {
			if tint.Field == nil {
				w.preview.ClearTint(highlightKey)
			} else {
				w.preview.SetTint(highlightKey, tint)
			}
		}, err
	})
}
