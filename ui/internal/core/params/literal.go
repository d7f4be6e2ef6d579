package params

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

// maxStatement is how many bytes of a declaration are read beyond its first line.
const maxStatement = 4096

// Find gives the span of the value in a parameter's declaration. The rest of the text may have errors.
func Find(text, name string) (from, to int, ok bool) {
	start := 0
	for line := range strings.Lines(text) {
		if strings.Contains(line, "param") && strings.Contains(line, name) {
			if _, declares := syntax.ParameterValue(line, name); declares {
				span, _ := syntax.ParameterValue(text[start:min(start+len(line)+maxStatement, len(text))], name)
				return start + int(span.Start), start + int(span.End), span.End > 0
			}
		}
		start += len(line)
	}
	return findInJSON(text, name)
}

// findInJSON finds a number among the "params" of a saved graph, whatever the order of the keys.
func findInJSON(text, name string) (from, to int, ok bool) {
	start := strings.Index(text, `"params"`)
	if start < 0 {
		return 0, 0, false
	}
	named, value := `"name"\s*:\s*"`+regexp.QuoteMeta(name)+`"`, `"value"\s*:\s*(-?\d[\d.eE+-]*)`
	at := regexp.MustCompile(named + `[^{}]*?` + value + `|` + value + `[^{}]*?` + named).FindStringSubmatchIndex(text[start:])
	if at == nil {
		return 0, 0, false
	}
	return start + max(at[2], at[4]), start + max(at[3], at[5]), true
}

// IsLiteral reports whether a value is written plainly, and not worked out.
func IsLiteral(value string) bool {
	tokens := slices.DeleteFunc(syntax.Tokens(value), func(t syntax.Token) bool { return t.Kind == syntax.Minus && t.Span.Start == 0 })
	return len(tokens) == 2 && tokens[0].Kind != syntax.Name
}

// Typed is a parameter's value as [frontend.Options] takes it, and as its box shows it.
func Typed(p frontend.Param) string {
	switch p.Kind {
	case frontend.TextParam:
		return p.Text
	case frontend.BoolParam:
		return strconv.FormatBool(p.Bool)
	}
	if size := math.Abs(p.Number); size != 0 && (size < 1e-6 || size >= 1e15) {
		return strconv.FormatFloat(p.Number, 'g', -1, 64)
	}
	return strconv.FormatFloat(p.Number, 'f', -1, 64)
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\r\n", `\n`, "\r", `\n`, "\n", `\n`, "\t", `\t`)

// Literal is a parameter's value as a script writes it.
func Literal(p frontend.Param) string {
	if p.Kind == frontend.TextParam {
		return `"` + escapes.Replace(p.Text) + `"`
	}
	return Typed(p)
}
