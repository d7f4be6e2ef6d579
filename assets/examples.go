package assets

import (
	"slices"
	"strings"
)

// An Example is a script that comes with the program.
type Example struct{ Name, Text string }

// About is the comment that an example starts with, on one line.
func (e Example) About() string {
	var words []string
	for line := range strings.Lines(e.Text) {
		comment, ok := strings.CutPrefix(line, "#")
		if !ok {
			break
		}
		words = append(words, strings.Fields(comment)...)
	}
	return strings.Join(words, " ")
}

// Examples lists the examples by name.
func Examples() []Example { return read("examples") }

// Welcome is the script that a new window shows.
func Welcome() string {
	text, _ := scripts.ReadFile("examples/teapot.zs") // a test compiles it
	return string(text)
}

// A Shelf is some examples of one kind.
type Shelf struct {
	Title    string
	Examples []Example
}

// Jobs names the examples that are whole designs, each with a test of what it must do.
var Jobs = []string{"gears", "jar", "lamp", "lithophane", "pendant"}

// Shelves sorts the examples for a menu or a gallery.
func Shelves() []Shelf {
	shelves := []Shelf{{Title: "Whole designs"}, {Title: "To print"}, {Title: "To cut or draw"}, {Title: "Maths"}}
	for _, e := range Examples() {
		i := 1
		switch {
		case slices.Contains(Jobs, e.Name):
			i = 0
		case slices.Contains([]string{"flower", "mountains"}, e.Name):
			i = 2
		case slices.Contains([]string{"conics", "curves", "heart", "series", "surface"}, e.Name):
			i = 3
		}
		shelves[i].Examples = append(shelves[i].Examples, e)
	}
	return shelves
}
