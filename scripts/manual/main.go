// Manual writes the reference and the gallery in docs, and draws every picture that the manual
// shows of a script. Run it from the root of the repository, as make docs does.
// With a pattern, it draws only the pictures whose names match.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image/jpeg"
	"image/png"
	"io"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/app"
	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/base/studio"
)

const picturesFolder = "pictures"

// A picture is a script, drawn to a file in the pictures' folder.
type picture struct {
	name, script, size string
	// photo, if it is not nil, has the flags of a photograph, which is kept as a JPEG.
	photo []string
}

func (p picture) link() string {
	if p.photo != nil {
		return picturesFolder + "/" + p.name + ".jpg"
	}
	return picturesFolder + "/" + p.name + ".png"
}

func main() {
	only := flag.String("only", "", "a `pattern` for the names of the pictures to draw")
	flag.Parse()
	pattern, err := regexp.Compile(*only)
	if err == nil {
		err = write("docs", pattern)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func write(docs string, only *regexp.Regexp) error {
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
	stale, err := filepath.Glob(filepath.Join(docs, picturesFolder, "*"))
	for _, p := range pictures {
		path := filepath.Join(docs, p.link())
		if stale = slices.DeleteFunc(stale, func(other string) bool { return other == path }); err == nil && only.MatchString(p.name) {
			err = p.draw(path)
		}
	}
	for _, path := range stale {
		err = errors.Join(err, os.Remove(path))
	}
	return err
}

func (p picture) draw(path string) error {
	drawn, args := path, []string{"render", "-e", p.script, "--size", p.size}
	if p.photo != nil {
		drawn, args = path+".png", slices.Concat(args, []string{"--mode", "photo"}, p.photo)
	}
	if app.Main(append(args, "-o", drawn), nil) != 0 {
		return fmt.Errorf("cannot draw %s", p.name)
	}
	if drawn == path {
		return nil
	}
	data, err := os.ReadFile(drawn)
	if err := errors.Join(err, os.Remove(drawn)); err != nil {
		return err
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return err
	}
	return files.Write(path, func(w io.Writer) error { return jpeg.Encode(w, img, &jpeg.Options{Quality: 92}) })
}

// lightingScript shows each lighting: a thin pierced shade, on a ring of metal.
const lightingScript = `view(20, 20)
holes = cylinder(2.5, 30).rotate(y: 90).move(20, 0, 24).polar(10)
((sphere(20).shell(0.8).move(z: 19) & 4 < z < 34) - holes).color("#f2e6e0")
torus(14, 2.5).move(z: 2.5).material("brass")`

func allPictures(docs string) (pictures []picture, err error) {
	for _, page := range generatedPages() {
		pictures = append(pictures, page.pictures...)
	}
	blocks, err := readBlocks(docs)
	for _, b := range blocks {
		if name, ok := strings.CutSuffix(b.picture, ".png"); ok {
			pictures = append(pictures, picture{name, b.text, "480x320", nil})
		} else if name, ok := strings.CutSuffix(b.picture, ".jpg"); ok {
			pictures = append(pictures, picture{name, b.text, "1200x600", []string{"--samples", "128"}})
		}
	}
	for _, name := range studio.Names() {
		pictures = append(pictures, picture{"lighting-" + name, lightingScript, "320x240", []string{"--lighting", name}})
	}
	return pictures, err
}
