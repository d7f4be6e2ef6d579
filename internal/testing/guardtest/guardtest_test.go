//go:build unix

package guardtest

import (
	"runtime/debug"
	"testing"
	"unsafe"
)

func faults(first *uint16, offset int) (faulted bool) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { faulted = recover() != nil }()
	*(*byte)(unsafe.Add(unsafe.Pointer(first), offset))++
	return false
}

func TestOneByteTooFarFaults(t *testing.T) {
	arena := New(t)
	for side, beyond := range map[Side]int{Start: -1, End: 6} {
		s := Copy(arena, side, []uint16{1, 2, 3})
		if s[2] != 3 || faults(&s[0], 0) || faults(&s[0], 5) || !faults(&s[0], beyond) {
			t.Errorf("side %d: the guard does not start at byte %d of %v", side, beyond, s)
		}
	}
}
