//go:build cgo

package main

import (
	"github.com/zeroset3d/zeroset/app"
	"github.com/zeroset3d/zeroset/internal/base/quietstart"
	"github.com/zeroset3d/zeroset/ui"
)

func window(start app.Start) (shown bool, err error) {
	quietstart.Done()
	return ui.Run(start)
}
