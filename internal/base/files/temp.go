package files

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// TempPrefix starts the name of every temp file.
const TempPrefix = ".zeroset-"

// ErrReadOnly refuses a file that may not be written, though its folder would let it be replaced.
var ErrReadOnly = errors.New("it is read-only")

// A tempFile is written in the folder of its target, and then replaces it by an atomic rename. Where
// the system allows (O_TMPFILE), it has no name while it is open, so that not even a kill leaves it behind.
type tempFile struct {
	file         *os.File // nil once it is closed
	name, target string
	isNamed      bool
}

// newTempFile copies the mode and the owner of the file at path, if there is one.
func newTempFile(path string, mayBeUnnamed bool) (*tempFile, error) {
	old, err := os.Stat(path)
	if !errors.Is(err, fs.ErrNotExist) {
		if err := checkOrdinary(old, err); err != nil {
			return nil, err
		}
		if isReadOnly(path, old) {
			return nil, ErrReadOnly
		}
	}
	t := &tempFile{target: followLinks(path)}
	folder, _ := filepath.Split(t.target) // Dir and Join would take link/.. for the folder of the link
	t.name = folder + TempPrefix + rand.Text()
	if mayBeUnnamed {
		t.file, _ = createUnnamed(folder + ".") // if this fails, a named file is tried
	}
	t.isNamed = t.file == nil
	if t.isNamed {
		// Not os.CreateTemp, whose files only their owner can read.
		t.file, err = os.OpenFile(t.name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrPermission) {
			return nil, errors.New("its folder is read-only")
		} else if err != nil {
			return nil, err
		}
	}
	if old != nil {
		copyOwner(t.file, old)
		_ = t.file.Chmod(old.Mode()) // some file systems have no modes
	}
	return t, nil
}

// isReadOnly checks the mode as well as the access, since root may open anything.
func isReadOnly(path string, info fs.FileInfo) bool {
	return info.Mode().Perm()&0o222 == 0 || isForbidden(path)
}

// followLinks gives the file that writing to path would change, or create.
func followLinks(path string) string {
	const maxLinks = 64 // more than the system follows
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = folder + target
		}
		path = target
	}
	return path
}

func (t *tempFile) fill(write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(t.file, 1<<16)
	if err := write(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return t.file.Sync()
}

// close leaves the temp file on the disk, under its temporary name. It may be called again.
func (t *tempFile) close() (err error) {
	if t.file == nil {
		return nil
	}
	if !t.isNamed {
		err = giveName(t.file, t.name)
		t.isNamed = err == nil
	}
	err, t.file = cmp.Or(err, t.file.Close()), nil
	return err
}

// commit renames a closed temp file over its target.
func (t *tempFile) commit() error {
	err := atomic.ReplaceFile(t.name, t.target)
	t.isNamed = err != nil
	return err
}

// discard removes whatever is left of the temp file. It drops its errors, since an earlier one is being reported.
func (t *tempFile) discard() {
	if t.file != nil {
		_ = t.file.Close()
	}
	if t.isNamed {
		_ = os.Remove(t.name)
	}
}
