package ui

import (
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"github.com/zeroset3d/zeroset/assets"
	"github.com/zeroset3d/zeroset/internal/document"
	"github.com/zeroset3d/zeroset/internal/model"
)

// These are the ones in FyneApp.toml.
const appID, version = "io.github.zeroset3d.zeroset", "0.1.0"

var icon = fyne.NewStaticResource("icon.png", assets.Icon)

// Run shows a document until the window is closed. It must be called on the main
// goroutine, and returns false at once if there is no display.
func Run(doc *document.Document, options model.Options, threads int) bool {
	if !hasDisplay() {
		return false
	}
	app.SetMetadata(fyne.AppMetadata{
		ID: appID, Name: "Zeroset", Version: version, Icon: icon,
		Migrations: map[string]bool{"fyneDo": true},
	})
	w := newWindow(app.NewWithID(appID).NewWindow("Zeroset"), configFolder(), threads)
	w.show(doc, options)
	w.catchSignals()
	w.ShowAndRun()
	if w.stop(); w.farewell != "" {
		fmt.Fprintln(os.Stderr, "zeroset:", w.farewell)
	}
	return true
}

// catchSignals is for Ctrl-C, SIGTERM and a closed terminal. They end the loop with no
// question, so unsaved text is left in its recovery file.
func (w *window) catchSignals() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		caught := <-signals
		w.silence()                   // once its loop has ended, Fyne runs what it is sent on the sender's goroutine
		if caught == syscall.SIGHUP { // it quits by itself for the others
			fyne.Do(fyne.CurrentApp().Driver().Quit)
		}
	}()
}

// configFolder has the settings and the recovery files.
func configFolder() string {
	folder, err := os.UserConfigDir()
	if err != nil { // there is no home
		folder = os.TempDir()
	}
	return filepath.Join(folder, "zeroset")
}
