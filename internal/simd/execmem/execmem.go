// Package execmem holds machine code in pages that are either writable or
// executable, and never both (W^X).
//
// Code is written, and then made executable with one system call, which is rare enough to be
// cheap. Mapping a file twice would save that call, but leave each byte writable at one address
// while it runs at another. Flipping needs no MAP_JIT on macOS, and so no cgo.
package execmem

import (
	"fmt"
	"runtime"
	"unsafe"
)

// A Region is executable memory. It is unmapped once it is unreachable, so keep
// it alive while its code runs.
type Region struct{ pages []byte }

// granule is a whole number of pages on every system.
const granule = 64 << 10

// Load makes code executable. It uses the pages of old, which may be nil and
// must not be running, if they are enough.
func Load(code []byte, old *Region) (*Region, error) {
	r, err := writable(len(code), old)
	if err == nil {
		copy(r.pages, code)
		if err = protect(r.pages, true); err == nil {
			flush(r.pages[:len(code)])
		}
		runtime.KeepAlive(r)
	}
	if err != nil {
		return nil, fmt.Errorf("the system refuses executable memory: %w", err)
	}
	return r, nil
}

func writable(size int, old *Region) (*Region, error) {
	if old != nil && size <= len(old.pages) {
		return old, protect(old.pages, false)
	}
	pages, err := allocate((size/granule + 1) * granule)
	if err != nil {
		return nil, err
	}
	r := &Region{pages}
	runtime.AddCleanup(r, release, pages)
	return r, nil
}

// Address is where the byte at offset in the loaded code is.
func (r *Region) Address(offset int) uintptr { return uintptr(unsafe.Pointer(&r.pages[offset])) }
