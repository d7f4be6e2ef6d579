package ir_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

var formats = []string{"ir", "json"}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func fixture(format string) string { return string(must(os.ReadFile("testdata/version1." + format))) }

func load(t testing.TB, format, text string) (*frontend.Program, error) {
	return frontend.Compile(t.Context(), frontend.Source{Name: "m." + format, Text: text}, frontend.Options{})
}

// save takes nil for the default optimiser.
func save(t testing.TB, p *frontend.Program, format string, optimizer *opt.Optimizer) string {
	t.Helper()
	var text strings.Builder
	if err := p.Save(t.Context(), &text, frontend.SaveOptions{Format: format, Optimizer: optimizer}); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func valueAt(p *frontend.Program, id expr.ID, x, y float32) float32 {
	f := must(vm.Compile(p.Graph.Formula(id)).Bind(p.Vars()))
	return f.NewEvaluator().Point(f.Tape(), [3]float32{x, y}, nil)[0]
}

// structure is the same for two formulas just if they have the same operations, in the same order,
// on the same bits. It uses none of the printer.
func structure(f expr.Formula) string {
	var text strings.Builder
	names, count := make([]string, f.Graph.Len()), 0
	for id, uses := range f.Uses() {
		switch n := f.Graph.Node(expr.ID(id)); {
		case uses == 0:
		case n.Op == expr.Data:
			names[id] = fmt.Sprintf("%T", f.Graph.Table(n))
		case n.IsLeaf():
			names[id] = fmt.Sprint(n.Op, n.A)
		case n.Op == expr.Argument:
			names[id] = names[n.A] + "," + names[n.B]
		default:
			names[id], count = fmt.Sprint("#", count), count+1
			fmt.Fprintln(&text, n.Op, names[n.A], names[n.B])
		}
	}
	for _, id := range f.Outputs {
		fmt.Fprintln(&text, names[id])
	}
	return text.String()
}
