// Package watch tells when files change, by the system's notifications (fsnotify) and without polling.
//
// It watches folders and not files, since many editors save by renaming a new file over the
// old one, and since a file may not exist yet. For a missing folder it watches the nearest
// one above, and for a link also the folder of its target.
package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

// debounce is how long the files must be left alone before a change is reported, since a save takes several steps.
const debounce = 80 * time.Millisecond

// A Watcher follows some files. Its methods may be called from any goroutine, and only Close waits.
type Watcher struct {
	onChange func()
	onError  func(error)
	wake     chan struct{}
	closed   chan struct{}
	group    sync.WaitGroup

	mu   sync.Mutex
	next files.Versions

	// The rest belongs to the watcher's goroutine.
	notifier *fsnotify.Watcher
	versions files.Versions
	// names are the paths, in lower case, at which an event may mean that a watched file has changed.
	names  map[string]bool
	failed bool
}

// Start returns a watcher of no files. It calls the functions on a goroutine of its own,
// and onError for a panic, or once if the system gives no notifications.
func Start(onChange func(), onError func(error)) *Watcher {
	w := &Watcher{onChange: onChange, onError: onError, wake: make(chan struct{}, 1), closed: make(chan struct{})}
	w.group.Go(func() {
		for err := parallel.Guard(w.run); err != nil; err = parallel.Guard(w.run) {
			onError(err)
		}
	})
	return w
}

// Watch replaces the set of files. A file whose version already differs from the given one counts as changed.
func (w *Watcher) Watch(v files.Versions) {
	w.mu.Lock()
	w.next = files.Versions{}
	maps.Copy(w.next, v)
	w.mu.Unlock()
	w.Check()
}

// Check looks at the files now. Network drives send no notification of other computers' changes.
func (w *Watcher) Check() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// Close returns once nothing more will be reported.
func (w *Watcher) Close() {
	close(w.closed)
	w.group.Wait()
	if w.notifier != nil {
		_ = w.notifier.Close() // nothing is lost if that fails
	}
}

func (w *Watcher) run() error {
	var settled <-chan time.Time
	written := false
	for {
		var events <-chan fsnotify.Event
		var errs <-chan error
		if w.notifier != nil {
			events, errs = w.notifier.Events, w.notifier.Errors
		}
		select {
		case <-w.closed:
			return nil
		case <-w.wake:
			if w.refresh() {
				settled, written = time.After(debounce), true
			}
		case event := <-events:
			if w.names[strings.ToLower(filepath.Clean(event.Name))] {
				// Merely reading a file can change its attributes, so after a Chmod only the versions decide.
				settled, written = time.After(debounce), written || event.Op != fsnotify.Chmod
			}
		case err := <-errs: // versions can miss a change, so any file counts as changed if events were lost
			settled, written = time.After(debounce), written || errors.Is(err, fsnotify.ErrEventOverflow)
		case <-settled:
			if w.refresh() || written {
				w.onChange()
			}
			written = false
		}
	}
}

// refresh watches the right folders, and then reports whether any version has changed.
func (w *Watcher) refresh() (changed bool) {
	w.mu.Lock()
	if w.next != nil {
		w.versions, w.next = w.next, nil
	}
	w.mu.Unlock()
	// A folder may be made just before its parent is watched, so go on until the set of folders stops changing.
	var watched map[string]bool
	for folders := w.foldersToWatch(); watched == nil || !maps.Equal(folders, watched); folders = w.foldersToWatch() {
		w.watchFolders(folders)
		watched = folders
	}
	for path, before := range w.versions {
		w.versions[path], _ = files.Stat(path)
		changed = changed || w.versions[path] != before
	}
	return changed
}

// foldersToWatch sets w.names, and returns the folders that they are in.
func (w *Watcher) foldersToWatch() (folders map[string]bool) {
	w.names, folders = map[string]bool{}, map[string]bool{}
	for path := range w.versions {
		for _, name := range withTargets(path) {
			folder, name := nearestFolder(name)
			folders[folder] = true
			w.names[strings.ToLower(folder)], w.names[strings.ToLower(name)] = true, true
		}
	}
	return folders
}

// withTargets is a path, and each that it links to in turn, even if the last is missing.
func withTargets(path string) []string {
	const maxLinks = 8
	paths := []string{path}
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			folder, _ := nearestFolder(path)
			target = filepath.Join(folder, target)
		}
		path, paths = target, append(paths, target)
	}
	return paths
}

// nearestFolder gives the deepest folder that exists above path, and the entry in it that leads there.
// Links are followed, since the system has one name for a folder, however it is reached.
func nearestFolder(path string) (folder, entry string) {
	for ; filepath.Dir(path) != path; path = filepath.Dir(path) {
		folder, err := filepath.EvalSymlinks(filepath.Dir(path))
		if info, err2 := os.Stat(folder); err == nil && err2 == nil && info.IsDir() {
			return folder, filepath.Join(folder, filepath.Base(path))
		}
	}
	return path, path
}

func (w *Watcher) watchFolders(folders map[string]bool) {
	if w.notifier == nil {
		if len(folders) == 0 {
			return
		}
		var err error
		if w.notifier, err = fsnotify.NewWatcher(); err != nil {
			w.fail(err)
			return
		}
	}
	watched := w.notifier.WatchList()
	for _, folder := range watched {
		if !folders[folder] {
			_ = w.notifier.Remove(folder) // it may have gone by itself
		}
	}
	for folder := range folders {
		if slices.Contains(watched, folder) {
			continue
		}
		// A path that is half typed may lead anywhere.
		if err := w.notifier.Add(folder); err != nil && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, fs.ErrNotExist) {
			w.fail(err)
		}
	}
}

func (w *Watcher) fail(err error) {
	if !w.failed {
		w.failed = true
		w.onError(fmt.Errorf("files cannot be watched (%w), so changes are seen only when the window comes to the front", err))
	}
}
