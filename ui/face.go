package ui

import (
	"cmp"
	"maps"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/ui/internal/core/params"
	"github.com/zeroset3d/zeroset/ui/internal/core/picking"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
	"github.com/zeroset3d/zeroset/ui/internal/viewport"
)

// A faceDrag holds the latest pixel that its worker has not yet taken.
type faceDrag chan [2]float64

func (d faceDrag) Move(x, y float64) {
	select {
	case <-d:
	default:
	}
	d <- [2]float64{x, y}
}

func (d faceDrag) End() { close(d) }

// grab takes over a drag with Ctrl, and moves the face that it starts on.
func (w *window) grab(scene preview.Scene, x, y float64, keys fyne.KeyModifier) viewport.Drag {
	spot, ok := spotAt(scene, x, y)
	if !ok || keys != control {
		return nil
	}
	w.focusEditor()
	w.endTurn()
	t, drag, from := w.startTurn(), make(faceDrag, 1), spot.Point
	_, _, forward := scene.Axes()
	inBackground(w.open, w, 0, func() (func(), error) {
		face, err := picking.Grab(w.open, scene.Model().Program(), spot)
		var last map[string]float64
		for err == nil {
			var at [2]float64
			select {
			case <-w.open.Done():
				return nil, w.open.Err()
			case at, ok = <-drag:
			}
			if !ok {
				break
			}
			to, beyond := scene.Unproject(at[0], at[1], from), scene.Unproject(at[0], at[1], from.Plus(spot.Reach, forward))
			if numbers, ok := face.Drag(w.open, to.Minus(from), beyond.Minus(to)); ok && !maps.Equal(numbers, last) {
				last = numbers
				w.later(func() { w.faceMoved(t, scene.Model().Params, numbers) })
			}
		}
		return func() {
			if w.tuning.turn == t {
				w.endTurn()
			}
			if err != nil {
				w.status.say(err.Error())
			}
		}, nil
	}, w.doOrSay)
	return drag
}

// faceMoved does nothing once another edit has ended the turn.
func (w *window) faceMoved(t *turn, before []frontend.Param, numbers map[string]float64) {
	if w.tuning.turn != t {
		return
	}
	var moved []frontend.Param
	var words []string
	for _, p := range before {
		number, ok := numbers[p.Name]
		if !ok {
			continue
		}
		hasMoved := number != p.Number || t.changed[p.Name]
		if p.Number = number; hasMoved {
			moved = append(moved, p)
		}
		words = append(words, p.Name+" = "+params.Typed(p))
	}
	if moved != nil {
		w.setParams(true, moved...)
	}
	w.status.say(cmp.Or(t.note, strings.Join(words, ", ")))
}
