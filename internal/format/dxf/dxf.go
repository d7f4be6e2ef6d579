// Package dxf writes 2D drawings as AutoCAD 2007 DXF, in millimetres: circles, and polylines
// with arcs, on named and coloured DXF layers.
package dxf

import (
	"bufio"
	"image/color"
	"io"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A Header is what a file must say before its first entity.
type Header struct {
	Page   geom.Box2
	Layers []Layer
	// Entities is how many circles and polylines will follow.
	Entities int
	// Decimals is the number of places to which lengths are rounded. It must be at least 1.
	Decimals int
}

// A Layer is a DXF layer. Its name is changed if DXF forbids it, or if another has it.
type Layer struct {
	Name  string
	Color color.RGBA
}

// A Vertex starts a line or an arc to the next.
type Vertex struct {
	X, Y float64
	// Bulge is the tangent of a quarter of the arc's angle, anticlockwise, and so 0 for a line.
	Bulge float64
}

// A Writer writes one file. Any error in writing comes from [Writer.Close].
type Writer struct {
	out        *bufio.Writer
	file       Header
	layerNames []string
	handles    int64
}

// NewWriter writes all that comes before the entities.
func NewWriter(w io.Writer, h Header) *Writer {
	x := &Writer{bufio.NewWriter(w), h, layerNames(h.Layers), firstFree}
	x.section("HEADER", x.header)
	x.section("CLASSES", func() {})
	x.section("TABLES", x.tables)
	x.section("BLOCKS", func() {
		x.block("*Model_Space", modelSpace)
		x.block("*Paper_Space", paperSpace)
	})
	x.put("0", "SECTION", "2", "ENTITIES")
	return x
}

// Circle adds one to the DXF layer that has an index in the header.
func (x *Writer) Circle(layer int, center geom.Vec2, radius float64) {
	x.entity("CIRCLE", "Circle", modelSpace, x.layerNames[layer])
	x.put("10", x.length(center.X), "20", x.length(center.Y), "30", "0", "40", x.length(radius))
}

// Polyline adds one to the DXF layer that has an index in the header.
func (x *Writer) Polyline(layer int, vertices []Vertex, closed bool) {
	const bulgeDecimals = 9
	flags := "0"
	if closed {
		flags = "1"
	}
	x.entity("LWPOLYLINE", "Polyline", modelSpace, x.layerNames[layer])
	x.put("90", strconv.Itoa(len(vertices)), "70", flags)
	for _, v := range vertices {
		x.put("10", x.length(v.X), "20", x.length(v.Y))
		if v.Bulge != 0 {
			x.put("42", decimal(v.Bulge, bulgeDecimals))
		}
	}
}

// Close ends the file and flushes it. It does not close the underlying writer.
func (x *Writer) Close() error {
	x.put("0", "ENDSEC")
	x.section("OBJECTS", x.objects)
	x.put("0", "EOF")
	return x.out.Flush()
}

func (x *Writer) length(v float64) string { return decimal(v, x.file.Decimals) }

// decimal formats v without trailing zeros.
func decimal(v float64, places int) string {
	text := strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(v, 'f', places, 64), "0"), ".")
	if text == "-0" {
		return "0"
	}
	return text
}
