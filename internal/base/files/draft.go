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

// DraftPrefix starts the name of a file that has not yet taken its place.
const DraftPrefix = ".zeroset-"

// ErrReadOnly refuses a file that may not be written, though its folder would let it be replaced.
var ErrReadOnly = errors.New("it is read-only")

// A draft is a new file in the folder of its target, which it replaces in one step. Where the
// system allows, it has no name while it is open, so that not even a kill leaves it behind.
type draft struct {
	file         *os.File // nil once it is closed
	name, target string
	isNamed      bool
}

func newDraft(path string, mayBeUnnamed bool) (*draft, error) {
	old, err := os.Stat(path)
	if !errors.Is(err, fs.ErrNotExist) {
		if err := checkOrdinary(old, err); err != nil {
			return nil, err
		}
		if isReadOnly(path, old) {
			return nil, ErrReadOnly
		}
	}
	d := &draft{target: followLinks(path)}
	folder, _ := filepath.Split(d.target) // Dir and Join would take link/.. for the folder of the link
	d.name = folder + DraftPrefix + rand.Text()
	if mayBeUnnamed {
		d.file, _ = createUnnamed(folder + ".") // a named one will do, or will meet the same error
	}
	if d.isNamed = d.file == nil; d.isNamed {
		// Not os.CreateTemp, whose files only their owner can read.
		d.file, err = os.OpenFile(d.name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrPermission) {
			return nil, errors.New("its folder is read-only")
		} else if err != nil {
			return nil, err
		}
	}
	if old != nil {
		copyOwner(d.file, old)
		_ = d.file.Chmod(old.Mode()) // some file systems have no modes
	}
	return d, nil
}

// isReadOnly goes by the mode too, since root may open anything.
func isReadOnly(path string, info fs.FileInfo) bool {
	return info.Mode().Perm()&0o222 == 0 || isForbidden(path)
}

// followLinks gives the file that writing to path would change, or create.
func followLinks(path string) string {
	const mostLinks = 64 // more than the system follows
	for range mostLinks {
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

func (d *draft) fill(write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(d.file, 1<<16)
	if err := write(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return d.file.Sync()
}

// close leaves the draft under its name. It may be called again.
func (d *draft) close() (err error) {
	if d.file == nil {
		return nil
	}
	if !d.isNamed {
		err = giveName(d.file, d.name)
		d.isNamed = err == nil
	}
	err, d.file = cmp.Or(err, d.file.Close()), nil
	return err
}

func (d *draft) place() error {
	err := atomic.ReplaceFile(d.name, d.target)
	d.isNamed = err != nil
	return err
}

// discard removes what is left of the draft. An earlier error is the one to report.
func (d *draft) discard() {
	if d.file != nil {
		_ = d.file.Close()
	}
	if d.isNamed {
		_ = os.Remove(d.name)
	}
}
