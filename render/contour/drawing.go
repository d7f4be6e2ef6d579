package contour

import (
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/render"
)

// A Drawing is outlines in millimetres, with y up.
type Drawing struct {
	// Layers, and the paths in each, are in the order for cutting: from the inside out.
	Layers []Layer
	// Page is the bounds, or the paths' own extent where that is within a cell of them.
	Page render.Box

	// Cut says that a region goes on beyond the bounds, and was closed along them.
	Cut bool
	// Unsettled are the x and y of places where there may be detail too small or thin to trace.
	Unsettled [][2]float64
	// ColorsMerged says that there were more than [MaxColors], and that one layer has them all.
	ColorsMerged bool

	// decimals are those of a coordinate that mean something, or 0 to write them all.
	decimals int
}

// A Layer is the paths of one part, colour or equation.
type Layer struct {
	Name  string
	Color color.RGBA
	Paths []Path
}

// A Path is lines and arcs. It has its region on the left, so it goes anticlockwise round
// an outline and clockwise round a hole. A circle is two halves.
type Path struct {
	Vertices []Vertex
	// Closed joins the last vertex to the first.
	Closed bool
}

// A Vertex starts a line or an arc to the next.
type Vertex struct {
	X, Y float64
	// Bulge is the tangent of a quarter of the angle that the arc turns through, to the
	// left: 0 for a line, and 1 for half a circle.
	Bulge float64
}

// Paths is the number of paths in all the layers.
func (d *Drawing) Paths() (n int) {
	for _, l := range d.Layers {
		n += len(l.Paths)
	}
	return n
}

func (v Vertex) point() point { return point{v.X, v.Y} }

// pieces is the number of lines and arcs.
func (p Path) pieces() int {
	if p.Closed {
		return len(p.Vertices)
	}
	return len(p.Vertices) - 1
}

func (p Path) piece(i int) arc {
	return arc{p.Vertices[i].point(), p.Vertices[(i+1)%len(p.Vertices)].point(), p.Vertices[i].Bulge}
}

func (p Path) isCircle() bool {
	return p.Closed && len(p.Vertices) == 2 && math.Abs(p.Vertices[0].Bulge) == 1 && p.Vertices[1].Bulge == p.Vertices[0].Bulge
}

// length writes a length or a coordinate.
func (d *Drawing) length(v float64) string {
	if d.decimals == 0 {
		return decimal(v, 12)
	}
	return decimal(v, d.decimals)
}

func decimal(v float64, places int) string {
	text := strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(v, 'f', places, 64), "0"), ".")
	if text == "-0" {
		return "0"
	}
	return text
}
