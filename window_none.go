//go:build !cgo

package main

import "github.com/zeroset3d/zeroset/app"

// The window needs cgo, for OpenGL.
var window app.Window
