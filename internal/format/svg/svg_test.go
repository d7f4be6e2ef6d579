package svg

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
)

// page has millimetres for units. The body starts on line 2.
func page(body string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="100mm" height="100mm" viewBox="-50 -50 100 100">` +
		"\n" + body + "</svg>"
}

// areaOf counts the cells of a slanted grid, each by how far inside its middle is.
func areaOf(o *pathsdf.Outline) (area float64) {
	const n = 256
	lo, hi := o.Bounds()
	step, values := 1.02*math.Hypot(hi.X-lo.X, hi.Y-lo.Y)/n, make([]float32, n)
	at := [3][]float32{make([]float32, n), make([]float32, n), make([]float32, n)}
	for row := range n {
		for i := range n {
			p := geom.XY((lo.X+hi.X)/2, (lo.Y+hi.Y)/2).Add(rotation(31).applyToVector(geom.XY(float64(i-n/2)*step, float64(row-n/2)*step)))
			at[0][i], at[1][i] = float32(p.X), float32(p.Y)
		}
		o.Eval(&at, values, nil)
		for _, v := range values {
			area += min(max(0.5-float64(v)/step, 0), 1) * step * step
		}
	}
	return area
}

// A figure is an area, and the left, top, right and bottom with y down, as the file has them.
type figure [5]float64

func check(t *testing.T, text string, want figure, warnings ...string) {
	t.Helper()
	d, err := Read([]byte(text))
	if err != nil {
		t.Errorf("%s: %v", text, err)
		return
	}
	lo, hi := d.Outline.Bounds()
	got := figure{areaOf(d.Outline), lo.X, -hi.Y, hi.X, -lo.Y}
	for i := range got {
		tolerance := 0.002 * (want[3] - want[1])
		if i == 0 {
			tolerance = 0.002 * want[0]
		}
		if !(math.Abs(got[i]-want[i]) <= tolerance) {
			t.Errorf("%s: got %.5g, want %.5g", text, got, want)
			break
		}
	}
	if len(d.Warnings) != len(warnings) || !strings.Contains(strings.Join(d.Warnings, ""), strings.Join(warnings, "")) {
		t.Errorf("%s: got the warnings %q, want %q", text, d.Warnings, warnings)
	}
}

const (
	pi     = math.Pi
	tile   = `<rect width="10" height="10"/>`
	nested = `d="M0 0H10V10H0Z M2 2H8V8H2Z"`
)

var (
	ten   = figure{100, 0, 0, 10, 10}
	frame = figure{64, 0, 0, 10, 10}
)

var drawings = map[string]figure{
	// Shapes.
	`<rect x="1" y="2" width="20%" height="10"/>`:   {200, 1, 2, 21, 12},
	`<rect width="20" height="10" rx="3"/>`:         {200 - 9*(4-pi), 0, 0, 20, 10},
	`<rect width="20" height="10" ry="99"/>`:        {50 * pi, 0, 0, 20, 10},
	`<circle cx="1" cy="2" r="5"/><circle r="0"/>`:  {25 * pi, -4, -3, 6, 7},
	`<ellipse rx="6" ry="3"/>`:                      {18 * pi, -6, -3, 6, 3},
	`<polygon points="0,0 8,0 0,6"/>`:               {24, 0, 0, 8, 6},
	`<polyline points="0 0 8 0 8-6"/><path d=""/>`:  {24, 0, -6, 8, 0},
	`<path d="m0,0 1e1-0l0+10.-5 .0-.5.0H0z"/>`:     ten,
	`<path d="M1 1h4v4z l-4 0 0-4Z"/>`:              {16, -3, -3, 5, 5},
	`<path d="M0 0Q3 6 6 0T12 0t6 0"/>`:             {36, 0, -3, 18, 3},
	`<path d="M0 0c0 4 5 4 5 0s5-4 5 0"/>`:          {24, 0, -3, 10, 3},
	`<path d="M0 0L6 0T12 0q-6 6-12 0"/>`:           {24, 0, 0, 12, 3},
	`<path d="M0 0H5A5 5 0 0 1 0 5Z"/>`:             {25 * pi / 4, 0, 0, 5, 5},
	`<path d="M0 0H5A5 5 0 1 0 0 5Z"/>`:             {75 * pi / 4, -5, -5, 5, 5},
	`<path d="M-1-1H5V0a5 5 0 00-5 5H-1"/>`:         {36 - 25*pi/4, -1, -1, 5, 5},
	`<path d="M0-6A2 1 90 1 1 0 6"/>`:               {9 * pi, 0, -6, 3, 6},
	`<path d="M0 0A0 5 0 0 0 10 0V10H0"/>`:          ten,
	`<path ` + nested + `/>`:                        ten,
	`<path fill-rule="evenodd" ` + nested + `/>`:    frame,
	`<path d="M0 0H10V10H0Z M2 2V8H8V2Z"/>`:         frame,
	tile + `<rect x="5" width="10" height="10"/>`:   {150, 0, 0, 15, 10},
	`<rect width="0.25in" height="1em" x="12pt" />`: {24 * 16, 16, 0, 40, 16},

	// Transforms and copies.
	`<g transform="translate(5) scale(2,1)"><g transform="rotate(90)">` + tile + `</g></g>`:                          {200, -15, 0, 5, 10},
	`<g transform="rotate(180 5 10)">` + tile + `</g>`:                                                               {100, 0, 10, 10, 20},
	`<g transform="skewX(45)">` + tile + `</g>`:                                                                      {100, 0, 0, 20, 10},
	`<g transform="matrix(0 2 1 0 3 4),skewY(45)">` + tile + `</g>`:                                                  {200, 3, 4, 23, 24},
	`<g style="transform: rotate(0.25turn) translate(2px, 0)">` + tile + `</g>`:                                      {100, -10, 2, 0, 12},
	`<use xlink:href="#a" x="5" transform="scale(2)"/><defs><g id="a">` + tile + `</g></defs>`:                       {400, 10, 0, 30, 20},
	`<symbol id="a" viewBox="0 0 10 10">` + tile + `</symbol><use href="#a" y="1" width="40" height="20"/>`:          {400, 10, 1, 30, 21},
	`<svg x="2" width="20" height="5" viewBox="0 0 10 10" preserveAspectRatio="none">` + tile + `</svg>`:             {100, 2, 0, 22, 5},
	`<switch><foreignObject requiredExtensions="x"/><a>` + tile + `</a><circle r="9"/></switch>`:                     ten,
	`<g clip-path="url(#a)">` + tile + `</g><clipPath id="a"><rect width="10" height="12" fill="white"/></clipPath>`: ten,

	// Styles.
	`<g fill="none" fill-rule="evenodd"><circle r="9"/><path fill="none" style="fill:red" ` + nested + `/></g>`:                                       frame,
	`<style>.a, .b { fill: none } #c { fill: red } g .d { fill: none }</style><circle class="x b" r="9"/><path id="c" class="a d" ` + nested + `/>`:   ten,
	`<style><![CDATA[g circle{fill:none !important}/* */*{fill-rule:evenodd}]]></style><g><circle style="fill:red" r="9"/><path ` + nested + `/></g>`: frame,
	`<g display="none"><circle display="inline" r="9"/><text>a</text></g><circle r="9" opacity="0"/>` + tile:                                          ten,
	`<g visibility="hidden"><circle r="9"/><g visibility="visible">` + tile + `</g></g>`:                                                              ten,
	`<g color="#FFF" fill="url(#gradient)">` + tile + `<rect fill="currentColor" x="2" y="2" width="6" height="6"/></g>`:                              frame,

	// White, and backgrounds.
	tile + `<rect fill="rgb(100%, 100%, 99%)" x="2" y="2" width="6" height="6"/><circle cx="5" cy="5" r="2"/>`: {64 + 4*pi, 0, 0, 10, 10},
	tile + `<rect fill="hsl(20 50% 99%)" x="5" width="20" height="20"/>`:                                       {50, 0, 0, 5, 10},
	tile + `<circle fill="#fff3" r="5"/>`:                                                                      ten,
	`<rect fill="white" x="-50" y="-50" width="100%" height="100%"/>` + tile:                                   ten,
	`<g fill="white">` + tile + `</g>`:                                                                         ten,
	`<rect x="-50" y="-50" width="100" height="100"/><circle fill="white" r="30"/>`:                            {1e4 - 900*pi, -50, -50, 50, 50},

	// Strokes.
	`<line x2="10" stroke="red" stroke-width="4"/>`:                                                          {40, 0, -2, 10, 2},
	`<line x2="10" stroke="red" stroke-width="4" stroke-linecap="round"/>`:                                   {40 + 4*pi, -2, -2, 12, 2},
	`<line x2="10" stroke="red" stroke-width="4" stroke-linecap="square"/>`:                                  {56, -2, -2, 12, 2},
	`<path d="M1 1z" stroke="red" stroke-width="4" stroke-linecap="round"/>`:                                 {4 * pi, -1, -1, 3, 3},
	`<line x2="10" stroke="red" stroke-width="4" transform="scale(1 3)"/>`:                                   {120, 0, -6, 10, 6},
	`<line x2="10" stroke="red" stroke-width="4" stroke-dasharray="3" stroke-dashoffset="1"/>`:               {20, 0, -2, 8, 2},
	`<g fill="none" stroke="red" stroke-width="2">` + tile + `</g>`:                                          {80, -1, -1, 11, 11},
	`<g fill="white" stroke="red" stroke-width="2" stroke-linejoin="round">` + tile + `</g>`:                 {76 + pi, -1, -1, 11, 11},
	`<g stroke="red" stroke-width="2" stroke-miterlimit="1.4">` + tile + `</g>`:                              {142, -1, -1, 11, 11},
	`<g fill="none" stroke="red" stroke-width="12" stroke-linejoin="bevel">` + tile + `</g>`:                 {484 - 72, -6, -6, 16, 16},
	`<g fill="none" stroke="red" stroke-width="2" stroke-dasharray="4 4 32 0">` + tile + `</g>`:              {72, -1, -1, 11, 11},
	`<g stroke="white" stroke-width="2">` + tile + `</g>`:                                                    {64, 1, 1, 9, 9},
	`<rect width="10" height="10" stroke="white" stroke-width="2" paint-order="stroke"/>`:                    ten,
	`<circle r="10" fill="none" stroke="red" stroke-width="4"/>`:                                             {80 * pi, -12, -12, 12, 12},
	`<path d="M0 0H10H4" stroke="red" stroke-width="4" stroke-linejoin="round"/>`:                            {40 + 2*pi, 0, -2, 12, 2},
	`<line x2="1" stroke="red" stroke-width="9.6" transform="scale(5)" vector-effect="non-scaling-stroke"/>`: {12.7, 0, -1.27, 5, 1.27},

	// Hairlines.
	`<g fill="none" stroke="red" stroke-width=".025"><circle cx="5" cy="5" r="2"/>` + tile + `</g>`:                 {100 - 4*pi, 0, 0, 10, 10},
	`<g fill="none" stroke="red" stroke-width=".1"><circle stroke="blue" cx="5" cy="5" r="2"/>` + tile + `</g>`:     ten,
	`<g fill="none" stroke="red" stroke-width=".01"><line x2="5"/><line y2="5"/><path d="M0 5A5 5 0 0 0 5 0"/></g>`: {25 * pi / 4, 0, 0, 5, 5},
}

