package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Fill returns a rectangle of a named colour. Unlike Fyne's own, it follows the theme.
func Fill(name fyne.ThemeColorName) fyne.CanvasObject {
	f := &fill{name: name, rectangle: canvas.NewRectangle(theme.Color(name))}
	f.ExtendBaseWidget(f)
	return f
}

type fill struct {
	widget.BaseWidget
	name      fyne.ThemeColorName
	rectangle *canvas.Rectangle
}

func (f *fill) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(f.rectangle) }

func (f *fill) Refresh() {
	f.rectangle.FillColor = theme.Color(f.name)
	f.BaseWidget.Refresh()
}
