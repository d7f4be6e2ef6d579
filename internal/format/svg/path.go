package svg

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A segment is a line, or a cubic Bézier curve, from where the one before it ended.
type segment struct {
	control [2]geom.Vec2
	to      geom.Vec2
	curved  bool
}

type subpath struct {
	start    geom.Vec2
	segments []segment
	closed   bool
}

func (s *subpath) end() geom.Vec2 {
	if len(s.segments) == 0 || s.closed {
		return s.start
	}
	return s.segments[len(s.segments)-1].to
}

func (s *subpath) lineTo(p geom.Vec2) { s.segments = append(s.segments, segment{to: p}) }

func (s *subpath) curveTo(a, b, p geom.Vec2) {
	s.segments = append(s.segments, segment{[2]geom.Vec2{a, b}, p, true})
}

// appendArc adds an arc of an ellipse, which is given as a transform of the unit circle. It starts
// at one angle and turns by another. It is cubic Béziers of up to 45° each, which keep within
// 5 millionths of the radius.
func (s *subpath) appendArc(ellipse affine, from, by float64) {
	pieces := math.Ceil(math.Abs(by) / (math.Pi/4 + 1e-9))
	if !(pieces >= 1) {
		s.lineTo(ellipse.apply(direction(from)))
		return
	}
	handle := 4.0 / 3 * math.Tan(by/pieces/4)
	for i := 0.0; i < pieces; i++ {
		a, b := direction(from+by*i/pieces), direction(from+by*(i+1)/pieces)
		s.curveTo(ellipse.apply(alongAndAcross(a, handle)), ellipse.apply(alongAndAcross(b, -handle)), ellipse.apply(b))
	}
}

func (s *subpath) reversed() subpath {
	back := subpath{start: s.start, segments: make([]segment, len(s.segments))}
	for i, seg := range s.segments {
		back.segments[len(s.segments)-1-i] = segment{[2]geom.Vec2{seg.control[1], seg.control[0]}, back.start, seg.curved}
		back.start = seg.to
	}
	return back
}

// A vertex is a point of a flattened subpath. A smooth one lies within a curve.
type vertex struct {
	at     geom.Vec2
	smooth bool
}

// flatten turns curves into lines, at equal steps of the parameter whose number is from Wang's
// formula. It repeats no point, except that a closed subpath ends with its start.
func (s *subpath) flatten(tolerance float64) []vertex {
	vertices := []vertex{{at: s.start}}
	add := func(c vertex) {
		if last := &vertices[len(vertices)-1]; length(c.at.Sub(last.at)) > tolerance/1000 {
			vertices = append(vertices, c)
		} else {
			last.smooth = last.smooth && c.smooth
		}
	}
	from := s.start
	for _, seg := range s.segments {
		if a, b := seg.control[0], seg.control[1]; seg.curved {
			bend := max(length(from.Sub(a.Scale(2)).Add(b)), length(a.Sub(b.Scale(2)).Add(seg.to)))
			const most = 256
			pieces := min(math.Ceil(math.Sqrt(0.75*bend/tolerance)), most)
			for i := 1.0; i < pieces; i++ {
				t := i / pieces
				middle := a.Lerp(b, t)
				add(vertex{from.Lerp(a, t).Lerp(middle, t).Lerp(middle.Lerp(b.Lerp(seg.to, t), t), t), true})
			}
		}
		add(vertex{at: seg.to})
		from = seg.to
	}
	if s.closed {
		add(vertex{at: s.start})
	}
	return vertices
}

type path []subpath

func (p path) transformed(m affine) path {
	moved := make(path, len(p))
	for i, s := range p {
		moved[i] = subpath{m.apply(s.start), make([]segment, len(s.segments)), s.closed}
		for j, seg := range s.segments {
			moved[i].segments[j] = segment{[2]geom.Vec2{m.apply(seg.control[0]), m.apply(seg.control[1])}, m.apply(seg.to), seg.curved}
		}
	}
	return moved
}

// segmentCount counts the move that starts each subpath too.
func (p path) segmentCount() (n int) {
	for _, s := range p {
		n += 1 + len(s.segments)
	}
	return n
}

// bounds is right to about a thousandth. It leaves out moves that draw nothing.
func (p path) bounds() geom.Box2 {
	b := geom.EmptyBox2()
	for _, s := range p {
		rough := geom.EmptyBox2().With(s.start)
		for _, seg := range s.segments {
			rough = rough.With(seg.to)
			if seg.curved {
				rough = rough.With(seg.control[0]).With(seg.control[1])
			}
		}
		size := rough.LongSide()
		if !(size < math.Inf(1)) {
			return geom.Box2{}.Grown(math.Inf(1))
		}
		if len(s.segments) > 0 || s.closed {
			for _, c := range s.flatten(size / 1000) {
				b = b.With(c.at)
			}
		}
	}
	return b
}

// isAlignedRect reports whether p is a rectangle with its sides along the axes.
func (p path) isAlignedRect() bool {
	if len(p) != 1 {
		return false
	}
	size, from, twiceArea := p.bounds().Size(), p[0].start, 0.0
	for _, seg := range p[0].segments {
		if seg.curved {
			return false
		}
		twiceArea += from.Sub(p[0].start).Cross(seg.to.Sub(p[0].start))
		from = seg.to
	}
	return math.Abs(twiceArea) > 1.9999*size.X*size.Y
}
