package preview_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
)

// paragraph has about 500 characters.
const paragraph = `A shape here is a rule that gives a number for each\n` +
	`point in space. Below zero is inside; above is out.\n` +
	`Letters obey the same rule, so they can be joined,\n` +
	`hollowed, rounded or wrapped about a jar just like\n` +
	`any box. Type a name (Zoë, Åsa, Jürgen or O'Neil),\n` +
	`pick a font, and watch the plate grow to fit it.\n` +
	`Quick fixes vanish: move a slider by 0.25 mm, and\n` +
	`every view follows at once. When the design looks\n` +
	`right, export it for a printer, a laser or a mill.\n` +
	`Twelve dozen jackdaws would love my quartz sphinx!`

// BenchmarkTypingAName types into the pendant's string, so that each key also fits the plate again.
func BenchmarkTypingAName(b *testing.B) {
	const name = "Maximilian O'Neil & Daughters"
	examples := bundled.Examples()
	pendant := examples[slices.IndexFunc(examples, func(e bundled.Example) bool { return e.Name == "pendant" })].Text
	var edits []edit
	for typed := range name {
		src := frontend.Source{Name: "pendant.zs", Text: strings.Replace(pendant, "Zoë", name[:typed+1], 1)}
		edits = append(edits, func(p *preview.Preview) int { return p.SetSource(src) })
	}
	measure(b, edits)
}

// BenchmarkTypingAParagraph types the last words of a text, so that each key sets it all again.
func BenchmarkTypingAParagraph(b *testing.B) {
	for _, c := range []struct{ name, script string }{
		{"flat", `text("%s", 5)`},
		{"raised", `text("%s", 5).extrude(1) + box(260, 100, 2).move(z: -1)`},
	} {
		b.Run(c.name, func(b *testing.B) {
			var edits []edit
			for typed := strings.Index(paragraph, "my quartz"); typed < len(paragraph); typed++ {
				src := frontend.Source{Name: "paragraph.zs", Text: fmt.Sprintf(c.script, paragraph[:typed+1])}
				edits = append(edits, func(p *preview.Preview) int { return p.SetSource(src) })
			}
			measure(b, edits)
		})
	}
}
