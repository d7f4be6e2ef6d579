package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/ui/internal/look"
)

// A banner asks about something that the user did not start. Unlike a dialog, it takes no
// keys from someone who is typing, and can wait.
type banner struct {
	panel, buttons *fyne.Container
	label          *widget.Label
	w              *window
}

// An answer is one of a banner's buttons.
type answer struct {
	label  string
	action func()
}

func (w *window) newBanner() *banner {
	b := &banner{w: w, label: &widget.Label{Wrapping: fyne.TextWrapWord}, buttons: container.NewHBox()}
	row := container.NewBorder(nil, nil, nil, container.NewCenter(b.buttons), b.label)
	b.panel = container.NewStack(look.Fill(look.Banner), container.New(layout.NewCustomPaddedLayout(4, 4, 0, 6), row))
	b.panel.Hide()
	return b
}

// ask replaces what the banner says. Any answer hides it first.
func (b *banner) ask(message string, answers ...answer) {
	b.label.SetText(message)
	b.buttons.RemoveAll()
	for _, a := range answers {
		b.buttons.Add(widget.NewButton(a.label, b.w.command(func() {
			b.hide()
			a.action()
		})))
	}
	b.panel.Show()
	b.w.resized()
}

func (b *banner) hide() {
	if b.panel.Visible() {
		b.panel.Hide()
		b.w.resized()
	}
}
