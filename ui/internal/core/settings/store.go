package settings

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

const version = "1"

// A Store is the settings and their file. Its methods are for one goroutine. It writes
// only the keys that it has changed, so those of other windows and later releases survive.
type Store struct {
	current Settings
	path    string
	onError func(error)
	writer  parallel.Deferred
	// written is what current was at the last write. It belongs to the writer's goroutine.
	written Settings
}

// Open reads the settings in a folder. Whatever goes wrong, now or in a later write, is
// told to onError, on any goroutine, and the store goes on working.
func Open(folder string, onError func(error)) *Store {
	s := &Store{path: filepath.Join(folder, "settings.json"), onError: onError}
	s.writer.Delay, s.writer.OnPanic = 500*time.Millisecond, onError
	stored, err := s.read()
	current, wrong := stored.settings()
	if err = errors.Join(err, wrong); err != nil {
		onError(err)
	}
	s.current, s.written = current, current
	return s
}

// Get returns the settings as they are now.
func (s *Store) Get() Settings { return s.current }

// Change calls edit at once, and writes the file soon after, in the background. The writer shares the
// settings' slices, so edit must replace a slice and not write into it.
func (s *Store) Change(edit func(*Settings)) {
	edit(&s.current)
	now := s.current
	s.writer.Do(func() {
		if err := s.write(now); err != nil {
			s.onError(fmt.Errorf("the settings were not kept: %w", err))
		}
	})
}

// Flush returns once every change is written.
func (s *Store) Flush() { s.writer.Flush() }

// An object is the file's keys and their values.
type object map[string]json.RawMessage

// settings skips values of the wrong type, and its error names the first.
func (o object) settings() (Settings, error) {
	s := defaults()
	data, _ := json.Marshal(o) // it was JSON when it was read
	err := json.Unmarshal(data, &s)
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%q in settings.json cannot be this %s, and has its default", e.Field, e.Value)
	}
	s.Theme = strings.ToLower(strings.TrimSpace(s.Theme))
	if !slices.Contains([]string{"light", "dark", "system"}, s.Theme) {
		err = errors.Join(err, fmt.Errorf(`"theme" in settings.json is "light", "dark" or "system", not %.40q, and has its default`, s.Theme))
		s.Theme = "system"
	}
	return s, err
}

func objectOf(s Settings) (o object, err error) {
	data, err := json.Marshal(s)
	if err == nil {
		err = json.Unmarshal(data, &o)
	}
	return o, err
}

// read sets a damaged file aside, where its owner can mend it.
func (s *Store) read() (object, error) {
	text, err := files.ReadText(s.path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && strings.TrimSpace(text) == "" {
		return object{}, nil
	} else if err != nil {
		return nil, err
	}
	stored := object{}
	damage := json.Unmarshal([]byte(text), &stored)
	if damage == nil && stored != nil {
		return stored, nil
	}
	cause := "it is not a JSON object"
	if e, ok := errors.AsType[*json.SyntaxError](damage); ok {
		cause = fmt.Sprintf("line %d: %v", 1+strings.Count(text[:max(e.Offset-1, 0)], "\n"), e)
	}
	aside, err := files.SetAside(s.path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %s", s.path, cause)
	}
	s.onError(fmt.Errorf("the settings could not be read (%s), and have been moved to %s", cause, aside))
	return object{}, nil
}

func (s *Store) write(now Settings) error {
	before, err := objectOf(s.written)
	after, err2 := objectOf(now)
	if err := errors.Join(err, err2); err != nil {
		return err
	}
	for key, value := range before {
		if bytes.Equal(after[key], value) {
			delete(after, key)
		}
	}
	if len(after) == 0 {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil {
		return err
	}
	defer s.lock()()
	stored, err := s.read()
	if err != nil {
		return err
	}
	if after["recent"] != nil {
		theirs, _ := stored.settings() // Open has reported what is wrong
		merged := mergeRecent(s.written.Recent, now.Recent, theirs.Recent)
		after["recent"], _ = json.Marshal(merged) // strings cannot fail
	}
	maps.Copy(stored, after)
	if stored["version"] == nil {
		stored["version"] = json.RawMessage(version)
	}
	err = files.Write(s.path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(stored)
	})
	if err == nil {
		s.written = now
	}
	return err
}

// lock keeps other windows from writing between this one's reading and writing, as they would when
// all close at once. If a window has hung, or the file system has no locks, it goes on without.
func (s *Store) lock() (unlock func()) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	lock := flock.New(filepath.Join(filepath.Dir(s.path), "settings.lock"))
	_, _ = lock.TryLockContext(ctx, 5*time.Millisecond)
	return func() { _ = lock.Unlock() } // at worst it is free once the process ends
}

// mergeRecent is a three-way merge: it applies this window's change, from before to after, to the list in the file.
func mergeRecent(before, after, stored []string) []string {
	merged := Settings{Recent: stored}
	for _, path := range before {
		if !slices.Contains(after, path) {
			merged.Forget(path)
		}
	}
	// The tail of after is the paths that kept their order. Those ahead of it have been opened since.
	opened := len(after)
	for _, path := range slices.Backward(before) {
		if opened > 0 && after[opened-1] == path {
			opened--
		}
	}
	for _, path := range slices.Backward(after[:opened]) {
		merged.Remember(path)
	}
	return merged.Recent
}
