package svg

import (
	"bytes"
	"math"
	"math/cmplx"
)

// A pen follows the commands of a path's d attribute.
type pen struct {
	*scanner
	path path
	// The last control point of the command before, if it was of that degree, or else its end.
	cubic, quadratic point
}

func parsePathData(text string) (path, error) {
	p := pen{scanner: scan(text)}
	var command byte
	for pieces := 0; p.more(); pieces++ {
		switch {
		case pieces > maxPieces:
			return nil, errTooManyPieces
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
			p.follow(command)
		}
	}
	return p.path, p.err
}

func (p *pen) follow(command byte) {
	var from, origin point
	if len(p.path) > 0 {
		from = p.path[len(p.path)-1].end()
	}
	if command >= 'a' {
		origin = from
	}
	next := func() point { return origin + p.point() }
	switch command |= 0x20; {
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
		s.lineTo(complex(real(origin)+p.number(), imag(from)))
	case 'v':
		s.lineTo(complex(real(from), imag(origin)+p.number()))
	case 'a':
		s.arcTo(p.point(), p.number(), p.flag(), p.flag(), next())
	case 'c', 's':
		first := 2*from - p.cubic
		if command == 'c' {
			first = next()
		}
		p.cubic = next()
		p.quadratic = next()
		s.curveTo(first, p.cubic, p.quadratic)
		return
	case 'q', 't':
		if p.quadratic = 2*from - p.quadratic; command == 'q' {
			p.quadratic = next()
		}
		p.cubic = next()
		s.curveTo(mix(from, p.quadratic, 2.0/3), mix(p.cubic, p.quadratic, 2.0/3), p.cubic)
		return
	}
	p.cubic, p.quadratic = s.end(), s.end()
}

// arcTo works where the ellipse is the unit circle. Radii that are too short to reach are scaled up.
func (s *subpath) arcTo(radii point, degrees float64, large, positive bool, to point) {
	from, rx, ry := s.end(), math.Abs(real(radii)), math.Abs(imag(radii))
	if from == to {
		return
	}
	half := scaling(1/rx, 1/ry).after(rotation(-degrees)).turn(to-from) / 2
	reach := cmplx.Abs(half)
	if !(reach > 1e-9 && reach < math.Inf(1)) {
		s.lineTo(to)
		return
	}
	if reach > 1 {
		rx, ry, half, reach = rx*reach, ry*reach, unit(half), 1
	}
	angle, centre := 2*math.Asin(reach), scaled(unit(half)*1i, math.Sqrt(1-reach*reach))
	if large {
		angle, centre = 2*math.Pi-angle, -centre
	}
	if !positive {
		angle, centre = -angle, -centre
	}
	ellipse := translation((from + to) / 2).after(rotation(degrees)).after(scaling(rx, ry)).after(translation(centre))
	s.sweep(ellipse, cmplx.Phase(-half-centre), angle)
	s.segments[len(s.segments)-1].to = to
}
