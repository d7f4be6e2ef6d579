package viewport

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// snapping is how near, in Fyne's units, a click must be to an outline to land on it.
const snapping = 7

// A ruler measures between two points of the model.
type ruler struct {
	isOut bool
	// points are those that were clicked, and next is where a click would land, if anywhere.
	points []geom.Vec
	next   *geom.Vec

	all        *fyne.Container
	halo, line *canvas.Line
	dots       [3]*canvas.Circle
	label      *chip
}

func newRuler() *ruler {
	r := &ruler{halo: &canvas.Line{StrokeWidth: 4}, line: &canvas.Line{StrokeWidth: 1.5}, label: newChip(), dots: [3]*canvas.Circle{newDot(), newDot(), newDot()}}
	r.all = container.NewWithoutLayout(r.halo, r.line, r.dots[0], r.dots[1], r.dots[2], r.label.all)
	return r
}

// add starts anew if the ruler has both ends.
func (r *ruler) add(p geom.Vec) {
	r.points, r.next = append(r.points[:len(r.points)%2], p), nil
}

func (r *ruler) arrange(v *Viewport) {
	const readings = 70 // the height that they take
	setShown(r.all, r.isOut && v.shown.Image != nil)
	if !r.all.Visible() {
		return
	}
	r.all.Resize(v.Size())
	points := slices.Clone(r.points)
	if r.next != nil {
		points = append(points, *r.next)
	}
	var places [3]fyne.Position
	var isSeen [3]bool
	for i, dot := range r.dots {
		if i < len(points) {
			places[i], isSeen[i] = v.place(points[i])
		}
		placeDot(dot, places[i], isSeen[i])
	}
	from, to, isInView := clipped(places[0], places[1], v.Size())
	r.halo.StrokeColor, r.line.StrokeColor = theme.Color(theme.ColorNameBackground), theme.Color(theme.ColorNameForeground)
	for _, line := range [...]*canvas.Line{r.halo, r.line} {
		line.Position1, line.Position2, line.Hidden = from, to, !isSeen[0] || !isSeen[1] || !isInView
		line.Refresh()
	}
	if len(points) < 2 {
		size := r.label.set([...]string{"Click a point to measure from", "Click a point to measure to"}[len(r.points)], "")
		r.label.all.Move(fyne.NewPos((v.Size().Width-size.Width)/2, 2*margin+v.section.height()))
		return
	}
	scene, step := v.shown.Scene, points[1].Sub(points[0])
	figures := min(max(decimals(scene.PixelAt(points[0])), 2), 4)
	size := r.label.set(figure(step.Len(), figures)+" mm", components("Δ", step, scene.Model().Dimension, figures))
	r.label.all.Move(beside(from, to, size, v.Size().SubtractWidthHeight(toolSide+2*margin, readings)))
}

// beside places a label by the middle of a line, clear of it if there is room.
func beside(from, to fyne.Position, label, room fyne.Size) fyne.Position {
	const gap = 12
	at, run := fyne.NewPos((from.X+to.X)/2, (from.Y+to.Y)/2), to.Subtract(from)
	switch {
	case max(run.Y, -run.Y) < gap:
		at = at.SubtractXY(label.Width/2, label.Height+1.5*gap)
	case run.X*run.Y > 0:
		at = at.AddXY(gap, -label.Height-gap/2)
	default:
		at = at.AddXY(gap, gap/2)
	}
	return fyne.NewPos(max(min(at.X, room.Width-label.Width-margin), margin), max(min(at.Y, room.Height-label.Height-margin), margin))
}

// clipped is the part of a line that is within a size. If none is, it is the whole line.
func clipped(from, to fyne.Position, size fyne.Size) (first, last fyne.Position, ok bool) {
	run, enter, leave := to.Subtract(from), float32(0), float32(1)
	for _, axis := range [...]struct{ start, run, end float32 }{{from.X, run.X, size.Width}, {from.Y, run.Y, size.Height}} {
		a, b := -axis.start/axis.run, (axis.end-axis.start)/axis.run
		enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
	}
	if !(enter <= leave) {
		return from, to, false
	}
	return from.AddXY(enter*run.X, enter*run.Y), from.AddXY(leave*run.X, leave*run.Y), true
}
