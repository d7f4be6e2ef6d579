package editor

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"github.com/zeroset3d/zeroset/ui/internal/core/assist"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
	"github.com/zeroset3d/zeroset/ui/internal/look"
)

var inks = [...]fyne.ThemeColorName{
	assist.Plain: theme.ColorNameForeground, assist.Comment: look.Comment, assist.Number: look.Number,
	assist.String: look.String, assist.Keyword: look.Keyword, assist.Call: look.Call, assist.Axis: look.Axis,
}

type renderer struct {
	*Editor
	painter
}

// CreateRenderer implements [fyne.Widget].
func (e *Editor) CreateRenderer() fyne.WidgetRenderer { return &renderer{e, newPainter()} }

func (r *renderer) Destroy()                     {}
func (r *renderer) MinSize() fyne.Size           { return fyne.NewSize(160, 120) }
func (r *renderer) Objects() []fyne.CanvasObject { return r.objects }

// Layout is also called when a child's least size has changed, which needs no redraw.
func (r *renderer) Layout(size fyne.Size) {
	if len(r.objects) == 0 || r.objects[0].Size() != size {
		r.Refresh()
	}
}

func (r *renderer) Refresh() {
	if c := fyne.CurrentApp().Driver().CanvasForObject(r.Editor); c != nil {
		r.scale = c.Scale()
	}
	r.reset()
	s, size := r.script, r.Size()
	r.scroll.Y = min(r.scroll.Y, float32(s.LineCount()-1)*r.lineHeight)
	first, last := r.linesInView()
	r.box(theme.ColorNameInputBackground, fyne.Position{}, size.Width, size.Height)
	r.drawCurrentLine(size.Width)
	r.drawHighlights(first, last)
	r.columns = 0
	for line := first; line <= last; line++ {
		r.drawCode(line)
	}
	r.drawUnderlines()
	if r.focused {
		r.box(theme.ColorNameForeground, r.PointOf(s.Cursor()).AddXY(-1, 1), 2, r.lineHeight-2)
	}
	r.drawGutter(first, last)
	r.drawThumbs()
	r.drawHelp()
	r.drawTip()
	r.drawList()
	canvas.Refresh(r.Editor)
}

func (r *renderer) drawCurrentLine(width float32) {
	if s := r.script; s.Selected() == "" {
		r.box(look.CurrentLine, fyne.NewPos(0, r.corner(s.LineOf(s.Cursor()), 0).Y), width, r.lineHeight)
	}
}

// boxOf is where a span within one line is drawn.
func (r *renderer) boxOf(from, to int) (at fyne.Position, width float32) {
	at = r.PointOf(from)
	return at, r.PointOf(to).X - at.X
}

func (r *renderer) drawHighlights(first, last int) {
	s := r.script
	highlight := func(fill fyne.ThemeColorName, from, to int, more float32) {
		at, width := r.boxOf(from, to)
		r.box(fill, at, width+more, r.lineHeight)
	}
	from, to := s.Selection()
	for line := first; line <= last; line++ {
		if r.bar.isSearching() {
			y := r.corner(line, 0).Y + 1
			for _, found := range s.Found(assist.Span{From: r.offsetAt(fyne.NewPos(0, y)), To: r.offsetAt(fyne.NewPos(r.Size().Width, y))}) {
				highlight(look.Found, found.From, found.To, 0)
			}
		}
		if start, end := s.StartOf(line), s.EndOf(line); from <= end && to > end {
			highlight(theme.ColorNameSelection, max(from, start), end, r.columnWidth/2)
		} else if from < to && from <= end && to > start {
			highlight(theme.ColorNameSelection, max(from, start), to, 0)
		}
	}
	if near, far, ok := s.Brackets(); ok && from == to && r.focused {
		highlight(look.Bracket, near, near+1, 0)
		highlight(look.Bracket, far, far+1, 0)
	}
}

