package ui

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/ui/internal/controls"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
	"github.com/zeroset3d/zeroset/ui/internal/core/params"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
	"github.com/zeroset3d/zeroset/ui/internal/core/settings"
)

// tuning is the parameters' panel, which writes their changes back to the text.
type tuning struct {
	panel *controls.Panel
	// compiled are the parameters as the script last gave them.
	compiled []frontend.Param
	// adjustment is the one under way, if any, and lastEdit the last that one made.
	adjustment *adjustment
	lastEdit   int
}

// An adjustment is a change of parameters that is one undo step: a drag, a play, or typing in a box.
type adjustment struct {
	undo document.Gesture
	// written has each value as the text had it before, and as the panel showed it.
	written map[string]struct{ literal, typed string }
	changed map[string]bool
	playing string
	// isWriting says that the text is changing for it, and isSliding that the preview has
	// been given the numbers in place of that text.
	isWriting, isSliding bool
	note                 string
}

func (w *window) withParams(above fyne.CanvasObject) fyne.CanvasObject {
	byHand := func(isSliding bool) func(frontend.Param) {
		return func(p frontend.Param) {
			if t := w.tuning.adjustment; t != nil && t.playing == p.Name {
				w.endAdjustment()
			}
			w.setParams(isSliding, p)
		}
	}
	w.tuning.panel = controls.New(above, controls.Actions{
		Slide: byHand(true), Type: byHand(false), Play: w.play, Revert: w.revert, Leave: w.focusEditor,
		Done: func() {
			if t := w.tuning.adjustment; t != nil && t.playing == "" {
				w.endAdjustment()
			}
		},
	})
	w.tuning.panel.SetHidden(!w.settings.Get().Parameters)
	w.listGesture("Parameters", "Step a number in its box", "Up, Down")
	w.addPanel(panel{onDocument: func() { w.showParams(nil) }, onResult: w.paramsCompiled, viewItems: w.paramsItems})
	return w.tuning.panel.View
}

func (w *window) paramsItems() []*fyne.MenuItem {
	return []*fyne.MenuItem{w.tick(w.item("Parameters", fyne.KeyP, control|shift, func() {
		w.endAdjustment()
		w.settings.Change(func(s *settings.Settings) { s.Parameters = !s.Parameters })
		w.tuning.panel.SetHidden(!w.settings.Get().Parameters)
		w.focusEditor()
	}), func() bool { return w.settings.Get().Parameters })}
}

func (w *window) showParams(list []frontend.Param) {
	rows := len(w.tuning.compiled)
	w.tuning.compiled = list
	w.tuning.panel.Show(list, w.options.Set)
	if len(list) > rows {
		w.editor.Reveal()
	}
}

// paramsCompiled leaves the panel alone while the script has an error, or lags behind a control.
func (w *window) paramsCompiled(r preview.Result) {
	if t := w.tuning.adjustment; r.Edit < max(w.firstEdit, w.tuning.lastEdit) || t != nil && t.isSliding {
		return
	}
	if r.Err == nil {
		w.showParams(slices.DeleteFunc(slices.Clone(r.Model.Params), func(p frontend.Param) bool { return p.IsFrozen }))
	} else if e, ok := errors.AsType[*frontend.SetError](r.Err); ok && r.Edit == w.edit &&
		slices.ContainsFunc(w.tuning.compiled, func(p frontend.Param) bool { return p.Name == e.Name }) {
		w.revert(e.Name) // it has been renamed or taken out
	}
}

// sendText gives the preview the text, unless a slider has changed it. Any other edit ends an adjustment.
func (w *window) sendText() {
	t := w.tuning.adjustment
	if t != nil && !t.isWriting {
		w.tuning.adjustment, t = nil, nil
		w.tuning.panel.ShowPlaying("")
	}
	if t == nil || !t.isSliding {
		w.edit = w.preview.SetSource(w.doc.Source())
	}
}

func (w *window) startAdjustment() *adjustment {
	if w.tuning.adjustment == nil {
		w.tuning.adjustment = &adjustment{written: map[string]struct{ literal, typed string }{}, changed: map[string]bool{}}
	}
	return w.tuning.adjustment
}

