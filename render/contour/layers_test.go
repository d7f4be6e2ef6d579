package contour_test

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/render/contour"
)

// describe gives each layer's name, and the length of each of its paths.
func describe(d *contour.Drawing) string {
	var words []string
	for _, l := range d.Layers {
		words = append(words, l.Name+":")
		for _, p := range l.Paths {
			if !p.Closed {
				words = append(words, "open")
			}
			words = append(words, fmt.Sprintf("%.4g", lengthOf(p)))
		}
	}
	return strings.Join(words, " ")
}

func TestEachLineIsInOneLayer(t *testing.T) {
	for script, want := range map[string]string{
		`rect(4, 4)`: "outline: 16",
		`rect(8, 8).color("red"); rect(4, 4).color("blue"); rect(2, 2).color("red")`:         "#0000ff: 16 #ff0000: 8 32",
		`rect(2, 2).color("blue"); rect(4, 4).color("red")`:                                  "#ff0000: 16",
		`rect(8, 8).color("red") + rect(4, 4).color("blue") - rect(2, 2)`:                    "#0000ff: 8 16 #ff0000: 32",
		`rect(4, 2).move(x: 2).color("red"); rect(2, 2).move(x: -1).color("blue")`:           "#0000ff: 8 #ff0000: open 10",
		`rect(8, 8).color("red"); circle(1).move(x: 4).color("blue")`:                        "#0000ff: 6.283 #ff0000: open 30",
		`part(rect(8, 8), "cut"); part(rect(2, 2), "engrave")`:                               "engrave: 8 cut: 32",
		`part(rect(8, 8), "cut"); part(rect(2, 2).move(x: 3), "engrave")`:                    "engrave: open 6 cut: 32",
		`part(rect(8, 8), "cut"); part(circle(1).move(x: 4), "engrave")`:                     "engrave: 6.283 cut: 32",
		`part(rect(4, 4), "one"); part(rect(4, 4), "same")`:                                  "one: 16",
		`circle(2); x^2 + y^2 = 4; length([x, y]) = 1; x^2 + y^2 = 1`:                        "curve 2: 6.283 outline: 12.57",
		`part(circle(3), "one"); part(x^2 + y^2 < 9, "same")`:                                "one: 18.85",
		`part(rect(4, 4).rotate(20), "one"); part(rect(2, 4).move(x: 3).rotate(20), "next")`: "next: open 8 one: 16",
		`rect(8, 8); x^2 + y^2 = 1; x^2 + y^2 = 4`:                                           "curve 1: 6.283 curve 2: 12.57 outline: 32",
	} {
		d := job{script: script}.draw(t)
		if got := describe(d); got != want {
			t.Errorf("%s\n got %s\nwant %s", script, got, want)
		}
		colors := map[color.RGBA]bool{}
		for _, l := range d.Layers {
			colors[l.Color] = true
		}
		if len(colors) != len(d.Layers) {
			t.Errorf("%s: %d colours for %d layers", script, len(colors), len(d.Layers))
		}
	}
}

func TestPartsKeepTheirColoursAndArcs(t *testing.T) {
	d := job{script: `part(rect(8, 8).color("red"), "cut"); part(circle(1).move(x: 4).color("#102030"), "engrave")`}.draw(t)
	if d.Layers[0].Color != (color.RGBA{0x10, 0x20, 0x30, 255}) || d.Layers[1].Color != (color.RGBA{255, 0, 0, 255}) {
		t.Errorf("the colours are %v and %v", d.Layers[0].Color, d.Layers[1].Color)
	}
	if lines, arcs := countPieces(pathsOf(d)...); lines != 4 || arcs != 2 {
		t.Errorf("%d lines and %d arcs", lines, arcs)
	}
}

func TestTooManyLayersFallBack(t *testing.T) {
	for script, want := range map[string]string{
		`for i in range(65) { part(circle(0.3).move(x: i), "p" + i) }`:      "more than 64 parts",
		`circle(1).color(x, 0, 0)`:                                          "more than 32 colours",
		`for i in range(40) { circle(0.1).move(x: i).color(i / 40, 0, 0) }`: "more than 32 colours",
	} {
		d, warnings, err := job{script: script}.outline(t)
		if err != nil || len(warnings) != 1 || !strings.Contains(warnings[0], want) || len(d.Layers) != 1 {
			t.Errorf("%s: %v %q", script, err, warnings)
		}
	}
}

func TestEquationsGiveTheirCurves(t *testing.T) {
	for _, c := range []struct {
		script       string
		open, closed int
		length       float64
		// off is at most the distance from the curve.
		off func(x, y float64) float64
	}{
		{"x^2 + y^2 = 1", 0, 1, 2 * math.Pi, func(x, y float64) float64 { return math.Hypot(x, y) - 1 }},
		{"16 = x^2 + y^2", 0, 1, 8 * math.Pi, func(x, y float64) float64 { return math.Hypot(x, y) - 4 }},
		{"y = x", 1, 0, 8 * math.Sqrt2, func(x, y float64) float64 { return (y - x) / math.Sqrt2 }},
		{"y = 0", 1, 0, 8, func(_, y float64) float64 { return y }},
		{"y = sin(pi * x)", 1, 0, 18.43914, func(x, y float64) float64 { return (y - math.Sin(math.Pi*x)) / 3.3 }},
		{"y = sqrt(x)", 1, 0, math.Sqrt(17) + math.Asinh(4)/4, func(x, y float64) float64 { return (x - y*y) / math.Hypot(1, 2*y) }},
		{"y = 1 / x", 2, 0, 12.60303, func(x, y float64) float64 { return (x*y - 1) / math.Hypot(x, y) }},
		{"y = 1 / x^2", 2, 0, 0, func(x, y float64) float64 { return (x*x*y - 1) / math.Hypot(2*x*y, x*x) }},
		{"y = tan(x)", 3, 0, 0, func(x, y float64) float64 { return math.Sin(x-math.Atan(y)) / math.Sqrt2 }},
		{"y = floor(x) + 0.5", 8, 0, 8, func(_, y float64) float64 { return math.Cos(math.Pi*y) / math.Pi }},
		{"x * y = 0", 2, 0, 16, func(x, y float64) float64 { return min(math.Abs(x), math.Abs(y)) }},
	} {
		t.Run(c.script, func(t *testing.T) {
			const tolerance = 0.002
			paths, closed := pathsOf(job{script: c.script, half: 4, cell: 0.1, tolerance: new(tolerance)}.draw(t)), 0
			for _, p := range paths {
				if p.Closed {
					closed++
				}
			}
			if closed != c.closed || len(paths)-closed != c.open {
				t.Errorf("%d open paths and %d closed, want %d and %d", len(paths)-closed, closed, c.open, c.closed)
			}
			if c.length > 0 {
				checkNear(t, "the length", lengthOf(paths...), c.length, 0.005)
			}
			for _, l := range flatten(tolerance/10, paths...) {
				if x, y := real(l.to), imag(l.to); !(math.Abs(c.off(x, y)) <= tolerance) || max(math.Abs(x), math.Abs(y)) > 4.00001 {
					t.Fatalf("(%g, %g) is off the curve, or beyond the bounds", x, y)
				}
			}
		})
	}
}
