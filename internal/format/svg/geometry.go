package svg

import (
	"math"
	"math/cmplx"
)

// A point is x + iy, so that a product turns it.
type point = complex128

func scaled(p point, k float64) point { return complex(real(p)*k, imag(p)*k) }
func mix(a, b point, t float64) point { return a + scaled(b-a, t) }
func unit(p point) point              { return scaled(p, 1/cmplx.Abs(p)) }

// A matrix says where the two axes and the origin go.
type matrix struct{ x, y, origin point }

var identity = matrix{x: 1, y: 1i}

func translation(by point) matrix   { return matrix{1, 1i, by} }
func scaling(x, y float64) matrix   { return matrix{x: complex(x, 0), y: complex(0, y)} }
func (m matrix) turn(v point) point { return scaled(m.x, real(v)) + scaled(m.y, imag(v)) }
func (m matrix) at(p point) point   { return m.turn(p) + m.origin }

func rotation(degrees float64) matrix {
	x := cmplx.Rect(1, degrees*math.Pi/180)
	return matrix{x: x, y: x * 1i}
}

// after is first, and then m.
func (m matrix) after(first matrix) matrix {
	return matrix{m.turn(first.x), m.turn(first.y), m.at(first.origin)}
}

// stretch is about the most that m lengthens anything by.
func (m matrix) stretch() float64 { return max(cmplx.Abs(m.x), cmplx.Abs(m.y)) }

type box struct{ lo, hi point }

var noBox = box{complex(math.Inf(1), math.Inf(1)), complex(math.Inf(-1), math.Inf(-1))}

func (b box) with(p point) box {
	return box{
		complex(min(real(b.lo), real(p)), min(imag(b.lo), imag(p))),
		complex(max(real(b.hi), real(p)), max(imag(b.hi), imag(p))),
	}
}

func (b box) size() point   { return b.hi - b.lo }
func (b box) side() float64 { return max(real(b.size()), imag(b.size())) }

// holds allows for rounding, and for the half of a thin stroke that lies over an edge.
func (b box) holds(inner box) bool {
	slack := b.side() / 200
	below, above := b.lo-inner.lo, inner.hi-b.hi
	return max(real(below), imag(below), real(above), imag(above)) <= slack
}

// A segment is a line, or a cubic Bézier curve, from where the one before it ended.
type segment struct {
	control [2]point
	to      point
	curved  bool
}

type subpath struct {
	start    point
	segments []segment
	closed   bool
}

func (s *subpath) end() point {
	if len(s.segments) == 0 || s.closed {
		return s.start
	}
	return s.segments[len(s.segments)-1].to
}

func (s *subpath) lineTo(p point) { s.segments = append(s.segments, segment{to: p}) }

func (s *subpath) curveTo(a, b, p point) {
	s.segments = append(s.segments, segment{[2]point{a, b}, p, true})
}

// sweep follows the image of the unit circle from an angle, to within 5 millionths of its radius.
func (s *subpath) sweep(ellipse matrix, from, by float64) {
	pieces := math.Ceil(math.Abs(by) / (math.Pi/4 + 1e-9))
	if !(pieces >= 1) {
		s.lineTo(ellipse.at(cmplx.Rect(1, from)))
		return
	}
	handle := complex(1, 4.0/3*math.Tan(by/pieces/4))
	for i := 0.0; i < pieces; i++ {
		a, b := cmplx.Rect(1, from+by*i/pieces), cmplx.Rect(1, from+by*(i+1)/pieces)
		s.curveTo(ellipse.at(a*handle), ellipse.at(b*cmplx.Conj(handle)), ellipse.at(b))
	}
}

func (s *subpath) reversed() subpath {
	back := subpath{start: s.start, segments: make([]segment, len(s.segments))}
	for i, seg := range s.segments {
		back.segments[len(s.segments)-1-i] = segment{[2]point{seg.control[1], seg.control[0]}, back.start, seg.curved}
		back.start = seg.to
	}
	return back
}

// A corner is a vertex of a flattened subpath. A smooth one lies within a curve.
type corner struct {
	at     point
	smooth bool
}

// flatten repeats no point, except that a closed subpath ends with its start.
func (s *subpath) flatten(tolerance float64) []corner {
	corners := []corner{{at: s.start}}
	add := func(c corner) {
		if last := &corners[len(corners)-1]; cmplx.Abs(c.at-last.at) > tolerance/1000 {
			corners = append(corners, c)
		} else {
			last.smooth = last.smooth && c.smooth
		}
	}
	from := s.start
	for _, seg := range s.segments {
		if a, b := seg.control[0], seg.control[1]; seg.curved {
			bend := max(cmplx.Abs(from-2*a+b), cmplx.Abs(a-2*b+seg.to))
			const most = 256
			pieces := min(math.Ceil(math.Sqrt(0.75*bend/tolerance)), most)
			for i := 1.0; i < pieces; i++ {
				t := i / pieces
				middle := mix(a, b, t)
				add(corner{mix(mix(mix(from, a, t), middle, t), mix(middle, mix(b, seg.to, t), t), t), true})
			}
		}
		add(corner{at: seg.to})
		from = seg.to
	}
	if s.closed {
		add(corner{at: s.start})
	}
	return corners
}

type path []subpath

func (p path) transformed(m matrix) path {
	moved := make(path, len(p))
	for i, s := range p {
		moved[i] = subpath{m.at(s.start), make([]segment, len(s.segments)), s.closed}
		for j, seg := range s.segments {
			moved[i].segments[j] = segment{[2]point{m.at(seg.control[0]), m.at(seg.control[1])}, m.at(seg.to), seg.curved}
		}
	}
	return moved
}

func (p path) pieces() (n int) {
	for _, s := range p {
		n += 1 + len(s.segments)
	}
	return n
}

// bounds is right to about a thousandth. It leaves out moves that draw nothing.
func (p path) bounds() box {
	b := noBox
	for _, s := range p {
		rough := noBox.with(s.start)
		for _, seg := range s.segments {
			rough = rough.with(seg.to)
			if seg.curved {
				rough = rough.with(seg.control[0]).with(seg.control[1])
			}
		}
		if size := rough.side(); !(size < math.Inf(1)) {
			return box{-noBox.lo, noBox.lo}
		} else if len(s.segments) > 0 || s.closed {
			for _, c := range s.flatten(size / 1000) {
				b = b.with(c.at)
			}
		}
	}
	return b
}

// isUpright reports whether p is a rectangle with its sides along the axes.
func (p path) isUpright() bool {
	if len(p) != 1 {
		return false
	}
	size, from, twiceArea := p.bounds().size(), p[0].start, 0.0
	for _, seg := range p[0].segments {
		if seg.curved {
			return false
		}
		twiceArea += imag(cmplx.Conj(from-p[0].start) * (seg.to - p[0].start))
		from = seg.to
	}
	return math.Abs(twiceArea) > 1.9999*real(size)*imag(size)
}
