package assets_test

import (
	"archive/zip"
	"encoding/xml"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/zeroset3d/zeroset/internal/format/typeset"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/export"
	"github.com/zeroset3d/zeroset/internal/testing/meshtest"
	"github.com/zeroset3d/zeroset/internal/testing/need"
)

func checked[T any](v T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func exportTo(t *testing.T, m *model.Model, name string) (path string, warnings []string) {
	format, _ := export.FormatOf(name)
	result := checked(checked(export.Plan(t.Context(), m, export.Options{Format: format}))(t).Run(t.Context()))(t)
	path = filepath.Join(t.TempDir(), name)
	return checked(path, result.Write(t.Context(), path))(t), result.Warnings
}

// partsOf3MF checks the mesh of each object, and counts the colours.
func partsOf3MF(t *testing.T, path string) (parts map[string]meshtest.Report, colors map[string]bool) {
	var file struct {
		Colors []struct {
			Value string `xml:"color,attr"`
		} `xml:"resources>colorgroup>color"`
		Objects []struct {
			Name     string `xml:"name,attr"`
			Vertices []struct {
				X float32 `xml:"x,attr"`
				Y float32 `xml:"y,attr"`
				Z float32 `xml:"z,attr"`
			} `xml:"mesh>vertices>vertex"`
			Triangles []struct {
				A int `xml:"v1,attr"`
				B int `xml:"v2,attr"`
				C int `xml:"v3,attr"`
			} `xml:"mesh>triangles>triangle"`
		} `xml:"resources>object"`
	}
	archive := checked(zip.OpenReader(path))(t)
	defer func() { _ = archive.Close() }()
	if err := xml.NewDecoder(checked(archive.Open("3D/3dmodel.model"))(t)).Decode(&file); err != nil {
		t.Fatal(err)
	}
	parts, colors = map[string]meshtest.Report{}, map[string]bool{}
	for _, c := range file.Colors {
		colors[c.Value] = true
	}
	for _, o := range file.Objects {
		corner := func(i int) meshtest.Point { return meshtest.Point{o.Vertices[i].X, o.Vertices[i].Y, o.Vertices[i].Z} }
		var triangles []meshtest.Triangle
		for _, c := range o.Triangles {
			triangles = append(triangles, meshtest.Triangle{corner(c.A), corner(c.B), corner(c.C)})
		}
		parts[o.Name] = checked(meshtest.Check(triangles))(t)
	}
	return parts, colors
}

func TestThePendantFitsAnyName(t *testing.T) {
	if testing.Short() {
		t.Skip("it meshes a whole design")
	}
	src := checked(frontend.ReadFile("examples/pendant.zs"))(t)
	for _, c := range []struct {
		name, font string
		pieces     int // of ink
	}{{"Zoë", "Noto Sans Bold", 5}, {"李", "WenQuanYi Micro Hei", 2}, {"O'Neil & <Co>", "Noto Sans Bold", 12}, {"", "Noto Sans", 0}} {
		t.Run(c.name, func(t *testing.T) {
			if _, ok := new(typeset.Catalogue).Find(c.font); !ok && typeset.BuiltIn(c.font) == nil {
				need.Missing(t, "the font "+c.font)
			}
			m := checked(model.Compile(t.Context(), src, model.Options{Set: map[string]string{"name": c.name, "font": c.font}}))(t)
			path, warnings := exportTo(t, m, "pendant.stl")
			whole := checked(meshtest.Check(checked(meshtest.ReadSTL(checked(os.ReadFile(path))(t)))(t)))(t)
			if whole.Shells != 1 || whole.Euler != 0 || len(warnings)+len(m.Warnings) > 0 {
				t.Errorf("want one piece with one hole; got %+v, %q and %v", whole, warnings, m.Warnings)
			}

			path, _ = exportTo(t, m, "pendant.3mf")
			parts, colors := partsOf3MF(t, path)
			plate, letters := parts["plate"], parts["letters"]
			if len(parts) != 2 || len(colors) != 2 || math.Abs(plate.Volume+letters.Volume-whole.Volume) > 0.01*whole.Volume {
				t.Errorf("got %+v in %v, and a whole of %g", parts, colors, whole.Volume)
			}
			// The rim and the logo are two more.
			if letters.Shells != c.pieces+2 {
				t.Errorf("the letters are in %d pieces, want %d", letters.Shells, c.pieces+2)
			}
			near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-3 }
			// The rim is curved, so it is only within the mesh's tolerance.
			inset := math.Abs(float64(plate.Hi[0]-letters.Hi[0])-0.6) < 0.02
			if !near(plate.Lo[2], 0) || !near(letters.Lo[2], plate.Hi[2]) || !near(letters.Hi[2], plate.Hi[2]+0.6) || !inset {
				t.Errorf("the letters are not 0.6 proud of the plate, within its edge: %+v", parts)
			}
		})
	}
}

func TestThePendantsSizesAreSliders(t *testing.T) {
	m := checked(model.Compile(t.Context(), checked(frontend.ReadFile("examples/pendant.zs"))(t), model.Options{}))(t)
	for _, p := range m.Params {
		if p.HasRange && !p.IsVariable && p.Name != "size" { // which moves a fillet
			t.Errorf("moving %s runs the script again", p.Name)
		}
	}
}
