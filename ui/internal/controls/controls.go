// Package controls is the panel that has a slider, a text box or a tick box for each parameter.
package controls

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/ui/internal/look"
)

// Actions are what the user can do in the panel.
type Actions struct {
	// Slide and Type give a parameter with its new value. Done ends a run of those, which is one undo step.
	Slide, Type func(frontend.Param)
	Done        func()
	// Play starts or stops a parameter's animation. Revert drops an override, and goes back to the script's value.
	Play   func(Row)
	Revert func(name string)
	// Leave asks for the keyboard focus to move out of the panel.
	Leave func()
}

// A Panel lies under another view. Its rows stay the same widgets for as long as they can, so that
// nothing flickers and no box loses the keyboard.
type Panel struct {
	// View is the other view with the panel.
	View *fyne.Container

	actions  Actions
	rows     []*row
	list     *fyne.Container
	scroll   *container.Scroll
	isHidden bool
}

// New returns an empty panel, which takes no room.
func New(above fyne.CanvasObject, actions Actions) *Panel {
	p := &Panel{actions: actions}
	p.list = container.New(rowsLayout{p})
	p.scroll = container.NewVScroll(p.list)
	p.View = container.New(underLayout{p}, above, look.Fill(theme.ColorNameSeparator), container.NewStack(look.Fill(theme.ColorNameHeaderBackground), p.scroll))
	return p
}

// Show sets the parameters. Those in overrides have a value that is not the text's.
func (p *Panel) Show(params []frontend.Param, overrides map[string]string) {
	const maxRows = 200
	params = params[:min(len(params), maxRows)]
	isSame := slices.EqualFunc(p.rows, params, func(r *row, param frontend.Param) bool { return r.Name == param.Name && r.Kind == param.Kind })
	p.rows = append(p.rows, make([]*row, max(len(params)-len(p.rows), 0))...)[:len(params)]
	for i, param := range params {
		if p.rows[i] == nil || p.rows[i].Kind != param.Kind {
			p.rows[i] = newRow(param.Kind, &p.actions)
		}
		_, isOverridden := overrides[param.Name]
		p.rows[i].show(param)
		if p.rows[i].revert.Hidden == isOverridden {
			p.rows[i].revert.Hidden, isSame = !isOverridden, false
		}
	}
	if !isSame {
		p.list.Objects = nil
		for _, r := range p.rows {
			p.list.Objects = append(p.list.Objects, r.objects()...)
		}
		p.layOut()
		p.scroll.Refresh()
	}
}

// layOut places the views again. Unlike Refresh, it does not redraw the view above.
func (p *Panel) layOut() { p.View.Layout.Layout(p.View.Objects, p.View.Size()) }

// SetHidden gives the panel's room to the view above, or takes it back.
func (p *Panel) SetHidden(isHidden bool) {
	p.isHidden = isHidden
	p.layOut()
}

// Set shows a new value. It leaves a slider's range as it is, since that may be being dragged.
func (p *Panel) Set(param frontend.Param) {
	for _, r := range p.rows {
		if r.Name == param.Name && r.Kind == param.Kind {
			r.set(param)
		}
	}
}

// ShowPlaying says which parameter is playing, or "" for none.
func (p *Panel) ShowPlaying(name string) {
	for _, r := range p.rows {
		r.showPlaying(r.Name == name)
	}
}
