package inspector

import (
	"fmt"
	"image/color"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/ui/internal/core/profile"
	"github.com/zeroset3d/zeroset/ui/internal/look"
)

const (
	textSize, lineHeight = 13, 20
	margin, gap          = 10, 8
)

// A row has a line's number, its text and a figure, over a bar. There may be a note under the text.
type row struct {
	widget.BaseWidget
	shown               profile.Row
	digits              int
	hasNote, isHovering bool
	visit               func(profile.Place)

	hover, bar                 *canvas.Rectangle
	number, text, figure, note *canvas.Text
}

func newRow(hasNote bool, visit func(profile.Place)) *row {
	code := func() *canvas.Text {
		return &canvas.Text{TextSize: textSize, TextStyle: fyne.TextStyle{Monospace: true}}
	}
	r := &row{
		hasNote: hasNote, visit: visit, hover: new(canvas.Rectangle), bar: &canvas.Rectangle{CornerRadius: 3},
		number: code(), text: code(), figure: code(), note: &canvas.Text{TextSize: textSize},
	}
	r.ExtendBaseWidget(r)
	return r
}

func (r *row) set(shown profile.Row, digits int) {
	r.shown, r.digits = shown, digits
	r.Refresh()
}

func (r *row) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.New(rowLayout{r}, r.hover, r.bar, r.number, r.text, r.figure, r.note))
}

func (r *row) Tapped(*fyne.PointEvent) { r.visit(r.shown.Place) }

func (r *row) Cursor() desktop.Cursor {
	if r.shown.Line == 0 {
		return desktop.DefaultCursor
	}
	return desktop.PointerCursor
}

func (r *row) MouseIn(*desktop.MouseEvent)    { r.setHovering(true) }
func (r *row) MouseOut()                      { r.setHovering(false) }
func (r *row) MouseMoved(*desktop.MouseEvent) {}

func (r *row) setHovering(is bool) {
	r.isHovering = is
	r.Refresh()
}

// A rowLayout also sets the words, since how many fit depends on the width.
type rowLayout struct{ *row }

func (r rowLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	if r.hasNote {
		return fyne.NewSize(0, 2*lineHeight+2)
	}
	return fyne.NewSize(0, lineHeight)
}

func (r rowLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	put := func(t *canvas.Text, words string, ink fyne.ThemeColorName, x, y, room float32) (width float32) {
		t.Text, t.Color = fitted(words, t.TextStyle, room), theme.Color(ink)
		t.Resize(t.MinSize())
		t.Move(fyne.NewPos(x, y+float32(int(lineHeight-t.Size().Height)/2)))
		t.Refresh()
		return t.Size().Width
	}
	left, right := float32(margin), size.Width-margin
	number := ""
	if r.shown.Line > 0 {
		number = strconv.Itoa(r.shown.Line)
	}
	left += put(r.number, fmt.Sprintf("%*s", r.digits, number), look.Comment, left, 0, size.Width)
	if r.digits > 0 {
		left += gap
	}
	figure := put(r.figure, r.shown.Figure, theme.ColorNameForeground, 0, 0, size.Width)
	r.figure.Move(fyne.NewPos(right-figure, r.figure.Position().Y))
	put(r.text, r.shown.Text, theme.ColorNameForeground, left, 0, right-left-figure-min(figure, gap))
	put(r.note, r.shown.Note, theme.ColorNamePlaceHolder, left, lineHeight, right-left)

	const overhang = gap / 2
	r.bar.FillColor, r.bar.Hidden = theme.Color(look.Bracket), r.shown.Bar == 0
	r.bar.Move(fyne.NewPos(left-overhang, 0))
	r.bar.Resize(fyne.NewSize(max(float32(r.shown.Bar)*(right-left+2*overhang), 2), lineHeight))
	r.hover.FillColor = color.Transparent
	if r.isHovering && r.shown.Line > 0 {
		r.hover.FillColor = theme.Color(theme.ColorNameHover)
	}
	r.hover.Resize(size)
}

// fitted truncates words with an ellipsis, if they are wider than their room.
func fitted(words string, style fyne.TextStyle, room float32) string {
	const longest = 400
	letters := []rune(strings.ReplaceAll(fmt.Sprintf("%.*s", longest, words), "\t", " "))
	for text := string(letters); ; text = string(letters) + "…" {
		width := fyne.MeasureText(text, textSize, style).Width
		if width <= room || len(letters) == 0 {
			return text
		}
		letters = letters[:min(max(int(float32(len(letters))*room/width), 0), len(letters)-1)]
	}
}
