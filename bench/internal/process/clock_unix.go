//go:build unix

package process

import (
	"time"

	"golang.org/x/sys/unix"
)

// Clock is the processor time that this process has had.
func Clock() time.Duration {
	var now unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &now); err != nil {
		panic(err)
	}
	return time.Duration(now.Nano())
}
