package controls

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

const (
	rowHeight, gap, margin = 32, 1, 5
	numberWidth            = 72
	// The panel takes at most this fraction of the height, and the column of names this fraction of the width.
	maxHeight, maxNameWidth = 0.4, 0.35
)

// underLayout places the view above, a line, and the panel.
type underLayout struct{ *Panel }

func (l underLayout) MinSize(objects []fyne.CanvasObject) fyne.Size { return objects[0].MinSize() }

func (l underLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	above, line, panel := objects[0], objects[1], objects[2]
	if l.isHidden || len(l.rows) == 0 {
		line.Hide()
		panel.Hide()
		above.Resize(size)
		return
	}
	top := size.Height - min(l.list.MinSize().Height, float32(int(maxHeight*size.Height)))
	above.Resize(fyne.NewSize(size.Width, top-1))
	place(line, 0, top-1, size.Width, 1)
	place(panel, 0, top, size.Width, size.Height-top)
	if !panel.Visible() {
		line.Show()
		panel.Show()
	}
}

func place(object fyne.CanvasObject, x, y, width, height float32) {
	object.Move(fyne.NewPos(x, y))
	object.Resize(fyne.NewSize(max(width, 0), height))
}

// rowsLayout lines the rows up in columns.
type rowsLayout struct{ *Panel }

func (l rowsLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, float32(len(l.rows))*(rowHeight+gap)-gap+2*margin)
}

func (l rowsLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	const minNameWidth = 64 // so that short names can be typed without the sliders moving
	var names float32 = minNameWidth
	for _, r := range l.rows {
		names = max(names, fyne.MeasureText(r.Name, theme.TextSize(), fyne.TextStyle{}).Width+2*theme.InnerPadding()+gap)
	}
	names = min(names, maxNameWidth*size.Width)
	left, right := 2*margin+names, size.Width-margin-rowHeight-gap
	revert := size.Width - margin - rowHeight
	if slices.ContainsFunc(l.rows, func(r *row) bool { return r.revert.Visible() }) {
		right -= rowHeight
	}
	for i, r := range l.rows {
		y := margin + float32(i)*(rowHeight+gap)
		place(r.label, 2*margin, y, names, rowHeight)
		place(r.revert, revert, y, rowHeight, rowHeight)
		switch {
		case r.slider != nil:
			place(r.slider, left, y, right-numberWidth-gap-left, rowHeight)
			place(r.box, right-numberWidth, y, numberWidth, rowHeight)
			place(r.play, right+gap, y, rowHeight, rowHeight)
		case r.box != nil:
			place(r.box, left+gap, y, right-left-gap, rowHeight)
		default:
			place(r.tick, left, y, rowHeight+gap, rowHeight)
		}
	}
}
