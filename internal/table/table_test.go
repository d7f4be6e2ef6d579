package table_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/codegen"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/kinds"
	"github.com/zeroset3d/zeroset/internal/table/shader"
	"github.com/zeroset3d/zeroset/internal/table/testdata/dots"
	"github.com/zeroset3d/zeroset/shaders"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// This stands for a new kind's line in kinds.All. Nothing else knows of package dots.
func init() { kinds.All = append(kinds.All, dots.Kind) }

var twoDots = &dots.Dots{Centers: []float32{0, 0, 10, 2}}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func lookupOf(data expr.Table) expr.Formula {
	g := expr.NewGraph()
	return g.Formula(g.Lookup(data, expr.X, expr.Y, g.Const(0)))
}

func valueAt(f expr.Formula, x, y float32) float32 {
	compiled := vm.Compile(f)
	return compiled.NewEvaluator().Point(compiled.Tape(), [3]float32{x, y}, nil)[0]
}

func save(t *testing.T, f expr.Formula, format string) (string, error) {
	var text strings.Builder
	err := must(frontend.FromFormula(f, nil, nil)).Save(t.Context(), &text, frontend.SaveOptions{Format: format})
	return text.String(), err
}

func load(t *testing.T, text, format string) (expr.Formula, error) {
	p, err := frontend.Compile(t.Context(), frontend.Source{Name: "m." + format, Text: text}, frontend.Options{})
	if err != nil {
		return expr.Formula{}, err
	}
	return p.Graph.Formula(p.Solid.Field), nil
}

func TestANewKindIsSavedAndLoaded(t *testing.T) {
	for format, declaration := range map[string]string{"ir": "@dots1 = dots 2 {", "json": `{"name":"dots1","kind":"dots","discs":2,"data":"`} {
		text := must(save(t, lookupOf(twoDots), format))
		if !strings.Contains(text, declaration) {
			t.Fatalf("there is no %s in\n%s", declaration, text)
		}
		loaded := must(load(t, text, format))
		if got := loaded.Tables()[0].(*dots.Dots); !slices.Equal(got.Centers, twoDots.Centers) || valueAt(loaded, 13, 6) != 4 {
			t.Errorf("%s gives %v, which is %g and not 4", format, got, valueAt(loaded, 13, 6))
		}
		for count, want := range map[string]string{"3": "it holds 4 numbers, not 6", "1": "more than 8 bytes", "1001": "from 1 to 1000 discs", "0": "not a count"} {
			damaged := strings.Replace(text, declaration, strings.Replace(declaration, "2", count, 1), 1)
			if _, err := load(t, damaged, format); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s with %s discs: got %v, want %q", format, count, err, want)
			}
		}
	}
	if text := must(save(t, lookupOf(twoDots), "dot")); !strings.Contains(text, `dots1\n2 discs`) {
		t.Errorf("the table has no caption in\n%s", text)
	}
}

func TestANewKindIsPackedAndTranslated(t *testing.T) {
	words := must(table.Pack(twoDots))
	got := kinds.Tagged(int(words[shader.Tag])).Sample(words, 0, shader.Vector{X: 10, Y: 6})
	if want := (shader.Sample{Value: 3, Dy: 1}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, d := range shaders.Dialects() {
		text := must(shaders.Compile(t.Context(), lookupOf(twoDots), d, shaders.Options{Gradient: true})).Text
		for _, want := range []string{"// model_dots_sample tries every disc.", "model_dots_table(0, x, y, 0.0", "model_dual_dots_table(0, ", "99.0"} {
			if !strings.Contains(text, want) || strings.Contains(text, "grid") {
				t.Fatalf("%v lacks %q, or has another kind:\n%s", d, want, text)
			}
		}
	}
	if !strings.Contains(codegen.InterpreterGLSL(), "return zs_dots_sample(") {
		t.Error("the GPU's interpreter cannot read it")
	}
}

func TestANewKindIsBoundedAndCosted(t *testing.T) {
	if box, ok := table.PlanarExtent(twoDots); !ok || box != geom.Box2Of(geom.XY(-1, -1), geom.XY(11, 3)) {
		t.Errorf("its extent is %v, %v", box, ok)
	}
	if cost := table.CostOf(twoDots); cost != 100 {
		t.Errorf("it costs %g", cost)
	}
}

// A derived table holds no data, and is saved as the function that it is made from.
type derived struct {
	*dots.Dots
	function expr.Formula
}

var derivedForm = &table.Form{Name: "derived", HasFunction: true, Load: func(r table.Reader) expr.Table { return derive(r.Function()) }}

func init() { dots.Kind.Forms = append(dots.Kind.Forms, derivedForm) }

func derive(f expr.Formula) *derived {
	return &derived{&dots.Dots{Centers: []float32{valueAt(f, 13, 6), 0}}, f}
}

func (d *derived) Save() table.Record {
	return table.Record{Kind: dots.Kind, Form: derivedForm, Function: &d.function}
}

func TestATableMayBeSavedAsAFunctionAlone(t *testing.T) {
	for _, format := range []string{"ir", "json"} {
		text := must(save(t, lookupOf(derive(lookupOf(twoDots))), format))
		if got := valueAt(must(load(t, text, format)), 4, 0); got != -1 {
			t.Errorf("got %g at the centre of\n%s", got, text)
		}
	}
}

// own is only an expr.Table, as a Go program's is.
type own struct{ expr.Table }

func TestAProgramsOwnTableIsEvaluatedButNotSavedOrPacked(t *testing.T) {
	data := own{twoDots}
	if got := valueAt(lookupOf(data), 13, 6); got != 4 {
		t.Errorf("got %g, want 4", got)
	}
	if _, err := save(t, lookupOf(data), "json"); fmt.Sprint(err) != "a table of type table_test.own cannot be saved" {
		t.Errorf("saving gave %v", err)
	}
	const unpacked = "a table of type table_test.own exists only as Go code; pictures, grids, text, drawings and meshes can be written as data"
	if _, err := shaders.Compile(t.Context(), lookupOf(data), shaders.C, shaders.Options{}); fmt.Sprint(err) != unpacked {
		t.Errorf("packing gave %v", err)
	}
	if _, ok := table.PlanarExtent(data); ok || table.CostOf(data) != 1000 {
		t.Errorf("it has an extent, or costs %g", table.CostOf(data))
	}
}
