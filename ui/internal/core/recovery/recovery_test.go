package recovery

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func newKeeper(t *testing.T, folder string) *Keeper {
	return NewKeeper(folder, func(err error) { t.Error(err) })
}

func orphans(t *testing.T, folder string, want int) []Orphan {
	t.Helper()
	found, err := Orphans(folder)
	if err != nil || len(found) != want {
		t.Fatalf("found %+v, want %d; error %v", found, want, err)
	}
	return found
}

func leave(t *testing.T, folder, text string) {
	k := newKeeper(t, folder)
	if k.Keep(Unsaved{Text: text}, ""); !k.Close() {
		t.Fatal("nothing was left")
	}
}

func put(t *testing.T, folder, name, text string) string {
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func names(folder string) (all []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		all = append(all, entry.Name())
	}
	return all
}

// The fixture is as the first release wrote it, and must never be edited.
func TestVersion1IsRead(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	d := orphans(t, folder, 1)[0]
	if d.Text != "sphere(12) & z < 0 # π\n" || d.Path != "/models/ball.zs" || d.Cursor != 9 || d.Time.Minute() != 45 ||
		!d.IsBasedOn("sphere(10)\n") || d.IsBasedOn("sphere(11)\n") {
		t.Errorf("read %+v", d)
	}
}

// The clock here is a pretend one, so the test does not depend on the machine's speed.
func TestTextIsKeptWithinTwoSecondsOfEachKey(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const pause, keysInTwoSeconds = 100 * time.Millisecond, 20
		folder := t.TempDir()
		k := newKeeper(t, folder)
		defer k.Close()
		for keys := 1; keys <= 3*keysInTwoSeconds; keys++ {
			k.Keep(Unsaved{Text: strings.Repeat("x", keys)}, "")
			time.Sleep(pause)
			synctest.Wait()
			var kept Unsaved
			if paths, _ := filepath.Glob(filepath.Join(folder, "*.json")); paths != nil {
				kept, _ = read(paths[0])
			}
			if keys-len(kept.Text) >= keysInTwoSeconds {
				t.Fatalf("after %d keys only %d are kept", keys, len(kept.Text))
			}
		}
	})
}

func TestALiveWindowsFileIsNoOrphan(t *testing.T) {
	folder := t.TempDir()
	first, second := newKeeper(t, folder), newKeeper(t, folder)
	for i, k := range []*Keeper{first, second} {
		k.Keep(Unsaved{Path: "/same.zs", Text: fmt.Sprint(i)}, "")
		k.writer.Flush()
	}
	orphans(t, folder, 0)
	if second.Forget(); second.Close() || !first.Close() {
		t.Error("the wrong window left a file")
	}
	if o := orphans(t, folder, 1)[0]; o.Text != "0" || len(names(folder)) != 2 {
		t.Errorf("found %+v among %v", o, names(folder))
	}
}

func TestOnlyOneWindowGetsAnOrphan(t *testing.T) {
	for range 20 {
		folder := t.TempDir()
		leave(t, folder, "text")
		o := orphans(t, folder, 1)[0]
		var winners atomic.Int32
		var group sync.WaitGroup
		for range 8 {
			group.Go(func() {
				if c, err := o.Claim(); err == nil {
					winners.Add(1)
					c.Discard()
				} else if !errors.Is(err, ErrTaken) {
					t.Error(err)
				}
			})
		}
		if group.Wait(); winners.Load() != 1 {
			t.Fatalf("%d windows got it", winners.Load())
		}
	}
}

func TestAnOrphanLastsUntilItsTextIsSafe(t *testing.T) {
	folder := t.TempDir()
	leave(t, folder, "old")
	adopt := func(k *Keeper) {
		c, err := orphans(t, folder, 1)[0].Claim()
		if err != nil {
			t.Fatal(err)
		}
		k.Adopt(c)
		k.Keep(Unsaved{Text: "new"}, "")
	}
	failures := 0
	broken := NewKeeper(put(t, t.TempDir(), "file", ""), func(error) { failures++ })
	adopt(broken)
	broken.writer.Flush()
	if broken.Keep(Unsaved{Text: "newer"}, ""); broken.Close() || failures != 1 || orphans(t, folder, 1)[0].Text != "old" {
		t.Errorf("there were %d failures", failures)
	}
	k := newKeeper(t, folder)
	adopt(k)
	if k.Close(); orphans(t, folder, 1)[0].Text != "new" || len(names(folder)) != 2 {
		t.Errorf("the folder has %v", names(folder))
	}
}

func TestStrangeFilesAreNotDestroyed(t *testing.T) {
	folder := t.TempDir()
	put(t, folder, "later.json", `{"version": 2, "text": ["a", "b"]}`)
	put(t, folder, "torn.json", `{"version": 1, "text": "sph`)
	for _, name := range []string{"stale.lock", ".zeroset-stale", "notes.txt"} {
		if err := os.Chtimes(put(t, folder, name, ""), time.Time{}, time.Now().AddDate(0, 0, -2)); err != nil {
			t.Fatal(err)
		}
	}
	put(t, folder, ".zeroset-fresh", "")
	if found, err := Orphans(folder); found != nil || !strings.Contains(fmt.Sprint(err), "torn.json.damaged") {
		t.Errorf("found %v; error %v", found, err)
	}
	if got := strings.Join(names(folder), " "); got != ".zeroset-fresh later.json later.lock notes.txt torn.json.damaged" {
		t.Errorf("the folder has %s", got)
	}
	orphans(t, folder, 0)
}
