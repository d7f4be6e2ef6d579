package ui

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
	"github.com/zeroset3d/zeroset/ui/internal/core/recovery"
)

func (w *window) recoveryFolder() string { return filepath.Join(w.config, "recovery") }

// keepUnsaved brings the recovery file up to date.
func (w *window) keepUnsaved() {
	if w.doc.Modified() && !w.letGo {
		w.keeper.Keep(recovery.Unsaved{Path: w.doc.Path, Cursor: w.doc.Cursor(), Text: w.doc.Text()}, w.doc.File.Text)
	} else {
		w.keeper.Forget()
	}
}

// lookForOrphans brings back what a crash left of the document's file. At a start with no
// file, it brings back the latest text of any. Others are only offered.
func (w *window) lookForOrphans() {
	doc, path, isStart := w.doc, w.doc.Path, !w.started
	isWelcome := isStart && path == "" && doc.Text() == bundled.Welcome()
	w.started = true
	w.onDisk(func() func() {
		orphans, err := recovery.Orphans(w.recoveryFolder())
		if err != nil {
			w.warn(err)
		}
		i := slices.IndexFunc(orphans, func(o recovery.Orphan) bool {
			return isWelcome || path != "" && (o.Path == path || files.Same(o.Path, path))
		})
		return func() {
			switch {
			case doc != w.doc:
			case i >= 0 && !doc.Modified():
				w.recover(orphans[i], slices.Delete(slices.Clone(orphans), i, i+1))
			case i >= 0 || isStart:
				w.offer(orphans)
			}
		}
	})
}

func describe(o recovery.Orphan) string {
	return fmt.Sprintf("%s from %s", document.New(o.Path, "").Name(), o.Time.Local().Format("2 January, 15:04"))
}

// offer asks about each orphan in turn. One that is put off is offered at the next start.
func (w *window) offer(orphans []recovery.Orphan) {
	if len(orphans) == 0 {
		return
	}
	o, rest := orphans[0], orphans[1:]
	discard := func() {
		w.onDisk(func() func() {
			if claim, err := o.Claim(); err == nil {
				claim.Discard()
			}
			return func() { w.offer(rest) }
		})
	}
	w.recoveryBanner.ask("There is unsaved text of "+describe(o)+".",
		answer{"Recover", func() { w.recover(o, rest) }},
		answer{"Discard", func() { w.confirm("Discard the text?", "It cannot be brought back.", "Discard", discard) }},
		answer{"Later", func() { w.offer(rest) }})
}

// recover shows an orphan as an edit of its file, and then offers the rest.
func (w *window) recover(o recovery.Orphan, rest []recovery.Orphan) {
	w.afterSavePrompt(func() {
		before, version := w.doc, w.doc.Version()
		w.onDisk(func() func() {
			claim, err := o.Claim()
			if err != nil {
				w.warn(err)
				return func() { w.offer(rest) }
			}
			doc := documentOf(o)
			return func() {
				if w.doc != before || before.Version() != version { // the user has gone on meanwhile
					claim.Release()
					w.offer(append([]recovery.Orphan{o}, rest...))
					return
				}
				w.keeper.Adopt(claim)
				w.recovered(doc, o, rest)
			}
		})
	})
}

func documentOf(o recovery.Orphan) *document.Document {
	doc, err := document.Open(o.Path)
	if err != nil {
		doc = document.New(o.Path, "")
		doc.Missing = o.Path != "" && errors.Is(err, fs.ErrNotExist)
	}
	doc.SetText(o.Text)
	doc.MoveTo(o.Cursor, false)
	return doc
}

func (w *window) recovered(doc *document.Document, o recovery.Orphan, rest []recovery.Orphan) {
	if doc.Path != "" && doc.Path == w.doc.Path {
		w.show(doc, w.options)
	} else {
		w.replace(doc)
	}
	message := "Recovered the unsaved text of " + describe(o) + "."
	if doc.File.Text != "" && !o.IsBasedOn(doc.File.Text) {
		message += " The file has changed since: Undo shows it as it is now."
	}
	if doc.Modified() {
		w.recoveryBanner.ask(message, answer{"OK", func() { w.offer(rest) }})
	} else {
		w.offer(rest)
	}
}
