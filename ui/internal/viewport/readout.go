package viewport

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/ui/internal/core/background"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
)

// A readout says what is under the pointer, and the step of the grid.
type readout struct {
	all           *fyne.Container
	pointer, grid *chip
	text          string
	rays          *background.Lane
}

func newReadout(jobs *background.Group) *readout {
	r := &readout{rays: jobs.NewLane(), pointer: newChip(), grid: newChip()}
	r.all = container.NewWithoutLayout(r.pointer.all, r.grid.all)
	return r
}

func (v *Viewport) isPointing() bool { return v.isHovering && v.drag == nil && v.shown.Image != nil }

// read casts the pointer's ray in the background.
func (v *Viewport) read() {
	if !v.isPointing() {
		v.readout.rays.Cancel()
		v.showReading("", nil)
		return
	}
	scene, isMeasuring, reach := v.shown.Scene, v.ruler.isOut, snapping*v.placed.scale
	x, y := v.pixels(v.pointer)
	var text string
	var snapped *geom.Vec
	v.readout.rays.Follow(background.Job{
		Work: func(context.Context) error {
			if hit, ok := scene.Read(x, y); ok {
				text = describe(hit, scene)
			}
			if isMeasuring {
				if point, ok := scene.Snap(x, y, reach); ok {
					snapped = &point
				}
			}
			return nil
		},
		Done: func(err error) {
			if err != nil {
				v.host.Jobs.Report(err)
			}
			if v.isPointing() {
				v.showReading(text, snapped)
			}
		},
	})
}

func (v *Viewport) showReading(text string, snapped *geom.Vec) {
	if text != v.readout.text || snapped != v.ruler.next {
		v.readout.text, v.ruler.next = text, snapped
		v.readout.arrange(v)
		v.ruler.arrange(v)
	}
}

func describe(hit preview.Hit, scene preview.Scene) string {
	places := max(decimals(scene.PixelAt(hit.Point)), 1)
	value := figure(hit.Value, places)
	switch size := math.Abs(hit.Value); {
	case math.IsNaN(size) || math.IsInf(size, 0):
		value = "undefined"
	case size >= 1e6:
		value = strings.Replace(strconv.FormatFloat(hit.Value, 'g', 4, 64), "-", "−", 1)
	}
	return fmt.Sprintf("%s   ·   field %s", components("", hit.Point, scene.Model().Dimension, places), value)
}

func components(prefix string, p geom.Vec, dimension, places int) string {
	var parts []string
	for axis, name := range axisNames[:dimension] {
		parts = append(parts, prefix+name+" "+figure(p.At(axis), places))
	}
	return strings.Join(parts, "   ")
}

func (r *readout) arrange(v *Viewport) {
	const numbers, gap = 16, 4 // a 2D grid's are along the bottom
	grid, end := "", fyne.NewPos(v.Size().Width-margin, v.Size().Height-margin)
	if v.shown.Image != nil && !v.display.NoGrid && (v.is3D() || v.display.Face == render.SolidFace) {
		step := v.shown.Scene.GridStep()
		grid = "grid " + figure(step, decimals(step)) + " mm"
		if !v.is3D() {
			end.Y -= numbers
		}
	}
	r.all.Resize(v.Size())
	gridSize, size := r.grid.set(grid, ""), r.pointer.set(r.text, "")
	r.grid.all.Move(end.Subtract(gridSize))
	if grid != "" {
		end.Y -= gridSize.Height + gap
	}
	r.pointer.all.Move(end.Subtract(size))
}
