package load

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/format/typeset"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
)

// FontHint says what may name a font.
var FontHint = fmt.Sprintf("a font is %q, %q, the name of an installed font, or the path of a %s file",
	typeset.DefaultFont, typeset.DefaultFont+" Bold", diag.Alternatives(typeset.Extensions))

// Font finds one that is built in, installed, or in a file. The name "" is the default font.
// If no font has the name, the error has unknownHint, or if that is "" the names that are like it.
func (l *Loader) Font(name, unknownHint string) *typeset.Font {
	if font := typeset.BuiltIn(cmp.Or(name, typeset.DefaultFont)); font != nil {
		return font
	}
	found := typeset.Installed{Path: name}
	if KindOf(name) != Font {
		// A name may have a dot, so any other file is refused only once no font has that name.
		if installed, ok := l.cache.installed.Find(name); ok {
			found = installed
		} else if !strings.ContainsAny(name, `./\`) {
			l.report.Fail(fmt.Sprintf("there is no font %.60q", name), cmp.Or(unknownHint, similarFontHint(name, l.cache.installed.Names())))
		}
	}
	font, err := l.Data(Font, found.Path).fonts.Font(found.Member)
	if err != nil {
		l.report.Fail(fmt.Sprintf("cannot read %.200s: %v", found.Path, err), FontHint)
	}
	return font
}

// FontHaving names an installed font that has a character, or gives "".
func (l *Loader) FontHaving(r rune) string { return l.cache.installed.Having(r) }

func similarFontHint(name string, known []string) string {
	if hint := diag.DidYouMean(name, slices.Values(known)); hint != "" {
		return hint
	}
	// Offer the names that have its words, and give up words from the end, where the style is.
	for words := strings.Fields(strings.ToLower(name)); len(words) > 0; words = words[:len(words)-1] {
		like := slices.DeleteFunc(slices.Clone(known), func(other string) bool {
			return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(strings.ToLower(other), word) })
		})
		if len(like) > 0 {
			slices.SortStableFunc(like, func(a, b string) int { return len(a) - len(b) })
			like = like[:min(len(like), 3)]
			for i, other := range like {
				like[i] = strconv.Quote(other)
			}
			return "did you mean " + diag.Alternatives(like) + "?"
		}
	}
	return FontHint
}
