package pathsdf

import "math"

// A Point is a place in the plane.
type Point struct{ X, Y float64 }

func (p Point) plus(q Point) Point    { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point   { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(k float64) Point { return Point{p.X * k, p.Y * k} }
func (p Point) dot(q Point) float64   { return p.X*q.X + p.Y*q.Y }
func (p Point) cross(q Point) float64 { return p.X*q.Y - p.Y*q.X }
func (p Point) length() float64       { return math.Sqrt(p.dot(p)) }
func (p Point) left() Point           { return Point{-p.Y, p.X} }
func (p Point) abs() Point            { return Point{math.Abs(p.X), math.Abs(p.Y)} }

func (p Point) toward(q Point, share float64) Point { return p.plus(q.minus(p).times(share)) }

// A Path is a set of contours, each of which closes itself. The zero Path is empty, and its pen is at the origin.
type Path struct {
	curves     []curve
	start, pen Point
}

// A curve is a cubic Bézier, or the straight line between its ends.
type curve struct {
	points   [4]Point
	straight bool
}

func line(a, b Point) curve { return curve{[4]Point{a, a, b, b}, true} }

// MoveTo starts another contour.
func (p *Path) MoveTo(to Point) {
	if p.pen != p.start {
		p.LineTo(p.start)
	}
	p.start, p.pen = to, to
}

// LineTo adds a straight line.
func (p *Path) LineTo(to Point) {
	p.curves, p.pen = append(p.curves, line(p.pen, to)), to
}

// QuadTo adds a quadratic Bézier curve.
func (p *Path) QuadTo(control, to Point) {
	p.CubeTo(p.pen.toward(control, 2.0/3), to.toward(control, 2.0/3), to)
}

// CubeTo adds a cubic Bézier curve.
func (p *Path) CubeTo(control1, control2, to Point) {
	p.curves, p.pen = append(p.curves, curve{points: [4]Point{p.pen, control1, control2, to}}), to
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

// A Region is what a path fills: where it winds round an odd number of times, or else any number but zero.
type Region struct {
	Path    Path
	EvenOdd bool
	// Erases takes it away from the regions before it.
	Erases bool
}

// A box includes its edges.
type box struct{ lo, hi Point }

var noBox = box{Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}}

func (b box) with(c box) box {
	return box{Point{min(b.lo.X, c.lo.X), min(b.lo.Y, c.lo.Y)}, Point{max(b.hi.X, c.hi.X), max(b.hi.Y, c.hi.Y)}}
}

func (b box) within(c box) box {
	return box{Point{max(b.lo.X, c.lo.X), max(b.lo.Y, c.lo.Y)}, Point{min(b.hi.X, c.hi.X), min(b.hi.Y, c.hi.Y)}}
}

func (b box) moved(by Point) box { return box{b.lo.plus(by), b.hi.plus(by)} }
func (b box) centre() Point      { return b.lo.plus(b.hi).times(0.5) }
func (b box) longSide() float64  { return max(b.hi.X-b.lo.X, b.hi.Y-b.lo.Y) }
func (b box) shortSide() float64 { return min(b.hi.X-b.lo.X, b.hi.Y-b.lo.Y) }

// gapSquared is the square of the least distance between two boxes.
func (b *box) gapSquared(c *box) float64 {
	return gapSquared(c.lo.X-b.hi.X, b.lo.X-c.hi.X) + gapSquared(c.lo.Y-b.hi.Y, b.lo.Y-c.hi.Y)
}

func gapSquared(before, after float64) float64 {
	gap := min(-before, -after, 0)
	return gap * gap
}
