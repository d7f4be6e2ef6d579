package viewport

import (
	"strings"

	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/internal/base/studio"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
)

// A Tool is a command of the View menu and of the toolbar.
type Tool struct {
	Name string
	// Key goes with the platform's command key, and with Shift if it is a letter.
	Key fyne.KeyName
	Do  func()
	// IsOn is nil for a tool that is not a switch.
	IsOn func() bool

	icon    icon
	needs3D bool
}

// Fit is the tool that shows the whole model.
func (v *Viewport) Fit() Tool {
	return Tool{Name: "Fit", Key: fyne.Key0, Do: v.preview.Fit, icon: fitIcon}
}

// Sides are the standard views.
func (v *Viewport) Sides() []Tool {
	from := func(name string, key fyne.KeyName, side preview.Side) Tool {
		return Tool{Name: name, Key: key, Do: func() {
			v.preview.LookFrom(side)
			v.adjust(func(*preview.Display) {}) // it may have turned the section to the camera
		}}
	}
	return []Tool{
		from("Front", fyne.Key1, preview.Front), from("Back", fyne.Key2, preview.Back),
		from("Left", fyne.Key3, preview.Left), from("Right", fyne.Key4, preview.Right),
		from("Top", fyne.Key5, preview.Top), from("Bottom", fyne.Key6, preview.Bottom),
		from("Corner", fyne.Key7, preview.Corner),
	}
}

// Switches are the ways to show and inspect a model, in groups.
func (v *Viewport) Switches() [][]Tool {
	d := &v.display
	flip := func(flag func(*preview.Display) *bool) func() {
		return func() { v.adjust(func(d *preview.Display) { *flag(d) = !*flag(d) }) }
	}
	face := func(name string, key fyne.KeyName, icon icon, face render.Face) Tool {
		isOn := func() bool { return d.Face == face }
		return Tool{Name: name, Key: key, icon: icon, IsOn: isOn, Do: func() {
			if isOn() {
				v.cut(d.Cut, render.SolidFace)
			} else {
				v.cut(d.Cut, face)
			}
		}}
	}
	return [][]Tool{{
		{"Orthographic", fyne.Key8, v.toggleOrtho, func() bool { return d.Ortho }, orthoIcon, true},
		{"Grid and axes", fyne.Key9, flip(func(d *preview.Display) *bool { return &d.NoGrid }), func() bool { return !d.NoGrid }, gridIcon, false},
		{"Lines", fyne.KeyL, flip(func(d *preview.Display) *bool { return &d.NoLines }), func() bool { return !d.NoLines }, linesIcon, true},
		{"Photo", fyne.KeyR, flip(func(d *preview.Display) *bool { return &d.Photo }), func() bool { return d.Photo }, photoIcon, true},
	}, {
		{"Ruler", fyne.KeyM, v.toggleRuler, func() bool { return v.ruler.isOut }, rulerIcon, false},
		{"Section", fyne.KeyX, func() { v.cut(!v.isCut(), render.SolidFace) }, v.isCut, sectionIcon, true},
		{"Overhangs", fyne.KeyH, flip(func(d *preview.Display) *bool { return &d.Overhangs }), func() bool { return d.Overhangs }, overhangIcon, true},
	}, {
		face("Field", fyne.KeyB, fieldIcon, render.FieldFace),
		face("Tiles", fyne.KeyT, tilesIcon, render.TileFace),
	}}
}

// Lightings are those of a photograph. Choosing one shows it.
func (v *Viewport) Lightings() (tools []Tool) {
	for i, name := range studio.Names() {
		lighting := studio.Lighting(i)
		tools = append(tools, Tool{
			Name: strings.ToUpper(name[:1]) + name[1:], IsOn: func() bool { return v.display.Lighting == lighting },
			Do: func() { v.adjust(func(d *preview.Display) { d.Lighting, d.Photo = lighting, true }) },
		})
	}
	return tools
}

func (v *Viewport) toggleOrtho() {
	v.prefersOrtho = !v.display.Ortho
	v.adjust(func(d *preview.Display) { d.Ortho = v.prefersOrtho })
}

func (v *Viewport) toggleRuler() {
	v.ruler.isOut, v.ruler.points, v.ruler.next = !v.ruler.isOut, nil, nil
	v.arrange()
	v.read()
}

func (v *Viewport) isCut() bool {
	return v.display.Cut || v.is3D() && v.display.Face != render.SolidFace
}

// cut opens a section where it last was, but towards the camera. The first goes across y.
func (v *Viewport) cut(isCut bool, face render.Face) {
	scene, _ := v.preview.Scene()
	plane := v.display.Plane
	switch {
	case !v.section.wasPlaced:
		plane, v.section.wasPlaced = scene.PlaneAcross(1), true
	case !v.isCut():
		plane.Flipped = scene.PlaneAcross(plane.Axis).Flipped
	}
	v.adjust(func(d *preview.Display) { d.Cut, d.Face, d.Plane = isCut, face, plane })
}
