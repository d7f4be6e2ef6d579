package editor

import (
	"image/color"
	"math"
	"strconv"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"github.com/zeroset3d/zeroset/internal/syntax"
)

var (
	numberColor  = color.NRGBA{0xf0, 0xb6, 0x7a, 0xff}
	stringColor  = color.NRGBA{0x9f, 0xd6, 0x9a, 0xff}
	keywordColor = color.NRGBA{0xc7, 0x9b, 0xf2, 0xff}
	callColor    = color.NRGBA{0x7f, 0xc1, 0xf5, 0xff}
	axisColor    = color.NRGBA{0x5f, 0xd4, 0xc4, 0xff}
	gutterColor  = color.NRGBA{0x5a, 0x65, 0x7a, 0xff}
	currentColor = color.NRGBA{0xff, 0xff, 0xff, 0x0a}
)

// A renderer reuses its texts and rectangles from one refresh to the next.
type renderer struct {
	*Editor
	scale                float32
	texts                []*canvas.Text
	boxes                []*canvas.Rectangle
	usedTexts, usedBoxes int
	objects              []fyne.CanvasObject
}

// CreateRenderer implements [fyne.Widget].
func (e *Editor) CreateRenderer() fyne.WidgetRenderer { return &renderer{Editor: e, scale: 1} }

func (r *renderer) Destroy()                     {}
func (r *renderer) Layout(fyne.Size)             {}
func (r *renderer) MinSize() fyne.Size           { return r.extent() }
func (r *renderer) Objects() []fyne.CanvasObject { return r.objects }

func (r *renderer) Refresh() {
	r.usedTexts, r.usedBoxes, r.objects = 0, 0, r.objects[:0]
	if c := fyne.CurrentApp().Driver().CanvasForObject(r.Editor); c != nil {
		r.scale = c.Scale()
	}
	top, cursor := r.scroll.Offset.Y, r.buffer.Cursor()
	r.box(currentColor, fyne.NewPos(0, r.place(r.buffer.LineOf(cursor), 0).Y), fyne.NewSize(r.Size().Width, lineHeight))
	first, last := int(top/lineHeight)-1, int((top+r.scroll.Size().Height)/lineHeight)
	for line := max(first, 0); line <= min(last, r.buffer.LineCount()-1); line++ {
		r.drawSelection(line)
		r.drawNumber(line)
		r.drawCode(line)
	}
	r.drawProblem()
	if r.focused {
		r.box(theme.Color(theme.ColorNameForeground), r.placeOf(cursor).AddXY(-1, 1), fyne.NewSize(2, lineHeight-2))
	}
	canvas.Refresh(r.Editor)
}

func (r *renderer) placeOf(p int) fyne.Position {
	return r.place(r.buffer.LineOf(p), r.buffer.Column(p))
}

func (r *renderer) box(fill color.Color, at fyne.Position, size fyne.Size) {
	if r.usedBoxes == len(r.boxes) {
		r.boxes = append(r.boxes, new(canvas.Rectangle))
	}
	box := r.boxes[r.usedBoxes]
	r.usedBoxes++
	box.FillColor = fill
	box.Move(at)
	box.Resize(size)
	r.objects = append(r.objects, box)
}

func (r *renderer) text(content string, ink color.Color, line, column int) {
	if r.usedTexts == len(r.texts) {
		r.texts = append(r.texts, &canvas.Text{TextSize: textSize, TextStyle: monospace})
	}
	text := r.texts[r.usedTexts]
	r.usedTexts++
	text.Text, text.Color = content, ink
	at := r.place(line, column)
	at.X = float32(math.Round(float64(at.X*r.scale))) / r.scale // between two pixels it would blur
	text.Move(at)
	text.Resize(fyne.NewSize(float32(len(content))*r.columnWidth, lineHeight))
	r.objects = append(r.objects, text)
}

func (r *renderer) problemColor() color.Color {
	if r.problem.Warning {
		return theme.Color(theme.ColorNameWarning)
	}
	return theme.Color(theme.ColorNameError)
}

