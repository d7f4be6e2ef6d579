package bundled

import (
	"slices"

	"github.com/zeroset3d/zeroset/assets"
)

// A Shelf is some examples of one kind.
type Shelf struct {
	Title    string
	Examples []assets.Example
}

// Jobs names the examples that are whole designs, each with a test of what it must do.
var Jobs = []string{"gears", "jar", "lamp", "lithophane", "pendant"}

// Shelves sorts the examples for a menu or a gallery.
func Shelves() []Shelf {
	shelves := []Shelf{{Title: "Whole designs"}, {Title: "To print"}, {Title: "To cut or draw"}, {Title: "Maths"}}
	for _, e := range assets.Examples() {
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
