package ir_test

import (
	"bytes"
	"image"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/material"
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/internal/base/studio"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/picture"
	"github.com/zeroset3d/zeroset/internal/table/grid"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// spiced is a random formula in which some constants are NaNs, variables or lookups.
func spiced(s evaltest.Source, size int, grids []grid.Source) expr.Formula {
	return s.Formula(size).Rewrite(func(g *expr.Graph, _ expr.ID, n expr.Node) expr.ID {
		switch choice := s.IntN(8); {
		case n.Op == expr.Const && choice == 0:
			return g.Const(math.Float32frombits([]uint32{0x7fc00000, 0xffc00000, 0x7f800001 | s.Uint32()}[s.IntN(3)]))
		case n.Op == expr.Const && choice < 3:
			return g.Var(s.IntN(3))
		case n.Op.Arity() == 2 && choice == 0 && grids != nil:
			return g.Lookup(grids[s.IntN(len(grids))], n.A, n.B, g.Const(0))
		}
		return g.Add(n)
	})
}

func randomProgram(s evaltest.Source) *frontend.Program {
	cells := grid.New(1+s.IntN(3), 1+s.IntN(3))
	for row := range cells.Row(0) {
		cells.Row(0)[row] = float32(s.NormFloat64())
	}
	grids := []grid.Source{cells, grid.Zeros(2, 3)}
	for i := range s.IntN(4) {
		from := grid.Fit(grids[s.IntN(len(grids))], 2, i+1)
		f := spiced(s, 8, grids)
		grids = append(grids, grid.Map(from, f, vm.Compile(f)))
	}
	f := spiced(s, 1+s.IntN(60), grids)
	for range 3 {
		color := expr.ID(s.IntN(f.Graph.Len()))
		if op := f.Graph.Node(color).Op; op == expr.Data || op == expr.Argument {
			color = f.Graph.Const(s.Number())
		}
		f.Outputs = append(f.Outputs, color)
	}
	return must(frontend.FromFormula(f, []frontend.Param{
		{Name: "inf", Number: s.NormFloat64()},
		{Name: "größe_2", Number: math.Copysign(0, -1), HasRange: true, Min: -1e-7 * s.Float64(), Max: 1e30, Step: s.Float64()},
		{Name: "step", Number: 1e20 * s.Float64()},
	}, nil))
}

func TestRandomGraphsComeBackTheSame(t *testing.T) {
	var all strings.Builder
	for seed := range uint64(400) {
		s := evaltest.NewSource(seed)
		p, optimizer := randomProgram(s), []*opt.Optimizer{opt.WithPasses(), opt.New()}[seed%2]
		texts := map[string]string{"ir": save(t, p, "ir", optimizer), "json": save(t, p, "json", optimizer)}
		all.WriteString(texts["ir"])
		for _, format := range formats {
			loaded, err := load(t, format, texts[format])
			if err != nil {
				t.Fatalf("seed %d: %v\n%s", seed, err, texts[format])
			}
			want := optimizer.Optimize(p.Graph.Formula(p.Solid.Field))
			if got := loaded.Graph.Formula(loaded.Solid.Field); structure(got) != structure(want) || !reflect.DeepEqual(loaded.Params, p.Params) {
				t.Fatalf("seed %d, %s: got %v\n%s\nwant %v\n%s", seed, format, loaded.Params, structure(got), p.Params, structure(want))
			}
			for i, id := range append(p.Solid.Color[:], p.Solid.Field) {
				x, y := float32(s.NormFloat64()), float32(s.NormFloat64())
				got, want := valueAt(loaded, append(loaded.Solid.Color[:], loaded.Solid.Field)[i], x, y), valueAt(p, id, x, y)
				if math.Float32bits(got) != math.Float32bits(want) && (!f32.IsNaN(got) || !f32.IsNaN(want)) {
					t.Fatalf("seed %d, %s: output %d is %g, want %g", seed, format, i, got, want)
				}
			}
			for _, other := range formats {
				if again := save(t, loaded, other, opt.WithPasses()); again != texts[other] {
					t.Fatalf("seed %d: by way of %s, got\n%s\nwant\n%s", seed, format, again, texts[other])
				}
			}
		}
	}
	for _, awkward := range []string{" nan,", " nan:ffc00000", " inf,", " -inf,", " -0,", " 1e-45", "(row, col, value; $", ", @grid"} {
		if !strings.Contains(all.String(), awkward) {
			t.Errorf("no graph had %q", awkward)
		}
	}
}

func TestEveryExampleDrawsTheSameFromItsGraph(t *testing.T) {
	if testing.Short() {
		t.Skip("it draws every example several times")
	}
	sources := []frontend.Source{
		{Name: "scan.zs", Text: `mesh("sample:pebble.stl").offset(1)`},
		{Name: "logo.zs", Text: `svg("sample:logo.svg")`},
		{Name: "a.rhai", Text: `draw_rgb(x * x + y * y - 1, 1.0, 0.0, 0.5)`},
	}
	for _, e := range bundled.Examples() {
		sources = append(sources, frontend.Source{Name: e.Name + ".zs", Text: e.Text})
	}
	picture := func(t *testing.T, m *model.Model) []byte {
		s := picture.Shot{Mode: "shaded", Size: image.Pt(40, 40)}
		img := s.NewImage()
		if err := s.Draw(t.Context(), render.New(1), m, img); err != nil {
			t.Fatal(err)
		}
		return img.(*image.RGBA).Pix
	}
	for i, src := range sources {
		t.Run(src.Name, func(t *testing.T) {
			t.Parallel()
			m, format := must(model.Compile(t.Context(), src, model.Options{})), formats[i%2]
			texts := []string{save(t, m.Program(), formats[0], nil), save(t, m.Program(), formats[1], nil)}
			for k, text := range texts {
				if save(t, must(load(t, formats[k], text)), formats[1-k], nil) != texts[1-k] {
					t.Errorf("its %s does not give its %s", formats[k], formats[1-k])
				}
			}
			loaded := must(model.Compile(t.Context(), frontend.Source{Name: "m." + format, Text: texts[i%2]}, model.Options{}))
			if !bytes.Equal(picture(t, loaded), picture(t, m)) || loaded.Nodes != m.Nodes || loaded.Dimension != m.Dimension {
				t.Errorf("its %s draws another picture, with %d nodes for %d", format, loaded.Nodes, m.Nodes)
			}
			if got, want := must(loaded.PartNames(t.Context())), must(m.PartNames(t.Context())); !slices.Equal(got, want) {
				t.Errorf("its parts are %q, not %q", got, want)
			}
		})
	}
}

// Version 2 adds the wire. Its fixture has a tube of radius r from the origin along x, and one of radius 1 at y = 20.
func TestVersion2IsRead(t *testing.T) {
	for _, format := range formats {
		p := must(load(t, format, string(must(os.ReadFile("testdata/version2."+format)))))
		for _, c := range [][3]float32{{10, 5, 3}, {34, -3, 3}, {0, 17, 2}} {
			if got := valueAt(p, p.Solid.Field, c[0], c[1]); !(f32.Abs(got-c[2]) < 1e-5) {
				t.Errorf("%s: at %v it gives %g", format, c[:2], got)
			}
		}
	}
}

// Version 3 adds materials and the view. Its fixture has a brass ball at x = -10, whose roughness is a parameter, and a glass one at x = 10.
func TestVersion3IsRead(t *testing.T) {
	view := studio.View{Azimuth: -20, Elevation: 12.5, Target: [3]float64{1, 2, 3}, HasTarget: true, Size: 40, Distance: 150, Ortho: true, Lighting: studio.Sunset}
	for _, format := range formats {
		p := must(load(t, format, string(must(os.ReadFile("testdata/version3."+format)))))
		for _, again := range formats {
			p, _ := must(load(t, again, save(t, p, again, nil))).With("rough", 0.75)
			at := func(p *frontend.Program, x float32) material.Material {
				return material.Of(valueAt(p, p.Solid.Material[0], x, 0), valueAt(p, p.Solid.Material[1], x, 0))
			}
			left, right, part := at(p, -10), at(p, 10), at(must(p.Parts(t.Context()))[1].Program, -10)
			if *p.View != view || left.Name != "brass" || left.Roughness != 0.75 || right.Name != "glass" || part.Name != "glass" {
				t.Errorf("%s, then %s: it has %+v, %+v, %+v and %+v", format, again, *p.View, left, right, part)
			}
		}
	}
}

// The files in testdata are never written again: every release must read them.
func TestVersion1IsRead(t *testing.T) {
	for _, format := range formats {
		p := must(load(t, format, fixture(format)))
		if want := []frontend.Param{
			{Name: "r", Number: 3, HasRange: true, Min: 1, Max: 9, Step: 0.5, IsVariable: true},
			{Name: "gain", Number: 2, IsVariable: true},
			{Name: "sides", Number: 3, HasRange: true, Min: 3, Max: 8, IsFrozen: true},
			{Name: "title", Kind: frontend.TextParam, Text: "a \"b\"\n", IsFrozen: true},
			{Name: "hollow", Kind: frontend.BoolParam, IsFrozen: true},
		}; !reflect.DeepEqual(p.Params, want) {
			t.Errorf("%s: the parameters are %+v", format, p.Params)
		}
		p, ok := p.With("gain", 5)
		if !ok || len(p.Curves) != 1 || p.Fill == nil {
			t.Fatalf("%s: it has no slider, or no curve over a fill", format)
		}
		parts := must(p.Parts(t.Context()))
		for i, c := range []struct {
			name       string
			x, y, want float32
		}{
			{"disc", 3, 4, 2},
			{"photo", 0.5, 0.25, 0.3}, // between the lower two of 0, 1, 0.2 and 0.4
			{"toned", 0, 0, 5*0.4 + 2},
			{"drawing", 9, 12, 5},
			{"scan", 1, 0.25, -0.25},
			{"line", 1, 5, 3},
			{"root", 9, 0, 1},
		} {
			if got := valueAt(parts[i].Program, parts[i].Solid.Field, c.x, c.y); parts[i].Name != c.name || !(f32.Abs(got-c.want) < 1e-3) {
				t.Errorf("%s: %s gives %g; want %s to give %g", format, parts[i].Name, got, c.name, c.want)
			}
		}
		if blue := valueAt(parts[0].Program, parts[0].Solid.Color[2], 0.75, 0); blue != 0.75 || parts[5].Fill != nil || parts[0].Fill == nil {
			t.Errorf("%s: the disc's blue is %g, or a part has the wrong fill", format, blue)
		}
	}
}

func TestVersion1HasTheseOperations(t *testing.T) {
	for operation, want := range map[string]float64{
		"neg 2": -2, "abs -2": 2, "sqrt 9": 3, "square 3": 9, "floor -1.5": -2, "ceil -1.5": -1, "round -2.5": -3,
		"sin 1": math.Sin(1), "cos 1": math.Cos(1), "tan 1": math.Tan(1), "asin 1": math.Pi / 2, "acos -1": math.Pi, "atan 1": math.Pi / 4,
		"exp 1": math.E, "ln 2": math.Ln2, "not 0": 1, "add 5, 2": 7, "sub 5, 2": 3, "mul 5, 2": 10, "div 5, 2": 2.5,
		"atan2 1, 0": math.Pi / 2, "compare 2, 5": -1, "mod -1, 3": 2, "min 5, inf": 5, "max -inf, 2": 2, "and 5, 2": 2, "or 5, 2": 5, "nanfill nan, 2": 2,
		"rand 1": float64(f32.Rand(1)), "mix 1, 2": float64(f32.Mix(1, 2)),
	} {
		p := must(load(t, "ir", "zeroset ir 1\n%1 = "+operation+"\nsolid %1\nend"))
		if got := valueAt(p, p.Solid.Field, 0, 0); !(math.Abs(float64(got)-want) <= 1e-6*math.Abs(want)) {
			t.Errorf("%s is %g, want %g", operation, got, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, format := range formats {
		text := fixture(format)
		want := save(t, must(load(t, format, text)), "ir", nil)
		for _, changed := range []string{
			"\ufeff" + text, strings.ReplaceAll(text, "\n", " \r\n\r\n"), strings.ReplaceAll(text, "  ", "\t"), strings.TrimSpace(text),
			strings.NewReplacer("= sub", "= SUB", "solid %", "Solid %", "\nend", " # done\nEND", `"op":"sub"`, `"op" : "\u0073ub"`).Replace(text),
			strings.NewReplacer(`"version": 1,`, "", "\n}\n\x00", `, "version": 1.0}`, "\x00", "").Replace(text + map[string]string{"json": "\x00"}[format]),
		} {
			if p, err := load(t, strings.ToUpper(format), changed); err != nil || save(t, p, "ir", nil) != want {
				t.Errorf("%s: got %v, or another graph, from\n%.300q", format, err, changed)
			}
		}
	}
}

func TestWhatCouldNotBeReadIsNotSaved(t *testing.T) {
	type table struct{ expr.Table }
	g := expr.NewGraph()
	for want, c := range map[string]struct {
		field expr.ID
		name  string
	}{
		"a table of type *ir_test.table cannot": {g.Lookup(new(table), expr.X, expr.Y, expr.Z), "a"},
		"the operation intervalhull cannot":     {g.Binary(opcode.IntervalHull, expr.X, expr.Y), "a"},
		`not "wall size"`:                       {expr.X, "wall size"},
	} {
		var text strings.Builder
		err := must(frontend.FromFormula(g.Formula(c.field), []frontend.Param{{Name: c.name}}, nil)).Save(t.Context(), &text, frontend.SaveOptions{Format: "ir"})
		if err == nil || !strings.Contains(err.Error(), want) || text.Len() > 0 {
			t.Errorf("got %v and %d bytes, want %s", err, text.Len(), want)
		}
	}
}
