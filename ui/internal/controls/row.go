package controls

import (
	"math"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/ui/internal/core/params"
)

// A Row is a parameter, and the numbers that its slider offers.
type Row struct {
	frontend.Param
	Scale params.Scale
}

// A row has only the widgets that its kind needs.
type row struct {
	Row
	actions *Actions

	label        *widget.Label
	slider       *widget.Slider
	box          *Box
	tick         *widget.Check
	play, revert *widget.Button
	// isShowing is set while the row itself fills the box, so that the change is not taken for typing.
	isShowing bool
}

func newRow(kind frontend.ParamKind, actions *Actions) *row {
	r := &row{actions: actions, label: &widget.Label{Truncation: fyne.TextTruncateEllipsis}}
	r.Kind = kind
	r.revert = &widget.Button{Icon: theme.ContentUndoIcon(), Importance: widget.LowImportance, OnTapped: func() { actions.Revert(r.Name) }}
	r.revert.Hidden = true
	if kind == frontend.BoolParam {
		r.tick = widget.NewCheck("", func(isOn bool) {
			r.change(actions.Type, func(p *frontend.Param) { p.Bool = isOn })
			r.finish()
		})
		return r
	}
	r.box = &Box{row: r}
	r.box.ExtendBaseWidget(r.box)
	r.box.OnChanged = r.typed
	if kind == frontend.NumberParam {
		r.slider = &widget.Slider{Max: 1, OnChanged: r.slid, OnChangeEnded: func(float64) { r.finish() }}
		r.play = &widget.Button{Icon: theme.MediaPlayIcon(), Importance: widget.LowImportance, OnTapped: func() { actions.Play(r.Row) }}
	}
	return r
}

func (r *row) objects() []fyne.CanvasObject {
	switch {
	case r.slider != nil:
		return []fyne.CanvasObject{r.label, r.slider, r.box, r.play, r.revert}
	case r.box != nil:
		return []fyne.CanvasObject{r.label, r.box, r.revert}
	}
	return []fyne.CanvasObject{r.label, r.tick, r.revert}
}

// show takes a parameter from the compiled script. A guessed range is kept while the value is the one that this
// row last had, and lies within it, so that a slider does not rescale as it is used.
func (r *row) show(p frontend.Param) {
	scale := params.ScaleOf(p)
	isAsLeft := p == r.Param && r.Scale.Min <= p.Number && p.Number <= r.Scale.Max
	if !scale.IsGuess || !isAsLeft {
		r.Scale = scale
	}
	if r.label.Text != p.Name {
		r.label.SetText(p.Name)
	}
	r.set(p)
}

func (r *row) set(p frontend.Param) {
	isNew := params.Typed(p) != params.Typed(r.Param)
	r.Param = p
	if r.tick != nil && r.tick.Checked != p.Bool {
		r.tick.Checked = p.Bool
		r.tick.Refresh()
	}
	if r.slider != nil && r.slider.Value != r.Scale.Fraction(p.Number) {
		r.slider.Value = r.Scale.Fraction(p.Number)
		r.slider.Refresh()
	}
	if r.box != nil && (isNew || !r.box.hasKeyboard) {
		r.fillBox()
	}
}

func (r *row) fillBox() {
	const longest = 7 // characters that fit
	text := params.Typed(r.Param)
	for digits := longest; r.Kind == frontend.NumberParam && len(text) > longest && digits > 0; digits-- {
		text = strconv.FormatFloat(r.Number, 'g', digits, 64)
	}
	if r.box.Text != text {
		r.isShowing = true
		r.box.SetText(text)
		r.isShowing = false
	}
}

func (r *row) showPlaying(isPlaying bool) {
	if r.play == nil || isPlaying == (r.play.Importance == widget.HighImportance) {
		return
	}
	r.play.Icon, r.play.Importance = theme.MediaPlayIcon(), widget.LowImportance
	if isPlaying {
		r.play.Icon, r.play.Importance = theme.MediaPauseIcon(), widget.HighImportance
	}
	r.play.Refresh()
}

func (r *row) change(report func(frontend.Param), edit func(*frontend.Param)) {
	before := r.Param
	edit(&r.Param)
	if r.Param != before {
		report(r.Param)
	}
	r.set(r.Param)
}

func (r *row) finish() {
	r.actions.Done()
	r.actions.Leave()
}

func (r *row) slid(fraction float64) {
	r.actions.Leave() // which ends what was being typed
	r.change(r.actions.Slide, func(p *frontend.Param) { p.Number = r.Scale.At(fraction) })
}

// typed reports the box's new text. It ignores a number that is only half typed.
func (r *row) typed(text string) {
	if r.isShowing {
		return
	}
	if r.Kind == frontend.TextParam {
		r.change(r.actions.Type, func(p *frontend.Param) { p.Text = text })
	} else if number, err := syntax.ParseNumber(strings.Replace(text, ",", ".", 1), 64); err == nil && math.Abs(number) <= math.MaxFloat32 {
		r.change(r.actions.Type, func(p *frontend.Param) { p.Number = number })
	}
}

// A Box is where a value is typed. Up and Down step a number, and Return and Escape leave it.
type Box struct {
	widget.Entry
	row         *row
	hasKeyboard bool
}

// FocusGained implements [fyne.Focusable].
func (b *Box) FocusGained() {
	b.hasKeyboard = true
	b.Entry.FocusGained()
}

// FocusLost implements [fyne.Focusable].
func (b *Box) FocusLost() {
	b.hasKeyboard = false
	b.Entry.FocusLost()
	b.row.fillBox()
	b.row.actions.Done()
}

// TypedKey implements [fyne.Focusable].
func (b *Box) TypedKey(key *fyne.KeyEvent) {
	r := b.row
	switch way := map[fyne.KeyName]float64{fyne.KeyUp: 1, fyne.KeyDown: -1}[key.Name]; {
	case key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter || key.Name == fyne.KeyEscape:
		r.actions.Leave()
	case way != 0 && r.Kind == frontend.NumberParam:
		r.change(r.actions.Type, func(p *frontend.Param) { p.Number = r.Scale.Round(p.Number + way*r.Scale.KeyStep()) })
		r.fillBox()
	default:
		b.Entry.TypedKey(key)
	}
}
