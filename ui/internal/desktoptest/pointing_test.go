//go:build cgo && linux

package desktoptest

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// openRed starts the window on a script, and waits for a red shape. The result saves the text, and waits until that is as wanted.
func openRed(t *testing.T, script string, aspect, fill float64) (d *desktop, shape blob, awaitText func(want string)) {
	d = newDesktop(t)
	path := filepath.Join(d.folder, "plate.zs")
	check(t, os.WriteFile(path, []byte(script), 0o600))
	zeroset := program(t, d.folder, d.display, path)
	check(t, zeroset.Start())
	t.Cleanup(func() { _ = zeroset.Wait() }) // it was killed
	d.await("a red shape", func(s *image.RGBA) bool { return find(s, pictureArea, isRed).is(aspect, fill) })
	d.xdotool("search", "--name", "Zeroset", "windowmove", "0", "0", "windowfocus", "--sync")
	return d, find(d.screen(), pictureArea, isRed), func(want string) {
		t.Helper()
		d.xdotool("key", "ctrl+s")
		d.await(fmt.Sprintf("%q saved", want), func(*image.RGBA) bool {
			saved, _ := os.ReadFile(path)
			return string(saved) == want
		})
	}
}

func (d *desktop) point(x, y int) { d.xdotool("mousemove", fmt.Sprint(x), fmt.Sprint(y)) }

func TestASliderMovesThePictureAndTheText(t *testing.T) {
	const script = "param w = 40 in 20..40\nrect(w, 20).color(\"red\")\n"
	d, before, awaitText := openRed(t, script, 2, 1)
	var x, y int
	d.await("a slider's track", func(s *image.RGBA) bool {
		for y = 500; y < s.Rect.Dy(); y++ {
			track := find(s, image.Rect(100, y, 410, y+1), func(r, g, b int) bool { return min(r, g, b) > 200 })
			if x = track.Max.X - 8; track.Dx() > 200 && track.fill > 0.9 {
				return true
			}
		}
		return false
	})
	d.point(x, y)
	d.xdotool("mousedown", "1")
	d.await("a square at the same scale, while the button is down", func(s *image.RGBA) bool {
		x = max(x-40, 5)
		d.point(x, y)
		now := find(s, pictureArea, isRed)
		return x == 5 && now.is(1, 1) && now.Dy() > before.Dy()*9/10 && now.Dy() < before.Dy()*11/10
	})
	d.xdotool("mouseup", "1")
	awaitText(strings.Replace(script, "40", "20", 1))
	d.xdotool("key", "ctrl+z")
	awaitText(script)
}

func TestAClickOnTheShapeSelectsItsCode(t *testing.T) {
	const script = "a = rect(20, 20)\nb = rect(20, 20).move(x: 20)\n(a + b).color(\"red\")\n"
	d, shape, awaitText := openRed(t, script, 2, 1)
	d.point(shape.Max.X-shape.Dx()/4, shape.Min.Y+shape.Dy()/4)
	d.xdotool("click", "1")
	d.await("the right half lit", func(s *image.RGBA) bool {
		lit := find(s, pictureArea, func(r, g, b int) bool { return r > 200 && b > 90 && b > g+40 })
		return lit.is(1, 1) && lit.Min.X > shape.Min.X+shape.Dx()/3
	})
	d.typeText("a")
	awaitText(strings.Replace(script, "b = rect(20, 20)", "b = a", 1))
}