func TestDrawingsHaveTheirAreasAndBounds(t *testing.T) {
	for body, want := range drawings {
		check(t, page(body), want)
	}
}

func TestPagesHaveRealSizes(t *testing.T) {
	for attributes, side := range map[string]float64{
		``:                         10 * pixel,
		`width="1in" height="1in"`: 10 * pixel,
		`viewBox="0 0 20 20"`:      10 * pixel,
		`viewBox="0 0 20 20" width="100%" height="100%"`:                                    10 * pixel,
		`viewBox="0,0,10,10" width="96" height="96px"`:                                      25.4,
		`viewBox="0 0 20 10" width="144pt"`:                                                 25.4,
		`viewBox="0 0 20 10" height="3cm"`:                                                  30,
		`viewBox="0 0 10 10" width="2in" height="30mm"`:                                     30,
		`viewBox="0 0 10 20" width="6pc" height="6pc" preserveAspectRatio="xMinYMin slice"`: 25.4,
	} {
		check(t, "<svg "+attributes+">"+tile+"</svg>", figure{side * side, 0, 0, side, side})
	}
}

func TestEncodingsAndEntities(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + page(tile))
	for _, text := range []string{
		wide, "\ufeff" + page(tile), strings.ReplaceAll(page(tile), " ", "\r\n\t"),
		`<?xml version="1.0" encoding="ISO-8859-1"?>` + page("<title>Zo\xeb</title>"+tile),
		`<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY ns "http://www.w3.org/2000/svg"> <!ENTITY none 'fill:none;'>]>` +
			page(`<s:g xmlns:s="&ns;"><circle style="&none;" r="9"/><o:circle xmlns:o="other" r="9"/>`+tile+`</s:g>`),
	} {
		check(t, text, ten)
	}
}

