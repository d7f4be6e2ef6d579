package ui

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/preview"
	"github.com/zeroset3d/zeroset/ui/internal/editor"
	"github.com/zeroset3d/zeroset/vm/lang"
)

// calm is how long typing must pause before a problem is shown: a word that is half
// typed is not yet a mistake.
const calm = 400 * time.Millisecond

// problems marks an error or a warning in the editor, and explains it below, after what
// the script printed.
type problems struct {
	// view is the editor, with the panel below it.
	view, panel   *fyne.Container
	message, hint *widget.Label
	editor        *editor.Editor
	printout      *printout

	later func(func())
	// edits tells a problem that is waiting to be shown whether it is still current.
	edits int
}

func newProblems(e *editor.Editor, later func(func())) *problems {
	p := &problems{
		editor: e, later: later, printout: newPrintout(),
		message: &widget.Label{Wrapping: fyne.TextWrapWord},
		hint:    &widget.Label{Wrapping: fyne.TextWrapWord},
	}
	p.panel = container.New(layout.NewCustomPaddedVBoxLayout(-12), p.message, p.hint)
	p.view = container.NewBorder(nil, container.NewVBox(p.printout.label, p.panel), nil, nil, e.View())
	return p
}

func (p *problems) clear() {
	p.editor.Mark(nil)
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
		p.editor.Reveal()
	}
}

// postpone says that the text has changed.
func (p *problems) postpone() { p.edits++ }

// report takes the result for the current text.
func (p *problems) report(r preview.Result, src lang.Source) {
	problem := r.Err
	if problem == nil {
		p.showPrinted(model.Printed(r.Model, nil))
		if p.clear(); len(r.Model.Warnings) == 0 {
			return
		}
		problem = r.Model.Warnings[0]
	}
	edits := p.edits
	time.AfterFunc(calm, func() {
		p.later(func() {
			if edits == p.edits {
				p.show(problem, src)
			}
		})
	})
}

func (p *problems) show(problem error, src lang.Source) {
	p.editor.Mark(nil)
	message, hint := problem.Error(), ""
	p.message.Importance = widget.DangerImportance
	if d, ok := errors.AsType[*lang.Diagnostic](problem); ok {
		message, hint = fmt.Sprintf("%s, line %d: %s", filepath.Base(d.File), d.Line, d.Message), d.Hint
		if strings.TrimSpace(src.Text) == "" { // a blank page is no mistake
			message, p.message.Importance = "Type a shape", widget.HighImportance
		} else if d.File == src.Name {
			message = fmt.Sprintf("Line %d: %s", d.Line, d.Message)
			p.editor.Mark(d)
		}
		if d.Printed != nil { // otherwise the last good lines stay, as the picture does
			p.showPrinted(d.Printed)
		}
		if d.Warning {
			p.message.Importance = widget.WarningImportance
		}
	}
	p.hint.Hidden = hint == ""
	p.message.SetText(message)
	p.hint.SetText(hint)
	p.panel.Show()
	p.view.Refresh()
	p.editor.Reveal() // the panel may have covered the line being typed
}
