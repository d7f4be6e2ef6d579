// Package desktoptest has only tests. They run the real window on an X server of their own, type
// into it with xdotool, and read its screen.
package desktoptest