func TestFilesFromDrawingPrograms(t *testing.T) {
	for name, want := range map[string]figure{
		"inkscape":    {1000, 10, 10, 70, 30},
		"illustrator": {50.8*25.4 - 12.7*12.7, 25.4, 25.4, 76.2, 50.8},
	} {
		data, err := os.ReadFile("testdata/" + name + ".svg")
		if err != nil {
			t.Fatal(err)
		}
		check(t, string(data), want)
	}
}

func TestWhatCannotBeHonouredIsNamed(t *testing.T) {
	const small = `<rect width="1" height="1" `
	for body, want := range map[string]string{
		`<text>a</text>` + "\n<text>b</text>":                                        "line 2: text is left out",
		"\n" + `<image href="a.png"/>`:                                               "line 3: a picture",
		small + `mask="url(#m)"/>`:                                                   "a mask",
		small + `style="filter:url(#f)"/>`:                                           "a filter",
		small + `marker-end="url(#m)"/>`:                                             "markers",
		small + `fill="blak"/>`:                                                      `fill "blak"`,
		small + `style="fill"/>`:                                                     "a damaged style",
		small + "id='\xe9'/><use href='#\xe8'/>":                                     "not UTF-8",
		`<use href="other.svg#a"/>`:                                                  "not in the file",
		`<style>g > a {fill:none}</style>`:                                           "a selector",
		`<style>@media print {a {fill:none}} a:hover {cursor:hand}</style>`:          "an @ condition",
		small + `fill="url(#p)"/><pattern id="p"/>`:                                  "a pattern",
		small + `clip-path="url(#c)"/><clipPath id="c"><circle r="1.1"/></clipPath>`: "a clip",
		small + `fill="url(#g)"/><linearGradient id="g"><stop style="stop-opacity:0"/></linearGradient>`: "fades",
		`<svg width="5" height="5">` + tile + `</svg>`:                                                   "beyond a symbol",
		`<line x2="30" stroke="red" stroke-width=".01"/>`:                                                "hairlines that do not close",
		`<rect fill="gold" x="-50" y="-50" width="100" height="100"/>`:                                   "the background",
	} {
		check(t, page(body+tile), ten, want)
	}
	check(t, page(`<rect x="45" width="10" height="10"/>`), figure{100, 45, 0, 55, 10}, "beyond the page")
}

