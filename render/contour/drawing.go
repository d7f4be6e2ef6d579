package contour

import (
	"cmp"
	"image/color"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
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

	// decimals is how many places of a coordinate are significant. It is 0 unless [Trace] made the drawing.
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

func (v Vertex) point() geom.Vec2 { return geom.XY(v.X, v.Y) }

// arcCount counts a line as an arc with no bulge.
func (p Path) arcCount() int {
	if p.Closed {
		return len(p.Vertices)
	}
	return len(p.Vertices) - 1
}

func (p Path) arc(i int) arc {
	return arc{p.Vertices[i].point(), p.Vertices[(i+1)%len(p.Vertices)].point(), p.Vertices[i].Bulge}
}

func (p Path) isCircle() bool {
	return p.Closed && len(p.Vertices) == 2 && math.Abs(p.Vertices[0].Bulge) == 1 && p.Vertices[1].Bulge == p.Vertices[0].Bulge
}

// places is the number of decimal places to write.
func (d *Drawing) places() int { return cmp.Or(d.decimals, 12) }
