// Package bundled gives the rest of the program what is built into it: the language's library, the
// examples, the samples, the fonts and the icon. The files themselves are in package assets.
package bundled

import (
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/assets"
)

// Version is the program's. FyneApp.toml has it too, for the packages.
const Version = "0.1.0"

func file(path string) []byte {
	data, err := assets.Files.ReadFile(path)
	if err != nil {
		panic(err) // only files that are built in are asked for
	}
	return data
}

func names(folder string) (all []string) {
	entries, _ := assets.Files.ReadDir(folder) // it is built in
	for _, entry := range entries {
		all = append(all, entry.Name())
	}
	return all
}

// Icon is the application's icon, as a PNG.
func Icon() []byte { return file("icon.png") }

// Font is Noto Sans in a style: "Regular" or "Bold".
func Font(style string) []byte { return file("fonts/NotoSans-" + style + ".ttf") }

// Welcome is the script that a new window shows.
func Welcome() string { return string(file("examples/teapot.zs")) }

// libraryOrder names the library's files, in the order of the manual.
var libraryOrder = []string{
	"flat", "solid", "mechanical", "lattice", "text", "import", "sweep", "combine", "transform", "pattern", "modify", "edges", "ask", "grid", "script", "maths",
}

// A LibraryFile is one file of the language's library. It defines the functions that are written in .zs,
// and its comments describe those that are written in Go too. Package reference reads the comments.
type LibraryFile struct{ Name, Text string }

// LibraryFiles lists them in the order of the manual.
func LibraryFiles() (files []LibraryFile) {
	for _, name := range names("library") {
		files = append(files, LibraryFile{strings.TrimSuffix(name, ".zs"), string(file("library/" + name))})
	}
	slices.SortStableFunc(files, func(a, b LibraryFile) int {
		return slices.Index(libraryOrder, a.Name) - slices.Index(libraryOrder, b.Name)
	})
	return files
}

// Library is all the library's files, joined into one script.
func Library() string {
	var text strings.Builder
	for _, file := range LibraryFiles() {
		text.WriteString(file.Text)
	}
	return text.String()
}

// Sample is a picture, drawing or mesh that the examples use.
func Sample(name string) (data []byte, ok bool) {
	data, err := assets.Files.ReadFile("samples/" + name)
	return data, err == nil
}

// Samples lists the names that [Sample] takes.
func Samples() []string { return names("samples") }
