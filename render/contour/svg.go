package contour

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// hairline is in millimetres. Laser drivers cut along strokes of up to 0.001 inch, and
// engrave wider ones.
const hairline = 0.025

// WriteSVG writes the page at its true size, with a group for each layer. Coordinates are
// the drawing's, with y negated since it runs down in SVG.
func (d *Drawing) WriteSVG(w io.Writer) error {
	out := bufio.NewWriter(w) // its Flush returns any error
	size := d.Page.Size()
	width, height := d.length(size[0]), d.length(size[1])
	_, _ = fmt.Fprintf(out, xml.Header+`<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"`+
		` version="1.1" width="%smm" height="%smm" viewBox="%s %s %s %s">`+"\n",
		width, height, d.length(d.Page.Lo[0]), d.length(-d.Page.Hi[1]), width, height)
	for i, l := range d.Layers {
		var name strings.Builder
		_ = xml.EscapeText(&name, []byte(l.Name)) // a Builder does not fail
		_, _ = fmt.Fprintf(out, `<g id="layer%d" inkscape:groupmode="layer" inkscape:label="%s" fill="none" stroke="#%s" stroke-width="%s">`+"\n",
			i+1, name.String(), hexOf(l.Color), d.length(min(hairline, max(size[0], size[1])/400)))
		for _, p := range l.Paths {
			if p.isCircle() {
				half := p.arc(0)
				_, _ = fmt.Fprintf(out, `<circle cx="%s" cy="%s" r="%s"/>`+"\n", d.length(half.center().X), d.length(-half.center().Y), d.length(half.radius()))
			} else {
				_, _ = fmt.Fprintf(out, `<path d="%s"/>`+"\n", d.pathData(p))
			}
		}
		_, _ = fmt.Fprintf(out, "</g>\n")
	}
	_, _ = fmt.Fprintf(out, "</svg>\n")
	return out.Flush()
}

func (d *Drawing) pathData(p Path) string {
	xy := func(p geom.Vec2) string { return d.length(p.X) + " " + d.length(-p.Y) }
	commands := []string{"M" + xy(p.Vertices[0].point())}
	for i := range p.arcCount() {
		a := p.arc(i)
		if a.bulge == 0 {
			if i+1 < len(p.Vertices) { // Z draws the last
				commands = append(commands, "L"+xy(a.to))
			}
			continue
		}
		sweep := " 0 0 0 "
		if a.bulge < 0 {
			sweep = " 0 0 1 "
		}
		start := "A" + d.length(a.radius()) + " " + d.length(a.radius()) + sweep
		// Near half a turn, rounding a radius moves the centre far, so wide arcs are halved.
		if math.Abs(a.bulge) > 0.6 {
			commands = append(commands, start+xy(a.middle()))
		}
		commands = append(commands, start+xy(a.to))
	}
	if p.Closed {
		commands = append(commands, "Z")
	}
	return strings.Join(commands, " ")
}

// length formats a length or a coordinate, without trailing zeros.
func (d *Drawing) length(v float64) string {
	text := strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(v, 'f', d.places(), 64), "0"), ".")
	if text == "-0" {
		return "0"
	}
	return text
}
