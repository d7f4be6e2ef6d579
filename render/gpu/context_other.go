//go:build cgo && !linux

package gpu

import "github.com/zeroset3d/zeroset/internal/base/glcontext"

func newContext() (Context, error) { return glcontext.New() }
