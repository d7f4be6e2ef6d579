// Package ui is the window: an editor on the left, the picture on the right, and a
// status line. It only passes events to a preview, and shows what comes back.
package ui

import (
	"cmp"
	"context"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/export"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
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
	// silence ends all work in the background, from any goroutine. stop also waits for it.
	silence, stop func()
	filing
	tuning     tuning
	pointing   pointer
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

	// Exports run in the background, until the window closes.
	open    context.Context
	exports export.Runner
	// workers are those of inBackground.
	workers sync.WaitGroup
	// lastExport is what the export dialog starts from, and flat says that the model is 2D.
	lastExport export.Choices
	flat       bool
	// lastSource is the same for source code, and copying is the work of Copy as.
	lastSource export.CodeOptions
	copying    latest
}

// newWindow fills a frame, and keeps its settings in a folder. It needs a document next.
func newWindow(frame fyne.Window, folder string, threads int, openGPU func(context.Context) (*render.Device, error)) *window {
	open, closed := context.WithCancel(context.Background())
	w := &window{Window: frame, config: folder, threads: threads, open: open, silence: closed, ticks: map[*fyne.MenuItem]func() bool{}}
	w.notice = newNotice(w.resized)
	w.settings = settings.Open(folder, w.warn)
	w.applyTheme()
	w.answers = newAnswerStrip(w)
	w.preview = preview.Start(preview.Config{
		Threads:  threads,
		OnResult: func(r preview.Result) { w.later(func() { w.compiled(r) }) },
		OnFrame:  func(f preview.Frame) { w.later(func() { w.drawn(f) }) },
		OnIdle:   w.idled,
		OnPanic:  w.warn,
		OpenGPU:  openGPU,
	})
	w.exports.OnChange = func() { w.later(func() { w.status.showExports(w.exports.Running()) }) }
	w.startFiling()
	w.layOut()
	w.SetCloseIntercept(w.quit)
	// Fyne must not be sent anything once it has stopped.
	w.stop = sync.OnceFunc(func() {
		closed()
		w.stopFiling()
		w.rememberLayout()
		w.settings.Flush()
		w.preview.Close()
		w.answers.worker.Wait()
		w.exports.Wait()
		w.workers.Wait()
	})
	w.SetOnClosed(w.stop)
	return w
}

// warn shows a problem that needs no answer. It may be called from any goroutine.
func (w *window) warn(err error) {
	w.later(func() { w.notice.add(widget.WarningImportance, "Warning: "+err.Error()) })
}

// later runs f on Fyne's goroutine, unless the window has closed. A panic becomes a warning.
func (w *window) later(f func()) {
	if w.open.Err() == nil {
		fyne.Do(func() {
			defer parallel.Recover(w.warn)
			if w.open.Err() == nil {
				f()
			}
		})
	}
}

func (w *window) layOut() {
	w.editor = w.newEditor()
	w.viewport = w.newViewport()
	w.problems = newProblems(w.editor, w.later)
	w.status = newStatus(
		w.cancelExport,
		w.button("Picture", theme.MediaPhotoIcon(), w.askForPicture),
		w.button("Export", theme.DownloadIcon(), w.askForExport),
	)
	w.split = newSplit(w.withParams(w.problems.view), w.withInspector(w.viewport))
	w.startPointing()
	w.SetMainMenu(w.menu())
	w.SetPadded(false)
	bottom := container.New(layout.NewCustomPaddedVBoxLayout(0), widget.NewSeparator(), w.recoveryBanner.panel, w.fileBanner.panel, w.notice.panel, w.answers.bar, w.status.bar)
	w.SetContent(container.New(footed{}, w.split.view, bottom))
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
	if w.open.Err() == nil && !w.isAsking() {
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
	w.doc, w.options, w.lastExport = doc, options, export.Choices{}
	w.preview.NewDocument(options)
	w.editor.SetDocument(doc)
	w.problems.reset()
	w.showParams(nil)
	w.viewport.Clear()
	w.status.clear()
	w.answers.clear()
	w.inspection.clear()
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

func (w *window) edited() {
	w.sendText()
	w.putOutLight()
	w.problems.postpone()
	w.answers.outdate()
	w.inspection.outdate()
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
	w.answers.outdate()
	w.inspection.outdate()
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
		w.problems.report(r, w.doc)
		w.light()
	}
	w.paramsCompiled(r)
}

func (w *window) drawn(f preview.Frame) {
	if f.Edit >= w.firstEdit {
		w.shown = f
		w.viewport.ShowFrame(f)
		w.status.drawn(f)
	}
}
