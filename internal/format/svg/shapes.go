package svg

import (
	"cmp"
	"math"
)

// A gauge reads the lengths of one element. Its first error stays.
type gauge struct {
	e     *element
	style *style
	err   error
}

func (g *gauge) length(name string, whole, otherwise float64) float64 {
	text := g.e.values[name]
	if text == "" || text == "auto" {
		return otherwise
	}
	v, err := parseLength(text, whole)
	g.note(name, err)
	return v
}

func (g *gauge) note(attribute string, err error) {
	if err != nil && g.err == nil {
		g.err = g.e.errorf("in %s, %w", attribute, err)
	}
}

func (g *gauge) point(x, y string, otherwise point) point {
	return complex(g.length(x, real(g.style.viewport), real(otherwise)), g.length(y, imag(g.style.viewport), imag(otherwise)))
}

// radii lets either stand for the other, if that is not given.
func (g *gauge) radii() (rx, ry float64) {
	given := g.point("rx", "ry", -1-1i)
	if rx, ry = real(given), imag(given); rx < 0 || ry < 0 {
		return max(rx, ry, 0), max(rx, ry, 0)
	}
	return rx, ry
}

// viewBox is not ok if there is none.
func (g *gauge) viewBox() (view box, ok bool) {
	s := scan(cmp.Or(g.e.values["viewBox"], g.e.values["viewbox"]))
	if !s.more() {
		return box{}, false
	}
	lo, size := s.point(), s.point()
	if g.note("viewBox", s.err); g.err == nil && !(real(size) > 0 && imag(size) > 0) {
		g.err = g.e.errorf("its viewBox has no area")
	}
	return box{lo, lo + size}, g.err == nil
}

func (g *gauge) transform() matrix {
	m, err := parseTransform(g.e.values["transform"])
	g.note("transform", err)
	return m
}

// shape is nil if the element is not one, or has no size.
func (g *gauge) shape() path {
	switch g.e.name {
	case "path":
		if g.e.values["d"] == "none" {
			return nil
		}
		p, err := parsePathData(g.e.values["d"])
		g.note("d", err)
		return p
	case "rect":
		rx, ry := g.radii()
		return rectangle(g.point("x", "y", 0), g.point("width", "height", 0), rx, ry)
	case "circle":
		r := g.length("r", g.style.diagonal(), 0)
		return ellipse(g.point("cx", "cy", 0), r, r)
	case "ellipse":
		rx, ry := g.radii()
		return ellipse(g.point("cx", "cy", 0), rx, ry)
	case "line":
		return path{{start: g.point("x1", "y1", 0), segments: []segment{{to: g.point("x2", "y2", 0)}}}}
	case "polyline", "polygon":
		points := scan(g.e.values["points"])
		if !points.more() {
			return nil
		}
		s := subpath{start: points.point(), closed: g.e.name == "polygon"}
		for points.more() && len(s.segments) <= maxPieces {
			s.lineTo(points.point())
		}
		g.note("points", points.err)
		return path{s}
	}
	return nil
}

func ellipse(centre point, rx, ry float64) path {
	if rx <= 0 || ry <= 0 {
		return nil
	}
	s := subpath{start: centre + complex(rx, 0), closed: true}
	s.sweep(translation(centre).after(scaling(rx, ry)), 0, 2*math.Pi)
	s.segments[len(s.segments)-1].to = s.start
	return path{s}
}

func rectangle(lo, size point, rx, ry float64) path {
	w, h := real(size), imag(size)
	if w <= 0 || h <= 0 {
		return nil
	}
	if rx, ry = min(rx, w/2), min(ry, h/2); rx == 0 || ry == 0 {
		rx, ry = 0, 0
	}
	s := subpath{start: lo + complex(rx, 0), closed: true}
	heading := -1i
	for i, centre := range []point{complex(w-rx, ry), complex(w-rx, h-ry), complex(rx, h-ry), complex(rx, ry)} {
		rounding := translation(lo + centre).after(scaling(rx, ry))
		if s.lineTo(rounding.at(heading)); rx > 0 {
			s.sweep(rounding, float64(i-1)*math.Pi/2, math.Pi/2)
		}
		heading *= 1i
	}
	return path{s}
}
