package meshio

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

var two = []Triangle{{{0, 0, 0}, {1.5, 0, 0}, {0, -2, 0}}, {{0, 0, 0}, {0, -2, 0}, {0, 0, 1e-3}}}

func binarySTL(header string, count uint32, triangles []Triangle) string {
	data := binary.LittleEndian.AppendUint32(fmt.Appendf(nil, "%-80s", header), count)
	for _, t := range triangles {
		data, _ = binary.Append(data, binary.LittleEndian, struct {
			normal  Point
			corners Triangle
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

func TestFilesAsTheyAreSaved(t *testing.T) {
	check := func(name string, read func([]byte) ([]Triangle, error), data string) {
		if got, err := read([]byte(data)); err != nil || !slices.Equal(got, two) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	check("binary", STL, binarySTL("", 2, two))
	check("binary that starts with solid", STL, binarySTL("solid part\nfacet", 2, two))
	check("binary with padding", STL, binarySTL("solid", 2, two)+"\r\n")
	check("binary with no count", STL, binarySTL("solid", 0, two))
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
		check("STL, "+name, STL, change(twoAsText))
		check("OBJ, "+name, OBJ, change(twoAsOBJ))
	}
}

func TestDamageIsNamed(t *testing.T) {
	const three = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
	for _, c := range []struct {
		read       func([]byte) ([]Triangle, error)
		data, want string
	}{
		{STL, binarySTL("solid", 3, two), "should have 3 triangles, and has room for 2"},
		{STL, binarySTL("", math.MaxUint32, two), "should have 4294967295 triangles"},
		{STL, binarySTL("", 1, []Triangle{{{float32(math.NaN())}}}), "triangle 1 has the coordinate NaN"},
		{STL, strings.Replace(twoAsText, "+1.5", "1,5", 1), `line 5: "1,5E+00" is not a coordinate`},
		{STL, strings.Replace(twoAsText, "vertex 0 -2 0", "", 1), "line 7: a facet has 2 vertices"},
		{STL, strings.Replace(twoAsText, "endloop", "vertex 1 1 1", 1), "line 7: a facet has more than 3"},
		{STL, strings.Split(twoAsText, "endloop")[0], "cut short"},
		{STL, "<html>", `line 1: "<html>" has no place`},
		{OBJ, three + "f 1 2 4", `line 4: a face has the vertex "4", but there are 3`},
		{OBJ, three + "f 0 1 2", `vertex "0"`},
		{OBJ, three + "f -4 1 2", `vertex "-4"`},
		{OBJ, three + "f 1 2", "line 4: a face has 2 vertices"},
		{OBJ, "\r\n\r\nv 1 2", "line 3: a vertex has 2 numbers"},
		{OBJ, "v 1 2 1e30", `"1e30" is not a coordinate`},
		{OBJ, "surf 0 1 0 1 1 2 3 4", "free-form"},
		{OBJ, strings.Repeat("v", 2*maxLine), "line 1 is longer"},
	} {
		if _, err := c.read([]byte(c.data)); err == nil || !strings.Contains(err.Error(), c.want) {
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
		triangles, err := OBJ([]byte(text))
		area := 0.0
		for _, c := range triangles {
			area += math.Abs(float64((c[1][0]-c[0][0])*(c[2][2]-c[0][2])-(c[2][0]-c[0][0])*(c[1][2]-c[0][2]))) / 2
		}
		if err != nil || len(triangles) != corners-2 || area != want {
			t.Errorf("%s: %d triangles have the area %g; %v", text[len(comb):], len(triangles), area, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{twoAsText, twoAsOBJ, twoAsOBJ + "f 1 2 3 4 2", binarySTL("solid", 2, two)} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, read := range []func([]byte) ([]Triangle, error){STL, OBJ} {
			triangles, _ := read(data)
			if len(triangles) > len(data) {
				t.Fatalf("%d bytes give %d triangles", len(data), len(triangles))
			}
			for _, corners := range triangles {
				for _, p := range corners {
					if !isOrdinary(p[0]) || !isOrdinary(p[1]) || !isOrdinary(p[2]) {
						t.Fatalf("got the vertex %v", p)
					}
				}
			}
		}
	})
}
