//go:build cgo && !linux

package gpu

import "github.com/zeroset3d/zeroset/ui/internal/glcontext"

func newContext() (Context, error) { return glcontext.New() }
