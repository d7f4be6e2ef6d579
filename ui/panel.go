package ui

import (
	"context"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
)

// idleDelay is how long the preview must be idle before a panel starts work. It is more than lies
// between keys.
const idleDelay = 300 * time.Millisecond

// A panel is a part of the window that follows the model. docs/contributing/extending.md shows how to add one.
// Any hook may be nil. All are called on Fyne's goroutine, so slow work needs a background.Lane.
type panel struct {
	// onDocument is for when the window is given another document.
	onDocument func()
	// onEdit is for when the model on the screen is no longer that of the text.
	onEdit func()
	// onResult is given what came of each compile, whose Model is nil after an error. It
	// is of the text as it is if its Edit is w.edit.
	onResult func(preview.Result)
	// onIdle is given a model whose picture is finished. The context ends as soon as the preview has
	// work again: make it a job's While, and idleDelay its Delay.
	onIdle func(idle context.Context, m *model.Model, edit int)
	// viewItems gives its part of the View menu.
	viewItems func() []*fyne.MenuItem
}

func (w *window) addPanel(p panel) { w.panels = append(w.panels, p) }

// layOutPanels makes the panels, in the order of their items in the View menu.
//
//	editor       │ viewport │ inspector
//	problems     │          │                 the body
//	parameters   │          │
//	─────────────┴──────────┴──────────
//	banners, notice, answers, status          the foot
func (w *window) layOutPanels() (body, foot fyne.CanvasObject) {
	w.problems = w.newProblems()
	w.answers = w.newAnswerStrip()
	left := w.withParams(w.problems.view)
	right := w.withInspector(w.viewport)
	w.split = newSplit(left, right)
	return w.split.view, container.New(layout.NewCustomPaddedVBoxLayout(0),
		widget.NewSeparator(), w.recoveryBanner.panel, w.fileBanner.panel, w.notice.panel, w.answers.bar, w.status.bar)
}
