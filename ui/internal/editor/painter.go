package editor

import (
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
)

// A painter gives immediate-mode drawing on Fyne's retained objects. Each refresh draws everything again,
// and reuses the texts and rectangles of the one before.
type painter struct {
	scale                float32
	texts                []*canvas.Text
	boxes                []*canvas.Rectangle
	usedTexts, usedBoxes int
	objects              []fyne.CanvasObject
	colors               map[fyne.ThemeColorName]color.Color
	widths               map[glyph]float32
}

type font struct {
	size  float32
	style fyne.TextStyle
}

type glyph struct {
	font
	letter rune
}

func newPainter() painter {
	return painter{scale: 1, colors: map[fyne.ThemeColorName]color.Color{}, widths: map[glyph]float32{}}
}

func (p *painter) reset() {
	p.usedTexts, p.usedBoxes, p.objects = 0, 0, p.objects[:0]
	clear(p.colors)
}

func (p *painter) color(name fyne.ThemeColorName) color.Color {
	if p.colors[name] == nil {
		p.colors[name] = theme.Color(name)
	}
	return p.colors[name]
}

// snap moves to a pixel, since between two an edge would blur.
func (p *painter) snap(at fyne.Position) fyne.Position {
	return fyne.NewPos(round(at.X*p.scale)/p.scale, round(at.Y*p.scale)/p.scale)
}

func (p *painter) box(fill fyne.ThemeColorName, at fyne.Position, width, height float32) *canvas.Rectangle {
	if p.usedBoxes == len(p.boxes) {
		p.boxes = append(p.boxes, new(canvas.Rectangle))
	}
	box := p.boxes[p.usedBoxes]
	p.usedBoxes++
	box.FillColor, box.CornerRadius = p.color(fill), 0
	box.Move(p.snap(at))
	box.Resize(fyne.NewSize(width, height))
	p.objects = append(p.objects, box)
	return box
}

// card draws a box with a border.
func (p *painter) card(f rect) {
	const radius = 4
	p.box(theme.ColorNameInputBorder, f.AddXY(-1, -1), f.Width+2, f.Height+2).CornerRadius = radius + 1
	p.box(theme.ColorNameMenuBackground, f.Position, f.Width, f.Height).CornerRadius = radius
}

// text draws a string, centred vertically within height.
func (p *painter) text(content string, f font, ink fyne.ThemeColorName, at fyne.Position, height float32) {
	if p.usedTexts == len(p.texts) {
		p.texts = append(p.texts, new(canvas.Text))
	}
	text := p.texts[p.usedTexts]
	p.usedTexts++
	if text.Text != content {
		text.Text = strings.Clone(content) // Fyne's caches would keep the whole script
	}
	text.Color, text.TextSize, text.TextStyle = p.color(ink), f.size, f.style
	text.Move(p.snap(at))
	text.Resize(fyne.NewSize(1, height))
	p.objects = append(p.objects, text)
}

// width adds up the letters, as shaping each word would take too long for a key.
func (p *painter) width(text string, f font) (width float32) {
	for _, r := range text {
		w, ok := p.widths[glyph{f, r}]
		if !ok {
			w = fyne.MeasureText(string(r), f.size, f.style).Width
			p.widths[glyph{f, r}] = w
		}
		width += w
	}
	return width
}

// wrap breaks text after spaces. What does not fit in maxLines is replaced by an ellipsis.
func (p *painter) wrap(text string, f font, room float32, maxLines int) (lines []string) {
	start, at, used := 0, 0, float32(0)
	for word := range strings.SplitAfterSeq(text, " ") {
		width := p.width(word, f)
		used += width
		if used > room && at > start {
			if len(lines) == maxLines-1 {
				return append(lines, text[start:at-1]+"…")
			}
			lines, start, used = append(lines, text[start:at]), at, width
		}
		at += len(word)
	}
	if at > start {
		lines = append(lines, text[start:])
	}
	return lines
}
