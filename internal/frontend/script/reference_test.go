package script

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/reference"
)

func TestTheReferenceMatchesTheLibrary(t *testing.T) {
	described := map[string]bool{"x": true, "y": true, "z": true}
	for _, group := range reference.Groups() {
		for _, e := range group.Entries {
			v := library().public.find(e.Name)
			if v == nil || described[e.Name] {
				t.Fatalf("%s is not in the library, or is described twice", e.Name)
			}
			described[e.Name] = true
			if e.Text == "" || !regexp.MustCompile(`(^|[^a-z_])`+e.Name+`\b`).MatchString(e.Example) {
				t.Errorf("%s lacks its prose, or an example that uses it: %+v", e.Name, e)
			}
			_, arguments, _ := strings.Cut(strings.TrimSuffix(e.Signature, ")"), "(")
			if f, ok := (*v).(*builtin); ok && !slices.Equal(f.params, strings.Split(regexp.MustCompile(` = [^,]*`).ReplaceAllString(arguments, ""), ", ")) {
				t.Errorf("%s takes %v", e.Signature, f.params)
			}
		}
	}
	for _, b := range library().public.bindings {
		if !described[b.name] {
			t.Errorf("%s has no comment", b.name)
		}
	}
}
