package files

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"testing"
)

func TestASetOfFilesAppearsWholeOrNotAtAll(t *testing.T) {
	if testing.Short() {
		t.Skip("it writes many files")
	}
	folder := t.TempDir()
	var paths []string
	for i := range maxUnnamed + 3 { // so that there are both kinds of temp file
		paths = append(paths, filepath.Join(folder, strconv.Itoa(i)))
	}
	write := func(text string, cancelAt int) error {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		return WriteAll(ctx, paths, func(i int, w io.Writer) error {
			if i == cancelAt {
				cancel()
			}
			_, err := io.WriteString(w, text)
			return err
		})
	}
	if first, second := write("old", -1), write("new", len(paths)-1); first != nil || !errors.Is(second, context.Canceled) {
		t.Fatal(first, second)
	}
	for _, path := range paths {
		if text, err := ReadText(path); text != "old" {
			t.Errorf("%s has %q, %v", path, text, err)
		}
	}
	if entries, _ := os.ReadDir(folder); len(entries) != len(paths) {
		t.Errorf("the folder has %v", entries)
	}
}
