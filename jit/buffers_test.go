//go:build unix

package jit_test

import (
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/jit"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// The examples bring real tables: pictures, text, drawings and meshes.
func TestExamplesStayInTheirBuffers(t *testing.T) {
	check, tables := jit.BufferChecker(t), 0
	for i, example := range bundled.Examples() {
		p, err := frontend.Compile(t.Context(), frontend.Source{Text: example.Text}, frontend.Options{})
		if err != nil {
			t.Fatal(err)
		}
		f := opt.New().Optimize(p.Graph.Formula(p.Solid.Field))
		tables += len(f.Tables())
		check(specialize.Signs(f), p.Vars(), i)
	}
	if tables < 4 {
		t.Errorf("the examples have only %d tables", tables)
	}
}
