package svg

import (
	"bytes"
	"math"
	"math/cmplx"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A pathParser follows the commands of a path's d attribute.
type pathParser struct {
	*scanner
	path path
	// The smooth commands S and T reflect these. Each is the last control point of the command
	// before, if that was a curve of the same degree, or else its end.
	cubic, quadratic geom.Vec2
}

func parsePathData(text string) (path, error) {
	p := pathParser{scanner: scan(text)}
	var command byte
	for count := 0; p.more(); count++ {
		switch {
		case count > maxSegments:
			return nil, errTooManySegments
		case len(p.path) == 0 && p.rest[0]|0x20 != 'm':
			p.fail("M")
		case bytes.IndexByte([]byte("MmZzLlHhVvCcSsQqTtAa"), p.rest[0]) >= 0:
			command, p.rest = p.rest[0], p.rest[1:]
		case command|0x20 == 'z':
			p.fail("a command")
		case command|0x20 == 'm':
			command -= 'm' - 'l'
		}
		if p.err == nil {
			p.parseCommand(command)
		}
	}
	return p.path, p.err
}

func (p *pathParser) parseCommand(command byte) {
	var from, origin geom.Vec2
	if len(p.path) > 0 {
		from = p.path[len(p.path)-1].end()
	}
	if command >= 'a' {
		origin = from
	}
	next := func() geom.Vec2 { return origin.Add(p.point()) }
	command |= 0x20 // to lower case
	switch {
	case command == 'm':
		p.path = append(p.path, subpath{start: next()})
	case command != 'z' && p.path[len(p.path)-1].closed:
		p.path = append(p.path, subpath{start: from})
	}
	s := &p.path[len(p.path)-1]
	switch command {
	case 'z':
		s.closed = true
	case 'l':
		s.lineTo(next())
	case 'h':
		s.lineTo(geom.XY(origin.X+p.number(), from.Y))
	case 'v':
		s.lineTo(geom.XY(from.X, origin.Y+p.number()))
	case 'a':
		s.arcTo(p.point(), p.number(), p.flag(), p.flag(), next())
	case 'c', 's':
		first := from.Scale(2).Sub(p.cubic)
		if command == 'c' {
			first = next()
		}
		p.cubic = next()
		p.quadratic = next()
		s.curveTo(first, p.cubic, p.quadratic)
		return
	case 'q', 't':
		p.quadratic = from.Scale(2).Sub(p.quadratic)
		if command == 'q' {
			p.quadratic = next()
		}
		p.cubic = next()
		s.curveTo(from.Lerp(p.quadratic, 2.0/3), p.cubic.Lerp(p.quadratic, 2.0/3), p.cubic)
		return
	}
	p.cubic, p.quadratic = s.end(), s.end()
}

// arcTo converts an arc from SVG's endpoint form to its centre and angles. It works in the space
// where the ellipse is the unit circle. Radii that are too short to reach are scaled up.
func (s *subpath) arcTo(radii geom.Vec2, degrees float64, large, positive bool, to geom.Vec2) {
	from, rx, ry := s.end(), math.Abs(radii.X), math.Abs(radii.Y)
	if from == to {
		return
	}
	// half is half of the chord, and centre is measured from the chord's middle.
	half := asComplex(scaling(1/rx, 1/ry).after(rotation(-degrees)).applyToVector(to.Sub(from))) / 2
	reach := cmplx.Abs(half)
	if !(reach > 1e-9 && reach < math.Inf(1)) {
		s.lineTo(to)
		return
	}
	scaled := func(c complex128, k float64) complex128 { return complex(real(c)*k, imag(c)*k) }
	if reach > 1 {
		rx, ry, half, reach = rx*reach, ry*reach, scaled(half, 1/reach), 1
	}
	angle, centre := 2*math.Asin(reach), scaled(scaled(half, 1/cmplx.Abs(half))*1i, math.Sqrt(1-reach*reach))
	if large {
		angle, centre = 2*math.Pi-angle, -centre
	}
	if !positive {
		angle, centre = -angle, -centre
	}
	ellipse := translation(from.Add(to).Scale(0.5)).after(rotation(degrees)).after(scaling(rx, ry))
	s.appendArc(ellipse.after(translation(geom.XY(real(centre), imag(centre)))), cmplx.Phase(-half-centre), angle)
	s.segments[len(s.segments)-1].to = to
}
