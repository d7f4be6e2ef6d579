package script

import (
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/internal/format/typeset"
	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/load"
	"github.com/zeroset3d/zeroset/internal/frontend/memo"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const maxCharacters = 20_000

// A TextCache keeps typeset texts from one compile to the next.
type TextCache = memo.Map[layout, memo.Result[typeset.Text]]

type layout struct {
	text  string
	font  *typeset.Font
	style typeset.Style
}

func textBuiltins() map[string]*builtin {
	return map[string]*builtin{"_text": takes("string size font align spacing leading", setText)}
}

func setText(in *interpreter, args []value) value {
	l := layout{needWords(in, args[0]), needFont(in, args[2]), typeset.Style{
		Align: needAlignment(in, args[3]), Spacing: needShareOfSize(in, args[4], "spacing"), Leading: needShareOfSize(in, args[5], "leading"),
	}}
	set := in.env.Texts.Get(l, func() (d memo.Result[typeset.Text]) {
		const cost = 50 // of a glyph, in steps
		in.budget.Spend(12 * cost)
		d.Value, d.Err = l.font.Set(l.text, l.style, func() { in.budget.Spend(cost) })
		return d
	})
	if set.Err != nil {
		in.report.Fail(fmt.Sprintf("cannot draw this text in %.60s: %v", l.font.Name, set.Err), "try another font, or more spacing")
	}
	if missing := set.Value.Missing; len(missing) > 0 {
		warnOfMissing(in, missing, l.font)
	}
	if set.Value.Outline.IsEmpty() {
		return shape{in.builder.Empty()}
	}
	size := in.node(args[1])
	scaled := func(axis int) expr.ID { return in.builder.Binary(expr.Div, build.Axes[axis], size) }
	return shapeOf(in.builder.Binary(expr.Mul, in.builder.Lookup(set.Value.Outline, scaled(0), scaled(1), in.builder.Const(0)), size))
}

// needWords takes a number too, for dials and rulers.
func needWords(in *interpreter, v value) string {
	switch v.(type) {
	case number:
		v = in.concatenate(text(""), v)
	case text:
	default:
		in.report.Fail("text needs a string, not "+v.describe(), `put the words in quotes, and the size after them: text("Hello", 10)`)
	}
	words := in.needText(v)
	if n := utf8.RuneCountInString(words); n > maxCharacters {
		in.report.Fail(fmt.Sprintf("a text may have %d characters, and this has %d", maxCharacters, n), "split it into several")
	}
	return words
}

var alignments = map[string]float64{"left": 0, "center": 0.5, "centre": 0.5, "right": 1}

func needAlignment(in *interpreter, v value) float64 {
	written, what := "", v.describe()
	if t, ok := v.(text); ok {
		written, what = string(t), fmt.Sprintf("%.40q", t)
	}
	share, ok := alignments[strings.ToLower(written)]
	if !ok {
		in.report.Fail("align cannot be "+what, `it is "left", "center" or "right"`)
	}
	return share
}

func needShareOfSize(in *interpreter, v value, name string) float64 {
	const most = 100
	hint := fmt.Sprintf("it is a number that size is multiplied by, from %d to %d", -most, most)
	if _, ok := v.(number); !ok {
		in.report.Fail(fmt.Sprintf("%s cannot be %s", name, v.describe()), hint)
	}
	share := in.needFinite(v)
	if math.Abs(share) > most {
		in.report.Fail(fmt.Sprintf("%s cannot be %g", name, share), hint)
	}
	return share
}

func needFont(in *interpreter, v value) *typeset.Font {
	if _, ok := v.(text); !ok {
		in.report.Fail("font must be a string, not "+v.describe(), load.FontHint)
	}
	name, unknownHint := strings.TrimSpace(in.needText(v)), ""
	if _, ok := alignments[name]; ok {
		unknownHint = fmt.Sprintf("the font comes before the alignment, so write align: %q", name)
	}
	return in.env.Files.Font(name, unknownHint)
}

func warnOfMissing(in *interpreter, missing []rune, font *typeset.Font) {
	const mostNamed = 5
	var names []string
	for _, r := range missing[:min(len(missing), mostNamed)] {
		if unicode.IsGraphic(r) {
			names = append(names, fmt.Sprintf(`"%c" (%U)`, r, r))
		} else {
			names = append(names, fmt.Sprintf("%U", r))
		}
	}
	if more := len(missing) - mostNamed; more > 0 {
		names = append(names, fmt.Sprintf("%d more", more))
	}
	hint := "give the path of a font file that has it, or install one and give its name"
	if other := in.env.Files.FontHaving(missing[0]); other != "" {
		hint = fmt.Sprintf("try the font %q, which has %s", other, names[0])
	}
	in.report.Warn(fmt.Sprintf("%.60s has no %s", font.Name, diag.Alternatives(names)), hint)
}
