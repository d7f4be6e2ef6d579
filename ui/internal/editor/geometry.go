package editor

import (
	"math"
	"strconv"

	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/ui/internal/core/assist"
)

const (
	smallestFontSize, usualFontSize, largestFontSize = 8, 15, 40

	topMargin = 8
	// roomBelow is how many lines are kept free under the cursor, so that help or a message can
	// appear there without moving the text.
	roomBelow = 5
	// barWidth is how much of the edge takes a click for a scroll bar.
	barWidth = 12
)

var monospace = fyne.TextStyle{Monospace: true}

type geometry struct {
	fontSize, columnWidth, lineHeight float32
	// scroll is how far the text is scrolled.
	scroll fyne.Position
	// covered is the height at the bottom that something else is drawn over.
	covered float32
	// columns is the length of the longest line in view.
	columns int
}

func (g *geometry) measureFont(size int) {
	const sample = "MMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMM" // one alone would be rounded
	g.fontSize = float32(min(max(size, smallestFontSize), largestFontSize))
	g.columnWidth = fyne.MeasureText(sample, g.fontSize, monospace).Width / float32(len(sample))
	g.lineHeight = round(g.fontSize * 1.47)
}

func round(v float32) float32 { return float32(math.Round(float64(v))) }

// SetFontSize keeps the same line at the top.
func (e *Editor) SetFontSize(size int) {
	before := e.geometry
	e.measureFont(size)
	e.scroll = fyne.NewPos(e.scroll.X*e.columnWidth/before.columnWidth, e.scroll.Y*e.lineHeight/before.lineHeight)
	e.Refresh()
}

func (e *Editor) zoomTo(size int) {
	e.SetFontSize(size)
	e.OnFontSize(int(e.fontSize))
}

func (e *Editor) zoomBy(steps int) { e.zoomTo(int(e.fontSize) + steps) }

// Cover says how much of the bottom is hidden by something that is drawn over the editor.
func (e *Editor) Cover(height float32) {
	if height == e.covered {
		return
	}
	wasShown := e.showsCursor()
	e.covered = height
	if wasShown && !e.showsCursor() {
		e.Reveal()
	} else {
		e.Refresh()
	}
}

// height is that of the part that can be seen.
func (e *Editor) height() float32 { return e.Size().Height - e.covered }

// gutter is the width that the line numbers take.
func (e *Editor) gutter() float32 {
	return round(float32(max(len(strconv.Itoa(e.script.LineCount())), 2)+3) * e.columnWidth)
}

// corner is the top left of the character at a line and a column, in the widget.
func (e *Editor) corner(line, column int) fyne.Position {
	return fyne.NewPos(e.gutter()+float32(column)*e.columnWidth-e.scroll.X, float32(line)*e.lineHeight-round(e.scroll.Y)+topMargin)
}

// PointOf is the top left of the character at an offset, in the widget.
func (e *Editor) PointOf(offset int) fyne.Position {
	return e.corner(e.script.LineOf(offset), e.script.Column(offset))
}

func (e *Editor) lineAt(y float32) int {
	return int(math.Floor(float64((y + e.scroll.Y - topMargin) / e.lineHeight)))
}

func (e *Editor) offsetAt(point fyne.Position) int {
	return e.script.Nearest(max(e.lineAt(point.Y), 0), (point.X-e.corner(0, 0).X)/e.columnWidth)
}

func (e *Editor) linesInView() (first, last int) {
	return max(e.lineAt(0), 0), min(e.lineAt(e.Size().Height), e.script.LineCount()-1)
}

// maxScroll is how far the text can be scrolled.
func (e *Editor) maxScroll() fyne.Position {
	below := max(e.covered, roomBelow*e.lineHeight)
	return fyne.NewPos(
		max(e.gutter()+float32(e.columns+2)*e.columnWidth-e.Size().Width, e.scroll.X),
		max(topMargin+float32(e.script.LineCount())*e.lineHeight+below-e.Size().Height, 0),
	)
}

// scrollTo keeps within the text. A view that is already past the end, as when lines were removed, may stay there.
func (e *Editor) scrollTo(to fyne.Position) {
	maxScroll := e.maxScroll()
	e.scroll = fyne.NewPos(max(min(to.X, maxScroll.X), 0), max(min(to.Y, max(maxScroll.Y, e.scroll.Y)), 0))
}

func (e *Editor) showsCursor() bool {
	y := e.PointOf(e.script.Cursor()).Y
	return y >= 0 && y+e.lineHeight <= e.height()
}

func (e *Editor) centreIfHidden() {
	if !e.showsCursor() {
		e.scrollTo(e.scroll.AddXY(0, e.PointOf(e.script.Cursor()).Y-e.height()*0.4))
	}
}

// Reveal scrolls as little as will show the cursor, with some room round it.
func (e *Editor) Reveal() {
	if size := e.Size(); size.Height > 0 {
		at := e.PointOf(e.script.Cursor()).Add(e.scroll)
		below := max(e.covered, min(roomBelow*e.lineHeight, size.Height/3))
		if e.scroll.Y > at.Y-topMargin { // perhaps because much was removed
			e.scroll.Y = min(at.Y-topMargin, e.maxScroll().Y)
		}
		e.scroll.Y = max(e.scroll.Y, min(at.Y+e.lineHeight+below-size.Height, at.Y-topMargin), 0)
		least := at.X + 3*e.columnWidth - size.Width
		if e.scroll.X > at.X-e.gutter()-2*e.columnWidth {
			e.scroll.X = min(at.X-e.gutter()-2*e.columnWidth, least+size.Width/2)
			if least <= 0 {
				e.scroll.X = 0
			}
		}
		e.scroll.X = max(e.scroll.X, least, 0)
	}
	e.Refresh()
}

// A thumb is the part of a scroll bar that moves. It has no length if there is nothing to scroll.
type thumb struct {
	start, length float32
	// gain is how far the text moves for each pixel that the thumb does.
	gain float32
}

func newThumb(track, scroll, maxScroll float32) thumb {
	const shortest = 28
	maxScroll = max(maxScroll, scroll)
	if maxScroll < 1 || track <= shortest {
		return thumb{}
	}
	length := max(track*track/(track+maxScroll), shortest)
	gain := maxScroll / (track - length)
	return thumb{scroll / gain, length, gain}
}

func (e *Editor) thumbs() (across, down thumb) {
	maxScroll := e.maxScroll()
	return newThumb(e.Size().Width-e.gutter()-barWidth, e.scroll.X, maxScroll.X), newThumb(e.height(), e.scroll.Y, maxScroll.Y)
}

// Scrolled scrolls, or with Ctrl changes the size of the text.
func (e *Editor) Scrolled(event *fyne.ScrollEvent) {
	e.assist.list, e.pointer.number = nil, assist.Span{}
	if heldModifiers()&primary == 0 {
		e.scrollTo(e.scroll.Subtract(fyne.NewPos(event.Scrolled.DX*wheelGain, event.Scrolled.DY*wheelGain)))
		e.Refresh()
		return
	}
	const notch = 10 // a touchpad gives many small turns
	e.pointer.wheelTurn += event.Scrolled.DY
	if e.pointer.wheelTurn >= notch || e.pointer.wheelTurn <= -notch {
		e.zoomBy(min(max(int(e.pointer.wheelTurn), -1), 1))
		e.pointer.wheelTurn = 0
	}
}
