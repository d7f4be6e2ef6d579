// Package assets holds the files that are built into the program.
package assets

import (
	"embed"
	"io/fs"
	"path"
	"strings"
)

//go:embed library examples
var scripts embed.FS

//go:embed samples
var samples embed.FS

// Icon is the application's icon, as a PNG.
//
//go:embed icon.png
var Icon []byte

// An Example is a script that comes with the program.
type Example struct{ Name, Text string }

func read(folder string) (all []Example) {
	names, _ := fs.Glob(scripts, folder+"/*.zs") // fails only for a bad pattern
	for _, name := range names {
		text, _ := scripts.ReadFile(name) // it was just listed
		all = append(all, Example{strings.TrimSuffix(path.Base(name), ".zs"), string(text)})
	}
	return all
}

// Library is the part of the language's library that is written in .zs.
func Library() string {
	var text strings.Builder
	for _, file := range read("library") {
		text.WriteString(file.Text)
	}
	return text.String()
}

// Examples lists the examples by name.
func Examples() []Example { return read("examples") }

// Welcome is the script that a new window shows.
func Welcome() string {
	text, _ := scripts.ReadFile("examples/teapot.zs") // a test compiles it
	return string(text)
}

// Sample is a picture, drawing or mesh that the examples use.
func Sample(name string) (data []byte, ok bool) {
	data, err := samples.ReadFile("samples/" + name)
	return data, err == nil
}

// Samples lists their names.
func Samples() (names []string) {
	entries, _ := samples.ReadDir("samples") // it is built in
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}
