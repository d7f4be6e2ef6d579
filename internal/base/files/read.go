package files

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// A Version shows whether a file has changed: it is its size, its modification time, and on Unix
// its change time. The last tells when a copy or an archive has put the old modification time back.
type Version struct{ size, modified, changed int64 }

// Stat gives the version of an ordinary file.
func Stat(path string) (Version, error) {
	info, err := os.Stat(path)
	if err := checkOrdinary(info, err); err != nil {
		return Version{}, describe("read", path, err)
	}
	return Version{info.Size(), info.ModTime().UnixNano(), changeTime(path)}, nil
}

// Versions are absolute paths, each with the version that was read, or zero if there was none.
type Versions map[string]Version

// Note records a file's version, unless it already has. Call it just before reading the file.
func (v Versions) Note(path string) {
	path = Absolute(path)
	if _, seen := v[path]; !seen {
		v[path], _ = Stat(path)
	}
}

// ReadAll reads an ordinary file of at most maxBytes.
func ReadAll(path string, maxBytes int64) (data []byte, err error) {
	defer func() { err = describe("read", path, err) }()
	f, size, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	if size > maxBytes {
		return nil, fmt.Errorf("it is larger than %d MB", maxBytes>>20)
	}
	data = make([]byte, size)
	_, err = io.ReadFull(f, data)
	return data, err
}

// Siblings lists some of the other files in the folder of path, for a "did you mean" hint.
func Siblings(path string) (names []string) {
	const maxEntries = 2_000
	folder, err := os.Open(filepath.Dir(path) + string(filepath.Separator) + ".") // with the dot, a pipe fails and does not block
	if err != nil {
		return nil
	}
	defer func() { _ = folder.Close() }()
	entries, _ := folder.ReadDir(maxEntries) // whatever was read will do
	for _, entry := range entries {
		if entry.Name() != filepath.Base(path) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// Absolute makes a path absolute, if the current folder is known. An empty path stays empty.
func Absolute(path string) string {
	// filepath.Abs strikes out the name before each "..". That is wrong if the name is a symbolic link,
	// as the current folder may be, so links are resolved up to the last "..".
	const up = "../"
	if i := strings.LastIndex(path, up); i >= 0 && runtime.GOOS != "windows" {
		head, tail := path[:i+len(up)], path[i+len(up):]
		if current, err := os.Getwd(); err == nil && !filepath.IsAbs(head) {
			head = current + "/" + head
		}
		if folder, err := filepath.EvalSymlinks(head); err == nil {
			path = filepath.Join(folder, tail)
		}
	}
	if absolute, err := filepath.Abs(path); err == nil && path != "" {
		return absolute
	}
	return path
}

// SetAside renames a damaged file, so that its owner can mend it, and returns its new path.
func SetAside(path string) (string, error) {
	aside := path + ".damaged"
	for n := 2; ; n++ {
		if _, err := os.Lstat(aside); err != nil {
			return aside, os.Rename(path, aside)
		}
		aside = fmt.Sprintf("%s.damaged-%d", path, n)
	}
}
