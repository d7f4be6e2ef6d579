//go:build cgo && linux

package desktoptest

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
	"strings"
	"testing"
	"time"

	"github.com/zeroset3d/zeroset/app"
	"github.com/zeroset3d/zeroset/internal/base/quietstart"
	"github.com/zeroset3d/zeroset/internal/testing/need"
	"github.com/zeroset3d/zeroset/ui"
)

// TestMain lets a test run this binary as the program itself.
func TestMain(m *testing.M) {
	if os.Getenv("ZEROSET_TEST_AS_MAIN") != "" {
		quietstart.Done()
		os.Exit(app.Main(os.Args[1:], ui.Run))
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
	command.Env = append(os.Environ(), "ZEROSET_TEST_AS_MAIN=1", "DISPLAY="+display, "LC_ALL=C", "FYNE_SCALE=1", "FYNE_THEME=dark",
		"XDG_CONFIG_HOME="+filepath.Join(folder, "config"), "XDG_CACHE_HOME="+t.TempDir())
	return command
}

// A desktop is an X server of the test's own, whose screen is a file.
type desktop struct {
	*testing.T
	display, folder string
}

func newDesktop(t *testing.T) *desktop {
	need.Program(t, "Xvfb", "xdotool")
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
func isWarning(r, g, b int) bool { return r == 0xe9 && g == 0xc4 && b == 0x6a }

// is reports whether the blob is large, and has about these proportions and this fill.
func (b blob) is(aspect, fill float64) bool {
	ratio := float64(b.Dx()) / float64(max(b.Dy(), 1)) / aspect
	return b.Dy() > 100 && ratio > 0.97 && ratio < 1.03 && b.fill > fill-0.03 && b.fill < fill+0.03
}

// isLit reports whether no dialog dims the menu bar.
func isLit(s *image.RGBA) bool { return s.RGBAAt(1230, 10) == color.RGBA{0x20, 0x26, 0x32, 0xff} }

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
