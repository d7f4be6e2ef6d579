// Package ui is the window: an editor on the left, the picture on the right, and a status line. It
// only passes events to a preview, and shows what comes back. Logic that needs no widget lives
// under internal/core, and all slow work goes through package background.
//
// window.go has the way from an edit to a picture, and panel.go says how to add a panel.
package ui

import (
	"cmp"
	"context"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/ui/internal/core/background"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
	"github.com/zeroset3d/zeroset/ui/internal/core/exporting"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
	"github.com/zeroset3d/zeroset/ui/internal/core/settings"
	"github.com/zeroset3d/zeroset/ui/internal/editor"
	"github.com/zeroset3d/zeroset/ui/internal/viewport"
)

// A window's fields belong to Fyne's goroutine.
type window struct {
	fyne.Window
	doc     *document.Document
	options model.Options
	threads int

	// config is the folder of the settings and the recovery files.
	config   string
	settings *settings.Store
	ticks    map[*fyne.MenuItem]func() bool
	gestures []gesture
	// jobs are all the work in the background. stop ends that, and waits for it.
	jobs *background.Group
	stop func()
	// panels are told of each change of the model.
	panels []panel
	filing
	tuning     tuning
	pointing   pointing
	inspection inspection

	editor   *editor.Editor
	viewport *viewport.Viewport
	problems *problems
	status   *status
	notice   *notice
	answers  *answerStrip
	split    *split

	preview *preview.Preview
	// edit is the preview's number for the text as it is now, and firstEdit for this
	// document as it was opened.
	edit, firstEdit int
	// dialogs are those that are open, the topmost last.
	dialogs []question
	// lastEntry is the box in one of them that last had the keyboard.
	lastEntry *entry
	// shown is the picture on the screen.
	shown preview.Frame

	exports *exporting.Queue
	// The export dialogs start from the last choices, and flat says that the model is 2D.
	lastGeometry exporting.Geometry
	lastSource   exporting.Source
	flat         bool
	// copying is the work of Copy as.
	copying *background.Lane
}

// newWindow fills a frame, and keeps its settings in a folder. It needs a document next.
func newWindow(frame fyne.Window, folder string, threads int, openGPU func(context.Context) (*render.Device, error)) *window {
	w := &window{Window: frame, config: folder, threads: threads, ticks: map[*fyne.MenuItem]func() bool{}}
	w.jobs = background.NewGroup(fyne.Do, func(err error) { w.notice.add(widget.WarningImportance, "Warning: "+err.Error()) })
	w.notice = newNotice(w.resized)
	w.settings = settings.Open(folder, w.warn)
	w.applyTheme()
	w.preview = preview.Start(preview.Config{
		Threads:   threads,
		OnResult:  func(r preview.Result) { w.jobs.Later(func() { w.compiled(r) }) },
		OnFrame:   func(f preview.Frame) { w.jobs.Later(func() { w.drawn(f) }) },
		OnIdle:    func(idle context.Context, m *model.Model, edit int) { w.jobs.Later(func() { w.idled(idle, m, edit) }) },
		OnReading: func(path string, share float64) { w.jobs.Later(func() { w.status.showReading(path, share) }) },
		OnPanic:   w.warn,
		OpenGPU:   openGPU,
	})
	w.exports = exporting.NewQueue(w.jobs, func() { w.status.showExports(w.exports.Running()) })
	w.copying = w.jobs.NewLane()
	w.startFiling()
	w.layOut()
	w.SetCloseIntercept(w.quit)
	// Fyne must not be sent anything once it has stopped.
	w.stop = sync.OnceFunc(func() {
		w.jobs.Close()
		w.stopFiling()
		w.rememberLayout()
		w.settings.Flush()
		w.preview.Close()
		w.jobs.Wait()
	})
	w.SetOnClosed(w.stop)
	return w
}

// warn shows a problem that needs no answer. It may be called from any goroutine.
func (w *window) warn(err error) { w.jobs.Report(err) }