func (w *window) endAdjustment() {
	t := w.tuning.adjustment
	w.tuning.adjustment = nil
	w.tuning.panel.ShowPlaying("")
	if t != nil && t.isSliding {
		w.edited()
		w.status.say(t.note)
	}
}

// setParams changes values as part of the adjustment.
func (w *window) setParams(isSliding bool, list ...frontend.Param) {
	t := w.startAdjustment()
	var edits []document.Edit
	for _, p := range list {
		t.changed[p.Name] = true
		edit, isInText := w.editFor(t, p)
		if isInText {
			edits = append(edits, edit)
		}
		w.override(p.Name, params.Typed(p), !isInText && p.File != "")
		w.tuning.panel.Set(p)
		if isSliding {
			w.edit = w.preview.Slide(p.Name, p.Number)
		}
	}
	version := w.doc.Version()
	t.isWriting, t.isSliding = true, isSliding
	w.editor.Apply(func(b *document.Buffer) { b.ReplaceDuring(&t.undo, edits...) })
	if w.doc.Version() == version {
		w.edited()
	}
	t.isWriting, w.tuning.lastEdit = false, w.edit
	w.status.say(t.note)
}

// editFor makes the edit that gives a parameter its value. One that comes back to where it started is written as it was.
func (w *window) editFor(t *adjustment, p frontend.Param) (edit document.Edit, ok bool) {
	if p.File != "" {
		t.note = fmt.Sprintf("%s is declared in %s, so this value is not saved", p.Name, filepath.Base(p.File))
		return edit, false
	}
	edit.From, edit.To, ok = params.Find(w.doc.Text(), p.Name)
	if !ok {
		t.note = fmt.Sprintf("%s has no value in the text to change", p.Name)
		return edit, false
	}
	before, isKnown := t.written[p.Name]
	if !isKnown {
		before.literal = w.doc.Text()[edit.From:edit.To]
		i := slices.IndexFunc(w.tuning.compiled, func(c frontend.Param) bool { return c.Name == p.Name })
		if _, isOverridden := w.options.Set[p.Name]; i >= 0 && !isOverridden && !params.IsLiteral(before.literal) {
			before.typed = params.Typed(w.tuning.compiled[i])
		}
		t.written[p.Name] = before
	}
	edit.Text, t.note = params.Literal(p), ""
	if before.typed != "" && before.typed == params.Typed(p) {
		edit.Text = before.literal
	} else if !params.IsLiteral(before.literal) {
		t.note = fmt.Sprintf("%s was %s; Undo brings that back", p.Name, shortened(before.literal, 30))
	}
	return edit, true
}

// override sets or clears a value that is not the text's, as --set gives. Exports have it too.
func (w *window) override(name, typed string, isSet bool) {
	if _, wasSet := w.options.Set[name]; !wasSet && !isSet {
		return
	}
	w.options = w.options.WithSet(name, typed)
	if !isSet {
		delete(w.options.Set, name)
	}
	w.preview.Override(w.options.Set)
}

func (w *window) revert(name string) {
	w.override(name, "", false)
	w.edited()
}

// play moves a parameter to and fro, until it is called again, the text is edited, or a dialog opens.
func (w *window) play(row controls.Row) {
	const frame = time.Second / 60
	wasPlaying := w.tuning.adjustment != nil && w.tuning.adjustment.playing == row.Name
	w.focusEditor()
	w.endAdjustment()
	if wasPlaying {
		return
	}
	t, start, p := w.startAdjustment(), time.Now(), row.Param
	t.playing = p.Name
	w.tuning.panel.ShowPlaying(p.Name)
	var step func()
	step = func() {
		if w.tuning.adjustment != t {
			return
		}
		if len(w.dialogs) > 0 {
			w.endAdjustment()
			return
		}
		w.jobs.After(frame, step)
		if number := row.Scale.Played(row.Number, time.Since(start)); number != p.Number {
			p.Number = number
			w.setParams(true, p)
		}
	}
	step()
}
