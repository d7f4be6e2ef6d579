package main

import (
	"path/filepath"
	"regexp"

	"github.com/zeroset3d/zeroset/internal/base/files"
)

// A block is fenced code in a page of the manual.
type block struct {
	page, language, text string
	// picture is the name of the one that comes straight after it, if any does.
	picture string
}

var fenced = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```\n(?:\n?!\\[[^]]*\\]\\(" + picturesFolder + `/([\w-]+)\.png\))?`)

func readBlocks(docs string) (blocks []block, err error) {
	pages, err := filepath.Glob(filepath.Join(docs, "*.md"))
	for _, page := range pages {
		text, err := files.ReadText(page)
		if err != nil {
			return nil, err
		}
		for _, match := range fenced.FindAllStringSubmatch(text, -1) {
			blocks = append(blocks, block{filepath.Base(page), match[1], match[2], match[3]})
		}
	}
	return blocks, err
}
