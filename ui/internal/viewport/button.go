package viewport

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const toolSide = 28

// A button is a tool's icon. It is smaller than Fyne's, and does not take the keyboard.
type button struct {
	widget.BaseWidget
	tool                Tool
	onTapped, onHovered func()
	// isIdle says that the tool does nothing to this model.
	isHovered, isIdle bool

	ground  *canvas.Rectangle
	picture *canvas.Image
	ink     color.Color
	scale   float64
}

func newButton(tool Tool) *button {
	const inset = 5
	b := &button{tool: tool, ground: &canvas.Rectangle{CornerRadius: corner - 2}, picture: new(canvas.Image)}
	b.ExtendBaseWidget(b)
	b.ground.Resize(fyne.NewSquareSize(toolSide - 2))
	b.ground.Move(fyne.NewSquareOffsetPos(1))
	b.picture.Resize(fyne.NewSquareSize(toolSide - 2*inset))
	b.picture.Move(fyne.NewSquareOffsetPos(inset))
	b.Resize(fyne.NewSquareSize(toolSide))
	return b
}

func (b *button) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewWithoutLayout(b.ground, b.picture))
}

func (b *button) restyle(scale float64) {
	ground, ink := color.Color(color.Transparent), theme.Color(theme.ColorNameForeground)
	switch {
	case b.isIdle:
		ink = theme.Color(theme.ColorNameDisabled)
	case b.tool.IsOn != nil && b.tool.IsOn():
		ground, ink = theme.Color(theme.ColorNameFocus), theme.Color(theme.ColorNameHyperlink)
	case b.isHovered:
		ground = theme.Color(theme.ColorNameHover)
	}
	if ground != b.ground.FillColor {
		b.ground.FillColor = ground
		b.ground.Refresh()
	}
	if ink != b.ink || scale != b.scale {
		b.ink, b.scale, b.picture.Resource = ink, scale, b.tool.icon.in(ink, scale)
		b.picture.Refresh()
	}
}

func (b *button) Tapped(*fyne.PointEvent) {
	if !b.isIdle {
		b.onTapped()
	}
}

func (b *button) hover(isHovered bool) {
	b.isHovered = isHovered
	b.restyle(b.scale)
	b.onHovered()
}

func (b *button) MouseIn(*desktop.MouseEvent)    { b.hover(true) }
func (b *button) MouseOut()                      { b.hover(false) }
func (b *button) MouseMoved(*desktop.MouseEvent) {}

// A panel is a card with controls on it, which keeps the mouse from the picture behind.
type panel struct {
	widget.BaseWidget
	card    *canvas.Rectangle
	content *fyne.Container
}

func newPanel() *panel {
	p := &panel{card: newCard()}
	p.content = container.NewWithoutLayout(p.card)
	p.ExtendBaseWidget(p)
	return p
}

func (p *panel) add(o fyne.CanvasObject) { p.content.Objects = append(p.content.Objects, o) }
func (p *panel) restyle()                { styleCard(p.card, p.Size()) }

func (p *panel) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(p.content) }
func (p *panel) Cursor() desktop.Cursor              { return desktop.DefaultCursor }
func (p *panel) Tapped(*fyne.PointEvent)             {}
func (p *panel) Dragged(*fyne.DragEvent)             {}
func (p *panel) DragEnd()                            {}
func (p *panel) MouseIn(*desktop.MouseEvent)         {}
func (p *panel) MouseOut()                           {}
func (p *panel) MouseMoved(*desktop.MouseEvent)      {}