// drawCode draws the columns that are in view, in runs of one colour. A character outside
// ASCII is a run of its own, since its glyph may have another width.
func (r *renderer) drawCode(line int) {
	text, start, styles := r.script.Line(line), r.script.StartOf(line), r.script.Styles(line)
	firstColumn := int(r.scroll.X/r.columnWidth) - 2
	lastColumn := firstColumn + int(r.Size().Width/r.columnWidth)
	var run document.Grapheme
	var runInk fyne.ThemeColorName
	flush := func() {
		if run.To > run.From {
			r.drawRun(text[run.From:run.To], runInk, r.corner(line, run.Column))
		}
		run = document.Grapheme{}
	}
	for c := range document.Graphemes(text) {
		r.columns = max(r.columns, c.Column+c.Width)
		if c.Column > lastColumn {
			r.columns = max(r.columns, c.Column+utf8.RuneCountInString(text[c.From:]))
			break
		} else if c.Column < firstColumn {
			continue
		}
		for len(styles) > 0 && styles[0].To <= start+c.From {
			styles = styles[1:]
		}
		ink := inks[assist.Plain]
		if len(styles) > 0 && styles[0].From <= start+c.From {
			ink = inks[styles[0].Style]
		}
		switch letter := text[c.From]; {
		case letter == ' ' && c.To-c.From == 1:
		case letter < ' ' || letter > '~' || c.To-c.From > 1:
			flush()
			r.drawSpecial(text[c.From:c.To], ink, r.corner(line, c.Column), float32(c.Width)*r.columnWidth)
		case run.To == 0 || ink != runInk:
			flush()
			run, runInk = c, ink
		default:
			run.To = c.To
		}
	}
	flush()
}

// drawRun draws ASCII, with long numbers in pairs of digits. Fyne shapes each text that it has
// not seen, and makes it a texture; a page of a generated file has hundreds of new numbers, but
// no new pairs.
func (r *renderer) drawRun(run string, ink fyne.ThemeColorName, at fyne.Position) {
	const digits = "0123456789"
	for run != "" {
		n := strings.IndexAny(run, digits)
		if n == 0 {
			n = min(len(run)-len(strings.TrimLeft(run, digits+".")), 2)
		}
		if n < 0 {
			n = len(run)
		}
		r.text(run[:n], font{r.fontSize, monospace}, ink, at, r.lineHeight)
		run, at = run[n:], at.AddXY(float32(n)*r.columnWidth, 0)
	}
}

// drawSpecial draws a character that is not printable ASCII, in the middle of its columns. One that cannot be seen gets a dot.
func (r *renderer) drawSpecial(character string, ink fyne.ThemeColorName, at fyne.Position, width float32) {
	f := font{r.fontSize, monospace}
	switch first, _ := utf8.DecodeRuneInString(character); {
	case first == '\t':
	case !unicode.IsGraphic(first):
		r.text("·", f, theme.ColorNameWarning, at, r.lineHeight)
	default:
		r.text(character, f, ink, at.AddXY(max(width-r.width(string(first), f), 0)/2, 0), r.lineHeight)
	}
}

func inkOf(m assist.Mark) fyne.ThemeColorName {
	if m.Warning {
		return theme.ColorNameWarning
	}
	return theme.ColorNameError
}

func (r *renderer) drawUnderlines() {
	underline := func(ink fyne.ThemeColorName, text assist.Span, thickness float32) {
		at, width := r.boxOf(text.From, text.To)
		r.box(ink, at.AddXY(0, r.lineHeight-2), max(width, r.columnWidth), thickness)
	}
	for _, m := range r.script.Marks {
		underline(inkOf(m), m.Span, 2)
	}
	if p := r.pointer; p.scrub != nil && !p.scrub.Stale() {
		underline(look.Number, p.scrub.Span, 1)
	} else if p.number.To > 0 {
		underline(look.Number, p.number, 1)
	}
}

// drawGutter covers the text that has scrolled under it.
func (r *renderer) drawGutter(first, last int) {
	s, width := r.script, r.gutter()-r.columnWidth
	if r.scroll.X > 0 {
		r.box(theme.ColorNameInputBackground, fyne.Position{}, width, r.Size().Height)
		r.drawCurrentLine(width)
		r.box(theme.ColorNameSeparator, fyne.NewPos(width, 0), 1, r.Size().Height)
	}
	for line := first; line <= last; line++ {
		number, ink := strconv.Itoa(line+1), look.Gutter
		if line == s.LineOf(s.Cursor()) {
			ink = theme.ColorNameForeground
		}
		for _, m := range s.Marks {
			if s.LineOf(m.From) == line && ink != theme.ColorNameError {
				ink = inkOf(m)
			}
		}
		r.drawRun(number, ink, fyne.NewPos(width-float32(len(number)+1)*r.columnWidth, r.corner(line, 0).Y))
	}
}

func (r *renderer) drawThumbs() {
	const thickness, inset = 5, 8
	across, down := r.thumbs()
	if across.length > 0 {
		r.box(theme.ColorNameScrollBar, fyne.NewPos(r.gutter()+across.start, r.height()-inset), across.length, thickness).CornerRadius = thickness / 2.0
	}
	if down.length > 0 {
		r.box(theme.ColorNameScrollBar, fyne.NewPos(r.Size().Width-inset, down.start), thickness, down.length).CornerRadius = thickness / 2.0
	}
}
