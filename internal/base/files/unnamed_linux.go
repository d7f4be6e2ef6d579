package files

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// createUnnamed fails on file systems such as FAT and NFS, and where there is no /proc.
func createUnnamed(folder string) (*os.File, error) {
	if _, err := os.Stat(descriptors); err != nil {
		return nil, err
	}
	return os.OpenFile(folder, os.O_WRONLY|unix.O_TMPFILE, 0o666)
}

const descriptors = "/proc/self/fd"

func giveName(f *os.File, name string) error {
	return unix.Linkat(unix.AT_FDCWD, fmt.Sprintf("%s/%d", descriptors, f.Fd()), unix.AT_FDCWD, name, unix.AT_SYMLINK_FOLLOW)
}
