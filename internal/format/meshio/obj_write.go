package meshio

import (
	"io"
	"strconv"
	"strings"
	"unicode"
)

// objName keeps a name from starting a comment, or joining the next line to its own. Many
// readers also stop at a space, and merge objects that have one name.
func objName(name string, taken map[string]bool) string {
	safe := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '#' || r == '\\' {
			return '_'
		}
		return r
	}, name)
	free := safe
	for n := 2; taken[free]; n++ {
		free = safe + "_" + strconv.Itoa(n)
	}
	taken[free] = true
	return free
}

// writeOBJ puts a colour after each vertex, so that it needs no second file for materials.
func writeOBJ(w io.Writer, meshes []Mesh) error {
	var levels [256]string
	for i := range levels {
		levels[i] = " " + strconv.FormatFloat(float64(i)/255, 'g', 4, 64)
	}
	out, first, names := newOutput(w), uint32(1), map[string]bool{}
	out.text("# " + generator + ": millimetres, z up, sRGB colours\n")
	for _, m := range meshes {
		if m.Name != "" {
			out.text("o " + objName(m.Name, names) + "\n")
		}
		colors := m.vertexColors()
		out.records(len(m.Vertices), func(b []byte, i int) []byte {
			b = append(b, 'v')
			for _, coordinate := range m.Vertices[i] {
				b = appendCoordinate(append(b, ' '), coordinate)
			}
			for _, level := range colors[i] {
				b = append(b, levels[level]...)
			}
			return append(b, '\n')
		})
		out.records(len(m.Triangles), func(b []byte, i int) []byte {
			b = append(b, 'f')
			for _, v := range m.Triangles[i] {
				b = appendIndex(append(b, ' '), first+v)
			}
			return append(b, '\n')
		})
		first += uint32(len(m.Vertices))
	}
	return out.flush()
}
