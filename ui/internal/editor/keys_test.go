package editor

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/zeroset3d/zeroset/ui/internal/core/document"
	"github.com/zeroset3d/zeroset/ui/internal/look"
)

func TestEachSystemsKeys(t *testing.T) {
	const ctrl, command = fyne.KeyModifierControl, fyne.KeyModifierSuper
	test.NewTempApp(t).Settings().SetTheme(look.Theme("dark"))
	for _, c := range []struct {
		usual, mac fyne.Shortcut
		want       string
	}{
		{chord(fyne.KeyLeft, ctrl), chord(fyne.KeyLeft, alt), "a\nb |cd ef\ng"},
		{chord(fyne.KeyRight, ctrl|shift), chord(fyne.KeyRight, alt|shift), "a\nb cd|\ng"},
		{chord(fyne.KeyBackspace, ctrl), chord(fyne.KeyBackspace, alt), "a\nb | ef\ng"},
		{chord(fyne.KeyHome, 0), chord(fyne.KeyLeft, command), "a\n|b cd ef\ng"},
		{chord(fyne.KeyEnd, 0), chord(fyne.KeyE, ctrl), "a\nb cd ef|\ng"},
		{chord(fyne.KeyEnd, ctrl), chord(fyne.KeyDown, command), "a\nb cd ef\ng|"},
		{chord(fyne.KeyHome, ctrl|shift), chord(fyne.KeyUp, command|shift), "| ef\ng"},
		{chord(fyne.KeyPageDown, 0), chord(fyne.KeyN, ctrl), "a\nb cd ef\ng|"},
		{chord(fyne.KeyTab, 0), chord(fyne.KeyTab, 0), "a\nb cd  | ef\ng"},
		{chord(fyne.KeyUp, alt), chord(fyne.KeyUp, alt), "b cd| ef\na\ng"},
		{chord(fyne.KeySlash, ctrl), chord(fyne.KeySlash, command), "a\n# b cd| ef\ng"},
		{chord(fyne.KeyD, ctrl), chord(fyne.KeyD, command), "a\nb cd ef\nb cd| ef\ng"},
	} {
		for mac, shortcut := range map[bool]fyne.Shortcut{false: c.usual, true: c.mac} {
			e, doc := New(func() {}, nil), document.New("", "a\nb cd ef\ng")
			test.NewTempWindow(t, e.View())
			e.bind(mac)
			e.SetDocument(doc)
			e.Select(6, 6)
			e.TypedShortcut(shortcut)
			if e.TypedRune('|'); doc.Text() != c.want {
				t.Errorf("%s gives %q, want %q", shortcut.ShortcutName(), doc.Text(), c.want)
			}
		}
	}
}
