package look

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
)

func TestMonospaceTextHasRoomForAnUnderscore(t *testing.T) {
	const depth = 0.236 // of an underscore, in ems
	a := test.NewTempApp(t)
	a.Settings().SetTheme(Theme("dark"))
	for size := float32(8); size <= 40; size++ {
		box, baseline := a.Driver().RenderedTextSize("_", size, fyne.TextStyle{Monospace: true}, nil)
		if spare := box.Height - baseline - depth*size; spare < 1 {
			t.Errorf("at size %v there is %v of a pixel to spare", size, spare)
		}
	}
}
