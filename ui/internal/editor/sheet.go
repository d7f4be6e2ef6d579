package editor

import (
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
)

// A sheet is drawn on anew at each refresh, with the texts and rectangles of the last.
type sheet struct {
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

func newSheet() sheet {
	return sheet{scale: 1, colors: map[fyne.ThemeColorName]color.Color{}, widths: map[glyph]float32{}}
}

func (s *sheet) wipe() {
	s.usedTexts, s.usedBoxes, s.objects = 0, 0, s.objects[:0]
	clear(s.colors)
}

func (s *sheet) color(name fyne.ThemeColorName) color.Color {
	if s.colors[name] == nil {
		s.colors[name] = theme.Color(name)
	}
	return s.colors[name]
}

// snap moves to a pixel, since between two an edge would blur.
func (s *sheet) snap(at fyne.Position) fyne.Position {
	return fyne.NewPos(round(at.X*s.scale)/s.scale, round(at.Y*s.scale)/s.scale)
}

func (s *sheet) box(fill fyne.ThemeColorName, at fyne.Position, width, height float32) *canvas.Rectangle {
	if s.usedBoxes == len(s.boxes) {
		s.boxes = append(s.boxes, new(canvas.Rectangle))
	}
	box := s.boxes[s.usedBoxes]
	s.usedBoxes++
	box.FillColor, box.CornerRadius = s.color(fill), 0
	box.Move(s.snap(at))
	box.Resize(fyne.NewSize(width, height))
	s.objects = append(s.objects, box)
	return box
}

// card is a box with an edge.
func (s *sheet) card(f frame) {
	const radius = 4
	s.box(theme.ColorNameInputBorder, f.AddXY(-1, -1), f.Width+2, f.Height+2).CornerRadius = radius + 1
	s.box(theme.ColorNameMenuBackground, f.Position, f.Width, f.Height).CornerRadius = radius
}

// text is in the middle of its height.
func (s *sheet) text(content string, f font, ink fyne.ThemeColorName, at fyne.Position, height float32) {
	if s.usedTexts == len(s.texts) {
		s.texts = append(s.texts, new(canvas.Text))
	}
	text := s.texts[s.usedTexts]
	s.usedTexts++
	if text.Text != content {
		text.Text = strings.Clone(content) // Fyne's caches would keep the whole script
	}
	text.Color, text.TextSize, text.TextStyle = s.color(ink), f.size, f.style
	text.Move(s.snap(at))
	text.Resize(fyne.NewSize(1, height))
	s.objects = append(s.objects, text)
}

// width adds up the letters, as shaping each word would take too long for a key.
func (s *sheet) width(text string, f font) (width float32) {
	for _, r := range text {
		w, ok := s.widths[glyph{f, r}]
		if !ok {
			w = fyne.MeasureText(string(r), f.size, f.style).Width
			s.widths[glyph{f, r}] = w
		}
		width += w
	}
	return width
}

// wrap breaks text after spaces. What does not fit in most lines is left out, with a mark.
func (s *sheet) wrap(text string, f font, room float32, most int) (lines []string) {
	start, at, used := 0, 0, float32(0)
	for word := range strings.SplitAfterSeq(text, " ") {
		width := s.width(word, f)
		if used += width; used > room && at > start {
			if len(lines) == most-1 {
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
