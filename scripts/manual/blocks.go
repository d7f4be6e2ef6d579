package main

import (
	"io/fs"
	"path/filepath"
	"regexp"

	"github.com/zeroset3d/zeroset/internal/base/files"
)

// A block is fenced code in a page of the manual.
type block struct {
	page, language, text string
	// picture is the file of the picture that comes straight after the block, if one does.
	picture string
}

var fenced = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```\n(?:\n?!\\[[^]]*\\]\\(" + picturesFolder + `/([\w-]+\.(?:png|jpg))\))?`)

// pagesUnder lists the Markdown files in a folder and in those below it.
func pagesUnder(docs string) (pages []string, err error) {
	err = filepath.WalkDir(docs, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".md" {
			pages = append(pages, path)
		}
		return err
	})
	return pages, err
}

func readBlocks(docs string) (blocks []block, err error) {
	pages, err := pagesUnder(docs)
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
