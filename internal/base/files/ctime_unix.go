//go:build unix

package files

import "golang.org/x/sys/unix"

// changeTime is a file's ctime in nanoseconds, or 0 if the file has gone.
func changeTime(path string) int64 {
	var status unix.Stat_t
	if unix.Stat(path, &status) != nil {
		return 0
	}
	return status.Ctim.Nano()
}
