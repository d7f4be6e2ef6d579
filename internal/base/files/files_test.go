package files

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestTextAsPeopleSaveIt(t *testing.T) {
	for _, saved := range []string{"é\nb", "\xef\xbb\xbfé\r\nb", "é\rb", "\xff\xfe\xe9\x00\r\x00\n\x00b\x00", "\xfe\xff\x00\xe9\x00\n\x00b"} {
		if got, err := Text(strings.NewReader(saved)); got != "é\nb" || err != nil {
			t.Errorf("%q: got %q, error %v", saved, got, err)
		}
	}
}

func TestADeviceIsNotRead(t *testing.T) {
	if _, err := ReadText(os.DevNull); err == nil || !strings.Contains(err.Error(), "not an ordinary file") {
		t.Errorf("got %v", err)
	}
}

func TestWriteIsWholeOrNotAtAll(t *testing.T) {
	folder := t.TempDir()
	path, full := filepath.Join(folder, "a.stl"), errors.New("the disk is full")
	write := func(path, text string, result error) error {
		return Write(path, func(w io.Writer) error {
			_, err := io.WriteString(w, strings.Repeat(text, 1<<17))
			return errors.Join(err, result)
		})
	}
	holds := func(text string) bool {
		got, err := ReadText(path)
		return err == nil && got == strings.Repeat(text, 1<<17)
	}
	if err := write(path, "old", nil); err != nil || !errors.Is(write(path, "new", full), full) || !holds("old") {
		t.Fatalf("the old file was lost; error %v", err)
	}
	if entries, err := os.ReadDir(folder); err != nil || len(entries) != 1 {
		t.Errorf("the folder holds %v; error %v", entries, err)
	}
	if runtime.GOOS == "windows" {
		return
	}
	link := filepath.Join(folder, "link.stl")
	if err := errors.Join(os.Chmod(path, 0o640), os.Symlink(path, link), write(link, "new", nil)); err != nil || !holds("new") {
		t.Fatalf("the file behind the link was not replaced; error %v", err)
	}
	if info, err := os.Stat(path); err != nil || info.Mode() != 0o640 {
		t.Errorf("the mode was not kept; error %v", err)
	}
}
