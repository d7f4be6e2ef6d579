package ui

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
)

// largeGrid has more cells than GLSL takes as constants. The last of them is 9999.
const largeGrid = "z < sample(map(grid(100, 100), fn(row, col, value) { 100row + col }), x, y) / 9999"

// openSourceDialog has it write to a new folder.
func (w *testWindow) openSourceDialog() (d *sourceDialog, folder string) {
	w.choose("Export as source…")
	d, folder = w.dialogs[0].Dialog.(*sourceDialog), w.t.TempDir()
	d.folder.SetText(folder)
	return d, folder
}

func contentOf(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestCopyAs(t *testing.T) {
	w, clipboard := newTestWindow(t, "sphere(5)"), fyne.CurrentApp().Clipboard()
	w.choose("CUDA") // which the next replaces
	for title, want := range map[string]string{"C": "\nfloat model(float x", "WGSL": "\nfn model(x: f32", "Shadertoy": "\nvoid mainImage("} {
		w.choose(title)
		if w.awaitWords("lines of " + title); !strings.Contains(clipboard.Content(), want) {
			t.Errorf("as %s the clipboard has %s", title, clipboard.Content())
		}
	}
}

func TestACopyThatFailsLeavesTheClipboard(t *testing.T) {
	for script, reason := range map[string]string{"sphere(": "the script has an error on line 1", largeGrid: "its tables need a file of their own"} {
		w, clipboard := newTestWindow(t, script), fyne.CurrentApp().Clipboard()
		clipboard.SetContent("precious")
		w.choose("GLSL")
		if w.awaitWords("not copied as GLSL: " + reason); clipboard.Content() != "precious" {
			t.Errorf("the clipboard has %s", clipboard.Content())
		}
	}
}

func TestExportAsSource(t *testing.T) {
	w := newTestWindow(t, "param r = 5\nsphere(r)")
	d, folder := w.openSourceDialog()
	d.function.SetText("orb")
	d.gradient.SetChecked(true)
	d.arguments.SetChecked(true)
	d.kernel.SetSelected("Validating")
	d.index.SetSelected("64-bit indices")
	d.language.SetSelected("WGSL")
	if w.awaitWords("WGSL has no 64-bit integers"); !d.confirm.Disabled() || d.name.Text != "untitled.wgsl" {
		t.Errorf("%s can be exported", d.name.Text)
	}
	w.press(fyne.KeyA, control)
	w.typeText("ball.CU\n")
	w.awaitWords("Wrote ball.CU")
	for _, want := range []string{"__device__ float orb(float x, float y, float z, float r)", "orb_gradient(", "unsigned long long *first_bad"} {
		if text := contentOf(t, folder, "ball.CU"); !strings.Contains(text, want) {
			t.Errorf("there is no %s in %s", want, text)
		}
	}
	d, _ = w.openSourceDialog()
	if d.name.Text != "untitled.cu" || !reflect.DeepEqual(d.choices(), w.lastSource) {
		t.Errorf("the dialog starts again from %s and %+v", d.name.Text, d.choices())
	}
	if d.language.SetSelected("Shadertoy"); !d.gradient.Disabled() || !d.index.Disabled() {
		t.Error("a page is offered the options of a function")
	}
}

func TestLargeTablesGoBesideTheSource(t *testing.T) {
	w := newTestWindow(t, largeGrid)
	d, folder := w.openSourceDialog()
	if err := os.WriteFile(filepath.Join(folder, "untitled.glsl.bin"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	d.language.SetSelected("GLSL")
	w.awaitWords("10009 numbers in a .bin file")
	w.tap("Export")
	w.awaitWords("untitled.glsl.bin already exists")
	w.tap("Replace")
	w.awaitWords("its tables in untitled.glsl.bin")
	data := []byte(contentOf(t, folder, "untitled.glsl.bin"))
	if len(data) != 4*10009 || math.Float32frombits(binary.LittleEndian.Uint32(data[4*10008:])) != 9999 {
		t.Errorf("the tables have %d bytes, or end wrongly", len(data))
	}
}
