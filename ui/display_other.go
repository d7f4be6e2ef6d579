//go:build !(linux || freebsd || openbsd || netbsd) || wayland

package ui

func hasDisplay() bool { return true }
