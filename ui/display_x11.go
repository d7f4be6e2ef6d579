//go:build (linux || freebsd || openbsd || netbsd) && !wayland

package ui

// #cgo pkg-config: x11
// #include <X11/Xlib.h>
import "C"

// hasDisplay asks X itself, since DISPLAY may name a server that is not there.
func hasDisplay() bool {
	C.XInitThreads() // GLFW needs this to be the first call to Xlib
	// The connection stays open: a server resets when its last client leaves, and would
	// then refuse the window.
	return C.XOpenDisplay(nil) != nil
}
