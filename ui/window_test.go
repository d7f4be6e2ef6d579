package ui

import (
	"testing"

	"fyne.io/fyne/v2"

	"github.com/zeroset3d/zeroset/ui/internal/look"
)

func TestThePictureFollowsTheText(t *testing.T) {
	w := newTestWindow(t, "")
	w.typeText(`circle(5).color("red")`)
	img := w.awaitPicture()
	if c := img.RGBAAt(img.Rect.Dx()*6/10, img.Rect.Dy()*4/10); c.R/2 < c.G {
		t.Errorf("the circle is %v", c)
	}
	w.press(fyne.KeyN, control)
	w.awaitWords("untitled.zs")
	if w.tap("Discard"); w.doc.Text() != "" {
		t.Errorf("the new document has %q", w.doc.Text())
	}
}

func TestTheMenuChoosesTheTheme(t *testing.T) {
	w := newTestWindow(t, "")
	for _, label := range []string{"Light", "Dark"} {
		if w.choose(label); look.IsDark() != (label == "Dark") || !w.menuItem(label).Checked || w.menuItem("Same as the system").Checked {
			t.Errorf("%s was not taken up", label)
		}
	}
}
