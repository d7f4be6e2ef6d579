package editor

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/zeroset3d/zeroset/ui/internal/core/assist"
)

const (
	// scrubPitch is how many pixels a drag takes to change a number's last digit by one.
	scrubPitch = 4
	// autoscrollPeriod is the time between steps while a drag is held outside the text.
	autoscrollPeriod = 30 * time.Millisecond
)

// wheelGain makes a notch of the wheel about three lines. macOS has its own acceleration.
var wheelGain = map[bool]float32{false: 2.5, true: 1}[isMac]

type pointer struct {
	at fyne.Position
	// drag follows the pointer while its button is down.
	drag       func(moved fyne.Delta)
	autoscroll *time.Timer

	// clicks counts the clicks in a row. Fyne's double tap would come only after a wait.
	clicks    int
	clickedAt fyne.Position
	clicked   time.Time

	// number is the one under the pointer, if its To is not 0.
	number assist.Span
	scrub  *assist.Scrub
	// hasScrubbed says that the user has dragged a number, and needs the tip no more.
	hasScrubbed bool
	// wheelTurn adds up small turns of the wheel until they make a step of zoom.
	wheelTurn float32
}

func (p *pointer) release() {
	if p.autoscroll != nil {
		p.autoscroll.Stop()
	}
	p.drag, p.scrub, p.autoscroll = nil, nil, nil
}

func (p *pointer) countClick() {
	const slack = 4
	moved := p.at.Subtract(p.clickedAt)
	if time.Since(p.clicked) > fyne.CurrentApp().Driver().DoubleTapDelay() || max(moved.X, -moved.X, moved.Y, -moved.Y) > slack {
		p.clicks = 0
	}
	p.clicks, p.clickedAt, p.clicked = p.clicks%3+1, p.at, time.Now()
}

// onBars says which scroll bar a point is on, if any.
func (e *Editor) onBars(point fyne.Position) (across, down bool) {
	a, d := e.thumbs()
	down = d.length > 0 && point.X >= e.Size().Width-barWidth
	return !down && a.length > 0 && point.Y >= e.height()-barWidth && point.X > e.gutter(), down
}

// Cursor is the pointer's shape.
func (e *Editor) Cursor() desktop.Cursor {
	p := &e.pointer
	switch across, down := e.onBars(p.at); {
	case p.scrub != nil || p.number.To > 0 && heldModifiers()&primary != 0:
		return desktop.HResizeCursor
	case across || down || p.at.X < e.gutter()-e.columnWidth || e.rowAt(p.at) >= 0:
		return desktop.DefaultCursor
	}
	return desktop.TextCursor
}

// MouseIn implements [desktop.Hoverable].
func (e *Editor) MouseIn(event *desktop.MouseEvent) { e.MouseMoved(event) }

// MouseMoved marks a number that could be dragged.
func (e *Editor) MouseMoved(event *desktop.MouseEvent) { e.hover(event.Position) }

// MouseOut implements [desktop.Hoverable].
func (e *Editor) MouseOut() {
	if e.pointer.drag == nil {
		e.hover(fyne.NewPos(-1, -1))
	}
}

func (e *Editor) hover(point fyne.Position) {
	e.pointer.at = point
	number, ok := e.script.NumberAt(e.offsetAt(point))
	from, to := e.PointOf(number.From), e.PointOf(number.To)
	slack := e.columnWidth / 2
	if !ok || point.X < max(from.X-slack, e.gutter()-slack) || point.X > to.X+slack || point.Y < from.Y || point.Y > from.Y+e.lineHeight {
		number = assist.Span{}
	}
	if number != e.pointer.number {
		e.pointer.number = number
		e.Refresh()
	}
}

// MouseDown starts whatever the pointer is on.
func (e *Editor) MouseDown(event *desktop.MouseEvent) {
	e.Focus()
	e.pointer.release()
	e.hover(event.Position)
	offset := e.offsetAt(event.Position)
	from, to := e.script.Selection()
	switch across, down := e.onBars(event.Position); {
	case event.Button == desktop.MouseButtonSecondary && (offset < from || offset > to):
		e.track(func() { e.script.MoveTo(offset, false) })
	case event.Button != desktop.MouseButtonPrimary:
	case e.rowAt(event.Position) >= 0:
		e.complete(e.rowAt(event.Position))
	case across || down:
		e.grabThumb(down)
	case event.Modifier&primary != 0 && e.pointer.number.To > 0:
		e.startScrub()
	default:
		e.startSelecting(event.Modifier&shift != 0)
	}
	e.Refresh()
}

