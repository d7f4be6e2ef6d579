package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// A clickable takes the clicks on its content, and so keeps them from what lies under it.
type clickable struct {
	widget.BaseWidget
	content fyne.CanvasObject
	// onClick may be nil.
	onClick func()
}

func newClickable(content fyne.CanvasObject, onClick func()) *clickable {
	c := &clickable{content: content, onClick: onClick}
	c.ExtendBaseWidget(c)
	return c
}

func (c *clickable) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(c.content) }

func (c *clickable) Tapped(*fyne.PointEvent) {
	if c.onClick != nil {
		c.onClick()
	}
}

func (c *clickable) Cursor() desktop.Cursor {
	if c.onClick == nil {
		return desktop.DefaultCursor
	}
	return desktop.PointerCursor
}
