package files

import (
	"os"
	"syscall"
)

// Open opens an ordinary file. Read no more than its size: some of the system's files pass for
// ordinary and empty, and then wait for ever.
func Open(path string) (f *os.File, size int64, err error) {
	if err := checkOrdinary(os.Stat(path)); err != nil { // merely opening a device can act on it
		return nil, 0, err
	}
	return openWithoutWaiting(path)
}

// openWithoutWaiting holds even if a pipe has just taken the file's place.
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
