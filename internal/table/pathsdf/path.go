package pathsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A Path is a set of contours, each of which closes itself. The zero Path is empty, and its pen is at the origin.
type Path struct {
	curves     []curve
	start, pen geom.Vec2
}

// A curve is a cubic Bézier, or the straight line between its ends, or with a bulge the shallow arc between them.
type curve struct {
	points   [4]geom.Vec2
	straight bool
	bulge    float64
}

func line(a, b geom.Vec2) curve { return curve{points: [4]geom.Vec2{a, a, b, b}, straight: true} }

// MoveTo starts another contour.
func (p *Path) MoveTo(to geom.Vec2) {
	if p.pen != p.start {
		p.LineTo(p.start)
	}
	p.start, p.pen = to, to
}

// LineTo adds a straight line.
func (p *Path) LineTo(to geom.Vec2) {
	p.curves, p.pen = append(p.curves, line(p.pen, to)), to
}

// ArcTo adds a circular arc. Its bulge is the tangent of a quarter of the angle that it turns through, to the left.
func (p *Path) ArcTo(to geom.Vec2, bulge float64) {
	switch {
	case bulge == 0:
		p.LineTo(to)
	case math.Abs(bulge) > math.Tan(maxHalfTurn/2):
		half := bulge / (1 + math.Sqrt(1+bulge*bulge))
		p.ArcTo(p.pen.Lerp(to, 0.5).Sub(to.Sub(p.pen).Perp().Scale(bulge/2)), half)
		p.ArcTo(to, half)
	default:
		p.curves, p.pen = append(p.curves, curve{points: line(p.pen, to).points, bulge: bulge}), to
	}
}

// QuadTo adds a quadratic Bézier curve.
func (p *Path) QuadTo(control, to geom.Vec2) {
	p.CubeTo(p.pen.Lerp(control, 2.0/3), to.Lerp(control, 2.0/3), to)
}

// CubeTo adds a cubic Bézier curve.
func (p *Path) CubeTo(control1, control2, to geom.Vec2) {
	p.curves, p.pen = append(p.curves, curve{points: [4]geom.Vec2{p.pen, control1, control2, to}}), to
}

// closed yields the curves, with the line that closes the last contour.
func (p *Path) closed(yield func(curve) bool) {
	for _, c := range p.curves {
		if !yield(c) {
			return
		}
	}
	if p.pen != p.start {
		yield(line(p.pen, p.start))
	}
}

// A Region is what a path fills, by the even-odd rule or else by the nonzero winding rule.
type Region struct {
	Path    Path
	EvenOdd bool
	// Erases takes it away from the regions before it.
	Erases bool
}
