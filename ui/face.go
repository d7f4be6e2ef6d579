package ui

import (
	"cmp"
	"context"
	"maps"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/ui/internal/core/background"
	"github.com/zeroset3d/zeroset/ui/internal/core/params"
	"github.com/zeroset3d/zeroset/ui/internal/core/picking"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
	"github.com/zeroset3d/zeroset/ui/internal/viewport"
)

// A faceDrag moves a face of the model with the pointer, by solving for the parameters that place it.
type faceDrag struct {
	w          *window
	scene      preview.Scene
	spot       picking.Spot
	adjustment *adjustment
	lane       *background.Lane

	// These belong to the lane's jobs. The face is found by the first, and last are the latest numbers.
	face parallel.Once[*picking.Face]
	last map[string]float64
}

// grab takes over a drag with Ctrl, and moves the face that it starts on.
func (w *window) grab(scene preview.Scene, x, y float64, keys fyne.KeyModifier) viewport.Drag {
	spot, ok := spotAt(scene, x, y)
	if !ok || keys != control {
		return nil
	}
	w.focusEditor()
	w.endAdjustment()
	return &faceDrag{w: w, scene: scene, spot: spot, adjustment: w.startAdjustment(), lane: w.jobs.NewLane()}
}

// Move lets the running solve finish, so that the face keeps up with a pointer that never stops.
func (d *faceDrag) Move(x, y float64) {
	var numbers map[string]float64
	d.lane.Follow(background.Job{
		Work: func(ctx context.Context) (err error) {
			numbers, err = d.solve(ctx, x, y)
			return err
		},
		Done: func(err error) {
			if err != nil {
				d.finish()
				d.w.status.say(err.Error())
			} else if numbers != nil {
				d.w.faceMoved(d.adjustment, d.scene.Model().Params, numbers)
			}
		},
	})
}

// End queues behind the last move.
func (d *faceDrag) End() {
	d.lane.Append(background.Job{Work: func(context.Context) error { return nil }, Done: func(error) { d.finish() }})
}

func (d *faceDrag) finish() {
	if d.w.tuning.adjustment == d.adjustment {
		d.w.endAdjustment()
	}
}

// solve gives the numbers that bring the face to a pixel, or nil if there are no new ones.
func (d *faceDrag) solve(ctx context.Context, x, y float64) (map[string]float64, error) {
	face, err := d.face.Get(ctx, func() (*picking.Face, error) { return picking.Grab(ctx, d.scene.Model().Program(), d.spot) })
	if err != nil {
		return nil, err
	}
	_, _, forward := d.scene.Axes()
	from := geom.FromArray(d.spot.Point)
	to, beyond := d.scene.Unproject(x, y, from), d.scene.Unproject(x, y, from.AddScaled(forward, d.spot.Reach))
	numbers, ok := face.Drag(ctx, to.Sub(from).Array(), beyond.Sub(to).Array())
	if !ok || maps.Equal(numbers, d.last) {
		return nil, nil
	}
	d.last = numbers
	return numbers, nil
}

// faceMoved does nothing once another edit has ended the adjustment.
func (w *window) faceMoved(t *adjustment, before []frontend.Param, numbers map[string]float64) {
	if w.tuning.adjustment != t {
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
		p.Number = number
		if hasMoved {
			moved = append(moved, p)
		}
		words = append(words, p.Name+" = "+params.Typed(p))
	}
	if moved != nil {
		w.setParams(true, moved...)
	}
	w.status.say(cmp.Or(t.note, strings.Join(words, ", ")))
}
