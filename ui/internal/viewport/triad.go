package viewport

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
)

// A triad shows in a corner which way the axes point.
type triad struct {
	all    *fyne.Container
	ground *canvas.Circle
	arms   [3]*canvas.Line
	labels [3]*canvas.Text
}

func newTriad() *triad {
	t := &triad{ground: new(canvas.Circle)}
	t.all = container.NewWithoutLayout(t.ground)
	for axis, name := range axisNames {
		t.arms[axis] = &canvas.Line{StrokeColor: axisColor(axis), StrokeWidth: 2}
		t.labels[axis] = &canvas.Text{Text: name, Color: axisColor(axis), TextSize: smallText + 1, TextStyle: fyne.TextStyle{Bold: true}}
		t.all.Objects = append(t.all.Objects, t.arms[axis], t.labels[axis])
	}
	return t
}

func (t *triad) arrange(v *Viewport) {
	const arm, toLabel, radius, room = 19, 8, 36, 36 + margin
	setShown(t.all, v.is3D())
	if !v.is3D() {
		return
	}
	t.all.Resize(v.Size())
	origin := fyne.NewPos(room, v.Size().Height-room)
	t.ground.FillColor, t.ground.Position1, t.ground.Position2 = groundColor(0xb0), origin.SubtractXY(radius, radius), origin.AddXY(radius, radius)
	t.ground.Refresh()
	right, up, _ := v.shown.Scene.Axes()
	for axis, line := range t.arms {
		seen := math.Hypot(right.At(axis), up.At(axis))
		along := func(length float64) fyne.Position {
			return origin.AddXY(float32(length*right.At(axis)), float32(-length*up.At(axis)))
		}
		label, isSeen := t.labels[axis], seen > 0.15
		setShown(line, isSeen)
		setShown(label, isSeen)
		if isSeen {
			line.Position1, line.Position2 = origin, along(arm)
			line.Refresh()
			label.Resize(label.MinSize())
			label.Move(along(arm+toLabel/seen).SubtractXY(label.Size().Width/2, label.Size().Height/2+1))
		}
	}
}
