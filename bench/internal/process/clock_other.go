//go:build !unix

package process

import "time"

var started = time.Now()

// Clock is the time that has passed, since processor time is too coarse here.
func Clock() time.Duration { return time.Since(started) }
