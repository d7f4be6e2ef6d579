package bundled

import (
	"slices"
	"strings"
)

// An Example is a script that comes with the program.
type Example struct{ Name, Text string }

// Examples lists the scripts of assets/examples, in the order of their names.
func Examples() (all []Example) {
	for _, fileName := range names("examples") {
		if name, isScript := strings.CutSuffix(fileName, ".zs"); isScript {
			all = append(all, Example{name, string(file("examples/" + fileName))})
		}
	}
	return all
}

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

// A Shelf is the examples under one heading of the Examples menu and of the gallery.
type Shelf struct {
	Title    string
	Examples []Example
}

// Jobs names the examples that are whole designs. Each has a test in package assets of what it must do.
var Jobs = []string{"gears", "jar", "lamp", "lithophane", "pendant"}

var (
	flatExamples  = []string{"flower", "mountains"}
	mathsExamples = []string{"conics", "curves", "heart", "series", "surface"}
)

// Shelves sorts the examples under their headings. One that is in none of the lists above is "To print".
func Shelves() []Shelf {
	var jobs, solids, flat, maths []Example
	for _, e := range Examples() {
		switch {
		case slices.Contains(Jobs, e.Name):
			jobs = append(jobs, e)
		case slices.Contains(flatExamples, e.Name):
			flat = append(flat, e)
		case slices.Contains(mathsExamples, e.Name):
			maths = append(maths, e)
		default:
			solids = append(solids, e)
		}
	}
	return []Shelf{{"Whole designs", jobs}, {"To print", solids}, {"To cut or draw", flat}, {"Maths", maths}}
}
