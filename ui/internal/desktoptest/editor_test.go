//go:build cgo && linux

package desktoptest

import (
	"image"
	"os"
	"path/filepath"
	"testing"
)

func TestAScriptIsTypedScrubbedAndUndone(t *testing.T) {
	d := newDesktop(t)
	check(t, os.WriteFile(filepath.Join(d.folder, "a.zs"), []byte(`rect(9, 9).color("red")`), 0o600))
	zeroset := program(t, d.folder, d.display, "a.zs")
	check(t, zeroset.Start())
	oblong := func(what string, aspect float64) {
		d.await(what, func(s *image.RGBA) bool { return find(s, pictureArea, isRed).is(aspect, 1) })
	}
	oblong("a square", 1)
	d.xdotool("search", "--name", "Zeroset", "windowmove", "0", "0", "windowfocus", "--sync")

	const script = "w = 30\nfn plate(h) {\n  rect(w, [h][0])\n}\nplate(20)\n  .color(\"red\")"
	d.xdotool("key", "ctrl+a")
	d.typeText("w = 30\rfn plate(h) {\rrect(w, [h][0])\r}\rplate(20)\r.color(\"red\")") // to xdotool, \n is not Return
	oblong("the plate", 1.5)
	d.xdotool("keydown", "ctrl", "mousemove", "90", "46", "sleep", "0.2", "mousedown", "1", "sleep", "0.2", "mousemove", "131", "46")
	oblong("the plate wider", 2)
	d.xdotool("mousemove", "49", "46")
	oblong("the plate square", 1)
	d.xdotool("mouseup", "1", "keyup", "ctrl", "key", "ctrl+z")
	oblong("the drag undone", 1.5)

	if saved := d.answer("ctrl+shift+s", "plate.zs"); string(saved) != script {
		t.Errorf("saved %q", saved)
	}
	d.xdotool("key", "ctrl+q")
	check(t, zeroset.Wait())
}
