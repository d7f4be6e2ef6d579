package outline

import (
	"math"
	"testing"
)

func polygon(xy ...float64) (p Path) {
	p.MoveTo(Point{xy[0], xy[1]})
	for i := 2; i < len(xy); i += 2 {
		p.LineTo(Point{xy[i], xy[i+1]})
	}
	return p
}

func rectangle(x0, y0, x1, y1 float64) Region {
	return Region{Path: polygon(x0, y0, x1, y0, x1, y1, x0, y1)}
}

func build(t testing.TB, regions ...Region) *Outline {
	t.Helper()
	o, err := New(regions)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func valueAt(o *Outline, x, y float64) float64 {
	var value [1]float32
	o.Eval(&[3][]float32{{float32(x)}, {float32(y)}, {0}}, value[:], nil)
	return float64(value[0])
}

func TestOverlappingAndTouchingRectanglesAreOne(t *testing.T) {
	o := build(t, rectangle(-10, -4, 1, 4), rectangle(-2, 4, 5, -4), rectangle(5, -4, 10, 1), rectangle(5, 1, 10, 4))
	for x := -15.0; x <= 15; x += 0.25 {
		for y := -8.0; y <= 8; y += 0.25 {
			dx, dy := math.Abs(x)-10, math.Abs(y)-4
			want := math.Hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0)
			if got := valueAt(o, x, y); !(math.Abs(got-want) < 1e-6) {
				t.Fatalf("at %g, %g: got %g, want %g", x, y, got, want)
			}
		}
	}
	if lo, hi := o.Bounds(); lo != (Point{-10, -4}) || hi != (Point{10, 4}) {
		t.Errorf("bounds are %v to %v", lo, hi)
	}
}
