package viewport

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// A toolbar stands at the picture's right edge, and names the tool that the pointer is on.
type toolbar struct {
	v       *Viewport
	panel   *panel
	buttons []*button
	hint    *chip
}

func newToolbar(v *Viewport) *toolbar {
	const padding, betweenGroups = 3, 7
	t := &toolbar{v: v, panel: newPanel(), hint: newChip()}
	groups := v.Switches()
	groups[0] = slices.Insert(groups[0], 0, v.Fit(), Tool{Name: "Look from", Do: t.offerSides, icon: sidesIcon, needs3D: true})
	y := float32(padding)
	for _, group := range groups {
		for _, tool := range group {
			b := t.newButton(tool)
			b.Move(fyne.NewPos(padding, y))
			t.panel.add(b)
			y += toolSide
		}
		y += betweenGroups
	}
	t.panel.Resize(fyne.NewSize(toolSide+2*padding, y-betweenGroups+padding))
	return t
}

// newButton makes one that the toolbar keeps up to date, wherever it is put.
func (t *toolbar) newButton(tool Tool) *button {
	b := newButton(tool)
	b.onTapped = func() {
		tool.Do()
		t.v.host.Used()
	}
	b.onHovered = func() { t.showHint(b) }
	t.buttons = append(t.buttons, b)
	return b
}

func (t *toolbar) showHint(b *button) {
	if !b.isHovered {
		t.hint.set("", "")
		return
	}
	const gap = 8
	size, driver := t.hint.set(b.tool.Name, ""), fyne.CurrentApp().Driver()
	at := driver.AbsolutePositionForObject(b).Subtract(driver.AbsolutePositionForObject(t.v))
	if at.X > t.panel.Position().X {
		t.hint.all.Move(at.AddXY(-size.Width-gap, (toolSide-size.Height)/2))
	} else {
		t.hint.all.Move(fyne.NewPos(max(at.X+(toolSide-size.Width)/2, margin), at.Y+toolSide+gap))
	}
}

func (t *toolbar) offerSides() {
	menu, driver := fyne.NewMenu(""), fyne.CurrentApp().Driver()
	for _, side := range t.v.Sides() {
		menu.Items = append(menu.Items, fyne.NewMenuItem(side.Name, func() {
			side.Do()
			t.v.host.Used()
		}))
	}
	t.hint.set("", "")
	list := widget.NewPopUpMenu(menu, driver.CanvasForObject(t.v))
	list.ShowAtPosition(driver.AbsolutePositionForObject(t.panel).AddXY(-list.MinSize().Width-margin/2, toolSide))
}

func (t *toolbar) arrange() {
	t.panel.Move(fyne.NewPos(t.v.Size().Width-t.panel.Size().Width-margin, margin))
	t.panel.restyle()
	for _, b := range t.buttons {
		b.isIdle = b.tool.needs3D && !t.v.is3D()
		b.restyle(t.v.placed.scale)
	}
}
