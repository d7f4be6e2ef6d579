// Package assets holds the files that are built into the program.
package assets

import (
	"embed"
	"io/fs"
	"path"
	"slices"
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

func read(folder string) (all []Example) {
	names, _ := fs.Glob(scripts, folder+"/*.zs") // fails only for a bad pattern
	for _, name := range names {
		text, _ := scripts.ReadFile(name) // it was just listed
		all = append(all, Example{strings.TrimSuffix(path.Base(name), ".zs"), string(text)})
	}
	return all
}

// groups are the library's files, in the order of the manual.
var groups = []string{
	"flat", "solid", "mechanical", "lattice", "text", "import", "sweep", "combine", "transform", "pattern", "modify", "ask", "grid", "script", "maths",
}

// LibraryFiles are the part of the language's library that is written in .zs, and the comments on all of it.
func LibraryFiles() []Example {
	files := read("library")
	slices.SortStableFunc(files, func(a, b Example) int { return slices.Index(groups, a.Name) - slices.Index(groups, b.Name) })
	return files
}

// Library is those files as one script.
func Library() string {
	var text strings.Builder
	for _, file := range LibraryFiles() {
		text.WriteString(file.Text)
	}
	return text.String()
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
