package params

import (
	"strconv"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
)

// FuzzWritingBack has what is typed into a parameter's box.
func FuzzWritingBack(f *testing.F) {
	for _, seed := range []string{"−2", "4e1", "1,24", "true", "“a” \\\"\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, initial := range []string{"1", "false", `""`} {
			checkWrittenBack(t, initial, text)
		}
	})
}

// checkWrittenBack sets a parameter, and writes its value into the script as the window does.
func checkWrittenBack(t *testing.T, initial, typed string) {
	script := func(value string) frontend.Source { return frontend.Source{Text: "param a = " + value + "\nx"} }
	set, err := frontend.Compile(t.Context(), script(initial), frontend.Options{Set: map[string]string{"a": typed}})
	if err != nil {
		return
	}
	literal := Literal(set.Params[0])
	written := script(literal)
	p, err := frontend.Compile(t.Context(), written, frontend.Options{})
	if err != nil || Literal(p.Params[0]) != literal {
		t.Fatalf("%s does not read back: %v", strconv.Quote(written.Text), err)
	}
	if from, to, ok := Find(written.Text, "a"); !ok || written.Text[from:to] != literal {
		t.Fatalf("the value in %q is found at %d to %d", written.Text, from, to)
	}
}
