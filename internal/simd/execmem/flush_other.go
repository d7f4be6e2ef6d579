//go:build !arm64 && !windows

package execmem

// flush has nothing to do where the instruction cache follows writes.
func flush([]byte) {}
