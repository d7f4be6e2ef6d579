//go:build cgo && linux

package desktoptest

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/testing/meshtest"
)

var installed = flag.String("installed", "", "the words of a command that runs an installed zeroset")

// TestInstalled is the first things that a user does, far from the checkout.
func TestInstalled(t *testing.T) {
	if *installed == "" {
		t.Skip("make package-check runs it")
	}
	const script, name = `text("B8", 20).extrude(4).color("red")`, "größe 1.zs"
	d := newDesktop(t)
	check(t, os.WriteFile(filepath.Join(d.folder, name), []byte(script), 0o600))
	zeroset := func(t *testing.T, args ...string) *exec.Cmd {
		words := append(strings.Fields(*installed), args...)
		command := exec.CommandContext(t.Context(), words[0], words[1:]...)
		command.Dir, command.Env, command.Stderr = d.folder, program(t, d.folder, d.display).Env, t.Output()
		command.Env = append(command.Env, "LC_ALL=C.UTF-8") // or Wine garbles the name
		return command
	}
	written := func(t *testing.T, command *exec.Cmd) []byte {
		check(t, command.Run())
		data, err := os.ReadFile(filepath.Join(d.folder, command.Args[len(command.Args)-1]))
		check(t, err)
		return data
	}

	t.Run("version", func(t *testing.T) {
		if got, err := zeroset(t, "--version").Output(); err != nil || string(got) != "zeroset version "+bundled.Version+"\n" {
			t.Errorf("got %q; error %v", got, err)
		}
	})
	t.Run("picture", func(t *testing.T) {
		got := written(t, zeroset(t, "render", name, "--size", "400", "-o", "got.png"))
		img, err := png.Decode(bytes.NewReader(got))
		if check(t, err); find(img, img.Bounds(), isRed).Dx() < 100 {
			t.Error("it shows nothing red")
		}
		if !bytes.Equal(got, written(t, program(t, d.folder, "", "render", name, "--size", "400", "-o", "want.png"))) {
			t.Error("it is not the checkout's picture")
		}
	})
	t.Run("mesh", func(t *testing.T) {
		triangles, err := meshtest.ReadSTL(written(t, zeroset(t, "export", name, "-o", "got.stl")))
		check(t, err)
		// Each of the two letters has two holes.
		if r, err := meshtest.Check(triangles); err != nil || r.Shells != 2 || r.Euler != -4 {
			t.Errorf("got %+v; error %v", r, err)
		}
	})
	t.Run("window", func(t *testing.T) {
		d := &desktop{t, d.display, d.folder}
		window := zeroset(t, name)
		check(t, window.Start())
		d.await("red letters", func(s *image.RGBA) bool {
			letters := find(s, pictureArea, isRed)
			return letters.Dx() > 200 && letters.fill > 0.2 && letters.fill < 0.7
		})
		var screen bytes.Buffer
		check(t, png.Encode(&screen, d.screen()))
		check(t, os.WriteFile(filepath.Join(t.ArtifactDir(), "screen.png"), screen.Bytes(), 0o600))
		d.xdotool("mousemove", "300", "300", "click", "1", "search", "--onlyvisible", "--name", "Zeroset", "windowfocus", "--sync")
		d.xdotool("key", "ctrl+q") // alone, or its release is sent to a window that has gone
		check(t, window.Wait())
	})
}
