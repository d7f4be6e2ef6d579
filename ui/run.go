package ui

import (
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	command "github.com/zeroset3d/zeroset/app"
	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

// These are the ones in FyneApp.toml.
const appID, version = "io.github.zeroset3d.zeroset", bundled.Version

var icon = fyne.NewStaticResource("icon.png", bundled.Icon())

// Run shows a document until the window is closed. It must be called on the main
// goroutine, and returns false at once if there is no display.
func Run(start command.Start) (shown bool, err error) {
	if !hasDisplay() {
		return false, nil
	}
	doc := document.New("", start.Text)
	if start.Path != "" { // the document needs the file's encoding too
		if doc, err = document.Open(start.Path); err != nil {
			return false, err
		}
	}
	app.SetMetadata(fyne.AppMetadata{
		ID: appID, Name: "Zeroset", Version: version, Icon: icon,
		Migrations: map[string]bool{"fyneDo": true},
	})
	w := newWindow(app.NewWithID(appID).NewWindow("Zeroset"), configFolder(), start.Threads, openGPU)
	defer func() { // even after a panic in handling a key
		w.stop()
		if w.farewell != "" {
			fmt.Fprintln(os.Stderr, "zeroset:", w.farewell)
		}
	}()
	w.show(doc, model.Options{Backend: start.Backend, Set: start.Set, Optimizer: start.Optimizer})
	w.catchSignals()
	dropStopHook(fyne.CurrentApp().Lifecycle())
	w.ShowAndRun()
	return true, nil
}

// dropStopHook leaves Fyne nothing to run once its loop has ended. Fyne 2.7.1 sends that to a queue
// that it is closing, and now and then waits for ever. The hook saves only the last tenth of a second
// of Fyne's own preferences.
func dropStopHook(l fyne.Lifecycle) {
	if hooked, ok := l.(interface{ SetOnStoppedHookExecuted(func()) }); ok {
		hooked.SetOnStoppedHookExecuted(nil)
	}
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
		w.jobs.Close()                // once its loop has ended, Fyne runs what it is sent on the sender's goroutine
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
