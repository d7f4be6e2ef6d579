package watch

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/zeroset3d/zeroset/internal/base/files"
)

func write(path, text string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
}

// A reader reads its file at each report, as the window does.
type reader struct {
	*Watcher
	t     *testing.T
	texts chan string
}

const missing = "(missing)"

func follow(t *testing.T, path string, beforeWatching func()) reader {
	texts := make(chan string, 100)
	w := Start(func() {
		text, err := files.ReadText(path)
		if err != nil {
			text = missing
		}
		texts <- text
	}, func(err error) { t.Error(err) })
	t.Cleanup(w.Close)
	versions := files.Versions{}
	versions.Note(path)
	beforeWatching()
	w.Watch(versions)
	return reader{w, t, texts}
}

// sees takes the error of making a change, and waits for its text.
func (r reader) sees(want string, err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
	for {
		select {
		case text := <-r.texts:
			if text == want {
				return
			}
		case <-time.After(time.Minute):
			r.t.Fatalf("never saw %q", want)
		}
	}
}

func TestEveryWayOfSaving(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "not", "yet")
	path := filepath.Join(folder, "a.zs")
	r := follow(t, path, func() {})
	r.sees("made with its folders", write(path, "made with its folders"))
	r.sees("in place", write(path, "in place"))
	for _, text := range []string{"renamed over", "and again"} {
		r.sees(text, errors.Join(write(path+".new", text), os.Rename(path+".new", path)))
	}
	r.sees("after a backup", errors.Join(os.Rename(path, path+"~"), write(path, "after a backup")))
	r.sees(missing, os.Remove(path))
	r.sees("back", write(path, "back"))
	r.sees(missing, os.Rename(folder, folder+"-old"))
	r.sees("a new folder", write(path, "a new folder"))
	r.sees(missing, os.RemoveAll(filepath.Dir(folder)))
	r.sees("all anew", write(path, "all anew"))
	r.sees("and still", write(path, "and still"))
}

func TestLinksAreFollowed(t *testing.T) {
	root := t.TempDir()
	target, link := filepath.Join(root, "library", "parts.zs"), filepath.Join(root, "work", "parts.zs")
	if err := errors.Join(write(target, "first"), os.Mkdir(filepath.Dir(link), 0o700),
		os.Symlink(filepath.Join("..", "library", "parts.zs"), link), os.Symlink("work", filepath.Join(root, "alias"))); err != nil {
		t.Skip(err)
	}
	r := follow(t, filepath.Join(root, "alias", "parts.zs"), func() {})
	r.sees("second", write(target, "second"))
	r.sees(missing, os.Remove(target))
	r.sees("third", write(target, "third"))
	r.sees("no link", errors.Join(os.Remove(link), write(link, "no link")))
}

func TestAChangeBeforeWatchingStartsIsSeen(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.zs")
	var err error
	r := follow(t, path, func() { err = write(path, "early") })
	r.sees("early", err)
}

func TestOtherFilesAreIgnored(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.zs")
	var err error
	r := follow(t, path, func() { err = write(path, "mine") })
	r.sees("mine", err)
	if err := write(path+".png", "other"); err != nil {
		t.Fatal(err)
	}
	select {
	case <-r.texts:
		t.Error("another file's change was reported")
	case <-time.After(4 * debounce):
	}
}

func TestWatchingGoesOnAfterAPanic(t *testing.T) {
	path, told := filepath.Join(t.TempDir(), "a"), make(chan string, 100)
	w := Start(func() {
		text, _ := files.ReadText(path)
		panic(text)
	}, func(err error) { told <- strings.Fields(err.Error())[2] })
	t.Cleanup(w.Close)
	w.Watch(files.Versions{path: {}})
	for _, text := range []string{"first", "second"} {
		reader{w, t, told}.sees(text, write(path, text))
	}
}
