// Package recovery keeps unsaved text in a file, so that it outlives a crash.
//
// A window with unsaved text has ID.json, and holds the system's lock on ID.lock, which ends
// with its process. So a file whose lock is free is an orphan, and whoever takes the lock
// owns it. The text is removed before the lock file, and an ID is never used again.
// docs/window.md has the format, which every later release must read.
package recovery

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

const version = 1

// Unsaved is what a recovery file holds: a text that has not been saved.
type Unsaved struct {
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
	// Path is that of its file, and empty if it has none.
	Path string `json:"path"`
	// Base is the SHA-256 of the text that was edited.
	Base string `json:"base"`
	// Cursor counts bytes.
	Cursor int    `json:"cursor"`
	Text   string `json:"text"`
}

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// IsBasedOn reports whether the unsaved text was made by editing this one.
func (u Unsaved) IsBasedOn(text string) bool { return u.Base == hash(text) }

// A Keeper writes and removes one window's recovery file. Its methods are for one goroutine.
type Keeper struct {
	folder  string
	onError func(error)
	writer  parallel.Deferred

	mu sync.Mutex
	// adopted are the claims whose texts the next write takes over.
	adopted []*Claim

	// These belong to the writer's goroutine.
	own     *Claim
	failing bool
}

// NewKeeper makes no file yet. It calls onError on any goroutine, once for a run of failures.
func NewKeeper(folder string, onError func(error)) *Keeper {
	return &Keeper{folder: folder, onError: onError, writer: parallel.Deferred{Delay: 500 * time.Millisecond, OnPanic: onError}}
}

// Keep writes the recovery file soon, in the background. base is the text that was edited.
func (k *Keeper) Keep(u Unsaved, base string) {
	k.schedule(func() error {
		u.Version, u.Time, u.Base = version, time.Now().Truncate(time.Second), hash(base)
		return k.write(u)
	})
}

// Forget removes the recovery file soon, since nothing is unsaved.
func (k *Keeper) Forget() {
	k.schedule(func() error {
		if k.own != nil {
			k.own.Discard()
			k.own = nil
		}
		return nil
	})
}

// Adopt takes over an orphan whose text the window has restored. Its file is discarded only once the next
// Keep or Forget has succeeded, so that the text is never without a file.
func (k *Keeper) Adopt(c *Claim) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.adopted = append(k.adopted, c)
}

func (k *Keeper) schedule(job func() error) {
	k.mu.Lock()
	adopted := slices.Clone(k.adopted)
	k.mu.Unlock()
	k.writer.Do(func() {
		err := job()
		if err != nil && !k.failing {
			k.onError(fmt.Errorf("unsaved text would not survive a crash: %w", err))
		}
		k.failing = err != nil
		if k.failing {
			return
		}
		for _, c := range adopted {
			c.Discard()
		}
		k.mu.Lock()
		k.adopted = slices.DeleteFunc(k.adopted, func(c *Claim) bool { return slices.Contains(adopted, c) })
		k.mu.Unlock()
	})
}

func (k *Keeper) write(u Unsaved) error {
	if err := os.MkdirAll(k.folder, 0o700); err != nil {
		return err
	}
	if k.own == nil {
		own, err := lock(filepath.Join(k.folder, rand.Text()))
		if err != nil {
			return err
		}
		k.own = own
	}
	return files.Write(k.own.stem+".json", func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(u)
	})
}

// Close finishes what is waiting, and reports whether a recovery file is left for the next run.
func (k *Keeper) Close() (left bool) {
	k.writer.Flush()
	for _, c := range k.adopted {
		c.Release()
	}
	if k.own == nil {
		return false
	}
	k.own.Release()
	return !k.failing
}

// A Claim is the lock on a recovery file.
type Claim struct {
	stem string // the path of both files, without the extension
	lock *flock.Flock
}

// ErrTaken says that another window has a recovery file, or has done with it.
var ErrTaken = errors.New("another window has taken that text")

func lock(stem string) (*Claim, error) {
	c := &Claim{stem, flock.New(stem + ".lock")}
	if locked, err := c.lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, ErrTaken
	}
	return c, nil
}

// Release leaves the file as an orphan.
func (c *Claim) Release() { _ = c.lock.Unlock() } // at worst it is free once the process ends

// Discard removes the file. If that fails, its text is merely offered again.
func (c *Claim) Discard() {
	err := os.Remove(c.stem + ".json")
	c.Release() // Windows removes no file that is open
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		_ = os.Remove(c.lock.Path())
	}
}
