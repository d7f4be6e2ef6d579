package ir_test

import (
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/frontend/ir"
)

func TestABareFormulaIsListed(t *testing.T) {
	const script = `param gain = 2
g = map(image("sample:mountains.png").fit(4, 6), fn(r, c, v) { v * gain })
sample(g, x, y) - sqrt(
  x)`
	p, err := frontend.Compile(t.Context(), frontend.Source{Text: script}, frontend.Options{})
	if err != nil {
		t.Fatal(err)
	}
	f := p.Graph.Formula(p.Solid.Field)
	for _, c := range []struct {
		how  ir.Listing
		want string
	}{
		{ir.Listing{Params: []string{"gain"}, Places: ir.PlacesIn(script), OmitData: true}, `@grid1 = cells 750x500 { … }
@grid2 = fit 4x6 @grid1  # runs once

fn @fn1(row, col, value; $gain) {
  %1 = mul $gain, value
  return %1
}
@grid3 = map 4x6 @grid2, @fn1($gain)  # runs again for $gain

%1 = lookup @grid3, x, y, 0        at 3:1-16
%2 = sqrt x                        at 3:19-4:5
%3 = sub %1, %2                    at 3:17-18
return %3
`},
		{ir.Listing{OmitData: true, MaxOperations: 1}, "%1 = lookup @grid3, x, y, 0\n# and 2 more\nreturn %3\n"},
	} {
		var got strings.Builder
		if err := ir.Print(&got, f, c.how); err != nil || !strings.HasSuffix(got.String(), c.want) {
			t.Errorf("got %v and\n%s\nwant it to end with\n%s", err, got.String(), c.want)
		}
	}
}
