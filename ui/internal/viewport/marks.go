package viewport

import (
	"image/color"
	"math"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

const smallText, corner = 12, 6

var axisNames = [3]string{"x", "y", "z"}

func axisColor(axis int) color.Color {
	c := geom.AxisColors[axis]
	return color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255}
}

// decimals are enough to tell apart two lengths that differ by a step.
func decimals(step float64) int { return int(min(max(math.Ceil(-math.Log10(step)-1e-9), 0), 8)) }

// figure has a true minus sign, and none on a zero.
func figure(v float64, decimals int) string {
	text := strconv.FormatFloat(math.Abs(v), 'f', decimals, 64)
	if v < 0 && strings.Trim(text, "0.") != "" {
		return "−" + text
	}
	return text
}

// setShown repaints only if that changes something.
func setShown(o fyne.CanvasObject, isShown bool) {
	switch {
	case o.Visible() == isShown:
	case isShown:
		o.Show()
		canvas.Refresh(o)
	default:
		o.Hide()
	}
}

func newDot() *canvas.Circle { return &canvas.Circle{StrokeWidth: 1.5, Hidden: true} }

func placeDot(dot *canvas.Circle, at fyne.Position, isShown bool) {
	const radius = 4.5
	dot.FillColor, dot.StrokeColor = theme.Color(theme.ColorNameForeground), theme.Color(theme.ColorNameBackground)
	dot.Position1, dot.Position2 = at.SubtractXY(radius, radius), at.AddXY(radius, radius)
	setShown(dot, isShown)
	if isShown {
		dot.Refresh()
	}
}

// newCard is the rounded ground of something that floats on the picture.
func newCard() *canvas.Rectangle { return &canvas.Rectangle{CornerRadius: corner, StrokeWidth: 1} }

func groundColor(alpha uint8) color.Color {
	c, _ := color.NRGBAModel.Convert(theme.Color(theme.ColorNameOverlayBackground)).(color.NRGBA)
	c.A = alpha
	return c
}

func styleCard(card *canvas.Rectangle, size fyne.Size) {
	if fill := groundColor(0xf6); card.FillColor != fill {
		card.FillColor, card.StrokeColor = fill, theme.Color(theme.ColorNameInputBorder)
		card.Refresh()
	}
	card.Resize(size)
}

func setText(t *canvas.Text, text string, c color.Color) {
	if t.Text != text || t.Color != c {
		t.Text, t.Color = text, c
		t.Refresh()
	}
	t.Resize(t.MinSize())
}

// A chip is a line or two of small text on a card.
type chip struct {
	all   *fyne.Container
	card  *canvas.Rectangle
	lines [2]*canvas.Text
}

func newChip() *chip {
	c := &chip{card: newCard(), lines: [2]*canvas.Text{{TextSize: smallText}, {TextSize: smallText}}}
	c.all = container.NewWithoutLayout(c.card, c.lines[0], c.lines[1])
	c.all.Hidden = true
	return c
}

// set hides the chip if it has no text, and returns its size.
func (c *chip) set(text, detail string) (size fyne.Size) {
	const padX, padY = 7, 3
	setShown(c.all, text != "")
	if text == "" {
		return size
	}
	c.lines[0].TextStyle.Bold = detail != ""
	setText(c.lines[0], text, theme.Color(theme.ColorNameForeground))
	setText(c.lines[1], detail, theme.Color(theme.ColorNamePlaceHolder))
	for _, line := range c.lines {
		if line.Text != "" {
			line.Move(fyne.NewPos(padX, padY+size.Height))
			size = fyne.NewSize(max(size.Width, line.Size().Width), size.Height+line.Size().Height)
		}
	}
	size = size.AddWidthHeight(2*padX, 2*padY)
	styleCard(c.card, size)
	c.all.Resize(size)
	return size
}
