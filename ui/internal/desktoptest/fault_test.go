//go:build cgo && linux

package desktoptest

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestAFullDiskLosesNeitherTheFileNorTheText(t *testing.T) {
	const script, more = `rect(40, 20).color("red")`, "&x<0"
	d := newDesktop(t)
	path := filepath.Join(d.folder, "a.zs")
	check(t, os.WriteFile(path, []byte(script), 0o600))
	var messages bytes.Buffer
	zeroset := program(t, d.folder, d.display, "a.zs")
	zeroset.Stderr = &messages
	check(t, zeroset.Start())
	d.await("a red oblong", func(s *image.RGBA) bool { return find(s, pictureArea, isRed).is(2, 1) })
	d.xdotool("search", "--name", "Zeroset", "windowmove", "0", "0", "windowfocus", "--sync")

	check(t, unix.Prlimit(zeroset.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 10, Max: 10}, nil))
	d.xdotool("key", "End")
	d.typeText(more)
	d.await("a warning about the recovery file", func(s *image.RGBA) bool {
		return find(s, pictureArea, isRed).is(1, 1) && find(s, image.Rect(0, 600, 500, 720), isWarning).Dx() > 200
	})
	d.xdotool("key", "ctrl+s")
	d.await("an error", func(s *image.RGBA) bool { return !isLit(s) })
	check(t, zeroset.Process.Signal(unix.SIGTERM))
	_ = zeroset.Wait() // its status is the signal's business

	if text, err := os.ReadFile(path); string(text) != script {
		t.Errorf("the file has %q; error %v", text, err)
	}
	if drafts, _ := filepath.Glob(filepath.Join(d.folder, ".zeroset-*")); drafts != nil {
		t.Errorf("it left %v", drafts)
	}
	if !strings.Contains(messages.String(), script+more) {
		t.Errorf("it said: %s", &messages)
	}
}
