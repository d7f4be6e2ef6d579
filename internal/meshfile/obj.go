package meshfile

import (
	"io"
	"strconv"
	"strings"
)

// objName keeps a name from starting a comment, or joining the next line to its own. Many
// readers also stop at a space.
var objName = strings.NewReplacer(" ", "_", "#", "_", `\`, "_")

// WriteOBJ puts a colour after each vertex, so that it needs no second file for materials.
func WriteOBJ(w io.Writer, objects []Object) error {
	var levels [256]string
	for i := range levels {
		levels[i] = " " + strconv.FormatFloat(float64(i)/255, 'g', 4, 64)
	}
	out, first := newOutput(w), uint32(1)
	out.text("# " + generator + ": millimetres, z up, sRGB colours\n")
	for _, o := range objects {
		if o.Name != "" {
			out.text("o " + objName.Replace(o.Name) + "\n")
		}
		colors := o.vertexColors()
		out.records(len(o.Vertices), func(b []byte, i int) []byte {
			b = append(b, 'v')
			for _, coordinate := range o.Vertices[i] {
				b = appendCoordinate(append(b, ' '), coordinate)
			}
			for _, level := range colors[i] {
				b = append(b, levels[level]...)
			}
			return append(b, '\n')
		})
		out.records(len(o.Triangles), func(b []byte, i int) []byte {
			b = append(b, 'f')
			for _, v := range o.Triangles[i] {
				b = appendIndex(append(b, ' '), first+v)
			}
			return append(b, '\n')
		})
		first += uint32(len(o.Vertices))
	}
	return out.flush()
}