// grabThumb starts dragging a scroll bar's thumb. If the click missed it, the thumb first jumps to the pointer.
func (e *Editor) grabThumb(isVertical bool) {
	across, down := e.thumbs()
	t, along := across, func() float32 { return e.pointer.at.X - e.gutter() }
	if isVertical {
		t, along = down, func() float32 { return e.pointer.at.Y }
	}
	grip := along() - t.start
	if grip < 0 || grip > t.length {
		grip = t.length / 2
	}
	e.pointer.drag = func(fyne.Delta) {
		if scroll := (along() - grip) * t.gain; isVertical {
			e.scrollTo(fyne.NewPos(e.scroll.X, scroll))
		} else {
			e.scrollTo(fyne.NewPos(scroll, e.scroll.Y))
		}
	}
	e.pointer.drag(fyne.Delta{})
}

func (e *Editor) startScrub() {
	p, start := &e.pointer, e.pointer.number.To
	e.track(func() { e.script.MoveTo(start, false) })
	e.updateAssistance(false, false)
	var pixels float32
	p.scrub = e.script.Scrub(start)
	p.drag = func(moved fyne.Delta) {
		if heldModifiers()&shift != 0 {
			moved.DX *= 10
		}
		pixels, p.hasScrubbed = pixels+moved.DX, true
		e.track(func() { p.scrub.Set(int(pixels / scrubPitch)) })
	}
}

// nudge changes the number at the cursor by one in its last digit.
func (e *Editor) nudge(steps int) {
	if scrub := e.script.Scrub(e.script.Cursor()); scrub != nil {
		scrub.Set(steps)
	}
}

// startSelecting selects by characters, words or lines, as there were one, two or three clicks.
func (e *Editor) startSelecting(extend bool) {
	p, s := &e.pointer, e.script
	p.countClick()
	byWords, byLines := p.clicks == 2 && !extend, p.clicks == 3 && !extend || p.at.X < e.gutter()-e.columnWidth
	unit := func() (from, to int) {
		switch offset := e.offsetAt(p.at); {
		case byLines:
			return s.WholeLines(s.LineOf(offset), s.LineOf(offset))
		case byWords:
			return s.WordAt(offset)
		default:
			return offset, offset
		}
	}
	start, end := unit()
	if extend {
		start, end = s.Anchor(), s.Anchor()
	}
	follow := func() {
		if from, to := unit(); from < start {
			e.track(func() { s.Select(end, from) })
		} else {
			e.track(func() { s.Select(start, max(to, end)) })
		}
		e.updateAssistance(false, false)
	}
	follow()
	p.drag = func(fyne.Delta) {
		follow()
		e.autoscroll(follow)
	}
}

// autoscroll moves the text towards a pointer that is outside it, faster the further that is.
func (e *Editor) autoscroll(follow func()) {
	p := &e.pointer
	beyond := func(v, low, high float32) float32 { return (min(v-low, 0) + max(v-high, 0)) / 2 }
	step := func() fyne.Position {
		return fyne.NewPos(beyond(p.at.X, e.gutter()-e.columnWidth, e.Size().Width), beyond(p.at.Y, 0, e.height()))
	}
	if p.autoscroll != nil || step().IsZero() {
		return
	}
	p.autoscroll = time.AfterFunc(autoscrollPeriod, func() {
		e.later(func() {
			if p.autoscroll == nil { // the button was let go
				return
			}
			p.autoscroll = nil
			e.scrollTo(e.scroll.Add(step()))
			follow()
			e.Refresh()
			e.autoscroll(follow)
		})
	})
}

// Dragged implements [fyne.Draggable].
func (e *Editor) Dragged(event *fyne.DragEvent) {
	if p := &e.pointer; p.drag != nil {
		moved := event.Position.Subtract(p.at)
		p.at = event.Position
		p.drag(fyne.NewDelta(moved.X, moved.Y))
		e.Refresh()
	}
}

// DragEnd implements [fyne.Draggable].
func (e *Editor) DragEnd() {
	e.pointer.release()
	e.Refresh()
}

// MouseUp implements [desktop.Mouseable].
func (e *Editor) MouseUp(*desktop.MouseEvent) { e.DragEnd() }
