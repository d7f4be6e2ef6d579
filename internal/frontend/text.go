package frontend

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/internal/format/typeset"
	"github.com/zeroset3d/zeroset/internal/frontend/load"
	"github.com/zeroset3d/zeroset/internal/frontend/memo"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const maxCharacters = 20_000

type textCache struct {
	layouts   memo.Map[layout, decoded[typeset.Text]]
	files     fileCache[*typeset.File]
	installed typeset.Catalogue
}

func (c *textCache) Sweep() {
	c.layouts.Sweep()
	c.files.Sweep()
}

type layout struct {
	text  string
	font  *typeset.Font
	style typeset.Style
}

func textBuiltins() map[string]*builtin {
	return map[string]*builtin{"_text": takes("string size font align spacing leading", setText)}
}

func setText(in *interpreter, args []value) value {
	l := layout{in.needWords(args[0]), in.needFont(args[2]), typeset.Style{
		Align: in.needAlignment(args[3]), Spacing: in.needShareOfSize(args[4], "spacing"), Leading: in.needShareOfSize(args[5], "leading"),
	}}
	set := in.cache.texts.layouts.Get(l, func() (d decoded[typeset.Text]) {
		const price = 50 // of a glyph, in steps
		in.spend(12 * price)
		d.value, d.err = l.font.Set(l.text, l.style, func() { in.spend(price) })
		return d
	})
	if set.err != nil {
		in.fail(in.here, fmt.Sprintf("cannot draw this text in %.60s: %v", l.font.Name, set.err), "try another font, or more spacing")
	}
	if missing := set.value.Missing; len(missing) > 0 {
		in.warnOfMissing(missing, l.font)
	}
	if set.value.Outline.IsEmpty() {
		return in.joinAll(nil, sharp)
	}
	size := in.node(args[1])
	scaled := func(axis int) expr.ID { return in.operation(expr.Div, ownAxes[axis], size) }
	return shape{field: in.operation(expr.Mul, in.lookup(set.value.Outline, scaled(0), scaled(1), in.graph.Const(0)), size)}
}

// needWords takes a number too, for dials and rulers.
func (in *interpreter) needWords(v value) string {
	switch v.(type) {
	case number:
		v = in.concatenate(text(""), v)
	case text:
	default:
		in.fail(in.here, "text needs a string, not "+v.describe(), `put the words in quotes, and the size after them: text("Hello", 10)`)
	}
	words := in.needText(v)
	if n := utf8.RuneCountInString(words); n > maxCharacters {
		in.fail(in.here, fmt.Sprintf("a text may have %d characters, and this has %d", maxCharacters, n), "split it into several")
	}
	return words
}

var alignments = map[string]float64{"left": 0, "center": 0.5, "centre": 0.5, "right": 1}

func (in *interpreter) needAlignment(v value) float64 {
	written, what := "", v.describe()
	if t, ok := v.(text); ok {
		written, what = string(t), fmt.Sprintf("%.40q", t)
	}
	share, ok := alignments[strings.ToLower(written)]
	if !ok {
		in.fail(in.here, "align cannot be "+what, `it is "left", "center" or "right"`)
	}
	return share
}

func (in *interpreter) needShareOfSize(v value, name string) float64 {
	const most = 100
	hint := fmt.Sprintf("it is a number that size is multiplied by, from %d to %d", -most, most)
	if _, ok := v.(number); !ok {
		in.fail(in.here, fmt.Sprintf("%s cannot be %s", name, v.describe()), hint)
	}
	share := in.needFinite(v)
	if math.Abs(share) > most {
		in.fail(in.here, fmt.Sprintf("%s cannot be %g", name, share), hint)
	}
	return share
}

var fontHint = fmt.Sprintf("a font is %q, %q, the name of an installed font, or the path of a %s file",
	typeset.DefaultFont, typeset.DefaultFont+" Bold", alternatives(typeset.Extensions))

var fontFile = fileKind[*typeset.File]{
	extensions: load.Font.Extensions,
	maxBytes:   load.Font.MaxBytes,
	decode:     func(data []byte, _ string) (*typeset.File, error) { return typeset.Parse(data) },
	hint:       fontHint,
}

func (in *interpreter) needFont(v value) *typeset.Font {
	if _, ok := v.(text); !ok {
		in.fail(in.here, "font must be a string, not "+v.describe(), fontHint)
	}
	name := strings.TrimSpace(in.needText(v))
	if font := typeset.BuiltIn(cmp.Or(name, typeset.DefaultFont)); font != nil {
		return font
	}
	found := typeset.Installed{Path: name}
	if !slices.Contains(typeset.Extensions, strings.ToLower(filepath.Ext(name))) {
		// A name may have a dot, so any other file is refused only once no font has that name.
		if installed, ok := in.cache.texts.installed.Find(name); ok {
			found = installed
		} else if !strings.ContainsAny(name, `./\`) {
			in.fail(in.here, fmt.Sprintf("there is no font %.60q", name), unknownFontHint(name, in.cache.texts.installed.Names()))
		}
	}
	font, err := fontFile.load(in, &in.cache.texts.files, found.Path).Font(found.Member)
	if err != nil {
		in.fail(in.here, fmt.Sprintf("cannot read %.200s: %v", found.Path, err), fontHint)
	}
	return font
}

func unknownFontHint(name string, known []string) string {
	if _, ok := alignments[name]; ok {
		return fmt.Sprintf("the font comes before the alignment, so write align: %q", name)
	}
	if hint := didYouMean(name, slices.Values(known)); hint != "" {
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
			return "did you mean " + alternatives(like) + "?"
		}
	}
	return fontHint
}

func (in *interpreter) warnOfMissing(missing []rune, font *typeset.Font) {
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
	if other := in.cache.texts.installed.Having(missing[0]); other != "" {
		hint = fmt.Sprintf("try the font %q, which has %s", other, names[0])
	}
	in.warn(in.here, fmt.Sprintf("%.60s has no %s", font.Name, alternatives(names)), hint)
}
