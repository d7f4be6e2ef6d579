//go:build cgo

package main

import (
	"github.com/zeroset3d/zeroset/internal/document"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/quietstart"
	"github.com/zeroset3d/zeroset/ui"
)

func window(doc *document.Document, options model.Options, threads int) bool {
	quietstart.Done()
	return ui.Run(doc, options, threads)
}
