//go:build cgo && linux

package desktoptest

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"
	"testing"
)

func TestWithNoDisplayItWritesAPicture(t *testing.T) {
	folder := t.TempDir()
	output, err := program(t, folder, "", "-e", "circle(1)").CombinedOutput()
	if want := "zeroset: there is no display; writing a PNG instead\nzeroset.png\n"; err != nil || string(output) != want {
		t.Fatalf("got %q, want %q; error %v", output, want, err)
	}
	_, err = os.Stat(filepath.Join(folder, "zeroset.png"))
	check(t, err)
}

// exportWithWarning adds an empty part to the script and takes it away again. In between it
// exports, at first with a cell of 0.
func (d *desktop) exportWithWarning() {
	d.Helper()
	const part = `part(sphere(1) & x > 2, "none")`
	dialogArea, noticeArea := image.Rect(330, 100, 910, 400), image.Rect(0, 640, 500, 720)
	d.typeText(part)
	d.xdotool("key", "ctrl+e")
	d.await("a dialog", func(s *image.RGBA) bool { return !isLit(s) })
	d.typeText("ball.obj")
	d.xdotool("key", "shift+Tab", "ctrl+a", "0", "Return")
	d.await("the cell refused", func(s *image.RGBA) bool { return !isLit(s) && find(s, dialogArea, isError).Dx() > 200 })
	d.xdotool("key", "period", "5", "Return")
	d.await("a warning", func(s *image.RGBA) bool { return isLit(s) && find(s, noticeArea, isWarning).Dx() > 200 })
	obj, err := os.ReadFile(filepath.Join(d.folder, "ball.obj"))
	if check(d.T, err); !bytes.Contains(obj, []byte("\no rest\nv ")) {
		d.Errorf("the OBJ starts %.100q", obj)
	}
	d.xdotool("key", "--repeat", fmt.Sprint(len(part)), "BackSpace")
	d.xdotool("key", "ctrl+s")
}

// preferencesRace is what Fyne now and then logs on quitting, when it reads its own
// preferences file between emptying and filling it.
var preferencesRace = regexp.MustCompile(`.*Preferences load error:\n.*Cause: EOF\n.*\n`)

func TestTheWindowFollowsTheKeys(t *testing.T) {
	const quarterPi = 0.785
	d := newDesktop(t)
	var messages bytes.Buffer
	zeroset := program(t, d.folder, d.display)
	zeroset.Stderr = &messages
	check(t, zeroset.Start())
	d.await("the green teapot", func(s *image.RGBA) bool { return find(s, pictureArea, isGreen).Dx() > 300 })
	d.xdotool("search", "--name", "Zeroset", "windowmove", "0", "0", "windowfocus", "--sync")

	// No click: the editor has the keyboard from the start.
	d.xdotool("key", "ctrl+a")
	d.typeText(`rect(40, 20).color("red")`)
	d.await("a red oblong", func(s *image.RGBA) bool { return find(s, pictureArea, isRed).is(2, 1) })

	d.typeText(" - circel(9)")
	d.await("the word underlined, and the oblong still there", func(s *image.RGBA) bool {
		underline := find(s, image.Rect(40, 30, 510, 60), isError)
		return underline.Dx() > 45 && underline.Dx() < 56 && underline.Min.X > 250 && find(s, pictureArea, isRed).is(2, 1)
	})
	d.xdotool("key", "Left", "Left", "Left", "BackSpace", "Left", "l")
	d.await("a hole in it, and no error", func(s *image.RGBA) bool {
		return find(s, pictureArea, isRed).is(2, 1-quarterPi*18*18/800) && find(s, editorArea, isError).Empty()
	})

	d.xdotool("key", "End")
	d.typeText("&x<0")
	d.await("half of it", func(s *image.RGBA) bool { return find(s, pictureArea, isRed).is(1, 1-quarterPi*18*18/800) })
	d.xdotool("key", "ctrl+z")
	d.await("all of it again", func(s *image.RGBA) bool { return find(s, pictureArea, isRed).is(2, 1-quarterPi*18*18/800) })

	const ball = `sphere(7).color("red")`
	d.xdotool("key", "ctrl+a")
	d.typeText(ball)
	d.xdotool("key", "Return") // so that the cursor lights nothing up
	var before blob
	d.await("a red ball", func(s *image.RGBA) bool { return find(s, pictureArea, isRed).is(1, quarterPi) })
	d.xdotool("key", "ctrl+0")
	d.await("it fitted", func(s *image.RGBA) bool {
		before = find(s, pictureArea, isRed)
		return before.is(1, quarterPi) && before.Dx() > 500
	})
	d.xdotool("mousemove", "880", "370", "click", "--repeat", "4", "5")
	d.await("the ball smaller", func(s *image.RGBA) bool {
		now := find(s, pictureArea, isRed)
		return now.is(1, quarterPi) && now.Dx() < before.Dx()*6/10
	})
	d.xdotool("mousedown", "3", "sleep", "0.2", "mousemove", "980", "370", "sleep", "0.2", "mouseup", "3")
	d.await("the ball moved right", func(s *image.RGBA) bool {
		now := find(s, pictureArea, isRed)
		return now.Min.X+now.Max.X > before.Min.X+before.Max.X+180
	})

	// Keys meant for a dialog must not reach the script behind it.
	d.xdotool("key", "ctrl+n")
	d.await("a question about the changes", func(s *image.RGBA) bool { return !isLit(s) })
	d.xdotool("key", "a", "b", "Escape")
	d.await("the question gone", isLit)

	if saved := d.answer("ctrl+s", "ball.zs"); string(saved) != ball+"\n" {
		t.Errorf("saved %q", saved)
	}
	if stl := d.answer("ctrl+e", "ball.stl"); len(stl) < 1e4 || len(stl) != 84+50*int(binary.LittleEndian.Uint32(stl[80:])) {
		t.Errorf("the STL has %d bytes", len(stl))
	}
	d.exportWithWarning()
	exported, err := png.Decode(bytes.NewReader(d.answer("ctrl+shift+e", "ball.png")))
	check(t, err)
	if got := find(exported, exported.Bounds(), isRed); !got.is(1, quarterPi) {
		t.Errorf("the PNG shows %v", got)
	}
	d.xdotool("key", "ctrl+q")
	if err := zeroset.Wait(); err != nil || len(preferencesRace.ReplaceAll(messages.Bytes(), nil)) > 0 {
		t.Errorf("it ended with %v, and said: %s", err, &messages)
	}
}

