package recovery

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/zeroset3d/zeroset/internal/base/files"
)

// An Orphan is a recovery file that no window had locked when it was listed.
type Orphan struct {
	Unsaved
	stem string
}

// Orphans lists them, the latest first. The error names files that are damaged, which are
// set aside. Those in a later release's format are left to that release.
func Orphans(folder string) (orphans []Orphan, err error) {
	entries, _ := os.ReadDir(folder) // there is none until something is kept
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		stem, isRecoveryFile := strings.CutSuffix(path, ".json")
		if !isRecoveryFile {
			sweep(path)
			continue
		}
		c, lockErr := lock(stem)
		if lockErr != nil {
			continue
		}
		u, readErr := read(path)
		if readErr == nil && u.Version == version {
			orphans = append(orphans, Orphan{u, stem})
		} else if readErr != nil && !errors.Is(readErr, fs.ErrNotExist) {
			aside, _ := files.SetAside(path) // if that fails it is reported again
			err = errors.Join(err, fmt.Errorf("a recovery file could not be read (%w), and has been moved to %s", readErr, aside))
		}
		c.releaseOrTidy()
	}
	slices.SortStableFunc(orphans, func(a, b Orphan) int { return b.Time.Compare(a.Time) })
	return orphans, err
}

// Claim takes an orphan, unless another window has taken it since it was listed.
func (o Orphan) Claim() (*Claim, error) {
	c, err := lock(o.stem)
	if err == nil && c.isEmpty() {
		c.Discard()
		return nil, ErrTaken
	}
	return c, err
}

func (c *Claim) isEmpty() bool {
	_, err := os.Lstat(c.stem + ".json")
	return errors.Is(err, fs.ErrNotExist)
}

// releaseOrTidy gives up the lock, and removes the lock file too if there is no text beside it.
func (c *Claim) releaseOrTidy() {
	if c.isEmpty() {
		c.Discard()
	} else {
		c.Release()
	}
}

func read(path string) (u Unsaved, err error) {
	const escaped = 6 // JSON may spell one byte as \u0000
	data, err := files.ReadAll(path, escaped*files.MaxText)
	if err != nil {
		return u, err
	}
	if err = json.Unmarshal(data, &u); u.Version > version {
		return Unsaved{Version: u.Version}, nil
	}
	if err == nil && u.Version < 1 {
		err = errors.New("it has no version")
	}
	return u, err
}

// sweep removes what a crash in the middle of a write has left, once it cannot be in use.
func sweep(path string) {
	if info, err := os.Stat(path); err != nil || time.Since(info.ModTime()) < 24*time.Hour {
		return
	}
	if stem, isLock := strings.CutSuffix(path, ".lock"); isLock {
		if c, err := lock(stem); err == nil {
			c.releaseOrTidy()
		}
	} else if strings.HasPrefix(filepath.Base(path), files.TempPrefix) {
		_ = os.Remove(path) // it can wait for the next time
	}
}
