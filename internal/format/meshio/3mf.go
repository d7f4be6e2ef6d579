package meshio

import (
	"archive/zip"
	"compress/flate"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"time"
)

const (
	modelPath = "3D/3dmodel.model"

	contentTypes = `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>
`
	relationships = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="rel0" Target="/` + modelPath + `" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>
`
	modelStart = `<model unit="millimeter" xml:lang="en-US" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02"` +
		` xmlns:m="http://schemas.microsoft.com/3dmanufacturing/material/2015/02">
<metadata name="Application">` + generator + `</metadata>
<resources>
`
)

// attribute escapes by name, and not by number as package xml does: lib3mf 1 refuses those.
var attribute = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

// zipEpoch is the earliest time that a zip file can hold.
var zipEpoch = time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)

// write3MF makes each mesh an object, and an item of the build, in its place.
func write3MF(w io.Writer, meshes []Mesh) error {
	archive := zip.NewWriter(w)
	// The default level takes several times as long as meshing, for a slightly smaller file.
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	for _, file := range []struct {
		name  string
		write func(*output)
	}{
		{"[Content_Types].xml", func(out *output) { out.text(contentTypes) }},
		{"_rels/.rels", func(out *output) { out.text(relationships) }},
		{modelPath, func(out *output) { writeModel(out, meshes) }},
	} {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: file.name, Method: zip.Deflate, Modified: zipEpoch})
		if err != nil {
			return err
		}
		out := newOutput(entry)
		out.text(xml.Header)
		file.write(out)
		if err := out.flush(); err != nil {
			return err
		}
	}
	return archive.Close()
}

// writeModel numbers the objects from 1, and then their colour groups. Each has a group of
// its own, since some slicers take a group to be one filament.
func writeModel(out *output, meshes []Mesh) {
	out.text(modelStart)
	for i, m := range meshes {
		group := len(meshes) + i + 1
		writeObject(out, m, i+1, group, writeColorGroup(out, m, group))
	}
	out.text("</resources>\n<build>\n")
	for i := range meshes {
		out.text(fmt.Sprintf("<item objectid=\"%d\"/>\n", i+1))
	}
	out.text("</build>\n</model>\n")
}

// writeColorGroup gives each colour's place in the group. The object's own is the first.
func writeColorGroup(out *output, m Mesh, id int) map[RGB]uint32 {
	palette, places := []RGB{m.Color}, map[RGB]uint32{m.Color: 0}
	for _, corners := range m.Corners {
		for _, c := range corners {
			if _, known := places[c]; !known {
				places[c], palette = uint32(len(palette)), append(palette, c)
			}
		}
	}
	out.text(fmt.Sprintf("<m:colorgroup id=\"%d\">\n", id))
	out.records(len(palette), func(b []byte, i int) []byte { return fmt.Appendf(b, "<m:color color=\"#%X\"/>\n", palette[i][:]) })
	out.text("</m:colorgroup>\n")
	return places
}

func writeObject(out *output, m Mesh, id, group int, places map[RGB]uint32) {
	name := ""
	if m.Name != "" {
		name = ` name="` + attribute.Replace(m.Name) + `"`
	}
	out.text(fmt.Sprintf("<object id=\"%d\" type=\"model\"%s pid=\"%d\" pindex=\"0\">\n<mesh>\n<vertices>\n", id, name, group))
	out.records(len(m.Vertices), func(b []byte, i int) []byte {
		for axis, start := range [...]string{`<vertex x="`, `" y="`, `" z="`} {
			b = appendCoordinate(append(b, start...), m.Vertices[i][axis])
		}
		return append(b, "\"/>\n"...)
	})
	out.text("</vertices>\n<triangles>\n")
	firstColor := fmt.Sprintf(`" pid="%d" p1="`, group)
	out.records(len(m.Triangles), func(b []byte, i int) []byte {
		for k, start := range [...]string{`<triangle v1="`, `" v2="`, `" v3="`} {
			b = appendIndex(append(b, start...), m.Triangles[i][k])
		}
		if m.Corners != nil && m.Corners[i] != [3]RGB{m.Color, m.Color, m.Color} {
			for k, start := range [...]string{firstColor, `" p2="`, `" p3="`} {
				b = appendIndex(append(b, start...), places[m.Corners[i][k]])
			}
		}
		return append(b, "\"/>\n"...)
	})
	out.text("</triangles>\n</mesh>\n</object>\n")
}
