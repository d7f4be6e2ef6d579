//go:build cgo && linux

package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// TestMain lets a test run this binary as the program itself.
func TestMain(m *testing.M) {
	if os.Getenv("ZEROSET_TEST_AS_MAIN") != "" {
		main()
	}
	os.Exit(m.Run())
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func program(t *testing.T, folder, display string, args ...string) *exec.Cmd {
	self, err := os.Executable()
	check(t, err)
	command := exec.CommandContext(t.Context(), self, args...)
	command.Dir = folder
	command.Env = append(os.Environ(), "ZEROSET_TEST_AS_MAIN=1", "DISPLAY="+display, "LC_ALL=C", "FYNE_SCALE=1",
		"XDG_CONFIG_HOME="+t.TempDir(), "XDG_CACHE_HOME="+t.TempDir())
	return command
}

func TestWithNoDisplayItWritesAPicture(t *testing.T) {
	folder := t.TempDir()
	output, err := program(t, folder, "", "-e", "circle(1)").CombinedOutput()
	if want := "zeroset: there is no display; writing a PNG instead\nzeroset.png\n"; err != nil || string(output) != want {
		t.Fatalf("got %q, want %q; error %v", output, want, err)
	}
	_, err = os.Stat(filepath.Join(folder, "zeroset.png"))
	check(t, err)
}

// A desktop is an X server of the test's own, whose screen is a file.
type desktop struct {
	*testing.T
	display, folder string
}

func newDesktop(t *testing.T) *desktop {
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Fatalf("%v; make test installs it", err)
		}
	}
	d := &desktop{T: t, folder: t.TempDir()}
	server := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-screen", "0", "1240x760x24", "-nolisten", "tcp", "-noreset", "-fbdir", d.folder)
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	numbers, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // it was interrupted
	number, err := bufio.NewReader(numbers).ReadString('\n')
	check(t, err)
	d.display = ":" + strings.TrimSpace(number)
	return d
}

func (d *desktop) xdotool(args ...string) {
	d.Helper()
	command := exec.CommandContext(d.Context(), "xdotool", args...)
	command.Env = append(os.Environ(), "DISPLAY="+d.display)
	output, err := command.CombinedOutput()
	if err != nil {
		d.Fatalf("xdotool %v: %v: %s", args, err, output)
	}
}

func (d *desktop) typeText(text string) { d.xdotool("type", "--delay", "25", "--", text) }

// screen reads the server's frame buffer: an XWD file, which ends with rows of BGRX.
func (d *desktop) screen() *image.RGBA {
	data, err := os.ReadFile(filepath.Join(d.folder, "Xvfb_screen0"))
	check(d.T, err)
	img := image.NewRGBA(image.Rect(0, 0, int(binary.BigEndian.Uint32(data[16:])), int(binary.BigEndian.Uint32(data[20:]))))
	pixels := data[len(data)-len(img.Pix):]
	for i := 0; i < len(pixels); i += 4 {
		img.Pix[i], img.Pix[i+1], img.Pix[i+2], img.Pix[i+3] = pixels[i+2], pixels[i+1], pixels[i], 255
	}
	return img
}

// await waits until the screen passes a test, and keeps a picture of it if it never does.
func (d *desktop) await(what string, passes func(screen *image.RGBA) bool) {
	d.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if passes(d.screen()) {
			return
		}
	}
	var picture bytes.Buffer
	path := filepath.Join(os.TempDir(), fmt.Sprintf("zeroset-window-%d.png", os.Getpid()))
	check(d.T, png.Encode(&picture, d.screen()))
	check(d.T, os.WriteFile(path, picture.Bytes(), 0o600))
	d.Fatalf("never saw %s; the screen is in %s", what, path)
}

var editorArea, pictureArea = image.Rect(0, 30, 510, 715), image.Rect(530, 35, 1240, 715)

// A blob is the pixels of some colour: their bounds, and how much of those they fill.
type blob struct {
	image.Rectangle
	fill float64
}

func find(img image.Image, area image.Rectangle, matches func(r, g, b int) bool) (found blob) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c := color.RGBAModel.Convert(img.At(x, y)).(color.RGBA); matches(int(c.R), int(c.G), int(c.B)) {
				found = blob{found.Union(image.Rect(x, y, x+1, y+1)), found.fill + 1}
			}
		}
	}
	found.fill /= float64(max(found.Dx()*found.Dy(), 1))
	return found
}

func isRed(r, g, b int) bool     { return r > 60 && r > 2*g && r > 2*b }
func isGreen(r, g, b int) bool   { return g > r+25 && g > b+5 }
func isError(r, g, b int) bool   { return r == 0xff && g == 0x7b && b == 0x72 }
func isPrinted(r, g, b int) bool { return r == 0x8d && g == 0x98 && b == 0xad }
func isWarning(r, g, b int) bool { return r == 0xe9 && g == 0xc4 && b == 0x6a }

// is reports whether the blob is large, and has about these proportions and this fill.
func (b blob) is(aspect, fill float64) bool {
	ratio := float64(b.Dx()) / float64(max(b.Dy(), 1)) / aspect
	return b.Dy() > 100 && ratio > 0.97 && ratio < 1.03 && b.fill > fill-0.03 && b.fill < fill+0.03
}

// isLit reports whether no dialog dims the picture.
func isLit(s *image.RGBA) bool { return s.RGBAAt(1230, 45).R > 200 }

// answer gives a file's name to the dialog that a key opens, and returns the file.
func (d *desktop) answer(key, name string) (contents []byte) {
	d.Helper()
	d.xdotool("key", key)
	d.await("a dialog", func(s *image.RGBA) bool { return !isLit(s) })
	d.typeText(name)
	d.xdotool("key", "Return")
	d.await(name+" written", func(s *image.RGBA) bool {
		contents, _ = os.ReadFile(filepath.Join(d.folder, name))
		return contents != nil && isLit(s)
	})
	return contents
}

// exportWithWarning adds an empty part to the script and takes it away again. In between it
// exports, at first with a cell of 0.
func (d *desktop) exportWithWarning() {
	d.Helper()
	const part = `; part(sphere(1) & x > 2, "none")`
	dialogArea, noticeArea := image.Rect(330, 100, 910, 400), image.Rect(0, 680, 500, 720)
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

	printedArea := image.Rect(0, 670, 510, 715)
	d.xdotool("key", "End")
	d.typeText(`; print("WWWWWWWWWW", 6 * 7)`)
	d.await("a printed line", func(s *image.RGBA) bool { return find(s, printedArea, isPrinted).Dx() > 80 })

	const ball = `sphere(7).color("red")`
	d.xdotool("key", "ctrl+a")
	d.typeText(ball)
	var before blob
	d.await("a red ball, and nothing printed", func(s *image.RGBA) bool {
		before = find(s, pictureArea, isRed)
		return before.is(1, quarterPi) && find(s, printedArea, isPrinted).Empty()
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

	if saved := d.answer("ctrl+s", "ball.zs"); string(saved) != ball {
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
