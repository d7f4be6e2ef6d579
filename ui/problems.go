package ui

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
	"github.com/zeroset3d/zeroset/ui/internal/editor"
	"github.com/zeroset3d/zeroset/ui/internal/look"
)

// Typing must pause before a problem is shown, and for longer if that is in the cursor's line:
// a word that is half typed is not yet a mistake.
const pauseToShow, pauseToShowAtCursor = 400 * time.Millisecond, 1200 * time.Millisecond

// problems marks errors and warnings in the editor, and explains one, after what the script
// printed. Its panel lies over the bottom of the editor, so that the text never has to move.
type problems struct {
	// view is the editor, with the panel.
	view, footer  *fyne.Container
	panel         *clickable
	message, hint *widget.Label
	editor        *editor.Editor
	printout      *printout

	// after runs f on Fyne's goroutine, after a time.
	after func(wait time.Duration, f func())
	// edits tells a problem that is waiting to be shown whether it is still current.
	edits int
	// shown has those in this file, and current is the one that is explained.
	shown   []*frontend.Diagnostic
	current int
	// visited says that a click has gone to it, so that another goes to the next.
	visited bool
}

func (w *window) newProblems() *problems {
	e := w.editor
	p := &problems{
		editor: e, after: w.jobs.After, printout: newPrintout(),
		message: &widget.Label{Wrapping: fyne.TextWrapWord},
		hint:    &widget.Label{Wrapping: fyne.TextWrapWord},
	}
	p.panel = newClickable(container.New(layout.NewCustomPaddedVBoxLayout(-8), p.message, p.hint), p.visit)
	p.panel.Hide()
	e.OnGoToProblem = p.visit
	p.footer = container.New(layout.NewCustomPaddedVBoxLayout(0), p.printout.label, p.panel)
	p.view = container.New(footerLayout{e}, e.View(), container.NewStack(newClickable(look.Fill(theme.ColorNameBackground), nil), p.footer))
	w.addPanel(panel{onDocument: p.reset, onEdit: p.postpone, onResult: func(r preview.Result) {
		if r.Edit == w.edit {
			p.report(r, w.doc)
		}
	}})
	return p
}

// A footerLayout puts its second object over the bottom of the first.
type footerLayout struct{ editor *editor.Editor }

func (footerLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	const uncovered = 60
	return objects[0].MinSize().Max(fyne.NewSize(0, objects[1].MinSize().Height+uncovered))
}

func (l footerLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	view, footer := objects[0], objects[1]
	view.Resize(size)
	footer.Resize(fyne.NewSize(size.Width, footer.Size().Height)) // its text wraps to that
	height := footer.MinSize().Height
	footer.Resize(fyne.NewSize(size.Width, height))
	if height <= 1 {
		height = 0
	}
	footer.Move(fyne.NewPos(0, size.Height-height))
	l.editor.Cover(height)
}

func (p *problems) clear() {
	p.shown = nil
	p.editor.Mark()
	if p.panel.Visible() {
		p.panel.Hide()
		p.view.Refresh()
	}
}

// reset is for a new document.
func (p *problems) reset() {
	p.clear()
	p.showPrinted(nil)
}

func (p *problems) showPrinted(lines []string) {
	if p.printout.set(lines) {
		p.view.Refresh()
	}
}

// postpone says that the text has changed.
func (p *problems) postpone() { p.edits++ }

// report takes the result for the text as it is now. What is on show stays until there is
// something else to show, or nothing is wrong.
func (p *problems) report(r preview.Result, doc *document.Document) {
	var all []*frontend.Diagnostic
	if d, ok := errors.AsType[*frontend.Diagnostic](r.Err); ok {
		all = append(all, d)
	} else if r.Err != nil {
		all = append(all, &frontend.Diagnostic{Message: r.Err.Error()})
	} else {
		p.showPrinted(r.Model.Program().Printed)
		all = r.Model.Warnings
		if len(all) == 0 {
			p.clear()
			return
		}
	}
	wait, edits := pauseToShow, p.edits
	if all[0].Line == doc.LineOf(doc.Cursor())+1 && doc.Version() > 1 { // not as it was opened
		wait = pauseToShowAtCursor
	}
	ifCurrent := func(f func()) {
		if edits == p.edits {
			f()
		}
	}
	show := func() { ifCurrent(func() { p.show(all, doc.Source()) }) }
	p.after(wait, func() { ifCurrent(func() { p.editor.AfterWord(show) }) })
}

func (p *problems) show(all []*frontend.Diagnostic, src frontend.Source) {
	if all[0].Printed != nil { // otherwise the last good lines stay, as the picture does
		p.showPrinted(all[0].Printed)
	}
	p.shown = slices.DeleteFunc(slices.Clone(all), func(d *frontend.Diagnostic) bool { return d.File != src.Name })
	p.current, p.visited = 0, false
	switch d := all[0]; {
	case strings.TrimSpace(src.Text) == "": // a blank page is no mistake
		p.shown = nil
		p.say("Type a shape", d.Hint, widget.HighImportance)
	case len(p.shown) > 0:
		p.explain()
	case d.File == "":
		p.say(d.Message, "", importanceOf(d))
	default:
		p.say(fmt.Sprintf("%s, line %d: %s", filepath.Base(d.File), d.Line, d.Message), d.Hint, importanceOf(d))
	}
	p.editor.Mark(p.shown...)
}

func importanceOf(d *frontend.Diagnostic) widget.Importance {
	if d.Warning {
		return widget.WarningImportance
	}
	return widget.DangerImportance
}

func (p *problems) explain() {
	d := p.shown[p.current]
	message := fmt.Sprintf("Line %d: %s", d.Line, d.Message)
	if len(p.shown) > 1 {
		message += fmt.Sprintf("  (%d of %d)", p.current+1, len(p.shown))
	}
	p.say(message, d.Hint, importanceOf(d))
}

func (p *problems) say(message, hint string, importance widget.Importance) {
	p.message.Text, p.message.Importance = message, importance
	p.hint.Text, p.hint.Hidden = hint, hint == ""
	p.panel.Hidden = false
	p.view.Refresh()
	p.view.Layout.Layout(p.view.Objects, p.view.Size()) // now that the text is wrapped
}

// visit selects the place of the problem that is explained, or the second time of the next.
func (p *problems) visit() {
	if len(p.shown) == 0 {
		return
	}
	if p.visited {
		p.current = (p.current + 1) % len(p.shown)
		p.explain()
	}
	p.visited = true
	place := p.editor.SpanOf(p.shown[p.current])
	if marks := p.editor.Marks(); len(marks) == len(p.shown) {
		place.From, place.To = marks[p.current].From, marks[p.current].To
	}
	p.editor.Select(place.From, place.To)
	p.editor.Focus()
}
