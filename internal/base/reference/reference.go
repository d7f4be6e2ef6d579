// Package reference reads the comments of the library, which are the one source for help,
// completion and the manual.
//
// A library file starts with the title of its group, and perhaps a paragraph. A name's comment
// has prose and then an Example, which may go on over more lines.
// A name that is written in Go has a "Built in" line in place of its definition:
//
//	# A disc of radius r.            # The square root.
//	# Example: circle(10)            # Example: y = sqrt(x)
//	fn circle(r) { … }               # Built in: sqrt(a)
package reference

import (
	"regexp"
	"strings"
	"sync"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
)

// A Group is the names in one file of the library.
type Group struct {
	Title, Text string
	Entries     []Entry
}

// An Entry describes one name.
type Entry struct {
	Name string
	// Signature is the name, with its arguments if it is a function.
	Signature string
	Text      string
	// Example is a whole script.
	Example string
}

// Groups lists the whole library, in the order of the manual. Callers must not change it.
var Groups = sync.OnceValue(func() (groups []Group) {
	for _, file := range bundled.LibraryFiles() {
		if g := parse(file.Text); g.Entries != nil {
			groups = append(groups, g)
		}
	}
	return groups
})

// definition matches a function, a "Built in" line or a constant. Each has two groups: the signature, then the name.
var definition = regexp.MustCompile(`^(?:fn (([a-z]\w*)\(.*?\)) \{|# Built in: (([a-z]\w*).*)|(([a-z]\w*)) = )`)

func parse(text string) (g Group) {
	header, rest, _ := strings.Cut(text, "\n\n")
	title, about, _ := strings.Cut(uncommented(header), "\n")
	g.Title, g.Text = title, oneLine(about)
	var comment strings.Builder
	for line := range strings.Lines(rest) {
		match := definition.FindStringSubmatch(line)
		if match != nil {
			signature, name := match[1]+match[3]+match[5], match[2]+match[4]+match[6] // only one pair is not empty
			g.Entries = append(g.Entries, entry(name, signature, uncommented(comment.String())))
		}
		if match == nil && strings.HasPrefix(line, "#") {
			comment.WriteString(line)
		} else {
			comment.Reset()
		}
	}
	return g
}

func entry(name, signature, comment string) Entry {
	text, example, _ := strings.Cut(comment, "\nExample:")
	return Entry{name, signature, oneLine(text), strings.TrimSpace(example)}
}

var commentMark = regexp.MustCompile(`(?m)^# ?`)

func uncommented(text string) string { return commentMark.ReplaceAllString(text, "") }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
