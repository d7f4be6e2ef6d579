package contour_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/render/contour"
)

var rounds = flag.Int("rounds", 30, "the number of random shapes")

// A shape is a script, and its field in float64.
type shape struct {
	script string
	field  func(p complex128) float64
}

// distance is at most the true one, since each level of blending may make the field √2 steeper.
func (s shape) distance(p complex128) float64 {
	return s.field(p) / math.Pow(math.Sqrt2, float64(min(strings.Count(s.script, "union"), 4)))
}

// randomShape has whole sizes and right angles if it is tidy, so that edges often coincide.
func randomShape(r *rand.Rand, depth int, tidy bool) shape {
	number := func(lo float64) float64 {
		const hi = 4
		if tidy {
			return math.Round(lo + r.Float64()*(hi-lo))
		}
		return math.Round(100*(lo+r.Float64()*(hi-lo))) / 100
	}
	if depth > 0 {
		a, b := randomShape(r, depth-1, tidy), randomShape(r, r.IntN(depth), tidy)
		switch r.IntN(6) {
		case 0, 1:
			return shape{fmt.Sprintf("(%s - %s)", a.script, b.script), func(p complex128) float64 { return max(a.field(p), -b.field(p)) }}
		case 2:
			return shape{fmt.Sprintf("union(%s, %s, blend: 1)", a.script, b.script), func(p complex128) float64 {
				u, v := a.field(p), b.field(p)
				return max(min(u, v), 1) - math.Hypot(max(1-u, 0), max(1-v, 0))
			}}
		}
		return shape{fmt.Sprintf("(%s + %s)", a.script, b.script), func(p complex128) float64 { return min(a.field(p), b.field(p)) }}
	}
	w, h := number(1), number(1)
	var s shape
	switch r.IntN(4) {
	case 0:
		s = shape{fmt.Sprintf("circle(%g)", w), func(p complex128) float64 { return cmplx.Abs(p) - w }}
	case 1:
		s = shape{fmt.Sprintf("(max(abs(y) - x / %g, x - 4) < 0)", 2*w*h), func(p complex128) float64 {
			return max(math.Abs(imag(p))-real(p)/(2*w*h), real(p)-4)
		}}
	default:
		round := float64(r.IntN(2))
		s = shape{fmt.Sprintf("rect(%g, %g, round: %g)", 2*w, 2*h, round), func(p complex128) float64 {
			x, y := math.Abs(real(p))-w+round, math.Abs(imag(p))-h+round
			return math.Hypot(max(x, 0), max(y, 0)) + min(max(x, y), 0) - round
		}}
	}
	x, y, degrees := number(-4), number(-4), 90*number(0)
	return shape{fmt.Sprintf("%s.rotate(%g).move(%g, %g)", s.script, degrees, x, y), func(p complex128) float64 {
		return s.field((p - complex(x, y)) * cmplx.Rect(1, -degrees*math.Pi/180))
	}}
}

func TestRandomShapes(t *testing.T) {
	for seed := range uint64(*rounds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 1))
			s := randomShape(r, 1+r.IntN(4), seed%2 == 0)
			cell := []float64{0.1, 0.25, 1}[r.IntN(3)]
			tolerance := cell * []float64{0.01, 0.1, 0.1, 2, 0}[r.IntN(5)]
			t.Logf("cell %g, tolerance %g: %s", cell, tolerance, s.script)
			d, _, err := job{script: s.script, half: 12, cell: cell, tolerance: &tolerance}.outline(t)
			if errors.Is(err, contour.ErrEmpty) {
				d = new(contour.Drawing)
			} else if err != nil {
				t.Fatal(err)
			}
			paths := pathsOf(d)
			checkClosedAndApart(t, paths)

			allowed := max(tolerance, cell/128)
			lines := flatten(allowed/100, paths...)
			for _, l := range lines {
				if off := math.Abs(s.distance(l.from)); !(off <= allowed) {
					t.Fatalf("%.6g is on a path, but %.3g from the outline", l.from, off)
				}
			}
			for range 300 {
				p := complex(20*r.Float64()-10, 20*r.Float64()-10)
				if turns, v := winding(lines, p), s.distance(p); v < -allowed && turns != 1 || v > allowed && turns != 0 {
					t.Fatalf("the paths go %d times round %.6g, where the field is %.3g", turns, p, v)
				}
			}
		})
	}
}