func TestARhaiScriptIsEditedAndSavedAsOne(t *testing.T) {
	const script, more = "draw_rgb(rectangle(#{ lower: [0, 0], upper: [4, 2] }), 1.0, 0.0, 0.0);", " draw_rgb(rectangle([0, 0], [4, 4]), 1.0, 0.0, 0.0);"
	d := newDesktop(t)
	check(t, os.WriteFile(filepath.Join(d.folder, "plate.RHAI"), []byte(script), 0o600))
	zeroset := program(t, d.folder, d.display, "plate.RHAI")
	check(t, zeroset.Start())
	d.await("a red oblong", func(s *image.RGBA) bool { return find(s, pictureArea, isRed).is(2, 1) })
	d.xdotool("search", "--name", "Zeroset", "windowmove", "0", "0", "windowfocus", "--sync")
	d.xdotool("key", "End")
	d.typeText(more)
	d.await("a red square", func(s *image.RGBA) bool { return find(s, pictureArea, isRed).is(1, 1) })
	if saved := d.answer("ctrl+shift+s", "square.rhai"); string(saved) != script+more {
		t.Errorf("saved %q", saved)
	}
	d.xdotool("key", "ctrl+q")
	check(t, zeroset.Wait())
}

func TestUnsavedTextOutlivesTheProcess(t *testing.T) {
	d := newDesktop(t)
	start := func(what string, shows func(s *image.RGBA) bool) *exec.Cmd {
		zeroset := program(t, d.folder, d.display)
		check(t, zeroset.Start())
		d.await(what, shows)
		d.xdotool("search", "--name", "Zeroset", "windowmove", "0", "0", "windowfocus", "--sync")
		return zeroset
	}
	oblong := func(aspect float64) func(s *image.RGBA) bool {
		return func(s *image.RGBA) bool { return find(s, pictureArea, isRed).is(aspect, 1) }
	}
	end := func(zeroset *exec.Cmd, signal os.Signal) {
		check(t, zeroset.Process.Signal(signal))
		_ = zeroset.Wait() // its status is the signal's business
		d.await("the window gone", func(s *image.RGBA) bool { return find(s, pictureArea, isRed).Empty() })
	}
	kept := func() []string {
		paths, err := filepath.Glob(filepath.Join(d.folder, "config", "zeroset", "recovery", "*"))
		check(t, err)
		return paths
	}

	text := `rect(40, 20).color("red")`
	zeroset := start("the green teapot", func(s *image.RGBA) bool { return find(s, pictureArea, isGreen).Dx() > 300 })
	d.xdotool("key", "ctrl+a")
	d.typeText(text)
	d.await("a red oblong, and its text in a recovery file", func(s *image.RGBA) bool {
		return oblong(2)(s) && slices.ContainsFunc(kept(), func(path string) bool {
			var draft struct{ Text string }
			data, _ := os.ReadFile(path)
			return json.Unmarshal(data, &draft) == nil && draft.Text == text
		})
	})
	end(zeroset, os.Kill)

	aspect := 2.0
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP} {
		zeroset = start("the oblong recovered", oblong(aspect))
		aspect -= 0.25
		more := fmt.Sprintf("&x<%g", 20*aspect-20)
		d.xdotool("key", "End") // the cursor is kept as of the last change, which typing over a bracket is not
		d.typeText(more)
		d.await("the oblong cut", oblong(aspect))
		end(zeroset, signal)
		text += more
	}
	zeroset = start("the oblong recovered", oblong(aspect))
	if saved := d.answer("ctrl+s", "oblong.zs"); string(saved) != text {
		t.Errorf("saved %q, want %q", saved, text)
	}
	d.xdotool("key", "ctrl+q")
	if check(t, zeroset.Wait()); kept() != nil {
		t.Errorf("a clean exit left %v", kept())
	}
}
