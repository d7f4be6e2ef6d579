// Manual writes the reference and the gallery in docs, and draws every picture that the manual
// shows of a script. Run it from the root of the repository, as make docs does.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"

	"github.com/zeroset3d/zeroset/app"
	"github.com/zeroset3d/zeroset/internal/base/files"
)

const picturesFolder = "pictures"

// A picture is a script, drawn to a file in the pictures' folder.
type picture struct{ name, script, size string }

func (p picture) link() string { return picturesFolder + "/" + p.name + ".png" }

func main() {
	if err := write("docs"); err != nil {
		log.Fatal(err)
	}
}

func write(docs string) error {
	for name, page := range generatedPages() {
		err := files.Write(filepath.Join(docs, name), func(w io.Writer) error {
			_, err := io.WriteString(w, page.text)
			return err
		})
		if err != nil {
			return err
		}
	}
	pictures, err := allPictures(docs)
	if err != nil {
		return err
	}
	folder := filepath.Join(docs, picturesFolder)
	if err := errors.Join(os.RemoveAll(folder), os.Mkdir(folder, 0o777)); err != nil {
		return err
	}
	for _, p := range pictures {
		if app.Main([]string{"render", "-e", p.script, "--size", p.size, "-o", filepath.Join(docs, p.link())}, nil) != 0 {
			return fmt.Errorf("cannot draw %s", p.name)
		}
	}
	return nil
}

func allPictures(docs string) (pictures []picture, err error) {
	for _, page := range generatedPages() {
		pictures = append(pictures, page.pictures...)
	}
	blocks, err := readBlocks(docs)
	for _, b := range blocks {
		if b.picture != "" {
			pictures = append(pictures, picture{b.picture, b.text, "480x320"})
		}
	}
	return pictures, err
}
