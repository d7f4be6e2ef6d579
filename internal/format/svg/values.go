package svg

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A scanner reads lists of numbers. It keeps its first error, which ends the text.
type scanner struct {
	rest []byte
	err  error
}

func scan(text string) *scanner { return &scanner{rest: []byte(text)} }

// more skips separators, and reports whether anything follows.
func (s *scanner) more() bool {
	for len(s.rest) > 0 && (parse.IsWhitespace(s.rest[0]) || s.rest[0] == ',') {
		s.rest = s.rest[1:]
	}
	return len(s.rest) > 0
}

func (s *scanner) fail(wanted string) {
	switch {
	case s.err != nil:
	case len(s.rest) == 0:
		s.err = fmt.Errorf("it ends where %s should be", wanted)
	default:
		s.err = fmt.Errorf("expected %s at %.20q", wanted, s.rest)
	}
	s.rest = nil
}

func (s *scanner) number() float64 {
	s.more()
	n := parse.Number(s.rest)
	v, err := strconv.ParseFloat(string(s.rest[:n]), 64)
	if err != nil {
		s.fail("a number")
		return 0
	}
	s.rest = s.rest[n:]
	if len(s.rest) > 0 && s.rest[0] == '.' && parse.Number(s.rest) == 0 {
		s.rest = s.rest[1:] // as in "5."
	}
	return v
}

func (s *scanner) point() geom.Vec2 {
	x := s.number()
	return geom.XY(x, s.number())
}

// flag reads one of an arc's flags, which needs no separator after it.
func (s *scanner) flag() bool {
	if !s.more() || s.rest[0] != '0' && s.rest[0] != '1' {
		s.fail("0 or 1")
		return false
	}
	set := s.rest[0] == '1'
	s.rest = s.rest[1:]
	return set
}

// pixel is in millimetres.
const pixel = 25.4 / 96

// pixelsIn has the units of length. An em is that of the default font.
var pixelsIn = map[string]float64{
	"": 1, "px": 1, "mm": 1 / pixel, "cm": 10 / pixel, "in": 96, "pt": 96.0 / 72, "pc": 16, "q": 0.25 / pixel,
	"em": 16, "rem": 16, "ex": 8,
}

var degreesIn = map[string]float64{"": 1, "deg": 1, "rad": 180 / math.Pi, "grad": 0.9, "turn": 360}

// quantity reads a number with one of the units, or a percentage of whole.
func (s *scanner) quantity(units map[string]float64, whole float64) float64 {
	v, n := s.number(), 0
	for n < len(s.rest) && (s.rest[n] == '%' || s.rest[n]|0x20 >= 'a' && s.rest[n]|0x20 <= 'z') {
		n++
	}
	name := strings.ToLower(string(s.rest[:n]))
	size, ok := units[name]
	if name == "%" {
		size = whole / 100
	} else if !ok {
		s.fail("a known unit")
		return 0
	}
	s.rest = s.rest[n:]
	return v * size
}

func parseLength(text string, whole float64) (float64, error) {
	s := scan(text)
	v := s.quantity(pixelsIn, whole)
	if s.more() {
		s.fail("nothing more")
	}
	return v, s.err
}

func parseTransform(text string) (affine, error) {
	m := identity
	for text = strings.TrimSpace(text); text != "" && text != "none"; text = strings.TrimLeft(text, ", \t\n") {
		call, rest, closed := strings.Cut(text, ")")
		name, list, opened := strings.Cut(call, "(")
		if !opened || !closed {
			return m, fmt.Errorf("expected a name and brackets at %.20q", text)
		}
		name, text = strings.ToLower(strings.TrimSpace(name)), rest
		var args []float64
		s := scan(list)
		for s.more() {
			if len(args) == 0 && (name == "rotate" || strings.HasPrefix(name, "skew")) {
				args = append(args, s.quantity(degreesIn, 0))
			} else {
				args = append(args, s.quantity(pixelsIn, 0))
			}
		}
		if s.err != nil {
			return m, s.err
		}
		step, ok := transformStep(name, args)
		if !ok || strings.Contains(list, "%") {
			return m, fmt.Errorf("%.40q is not understood", call+")")
		}
		m = m.after(step)
	}
	return m, nil
}

func transformStep(name string, args []float64) (m affine, ok bool) {
	var v [6]float64
	n := len(args)
	copy(v[:], args)
	switch name {
	case "matrix":
		return affine{geom.XY(v[0], v[1]), geom.XY(v[2], v[3]), geom.XY(v[4], v[5])}, n == 6
	case "translate", "translatex":
		return translation(geom.XY(v[0], v[1])), n == 1 || n == 2
	case "translatey":
		return translation(geom.XY(0, v[0])), n == 1
	case "scale":
		if n == 1 {
			v[1] = v[0]
		}
		return scaling(v[0], v[1]), n == 1 || n == 2
	case "rotate":
		about := geom.XY(v[1], v[2])
		return translation(about).after(rotation(v[0])).after(translation(about.Scale(-1))), n == 1 || n == 3
	case "skewx":
		return affine{x: identity.x, y: geom.XY(math.Tan(v[0]*math.Pi/180), 1)}, n == 1
	case "skewy":
		return affine{x: geom.XY(1, math.Tan(v[0]*math.Pi/180)), y: identity.y}, n == 1
	}
	return m, false
}

// viewBoxTransform puts a viewBox in a viewport, as preserveAspectRatio says.
func viewBoxTransform(view, port geom.Box2, preserve string) affine {
	x, y := port.Size().X/view.Size().X, port.Size().Y/view.Size().Y
	switch {
	case strings.Contains(preserve, "none"):
	case strings.Contains(preserve, "slice"):
		x, y = max(x, y), max(x, y)
	default:
		x, y = min(x, y), min(x, y)
	}
	share := func(axis string) float64 {
		switch {
		case strings.Contains(preserve, axis+"Min"):
			return 0
		case strings.Contains(preserve, axis+"Max"):
			return 1
		}
		return 0.5
	}
	m := scaling(x, y)
	spare := port.Size().Sub(m.applyToVector(view.Size()))
	m.origin = port.Lo.Sub(m.applyToVector(view.Lo)).Add(scaling(share("x"), share("Y")).applyToVector(spare))
	return m
}
