package svg

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A style is what an element passes on to those within it.
type style struct {
	fill, stroke, color                         paint
	fillOpacity, strokeOpacity, opacity         float64
	evenOdd, invisible, hasMarkers, strokeFirst bool
	stroker                                     stroker

	toPage   affine    // from the element's units to millimetres
	viewport geom.Vec2 // its size, which percentages are of
}

var initialStyle = style{
	fill: paint{alpha: 1}, color: paint{alpha: 1},
	fillOpacity: 1, strokeOpacity: 1, opacity: 1,
	stroker: stroker{width: 1, miterLimit: 4, cap: "butt", join: "miter"},
}

// diagonal is what a percentage is of, where it has no direction.
func (s *style) diagonal() float64 {
	return math.Hypot(s.viewport.X, s.viewport.Y) / math.Sqrt2
}

// inherited lists how each property changes a style, if its value is valid.
var inherited = []struct {
	name string
	set  func(s *style, value string) (ok bool)
}{
	{"fill", func(s *style, v string) (ok bool) { s.fill, ok = parsePaint(v); return ok }},
	{"stroke", func(s *style, v string) (ok bool) { s.stroke, ok = parsePaint(v); return ok }},
	{"color", func(s *style, v string) (ok bool) { s.color, ok = parsePaint(v); return ok }},
	{"fill-opacity", func(s *style, v string) bool { return setLength(&s.fillOpacity, v, 1) }},
	{"stroke-opacity", func(s *style, v string) bool { return setLength(&s.strokeOpacity, v, 1) }},
	{"opacity", func(s *style, v string) bool {
		outer := s.opacity
		ok := setLength(&s.opacity, v, 1)
		s.opacity = outer * min(s.opacity, 1)
		return ok
	}},
	{"fill-rule", func(s *style, v string) bool {
		s.evenOdd = strings.EqualFold(v, "evenodd")
		return s.evenOdd || strings.EqualFold(v, "nonzero")
	}},
	{"visibility", func(s *style, v string) bool {
		s.invisible = strings.EqualFold(v, "hidden") || strings.EqualFold(v, "collapse")
		return true
	}},
	{"paint-order", func(s *style, v string) bool {
		beforeFill, _, _ := strings.Cut(v, "fill")
		s.strokeFirst = strings.Contains(beforeFill, "stroke")
		return true
	}},
	{"stroke-width", func(s *style, v string) bool { return setLength(&s.stroker.width, v, s.diagonal()) }},
	{"stroke-miterlimit", func(s *style, v string) bool { return setLength(&s.stroker.miterLimit, v, 1) }},
	{"stroke-linecap", func(s *style, v string) bool { return setWord(&s.stroker.cap, v, "butt", "round", "square") }},
	{"stroke-linejoin", func(s *style, v string) bool { return setWord(&s.stroker.join, v, "miter", "round", "bevel") }},
	{"stroke-dasharray", (*style).setDashes},
	{"stroke-dashoffset", func(s *style, v string) bool {
		offset, err := parseLength(v, s.diagonal())
		s.stroker.dashOffset = offset
		return err == nil
	}},
	{"marker", setHasMarkers}, {"marker-start", setHasMarkers}, {"marker-mid", setHasMarkers}, {"marker-end", setHasMarkers},
}

// uninherited are the other properties that a style sheet may set.
var uninherited = []string{
	"display", "transform", "transform-origin", "clip-path", "mask", "filter", "vector-effect",
	"stop-opacity", "-inkscape-stroke",
}

func isProperty(name string) bool {
	for _, p := range inherited {
		if p.name == name {
			return true
		}
	}
	return slices.Contains(uninherited, name)
}

// restyle applies an element's properties to the style that it inherits. It passes over an invalid
// value, as browsers do.
func (r *reader) restyle(s style, e *element) style {
	for _, p := range inherited {
		value := e.values[p.name]
		if value == "" || value == "inherit" || value == "unset" || value == "null" {
			continue
		}
		if changed := s; p.set(&changed, value) {
			s = changed
		} else {
			r.warn(e, fmt.Sprintf("%s %.20q is not understood", p.name, value))
		}
	}
	return s
}

func setLength(to *float64, text string, whole float64) bool {
	v, err := parseLength(text, whole)
	*to = v
	return err == nil && v >= 0
}

func setWord(to *string, text string, words ...string) bool {
	*to = strings.ToLower(text)
	return slices.Contains(words, *to)
}

func setHasMarkers(s *style, value string) bool {
	s.hasMarkers = s.hasMarkers || value != "none"
	return true
}

func (s *style) setDashes(text string) bool {
	s.stroker.dashes = nil
	if text == "none" {
		return true
	}
	var dashes []float64
	list := scan(text)
	for list.more() {
		dashes = append(dashes, list.quantity(pixelsIn, s.diagonal()))
	}
	if list.err != nil || len(dashes) == 0 || slices.Min(dashes) < 0 {
		return false
	}
	if slices.Max(dashes) > 0 {
		s.stroker.dashes = slices.Repeat(dashes, 1+len(dashes)%2)
	}
	return true
}
