package svg

import (
	"encoding/hex"
	"math"
	"strings"

	"golang.org/x/image/colornames"
)

// A color is red, green and blue from 0 to 1.
type color [3]float64

var white = color{1, 1, 1}

func (c color) isNear(other color) bool {
	return max(math.Abs(c[0]-other[0]), math.Abs(c[1]-other[1]), math.Abs(c[2]-other[2])) < 0.07
}

type paint struct {
	color color
	alpha float64 // 0 for none
	// current stands for the color property, and server is the id of a gradient or pattern.
	current bool
	server  string
}

// parsePaint takes a colour that it cannot work out, such as a variable, to be black.
func parsePaint(text string) (p paint, ok bool) {
	if id, ok := reference(text); ok {
		return paint{alpha: 1, server: id}, true
	}
	text, _, _ = strings.Cut(strings.ToLower(text), " icc-color")
	function, list, isCall := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	named, isNamed := colornames.Map[text]
	switch {
	case text == "none", text == "transparent":
		return paint{}, true
	case text == "currentcolor", strings.HasPrefix(text, "context-"):
		return paint{alpha: 1, current: true}, true
	case isNamed:
		return fromBytes([]byte{named.R, named.G, named.B}), true
	case strings.HasPrefix(text, "#"):
		return parseHex(text[1:])
	case function == "rgb", function == "rgba", function == "hsl", function == "hsla":
		return parseChannels(scan(strings.ReplaceAll(list, "/", " ")), function[0] == 'h')
	}
	return paint{alpha: 1}, isCall
}

// reference gives the id in url(#id).
func reference(text string) (id string, ok bool) {
	inner, ok := strings.CutPrefix(text, "url(")
	inner, _, _ = strings.Cut(inner, ")")
	return strings.TrimPrefix(strings.Trim(inner, `"' `), "#"), ok
}

func fromBytes(b []byte) paint {
	b = append(b, 255)
	return paint{color: color{float64(b[0]) / 255, float64(b[1]) / 255, float64(b[2]) / 255}, alpha: float64(b[3]) / 255}
}

func parseHex(digits string) (paint, bool) {
	if len(digits) <= 4 {
		var doubled []rune
		for _, digit := range digits {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	b, err := hex.DecodeString(digits)
	if err != nil || len(b) != 3 && len(b) != 4 {
		return paint{}, false
	}
	return fromBytes(b), true
}

var noUnits = map[string]float64{"": 1}

func parseChannels(s *scanner, isHSL bool) (paint, bool) {
	p := paint{alpha: 1}
	if isHSL {
		hue, saturation, lightness := s.quantity(degreesIn, 0), s.quantity(noUnits, 100)/100, s.quantity(noUnits, 100)/100
		for i := range p.color {
			away := math.Abs(math.Remainder(hue-120*float64(i), 360))
			p.color[i] = lightness + saturation*min(lightness, 1-lightness)*min(max((90-away)/30, -1), 1)
		}
	} else {
		for i := range p.color {
			p.color[i] = min(s.quantity(noUnits, 255)/255, 1)
		}
	}
	if s.more() {
		p.alpha = s.quantity(noUnits, 1)
	}
	return p, s.err == nil
}
