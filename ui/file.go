package ui

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/ui/internal/core/background"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
	"github.com/zeroset3d/zeroset/ui/internal/core/recovery"
	"github.com/zeroset3d/zeroset/ui/internal/core/watch"
)

// filing is the window's state that has to do with files.
type filing struct {
	// disk does all the reading and writing of documents, and saves counts the saves among its jobs.
	disk  *background.Lane
	saves int
	// unsaved is the question about unsaved changes, while it is open.
	unsaved dialog.Dialog

	// One watcher has the document's file, and the other those that the script reads.
	fileWatcher, inputWatcher *watch.Watcher
	fileBanner                *banner

	keeper         *recovery.Keeper
	recoveryBanner *banner
	// started says that a document has been shown, and letGo that the user has chosen to
	// quit without the unsaved text.
	started, letGo bool
	// farewell is for the terminal, once the window has gone.
	farewell string

	recent *fyne.MenuItem
}

func (w *window) startFiling() {
	w.disk = w.jobs.NewLane()
	w.fileWatcher = watch.Start(func() { w.jobs.Later(w.checkFile) }, w.warn)
	w.inputWatcher = watch.Start(func() { w.jobs.Later(w.edited) }, w.warn)
	w.keeper = recovery.NewKeeper(w.recoveryFolder(), w.warn)
	w.fileBanner, w.recoveryBanner = w.newBanner(), w.newBanner()
	w.SetOnDropped(func(_ fyne.Position, items []fyne.URI) { w.dropped(items) })
	fyne.CurrentApp().Lifecycle().SetOnEnteredForeground(func() {
		w.fileWatcher.Check()
		w.inputWatcher.Check()
	})
}

// stopFiling leaves unsaved text for the next run, unless the user has let it go.
func (w *window) stopFiling() {
	w.keepUnsaved()
	if w.keeper.Close() {
		w.farewell = "the unsaved text of " + w.doc.Name() + " is kept, and will be back the next time"
	} else if w.doc.Modified() && !w.letGo {
		w.farewell = "the unsaved text of " + w.doc.Name() + " could not be kept in " + w.recoveryFolder() + ", so here it is:\n" + w.doc.Text()
	}
	w.disk.Wait()
	w.fileWatcher.Close()
	w.inputWatcher.Close()
}

// onDisk does work on the disk in the background, after all earlier work, and then runs what
// it returns on Fyne's goroutine. So what is read is never older than the last save.
func (w *window) onDisk(work func() (then func())) {
	w.disk.Append(background.Job{Work: func(context.Context) error {
		w.jobs.Later(work())
		return nil
	}})
}

// afterSaves calls then once it is known what has been saved.
func (w *window) afterSaves(then func()) {
	if w.saves == 0 {
		then()
	} else {
		w.onDisk(func() func() { return func() { w.afterSaves(then) } })
	}
}

func (w *window) quit() {
	leave := func() {
		w.afterSavePrompt(func() {
			w.letGo = true
			w.Close()
		})
	}
	if len(w.exports.Running()) > 0 {
		w.confirm("An export is still running", "If you quit now, its file will not be written.", "Quit", leave)
	} else {
		leave()
	}
}

// afterSavePrompt calls then once the document is saved, or the user has let it go.
func (w *window) afterSavePrompt(then func()) {
	w.afterSaves(func() {
		if !w.doc.Modified() {
			then()
			return
		}
		if w.unsaved != nil { // one question is enough, and the later wish counts
			w.unsaved.Hide()
		}
		d := dialog.NewCustomWithoutButtons("Unsaved changes", widget.NewLabel(fmt.Sprintf("Save the changes to %s?", shortened(w.doc.Name(), 60))), w)
		// There may be more typing while it is being saved.
		save := func() { d.Hide(); w.save(func() { w.afterSavePrompt(then) }) }
		d.SetButtons([]fyne.CanvasObject{
			widget.NewButton("Cancel", d.Hide),
			widget.NewButton("Discard", func() { d.Hide(); then() }),
			&widget.Button{Text: "Save", Importance: widget.HighImportance, OnTapped: save},
		})
		w.unsaved = d
		d.SetOnClosed(func() { w.unsaved = nil })
		w.ask(d, save)
	})
}

// folder is where the document is, or else the current one.
func (w *window) folder() string { return files.Absolute(filepath.Dir(w.doc.Path)) }

func (w *window) askToOpen() {
	d := dialog.NewFileOpen(func(chosen fyne.URIReadCloser, err error) {
		if err != nil {
			w.fail(err)
		} else if chosen != nil {
			_ = chosen.Close() // only its path is wanted
			w.openFile(filepath.FromSlash(chosen.URI().Path()))
		}
	}, w)
	d.SetFilter(storage.NewExtensionFileFilter(frontend.Extensions()))
	folder := w.folder()
	if recent := w.settings.Get().Recent; w.doc.Path == "" && len(recent) > 0 {
		folder = filepath.Dir(recent[0])
	}
	w.browse(d, folder)
}

func (w *window) openFile(path string) {
	w.onDisk(func() func() {
		doc, err := document.Open(path)
		return func() {
			if err == nil {
				w.afterSavePrompt(func() { w.replace(doc) })
				return
			}
			if errors.Is(err, fs.ErrNotExist) {
				w.forgetRecent(path)
			}
			w.fail(err)
		}
	})
}

// fileShown is for when the window has another document.
func (w *window) fileShown() {
	w.fileBanner.hide()
	w.recoveryBanner.hide()
	w.inputWatcher.Watch(nil)
	w.followFile()
	w.checkFile()
	if loss := w.doc.File.Loss; loss != "" {
		w.warn(fmt.Errorf("%s %s", w.doc.Name(), loss))
	}
	w.lookForOrphans()
}

func (w *window) save(then func()) {
	w.afterSaves(func() {
		if w.doc.Path == "" {
			w.saveAs(then)
		} else {
			w.saveTo(w.doc.Path, false, then)
		}
	})
}

func (w *window) saveAs(then func()) {
	w.askForPath("Save", w.doc.Format().Extension(), func(path string) { w.saveTo(path, true, then) })
}

func (w *window) saveTo(path string, replace bool, then func()) {
	doc, save := w.doc, w.doc.Save(path, replace)
	w.saves++
	w.onDisk(func() func() {
		err := parallel.Guard(save.Write) // or quitting would wait for this save for ever
		return func() {
			w.saves--
			switch {
			case errors.Is(err, document.ErrChangedOnDisk):
				w.confirm("Replace the file?", doc.Name()+" has been changed by another program.", "Replace", func() { w.saveTo(path, true, then) })
			case err != nil:
				w.fail(err)
			case doc == w.doc:
				w.saved(save)
				then()
			}
		}
	})
}

func (w *window) saved(save document.Save) {
	moved := save.Path != w.doc.Path
	w.doc.Saved(save)
	if moved { // the script now looks for files in another folder
		w.followFile()
		w.edited()
	}
	w.fileBanner.hide()
	w.recoveryBanner.hide()
	w.retitle()
	w.status.say("Saved " + w.doc.Name())
}