func TestDamageAndExcessAreRefused(t *testing.T) {
	doubling := `<g id="a0"/>`
	for i := range 40 {
		doubling += fmt.Sprintf(`<g id="a%d"><use href="#a%d"/><use href="#a%[2]d"/></g>`, i+1, i)
	}
	for text, want := range map[string]string{
		"":                                     "no <svg>",
		"<html/>":                              "line 1: it starts with <html>",
		`<svg viewBox="0 0 0 1"/>`:             "no area",
		`<svg width="3furlongs"/>`:             `in width, expected a known unit at "furlongs"`,
		page("\n<g>"):                          "line 3: element <g> closed by </svg>",
		strings.TrimSuffix(page(tile), "svg>"): "line 2: unexpected end of the file",
		page(""):                               "it paints nothing",
		page("<text>a</text>"):                 "it paints nothing; line 2: text",
		page(`<path d="M0 0L1 x"/>`):           `line 2: <path>: in d, expected a number at "x"`,
		page(`<path d="L1 1"/>`):               "expected M",
		page(`<path d="M0 0z1 1"/>`):           "expected a command",
		page(`<path d="M0 0a1 1 0 2 0 1 1"/>`): "expected 0 or 1",
		page(`<polygon points="1 2 3"/>`):      "it ends where a number should be",
		page(`<g transform="rotate(1 2)"/>`):   `"rotate(1 2)" is not understood`,
		page(`<circle r="1e300"/>`):            "from the origin",
		page(`<g id="a"><use href="#a"/></g>`): "a copy of itself",
		page(doubling):                         "more than 500000 elements",
		page(strings.Repeat("<g>", 1000)):      "nested more than",
		page(`<line x2="9" stroke="red" stroke-dasharray="1e-9"/>`):                                          "lines and curves",
		`<!DOCTYPE svg [<!ENTITY a "` + strings.Repeat("a", 1e4) + `">]>` + page(strings.Repeat("&a;", 1e4)): "its entities",
	} {
		if _, err := Read([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for body := range drawings {
		f.Add([]byte(page(body)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := Read(data)
		if err != nil {
			return
		}
		if lo, hi := d.Outline.Bounds(); !(lo.X < hi.X && hi.X-lo.X <= 2.1*maxReach) {
			t.Fatalf("the bounds are %v to %v", lo, hi)
		}
	})
}
