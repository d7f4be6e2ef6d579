//go:build unix

package files

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// copyOwner copies as much as it is allowed to. A member of the group can set that, but only root can set the user.
func copyOwner(f *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_, _ = f.Chown(-1, int(stat.Gid)), f.Chown(int(stat.Uid), -1)
	}
}

func isForbidden(path string) bool { return errors.Is(unix.Access(path, unix.W_OK), fs.ErrPermission) }
