package syntax

import (
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
)

// FuzzParse is quicker than the fuzzing of package frontend, which also runs each script.
func FuzzParse(f *testing.F) {
	for _, example := range bundled.Examples() {
		f.Add(example.Text)
	}
	f.Add("param a = “b\\\"” in 1..2 step .5e-3 # c\r\n\t− 2πx⁻¹ ≤ f(a: [1,], b).c[0] ** 2; use 'd' // e\nif a { b } else if c { fn(d = 1) { } }")
	for _, mistaken := range []string{"box(1,5, 2, [3,25 ,4])", "a = 1,5mm", "𝑥 ÷ ½ + √（2）…", `\frac{x}{2}`, "|x| && 30° /* a"} {
		f.Add(mistaken)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkTokens(t, text)
		if n := len(slices.DeleteFunc(Tokens(text), func(t Token) bool { return t.Kind == End })); n > MostTokens(text) {
			t.Fatalf("there are %d tokens, and the bound is %d", n, MostTokens(text))
		}
		const base = 1000
		within := func(s Span) {
			if s.Start < base || s.Start > s.End || int(s.End) > base+len(text) {
				t.Fatalf("%v is not a span of the text, from %d", s, base)
			}
		}
		statements, warnings, err := Parse(text, base)
		if err != nil {
			warnings = append(warnings, *err)
		}
		for _, s := range statements {
			within(s.Where())
		}
		for _, w := range warnings {
			within(w.Span)
			if w.Message == "" {
				t.Fatalf("%v has no message", w)
			}
		}
	})
}

// checkTokens holds the rule that the editor relies on: a line can be split on its own.
func checkTokens(t *testing.T, text string) {
	var byLine []Token
	start := int32(0)
	for line := range strings.Lines(text) {
		for _, token := range Tokens(line) {
			token.Span.Start, token.Span.End = token.Span.Start+start, token.Span.End+start
			if token.Kind != End {
				byLine = append(byLine, token)
			}
		}
		start += int32(len(line))
	}
	if whole := Tokens(text); !slices.Equal(whole[:len(whole)-1], byLine) {
		t.Fatalf("the text has %v, but its lines have %v", whole, byLine)
	}
}
