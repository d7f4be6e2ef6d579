package evaltest

import (
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Agree compares random formulas with their rewritten forms, at finite points.
func Agree(t *testing.T, rewrite func(expr.Formula) expr.Formula, same func(a, b float32) bool) {
	t.Helper()
	src := NewSource(1)
	for range 4000 {
		f := src.Formula(1 + src.IntN(40))
		rewritten := rewrite(f)
		for range 20 {
			p := [3]float32{src.Number(), src.Number(), src.Number()}
			if !f32.IsFinite(p[0]) || !f32.IsFinite(p[1]) || !f32.IsFinite(p[2]) {
				continue
			}
			if got, want := Value(rewritten, p), Value(f, p); !same(got, want) {
				t.Fatalf("at %v: got %g, want %g", p, got, want)
			}
		}
	}
}
