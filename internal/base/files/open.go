package files

import (
	"os"
	"syscall"
)

// Open opens an ordinary file. The caller must read no more than size bytes: some of the system's
// files claim to be ordinary and empty, and yet block a reader for ever.
func Open(path string) (f *os.File, size int64, err error) {
	if err := checkOrdinary(os.Stat(path)); err != nil { // merely opening a device can act on it
		return nil, 0, err
	}
	return openWithoutWaiting(path)
}

// openWithoutWaiting does not block, even if a pipe has taken the file's place since it was checked.
func openWithoutWaiting(path string) (*os.File, int64, error) {
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, 0, err
	}
	info, err := f.Stat()
	if err := checkOrdinary(info, err); err != nil {
		_ = f.Close()
		return nil, 0, err
	}
	return f, info.Size(), nil
}
