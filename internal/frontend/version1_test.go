package frontend_test

import (
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
)

// openFixture checks each part whose name ends in a value, and that there are so many.
func openFixture(t *testing.T, path string, count int) *frontend.Program {
	t.Helper()
	source, err := frontend.ReadFile("testdata/" + path)
	if err != nil {
		t.Fatal(err)
	}
	p := compileSource(t, source)
	for _, part := range partsOf(t, p) {
		if _, value, ok := strings.Cut(part.Name, " = "); ok {
			count--
			want, err := strconv.ParseFloat(value, 64)
			if got := valueAt(part.Program, part.Solid.Field, point{}); err != nil || !(math.Abs(got-want) < 1e-3) {
				t.Errorf("%s: %s, but it gives %g", path, part.Name, got)
			}
		}
	}
	if count != 0 || len(p.Warnings) > 0 {
		t.Errorf("%s: %d parts are missing; the warnings are %v", path, count, p.Warnings)
	}
	return p
}

// The scripts in testdata/version1 are never edited: every release must give them the same meaning.
func TestVersion1IsRead(t *testing.T) {
	p := openFixture(t, "version1/language.zs", 18)
	if want := []frontend.Param{
		{Name: "wall", Number: 3, HasRange: true, Min: 1, Max: 6, Step: 0.5, IsVariable: true},
		{Name: "count", Number: 4, HasRange: true, Min: 1, Max: 9, IsCount: true},
		{Name: "gain", Number: -1.5, IsVariable: true},
		{Name: "title", Kind: frontend.TextParam, Text: "a \"b\"\n"},
		{Name: "hollow", Kind: frontend.BoolParam, Bool: true},
	}; !reflect.DeepEqual(p.Params, want) {
		t.Errorf("the parameters are %+v", p.Params)
	}
	parts := partsOf(t, p)
	if rest := parts[len(parts)-1]; valueAt(rest.Program, rest.Solid.Field, point{}) != 4 {
		t.Errorf("the last part, %s, is not the equation", rest.Name)
	}
	if p := openFixture(t, "version1/library.zs", 70); !reflect.DeepEqual(p.Printed, []string{"read to the end"}) {
		t.Errorf("it printed %q", p.Printed)
	}
}
