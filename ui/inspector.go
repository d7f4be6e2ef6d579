package ui

import (
	"context"
	"path/filepath"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/ui/internal/core/background"
	"github.com/zeroset3d/zeroset/ui/internal/core/picking"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
	"github.com/zeroset3d/zeroset/ui/internal/core/profile"
	"github.com/zeroset3d/zeroset/ui/internal/core/settings"
	"github.com/zeroset3d/zeroset/ui/internal/inspector"
)

// An inspection fills the inspector in steps, while the preview has nothing to do. A step that
// is interrupted is begun again later, and those before it are kept.
type inspection struct {
	w *window
	// split has the viewport, and beside it the frame, which is empty and hidden while the panel is closed.
	split *split
	frame *fyne.Container
	panel *inspector.Panel
	steps *background.Lane

	// idle ends when the preview has work again.
	idle context.Context
	// What is done: the profile for an edit, the costs of a scene, and the search.
	profile    *profile.Profile
	edit       int
	costed     preview.Scene
	isSearched bool
}

func (w *window) withInspector(viewport fyne.CanvasObject) fyne.CanvasObject {
	i := &w.inspection
	i.w, i.frame, i.steps = w, container.NewStack(), w.jobs.NewLane()
	i.split = newSplit(viewport, i.frame)
	i.setOpen(w.settings.Get().Inspector)
	w.addPanel(panel{onDocument: i.clear, onEdit: i.outdate, onIdle: i.resume, viewItems: i.viewItems})
	return i.split.view
}

func (i *inspection) viewItems() []*fyne.MenuItem {
	return []*fyne.MenuItem{i.w.tick(i.w.item("Inspector", fyne.KeyI, control|shift, i.toggle), func() bool { return i.panel != nil })}
}

func (i *inspection) resume(idle context.Context, _ *model.Model, _ int) {
	i.idle = idle
	i.advance(idleDelay)
}

func (i *inspection) toggle() {
	i.setOpen(i.panel == nil)
	i.w.settings.Change(func(s *settings.Settings) { s.Inspector = i.panel != nil })
	i.w.viewport.Rescale()
	i.split.Layout(nil, i.split.view.Size())
	i.frame.Refresh()
	i.advance(idleDelay)
}

func (i *inspection) setOpen(isOpen bool) {
	i.forget()
	i.panel, i.frame.Objects, i.frame.Hidden = nil, nil, !isOpen
	if isOpen {
		i.panel = inspector.New(inspector.Actions{Visit: i.visit, Close: i.w.command(i.toggle)})
		i.frame.Objects = []fyne.CanvasObject{i.panel.View}
	}
}

func (i *inspection) forget() {
	i.steps.Cancel()
	i.profile, i.costed, i.isSearched = nil, preview.Scene{}, false
}

// clear is for another document.
func (i *inspection) clear() {
	i.forget()
	if i.panel != nil {
		i.panel.Clear()
	}
}

// outdate is for after anything that may have changed the model.
func (i *inspection) outdate() {
	if i.profile != nil && i.edit != i.w.edit {
		i.forget()
		i.panel.Outdate()
	}
}

// advance takes the next step, if there is one.
func (i *inspection) advance(delay time.Duration) {
	if i.panel == nil || i.idle == nil {
		return
	}
	scene, ok := i.w.preview.Scene()
	if !ok || i.idle.Err() != nil {
		return
	}
	current, edit, script := i.profile, i.w.edit, scene.Model().Program().Source().Text
	type pages map[inspector.Topic]profile.Page
	start := func(work func(context.Context) (pages, error), done func()) {
		var all pages
		i.steps.Replace(background.Job{
			While: i.idle, Delay: delay,
			Work: func(ctx context.Context) (err error) {
				all, err = work(ctx)
				return err
			},
			Done: func(err error) {
				if err != nil {
					i.w.status.say("The inspector stopped: " + explain(err))
					return
				}
				for topic, page := range all {
					i.panel.Show(topic, page, script)
				}
				done()
				i.advance(0)
			},
		})
	}
	switch {
	case current == nil:
		start(func(ctx context.Context) (_ pages, err error) {
			current, err = profile.New(ctx, scene.Model())
			if err != nil {
				return nil, err
			}
			return pages{inspector.Passes: current.PassesPage(), inspector.IR: current.IRPage()}, nil
		}, func() { i.profile, i.edit = current, edit })
	case i.costed != scene.Untinted():
		start(func(ctx context.Context) (pages, error) {
			costs, err := current.Costs(ctx, scene)
			return pages{inspector.Cost: profile.CostPage(costs)}, err
		}, func() { i.costed = scene.Untinted() })
	case !i.isSearched:
		start(func(ctx context.Context) (pages, error) {
			found, err := current.Search(ctx)
			if err != nil {
				return nil, err
			}
			return pages{inspector.Idle: found.IdlePage(), inspector.NaN: found.NaNPage()}, nil
		}, func() { i.isSearched = true })
	}
}

// visit selects a place of a script, which may since have been edited. For one in another file, it selects that file's name.
func (i *inspection) visit(place profile.Place, script string) {
	w := i.w
	defer w.focusEditor()
	if place.Line == 0 {
		return
	}
	if place.File == "" {
		from, to := picking.RemapSpan(place.Span, script, w.doc.Text())
		w.editor.Select(to, from) // with the cursor at the start, so that the text need not scroll sideways
	} else if name := filepath.Base(place.File); strings.Contains(w.doc.Text(), name) {
		from := strings.Index(w.doc.Text(), name)
		w.editor.Select(from+len(name), from)
	}
}