func (r *renderer) drawNumber(line int) {
	number, ink := strconv.Itoa(line+1), color.Color(gutterColor)
	if r.problem != nil && r.problem.Line == line+1 {
		ink = r.problemColor()
	}
	r.text(number, ink, line, -2-len(number))
}

func (r *renderer) drawSelection(line int) {
	from, to := r.buffer.Selection()
	if from == to || line < r.buffer.LineOf(from) || line > r.buffer.LineOf(to) {
		return
	}
	left, right := r.place(line, 0), r.placeOf(r.buffer.EndOf(line)).AddXY(r.columnWidth, 0)
	if line == r.buffer.LineOf(from) {
		left = r.placeOf(from)
	}
	if line == r.buffer.LineOf(to) {
		right = r.placeOf(to)
	}
	r.box(theme.Color(theme.ColorNameSelection), left, fyne.NewSize(right.X-left.X, lineHeight))
}

func (r *renderer) drawProblem() {
	if p := r.problem; p != nil {
		left := r.placeOf(r.buffer.AtCharacter(p.Line-1, p.Column-1))
		right := r.placeOf(r.buffer.AtCharacter(p.Line-1, p.Column-1+p.Length))
		r.box(r.problemColor(), left.AddXY(0, lineHeight-2), fyne.NewSize(max(right.X-left.X, r.columnWidth), 2))
	}
}

// drawCode draws the columns that are in view, in runs of one colour. A character
// outside ASCII is a run of its own, since its glyph may have another width.
func (r *renderer) drawCode(line int) {
	firstColumn := int(r.scroll.Offset.X/r.columnWidth) - r.gutter() - 1
	lastColumn := firstColumn + int(r.scroll.Size().Width/r.columnWidth) + 2
	code := r.buffer.Text()[r.buffer.StartOf(line):r.buffer.At(line, lastColumn+1)]
	tokens := r.tokens(code)

	var run strings.Builder
	var runInk color.Color
	column, runColumn := 0, 0
	flush := func() {
		if run.Len() > 0 {
			r.text(run.String(), runInk, line, runColumn)
			run.Reset()
		}
	}
	for offset, c := range code {
		for len(tokens) > 1 && int(tokens[0].Span.End) <= offset {
			tokens = tokens[1:]
		}
		if column >= firstColumn {
			ink, isPlain := inkFor(tokens, code), c >= ' ' && c < unicode.MaxASCII && c != '_'
			if !isPlain || c != ' ' && ink != runInk {
				flush()
			}
			if run.Len() == 0 {
				runInk, runColumn = ink, column
			}
			if c == '_' { // Fyne cuts this glyph off at the bottom of its texture
				r.box(ink, r.place(line, column).AddXY(0, lineHeight-5), fyne.NewSize(r.columnWidth-1, 1))
			} else if unicode.IsGraphic(c) {
				run.WriteRune(c)
			}
			if !isPlain {
				flush()
			}
		}
		column = r.buffer.Column(r.buffer.StartOf(line) + offset + 1)
	}
	flush()
}

// inkFor is the colour of the first of some tokens.
func inkFor(tokens []syntax.Token, code string) color.Color {
	t := tokens[0]
	switch word := code[t.Span.Start:t.Span.End]; {
	case t.Kind == syntax.Comment:
		return theme.Color(theme.ColorNamePlaceHolder)
	case t.Kind == syntax.Number || t.Kind == syntax.Superscript:
		return numberColor
	case t.Kind == syntax.String || t.Kind == syntax.OpenString:
		return stringColor
	case t.Kind.IsKeyword():
		return keywordColor
	case t.Kind == syntax.Name && tokens[1].Kind == syntax.OpenParen:
		return callColor
	case word == "x" || word == "y" || word == "z" || word == "p":
		return axisColor
	}
	return theme.Color(theme.ColorNameForeground)
}
