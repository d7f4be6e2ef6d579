package contour_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/color"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/render/contour"
)

type svgFile struct {
	Width   string `xml:"width,attr"`
	Height  string `xml:"height,attr"`
	ViewBox string `xml:"viewBox,attr"`
	Layers  []struct {
		Name   string `xml:"http://www.inkscape.org/namespaces/inkscape label,attr"`
		Stroke string `xml:"stroke,attr"`
		Paths  []struct {
			Data string `xml:"d,attr"`
		} `xml:"path"`
		Circle struct {
			X float64 `xml:"cx,attr"`
			Y float64 `xml:"cy,attr"`
			R float64 `xml:"r,attr"`
		} `xml:"circle"`
	} `xml:"g"`
}

func written(t *testing.T, write func(io.Writer) error) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := write(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func readSVG(t *testing.T, d *contour.Drawing) (file svgFile) {
	t.Helper()
	if err := xml.Unmarshal(written(t, d.WriteSVG), &file); err != nil {
		t.Fatal(err)
	}
	return file
}

// readDXF gives the values of each group code, in the things of one kind.
func readDXF(t *testing.T, d *contour.Drawing, kind string) map[int][]string {
	t.Helper()
	values, current := map[int][]string{}, ""
	for pair := range slices.Chunk(strings.Split(strings.TrimSuffix(string(written(t, d.WriteDXF)), "\r\n"), "\r\n"), 2) {
		code, err := strconv.Atoi(strings.TrimSpace(pair[0]))
		if err != nil {
			t.Fatal(err)
		}
		if code == 0 || code == 9 {
			current = pair[1]
		} else if current == kind {
			values[code] = append(values[code], pair[1])
		}
	}
	return values
}

func TestSVGHasItsTrueSize(t *testing.T) {
	file := readSVG(t, job{script: "max(abs(x) - 20, abs(y) - 10)"}.draw(t))
	if file.Width != "40mm" || file.Height != "20mm" || file.ViewBox != "-20 -10 40 20" {
		t.Errorf("%s by %s, with the viewBox %q", file.Width, file.Height, file.ViewBox)
	}
}

func TestYIsUp(t *testing.T) {
	d := job{script: "sqrt(x^2 + (y - 2)^2) - 1", half: 4}.draw(t)
	file := readSVG(t, d)
	if c := file.Layers[0].Circle; file.ViewBox != "-4 -4 8 8" || c.X != 0 || c.Y != -2 || c.R != 1 {
		t.Errorf("SVG has the circle %v in %q", c, file.ViewBox)
	}
	if c := readDXF(t, d, "CIRCLE"); !slices.Equal(slices.Concat(c[10], c[20], c[40]), []string{"0", "2", "1"}) {
		t.Errorf("DXF has the circle %v", c)
	}
}

func TestArcsBulgeTheRightWay(t *testing.T) {
	quarter := contour.Path{Closed: true, Vertices: []contour.Vertex{{}, {X: 2, Bulge: math.Sqrt2 - 1}, {Y: 2}}}
	half := contour.Path{Vertices: []contour.Vertex{{X: -1, Bulge: -1}, {X: 1}}}
	d := &contour.Drawing{Layers: []contour.Layer{{Name: "a", Paths: []contour.Path{quarter, half}}}}
	paths := readSVG(t, d).Layers[0].Paths
	if paths[0].Data != "M0 0 L2 0 A2 2 0 0 0 0 -2 Z" || paths[1].Data != "M-1 0 A1 1 0 0 1 0 -1 A1 1 0 0 1 1 0" {
		t.Errorf("SVG has %q", paths)
	}
	lines := readDXF(t, d, "LWPOLYLINE")
	if got := slices.Concat(lines[90], lines[70], lines[42]); !slices.Equal(got, []string{"3", "2", "1", "0", "0.414213562", "-1"}) {
		t.Errorf("DXF has the counts, flags and bulges %q", got)
	}
	if units := readDXF(t, d, "$INSUNITS")[70]; !slices.Equal(units, []string{"4"}) {
		t.Errorf("DXF has the units %q", units)
	}
}

func TestNamesStayText(t *testing.T) {
	names := []string{`"/><script>&`, "a\r\n0\r\nEOF", "Lid", "lid", "0", " ", "Größe 葉", strings.Repeat("é", 300)}
	d := new(contour.Drawing)
	for _, name := range names {
		d.Layers = append(d.Layers, contour.Layer{Name: name, Color: color.RGBA{R: 255, A: 255}})
	}
	for i, l := range readSVG(t, d).Layers {
		if l.Name != names[i] || l.Stroke != "#ff0000" {
			t.Errorf("SVG has the layer %q in %s, want %q", l.Name, l.Stroke, names[i])
		}
	}
	layers := readDXF(t, d, "LAYER")
	want := []string{"0", "____script_&", "a__0__EOF", "Lid", "lid_2", "0_2", "layer", "Größe 葉", strings.Repeat("é", 200)}
	if !slices.Equal(layers[2], want) {
		t.Errorf("DXF has the layers %q", layers[2])
	}
	if indices := layers[62][1:]; indices[0] != "1" || len(slices.Compact(slices.Sorted(slices.Values(indices)))) != len(names) {
		t.Errorf("DXF has the colours %q", indices)
	}
}

func TestDXFHandlesDifferAndAreBelowTheSeed(t *testing.T) {
	d := job{script: `for i in range(30) { circle(0.3).move(x: i).color(i % 2, 0, 0) }`}.draw(t)
	var handles []int64
	for _, match := range regexp.MustCompile(`\n  5\r\n(\w+)\r`).FindAllSubmatch(written(t, d.WriteDXF), -1) {
		handle, _ := strconv.ParseInt(string(match[1]), 16, 64)
		handles = append(handles, handle)
	}
	if sorted := slices.Compact(slices.Sorted(slices.Values(handles))); len(sorted) != len(handles) || len(handles) < 30 || slices.Max(handles) != handles[0] {
		t.Errorf("the seed and the handles are %x", handles)
	}
}

func TestWriteErrorsAreReturned(t *testing.T) {
	d := job{script: "circle(1)"}.draw(t)
	reader, closed := io.Pipe()
	_ = reader.Close()
	if !errors.Is(d.WriteSVG(closed), io.ErrClosedPipe) || !errors.Is(d.WriteDXF(closed), io.ErrClosedPipe) {
		t.Error("a failed write went unreported")
	}
}
