package ui

import (
	"os"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"github.com/zeroset3d/zeroset/assets"
	"github.com/zeroset3d/zeroset/internal/document"
	"github.com/zeroset3d/zeroset/internal/model"
)

// appID is the one in FyneApp.toml.
const appID = "io.github.zeroset3d.zeroset"

// Run shows a document until the window is closed. It must be called on the main
// goroutine, and returns false at once if there is no display.
func Run(doc *document.Document, options model.Options, threads int) bool {
	if !hasDisplay() {
		return false
	}
	app.SetMetadata(fyne.AppMetadata{
		ID: appID, Name: "Zeroset", Icon: fyne.NewStaticResource("icon.png", assets.Icon),
		Migrations: map[string]bool{"fyneDo": true},
	})
	w := newWindow(app.NewWithID(appID).NewWindow("Zeroset"), configFolder(), threads)
	w.show(doc, options)
	w.ShowAndRun()
	w.stop()
	return true
}

// configFolder has the settings and the recovery files.
func configFolder() string {
	folder, err := os.UserConfigDir()
	if err != nil { // there is no home
		folder = os.TempDir()
	}
	return filepath.Join(folder, "zeroset")
}
