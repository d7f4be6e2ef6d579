package diag

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// DidYouMean suggests the name with the least Levenshtein distance from what was typed. It gives "" if none is near.
func DidYouMean(typed string, names iter.Seq[string]) (hint string) {
	const longest = 100 // the distance takes time in proportion to both lengths
	best := min((utf8.RuneCountInString(typed)+1)/3, 3) + 1
	for _, name := range slices.Sorted(names) {
		if len(typed) > longest || len(name) > longest {
			continue
		}
		if distance := levenshtein.ComputeDistance(strings.ToLower(typed), strings.ToLower(name)); distance < best {
			best, hint = distance, fmt.Sprintf("did you mean %q?", name)
		}
	}
	return hint
}

// Alternatives joins words as "a, b or c".
func Alternatives(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " or " + words[last]
	}
	return words[0]
}
