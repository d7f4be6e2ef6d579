package svg

import (
	"cmp"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// attributes reads the geometry of one element. It keeps its first error.
type attributes struct {
	e     *element
	style *style
	err   error
}

// length takes a percentage to be of whole.
func (attrs *attributes) length(name string, whole, otherwise float64) float64 {
	text := attrs.e.values[name]
	if text == "" || text == "auto" {
		return otherwise
	}
	v, err := parseLength(text, whole)
	attrs.note(name, err)
	return v
}

func (attrs *attributes) note(attribute string, err error) {
	if err != nil && attrs.err == nil {
		attrs.err = attrs.e.errorf("in %s, %w", attribute, err)
	}
}

// point reads two lengths, each 0 if it is not given.
func (attrs *attributes) point(x, y string) geom.Vec2 { return attrs.pointOr(x, y, geom.Vec2{}) }

func (attrs *attributes) pointOr(x, y string, otherwise geom.Vec2) geom.Vec2 {
	return geom.XY(attrs.length(x, attrs.style.viewport.X, otherwise.X), attrs.length(y, attrs.style.viewport.Y, otherwise.Y))
}

// radii lets either stand for the other, if that is not given.
func (attrs *attributes) radii() (rx, ry float64) {
	given := attrs.pointOr("rx", "ry", geom.XY(-1, -1))
	rx, ry = given.X, given.Y
	if rx < 0 || ry < 0 {
		return max(rx, ry, 0), max(rx, ry, 0)
	}
	return rx, ry
}

// viewBox is not ok if there is none.
func (attrs *attributes) viewBox() (view geom.Box2, ok bool) {
	s := scan(cmp.Or(attrs.e.values["viewBox"], attrs.e.values["viewbox"]))
	if !s.more() {
		return geom.Box2{}, false
	}
	lo, size := s.point(), s.point()
	attrs.note("viewBox", s.err)
	if attrs.err == nil && !(size.X > 0 && size.Y > 0) {
		attrs.err = attrs.e.errorf("its viewBox has no area")
	}
	return geom.Box2{Lo: lo, Hi: lo.Add(size)}, attrs.err == nil
}

func (attrs *attributes) transform() affine {
	m, err := parseTransform(attrs.e.values["transform"])
	attrs.note("transform", err)
	return m
}

// shape is nil if the element is not one, or has no size.
func (attrs *attributes) shape() path {
	switch attrs.e.name {
	case "path":
		if attrs.e.values["d"] == "none" {
			return nil
		}
		p, err := parsePathData(attrs.e.values["d"])
		attrs.note("d", err)
		return p
	case "rect":
		rx, ry := attrs.radii()
		return rectangle(attrs.point("x", "y"), attrs.point("width", "height"), rx, ry)
	case "circle":
		r := attrs.length("r", attrs.style.diagonal(), 0)
		return ellipse(attrs.point("cx", "cy"), r, r)
	case "ellipse":
		rx, ry := attrs.radii()
		return ellipse(attrs.point("cx", "cy"), rx, ry)
	case "line":
		return path{{start: attrs.point("x1", "y1"), segments: []segment{{to: attrs.point("x2", "y2")}}}}
	case "polyline", "polygon":
		points := scan(attrs.e.values["points"])
		if !points.more() {
			return nil
		}
		s := subpath{start: points.point(), closed: attrs.e.name == "polygon"}
		for points.more() && len(s.segments) <= maxSegments {
			s.lineTo(points.point())
		}
		attrs.note("points", points.err)
		return path{s}
	}
	return nil
}

func ellipse(centre geom.Vec2, rx, ry float64) path {
	if rx <= 0 || ry <= 0 {
		return nil
	}
	s := subpath{start: centre.Add(geom.XY(rx, 0)), closed: true}
	s.appendArc(translation(centre).after(scaling(rx, ry)), 0, 2*math.Pi)
	s.segments[len(s.segments)-1].to = s.start
	return path{s}
}

func rectangle(lo, size geom.Vec2, rx, ry float64) path {
	w, h := size.X, size.Y
	if w <= 0 || h <= 0 {
		return nil
	}
	rx, ry = min(rx, w/2), min(ry, h/2)
	if rx == 0 || ry == 0 {
		rx, ry = 0, 0
	}
	s := subpath{start: lo.Add(geom.XY(rx, 0)), closed: true}
	outwards := geom.XY(0, -1)
	for i, centre := range []geom.Vec2{geom.XY(w-rx, ry), geom.XY(w-rx, h-ry), geom.XY(rx, h-ry), geom.XY(rx, ry)} {
		rounding := translation(lo.Add(centre)).after(scaling(rx, ry))
		s.lineTo(rounding.apply(outwards))
		if rx > 0 {
			s.appendArc(rounding, float64(i-1)*math.Pi/2, math.Pi/2)
		}
		outwards = outwards.Perp()
	}
	return path{s}
}
