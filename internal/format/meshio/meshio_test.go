package meshio

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

var two = []geom.Triangle{{{0, 0, 0}, {1.5, 0, 0}, {0, -2, 0}}, {{0, 0, 0}, {0, -2, 0}, {0, 0, 1e-3}}}

func stlFile(header string, count uint32, triangles []geom.Triangle) string {
	data := binary.LittleEndian.AppendUint32(fmt.Appendf(nil, "%-80s", header), count)
	for _, t := range triangles {
		data, _ = binary.Append(data, binary.LittleEndian, struct {
			normal  [3]float32
			corners geom.Triangle
			color   uint16
		}{corners: t})
	}
	return string(data)
}

const (
	twoAsText = `solid a vertex
facet normal 0 0 nan
 outer loop
  vertex 0 0 0
  vertex +1.5E+00 0 0
  vertex 0 -2 0
 endloop
endfacet
endsolid
solid
facet normal 1 0 0 outer loop vertex 0 0 0 vertex 0 -2. 0 vertex 0 0 .001 endloop endfacet
endsolid a vertex
`
	twoAsOBJ = `# two
mtllib two.mtl
v 0 0 0
v 1.5 0 0 1
v 0 -2 0 0.5 0.5 0.5
vt 0 0
vn 0 0 1
f 1/1/1 2//1 3/1 # the first
o second
v 0 0 1e-3
l 1 2
f -4 -2 \
  -1
`
)

type readFunc = func(context.Context, []byte, *parallel.Meter) (Mesh, error)