func (w *window) isOpen() bool { return w.jobs.Context().Err() == nil }

// liveModel gives the model of the text and the parameters as they are now.
func (w *window) liveModel() *model.Compilation {
	return w.preview.Compilation(w.doc.Source(), w.options)
}

func (w *window) layOut() {
	w.editor = w.newEditor()
	w.viewport = w.newViewport()
	w.status = newStatus(
		w.cancelExport,
		w.button("Picture", theme.MediaPhotoIcon(), w.askForPicture),
		w.button("Export", theme.DownloadIcon(), w.askForExport),
	)
	body, foot := w.layOutPanels()
	w.startPointing()
	w.SetMainMenu(w.menu())
	w.SetPadded(false)
	w.SetContent(container.New(footed{}, body, foot))
	w.restoreLayout()
	w.SetMaster()

	w.Canvas().SetOnTypedKey(w.answerDialog)
	// A click outside the editor takes its focus, but must not lose a key.
	if c, ok := w.Canvas().(desktop.Canvas); ok {
		c.SetOnKeyDown(func(*fyne.KeyEvent) { w.restoreFocus() })
	}
}

func (w *window) isAsking() bool { return w.Canvas().Overlays().Top() != nil }

func (w *window) focusEditor() {
	if w.isOpen() && !w.isAsking() {
		w.Canvas().Focus(w.editor)
	}
}

// restoreFocus gives the keyboard to the editor, unless a box of text has it.
func (w *window) restoreFocus() {
	if _, takesText := w.Canvas().Focused().(fyne.Shortcutable); !takesText {
		w.focusEditor()
	}
}

// show replaces the document.
func (w *window) show(doc *document.Document, options model.Options) {
	options.Backend = w.startingBackend(options.Backend)
	w.doc, w.options, w.lastGeometry = doc, options, exporting.Geometry{}
	w.preview.NewDocument(options)
	w.editor.SetDocument(doc)
	w.viewport.Clear()
	w.status.clear()
	for _, p := range w.panels {
		if p.onDocument != nil {
			p.onDocument()
		}
	}
	w.edited()
	w.firstEdit = w.edit
	w.fileShown()
	w.focusEditor()
}

// replace shows another document, to which --set does not apply.
func (w *window) replace(doc *document.Document) {
	options := w.options
	options.Set = nil
	w.show(doc, options)
}

// edited is for whenever the text, a parameter or a file that the script reads has changed.
func (w *window) edited() {
	w.sendText()
	w.clearHighlight()
	for _, p := range w.panels {
		if p.onEdit != nil {
			p.onEdit()
		}
	}
	w.status.say("")
	w.retitle()
}

// retitle is for whenever the text or its file has changed.
func (w *window) retitle() {
	w.keepUnsaved()
	title := w.doc.Name() + " - Zeroset"
	if w.doc.Modified() {
		title = "*" + title
	}
	if title != w.Title() {
		w.SetTitle(title)
	}
}

func (w *window) compiled(r preview.Result) {
	if good := cmp.Or(r.Restored, &r); good.Err == nil && good.Model == nil && r.Edit >= w.firstEdit {
		w.viewport.Clear()
		w.status.clear()
	} else if good.Err == nil && good.Edit >= w.firstEdit {
		w.status.compiled(*good)
		w.flat = good.Model.Dimension == 2
	}
	if r.RanScript && r.Edit >= w.firstEdit {
		w.inputWatcher.Watch(r.Files)
	}
	if r.Edit == w.edit {
		w.highlight()
	}
	for _, p := range w.panels {
		if p.onResult != nil {
			p.onResult(r)
		}
	}
}

func (w *window) idled(idle context.Context, m *model.Model, edit int) {
	for _, p := range w.panels {
		if p.onIdle != nil {
			p.onIdle(idle, m, edit)
		}
	}
}

func (w *window) drawn(f preview.Frame) {
	if f.Edit >= w.firstEdit {
		w.shown = f
		w.viewport.ShowFrame(f)
		w.status.drawn(f)
	}
}
