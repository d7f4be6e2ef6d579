package assets

import (
	"io/fs"
	"path"
	"strings"
)

// Example is TRANSITIONAL: use bundled.Example.
type Example struct{ Name, Text string }

// Examples is TRANSITIONAL: use bundled.Examples.
func Examples() (all []Example) {
	names, _ := fs.Glob(Files, "examples/*.zs") // fails only for a bad pattern
	for _, name := range names {
		text, _ := Files.ReadFile(name) // it was just listed
		all = append(all, Example{strings.TrimSuffix(path.Base(name), ".zs"), string(text)})
	}
	return all
}