func TestFilesAsTheyAreSaved(t *testing.T) {
	check := func(name string, read readFunc, data string) {
		if got, err := read(t.Context(), []byte(data), new(parallel.Meter)); err != nil || !slices.Equal(got.Soup(), two) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	check("binary", readSTL, stlFile("", 2, two))
	check("binary that starts with solid", readSTL, stlFile("solid part\nfacet", 2, two))
	check("binary with padding", readSTL, stlFile("solid", 2, two)+"\r\n")
	check("binary with no count", readSTL, stlFile("solid", 0, two))
	for name, change := range map[string]func(string) string{
		"plain": strings.Clone, "upper case": strings.ToUpper, "no last line end": strings.TrimSpace,
		"CRLF": strings.NewReplacer("\n", "\r\n").Replace, "CR": strings.NewReplacer("\n", "\r").Replace,
		"tabs":            strings.NewReplacer(" ", "\t").Replace,
		"byte-order mark": func(s string) string { return "\ufeff" + s },
		"UTF-16": func(s string) string {
			wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
			return wide
		},
	} {
		check("STL, "+name, readSTL, change(twoAsText))
		check("OBJ, "+name, readOBJ, change(twoAsOBJ))
	}
}

func TestDamageIsNamed(t *testing.T) {
	const three = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
	for _, c := range []struct {
		read       readFunc
		data, want string
	}{
		{readSTL, stlFile("solid", 3, two), "should have 3 triangles, and has room for 2"},
		{readSTL, stlFile("", math.MaxUint32, two), "should have 4294967295 triangles"},
		{readSTL, stlFile("", 1, []geom.Triangle{{{float32(math.NaN())}}}), "triangle 1 has the coordinate NaN"},
		{readSTL, strings.Replace(twoAsText, "+1.5", "1,5", 1), `line 5: "1,5E+00" is not a coordinate`},
		{readSTL, strings.Replace(twoAsText, "vertex 0 -2 0", "", 1), "line 7: a facet has 2 vertices"},
		{readSTL, strings.Replace(twoAsText, "endloop", "vertex 1 1 1", 1), "line 7: a facet has more than 3"},
		{readSTL, strings.Split(twoAsText, "endloop")[0], "cut short"},
		{readSTL, "<html>", `line 1: "<html>" has no place`},
		{readOBJ, three + "f 1 2 4", `line 4: a face has the vertex "4", but there are 3`},
		{readOBJ, three + "f 0 1 2", `vertex "0"`},
		{readOBJ, three + "f -4 1 2", `vertex "-4"`},
		{readOBJ, three + "f 1 2", "line 4: a face has 2 vertices"},
		{readOBJ, "\r\n\r\nv 1 2", "line 3: a vertex has 2 numbers"},
		{readOBJ, "v 1 2 1e30", `"1e30" is not a coordinate`},
		{readOBJ, "surf 0 1 0 1 1 2 3 4", "free-form"},
		{readOBJ, strings.Repeat("v", 2*maxLine), "line 1 is longer"},
	} {
		if _, err := c.read(t.Context(), []byte(c.data), new(parallel.Meter)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %q", c.data, err, c.want)
		}
	}
}

// Triangles that add up to the area of a polygon, whichever way they face, do not leave it.
func TestAFaceThatIsNotConvexIsCutWithinItself(t *testing.T) {
	const comb = "v 0 7 0\nv 2 7 0\nv 5 7 0\nv 5 7 3\nv 4 7 3\nv 4 7 1\nv 3 7 1\nv 3 7 3\nv 2 7 3\nv 2 7 1\nv 1 7 1\nv 1 7 3\nv 0 7 3\nf"
	const corners, want = 13, 11
	for start := range 2 * corners {
		text := comb
		for i := range corners {
			text += fmt.Sprint(" ", 1+(start+i*(1+start%2*(corners-2)))%corners)
		}
		m, err := Read(t.Context(), []byte(text), ".obj", nil)
		triangles, area := m.Soup(), 0.0
		for _, c := range triangles {
			area += math.Abs(float64((c[1][0]-c[0][0])*(c[2][2]-c[0][2])-(c[2][0]-c[0][0])*(c[1][2]-c[0][2]))) / 2
		}
		if err != nil || len(triangles) != corners-2 || area != want {
			t.Errorf("%s: %d triangles have the area %g; %v", text[len(comb):], len(triangles), area, err)
		}
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	m := Mesh{Vertices: [][3]float32{{0, 0, 0}, {1.5, 0, 0}, {0, -2, 0}, {0, 0, 1e-3}}, Triangles: [][3]uint32{{0, 1, 2}, {0, 2, 3}}}
	for _, w := range Writers {
		var file bytes.Buffer
		if err := w.Write(t.Context(), &file, []Mesh{m}); err != nil {
			t.Fatal(err)
		}
		got, err := Read(t.Context(), file.Bytes(), w.Extension, nil)
		if isRead := err == nil && slices.Equal(got.Soup(), two); isRead != slices.Contains(ReadExtensions(), w.Extension) {
			t.Errorf("%s: got %v, %v", w.Extension, got, err)
		}
	}
}

func TestLongFilesAreReadInChunks(t *testing.T) {
	const copies = 30_000
	want := slices.Repeat(two, copies)
	for extension, text := range map[string]string{
		".stl": strings.Repeat(twoAsText+"\n", copies),
		".obj": strings.Repeat("v 0 0 0\nv 1.5 \\\n0 0\nv 0 -2 0 # and a long comment\nv 0 0 1e-3\nf -4 -3 \\\n-2\nf -4 \\\n-2 -1\n", copies),
	} {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			data, done := strings.ReplaceAll(text, "\n", end), 0.0
			m, err := Read(t.Context(), []byte(data), extension, func(share float64) { done = share })
			if len(data) < 2*chunkBytes || err != nil || !slices.Equal(m.Soup(), want) || done < 0.999 {
				t.Errorf("%s with %q: got %d triangles and %v, with %g done", extension, end, len(m.Triangles), err, done)
			}
			_, err = Read(t.Context(), []byte(data+"f 1"), extension, nil)
			if line := fmt.Sprintf("line %d:", strings.Count(text, "\n")+1); err == nil || !strings.HasPrefix(err.Error(), line) {
				t.Errorf("%s with %q: got %v, want %s", extension, end, err, line)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{twoAsText, twoAsOBJ, twoAsOBJ + "f 1 2 3 4 2", stlFile("solid", 2, two)} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, r := range Readers {
			m, err := Read(t.Context(), data, r.Extension, nil)
			if err != nil {
				continue
			}
			triangles := m.Soup()
			if len(triangles) > len(data) {
				t.Fatalf("%d bytes give %d triangles", len(data), len(triangles))
			}
			for _, corners := range triangles {
				for _, p := range corners {
					if !isCoordinate(p[0]) || !isCoordinate(p[1]) || !isCoordinate(p[2]) {
						t.Fatalf("got the vertex %v", p)
					}
				}
			}
		}
	})
}
