//go:build unix

// Package guardtest puts buffers beside pages that cannot be touched, so that code which
// checks no bounds crashes a test if it strays by one byte.
package guardtest

import (
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	roomBytes = 64 << 20
	// A guard is wide, since a wrong slot is missed by far more than a page.
	guardBytes = 64 << 20
)

// A Side is the end of a buffer that touches its guard. Few buffers are whole pages, so a test tries both.
type Side int

// The sides.
const (
	Start Side = iota
	End
)

// An Arena holds one buffer at a time, between two guards.
type Arena struct{ room []byte }

// New maps an arena that lasts as long as the test.
func New(tb testing.TB) Arena {
	tb.Helper()
	pages, err := unix.Mmap(-1, 0, roomBytes+2*guardBytes, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = unix.Munmap(pages) }) // fails only for pages that are not ours
	room := pages[guardBytes : guardBytes+roomBytes : guardBytes+roomBytes]
	if err := unix.Mprotect(room, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		tb.Fatal(err)
	}
	return Arena{room}
}

// Copy returns a copy of s, which must hold no pointers, with no spare capacity and a guard on one side.
func Copy[T comparable](a Arena, side Side, s []T) []T {
	place := a.room[:len(Bytes(s))]
	if side == End {
		place = a.room[len(a.room)-len(place):]
	}
	copy(place, Bytes(s))
	return unsafe.Slice((*T)(unsafe.Pointer(&place[0])), len(s))
}

// Bytes is the memory of s.
func Bytes[T comparable](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&s[0])), len(s)*int(unsafe.Sizeof(s[0])))
}
