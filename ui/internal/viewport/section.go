package viewport

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
)

// A sectionBar places the section's plane.
type sectionBar struct {
	v      *Viewport
	panel  *panel
	slider *widget.Slider
	// groove is round the slider's track, which may have the colour of the card.
	groove *canvas.Rectangle
	value  *canvas.Text
	// wasPlaced says that this document has had a section.
	wasPlaced bool
}

const barPadding = 3

func newSectionBar(v *Viewport) *sectionBar {
	s := &sectionBar{v: v, panel: newPanel(), slider: widget.NewSlider(0, 1), groove: newCard(), value: &canvas.Text{TextSize: smallText}}
	change := func(edit func(*render.Plane)) { v.adjust(func(d *preview.Display) { edit(&d.Plane) }) }
	var tools []Tool
	for axis, name := range axisNames {
		tools = append(tools, Tool{Name: "Cut across " + name, icon: axisIcons[axis], IsOn: func() bool { return v.display.Plane.Axis == axis }, Do: func() {
			scene, _ := v.preview.Scene()
			change(func(p *render.Plane) { *p = scene.PlaneAcross(axis) })
		}})
	}
	tools = append(tools, Tool{Name: "Keep the other side", icon: flipIcon, Do: func() { change(func(p *render.Plane) { p.Flipped = !p.Flipped }) }})
	for i, tool := range tools {
		b := v.toolbar.newButton(tool)
		b.Move(fyne.NewPos(barPadding+float32(i)*toolSide, barPadding))
		s.panel.add(b)
	}
	s.slider.OnChanged = func(at float64) {
		at = min(max(at, s.lowest()), s.highest())
		change(func(p *render.Plane) { p.At = at })
	}
	s.slider.OnChangeEnded = func(float64) { v.host.Jobs.Later(v.host.Used) }
	s.panel.add(s.groove)
	s.panel.add(s.slider)
	s.panel.add(s.value)
	return s
}

func (s *sectionBar) lowest() float64  { return s.v.shown.Scene.Bounds().Lo[s.v.display.Plane.Axis] }
func (s *sectionBar) highest() float64 { return s.v.shown.Scene.Bounds().Hi[s.v.display.Plane.Axis] }

// height is the room that the bar takes.
func (s *sectionBar) height() float32 {
	if !s.v.is3D() || !s.v.isCut() {
		return 0
	}
	return toolSide + 2*barPadding
}

func (s *sectionBar) arrange() {
	const widest, buttons, valueWidth, stops = 440, barPadding + 4*toolSide, 68, 200
	const trackInset, grooveHeight = 13, 5
	v := s.v
	setShown(s.panel, s.height() > 0)
	if s.height() == 0 {
		return
	}
	room := v.toolbar.panel.Position().X - 2*margin
	size := fyne.NewSize(max(min(room, widest), buttons+2*valueWidth), s.height())
	s.panel.Resize(size)
	s.panel.Move(fyne.NewPos(margin+max(room-size.Width, 0)/2, margin))
	s.panel.restyle()
	s.slider.Move(fyne.NewPos(buttons, 0))
	s.slider.Resize(fyne.NewSize(size.Width-buttons-valueWidth, size.Height))
	styleCard(s.groove, fyne.NewSize(s.slider.Size().Width-2*trackInset, grooveHeight))
	s.groove.Move(fyne.NewPos(buttons+trackInset, (size.Height-grooveHeight)/2))

	plane, _ := v.shown.Scene.With(v.display).Section()
	step := math.Pow(10, math.Floor(math.Log10(max(s.highest()-s.lowest(), 1e-6)/stops)))
	if least, most := math.Ceil(s.lowest()/step)*step, math.Floor(s.highest()/step)*step; s.slider.Min != least || s.slider.Max != most || s.slider.Value != plane.At {
		s.slider.Min, s.slider.Max, s.slider.Step, s.slider.Value = least, most, step, plane.At
		s.slider.Refresh()
	}
	setText(s.value, figure(plane.At, decimals(step))+" mm", theme.Color(theme.ColorNameForeground))
	s.value.Move(fyne.NewPos(size.Width-s.value.Size().Width-margin, (size.Height-s.value.Size().Height)/2))
}
