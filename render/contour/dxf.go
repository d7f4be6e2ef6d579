package contour

import (
	"io"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/format/dxf"
)

// WriteDXF writes an AutoCAD 2007 file in millimetres, of circles and of polylines with arcs.
func (d *Drawing) WriteDXF(w io.Writer) error {
	header := dxf.Header{
		Page:     geom.Box2{Lo: geom.XY(d.Page.Lo[0], d.Page.Lo[1]), Hi: geom.XY(d.Page.Hi[0], d.Page.Hi[1])},
		Entities: d.Paths(),
		Decimals: d.places(),
	}
	for _, l := range d.Layers {
		header.Layers = append(header.Layers, dxf.Layer{Name: l.Name, Color: l.Color})
	}
	out := dxf.NewWriter(w, header)
	var vertices []dxf.Vertex
	for i, l := range d.Layers {
		for _, p := range l.Paths {
			if p.isCircle() {
				out.Circle(i, p.arc(0).center(), p.arc(0).radius())
				continue
			}
			vertices = vertices[:0]
			for _, v := range p.Vertices {
				vertices = append(vertices, dxf.Vertex(v))
			}
			out.Polyline(i, vertices, p.Closed)
		}
	}
	return out.Close()
}
