//go:build !windows

package execmem

// flush makes every core's instruction cache see what was written. The system does so
// for new pages, but not for those that are used again.
//
//go:noescape
func flush(code []byte)
