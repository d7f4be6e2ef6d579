// Package bundled names the files of package assets by what the program uses them for.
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

// groups are the library's files, in the order of the manual.
var groups = []string{
	"flat", "solid", "mechanical", "lattice", "text", "import", "sweep", "combine", "transform", "pattern", "modify", "ask", "grid", "script", "maths",
}

// A LibraryFile is some of the language's library: the part that is written in .zs, and the comments on all of it.
type LibraryFile struct{ Name, Text string }

// LibraryFiles lists them in the order of the manual.
func LibraryFiles() (files []LibraryFile) {
	for _, name := range names("library") {
		files = append(files, LibraryFile{strings.TrimSuffix(name, ".zs"), string(file("library/" + name))})
	}
	slices.SortStableFunc(files, func(a, b LibraryFile) int { return slices.Index(groups, a.Name) - slices.Index(groups, b.Name) })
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
	data, err := assets.Files.ReadFile("samples/" + name)
	return data, err == nil
}

// Samples lists their names.
func Samples() []string { return names("samples") }
