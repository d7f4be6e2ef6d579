package picking

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"
)

type numbers = map[string]float64

// drag moves the pointer in some steps, and gives the parameters that have changed.
func (f fixture) drag(t *testing.T, from, shift, sight point) numbers {
	t.Helper()
	face, err := Grab(t.Context(), f.Program(), f.spot(from))
	if err != nil {
		t.Fatalf("%.30q at %v: %v", f.text, from, err)
	}
	var last numbers
	for step := range 8 {
		if next, ok := face.Drag(t.Context(), moved(point{}, shift, float64(step+1)/8), sight); ok {
			last = next
		}
	}
	for _, p := range f.Params {
		if last[p.Name] == p.Number {
			delete(last, p.Name)
		}
	}
	return last
}

func TestADraggedFaceSetsItsParameters(t *testing.T) {
	sin, cos := math.Sincos(40 * math.Pi / 180)
	flank := point{24 * math.Cos(0.0644+0.0033), -24 * math.Sin(0.0644+0.0033)}
	turned := point{flank[0]*cos - flank[1]*sin, flank[0]*sin + flank[1]*cos}
	for _, c := range []struct {
		text        string
		from, shift point
		want        numbers
	}{
		{"param r = 5\nsphere(r)", point{3, 4}, point{3, 4}, numbers{"r": 10}},
		{"param r = 5\nsphere(r)", point{5}, point{40}, numbers{"r": 45}},
		{"param r = 5 in 1..8\nsphere(r)", point{5}, point{40}, numbers{"r": 8}},
		{"param r = 5 in 1..9 step 2\nsphere(r)", point{5}, point{1.2}, numbers{"r": 7}},
		{"param k = 25\nx^2 + y^2 + z^2 < k", point{5}, point{2}, numbers{"k": 49}},
		{"param a = 1 in 0..4\ny = a * x^2", point{2, 4}, point{0, 6}, numbers{"a": 2.5}},
		{"param a = 2 in 0..9\nparam b = 3 in 0..9\nsphere(a + b)", point{5}, point{2}, numbers{"a": 3, "b": 4}},
		{"param a = 2 in 0..2.5\nparam b = 3 in 0..4\nsphere(a + b)", point{5}, point{9}, numbers{"a": 2.5, "b": 4}},
		{"param w = 4\nparam h = 6\nbox(w, 9, h)", point{1, 1, 3}, point{2, 0, 2}, numbers{"h": 10}},
		{"param w = 4\nrect(w, 20)", point{1, 0}, point{3, 0}, numbers{"w": 10}},                         // from inside
		{"param r = 9\ncylinder(10, 5) - cylinder(r, 6)", point{9}, point{4}, numbers{"r": 13}},          // through another face
		{"param w = 4\nbox(w, 9, 9)", point{2}, point{-4}, numbers{"w": 0}},                              // no further than the script allows
		{"param h = 6\nbox(9, 9, h).align(z: \"min\")", point{0, 0, 6}, point{0, 0, 3}, numbers{"h": 9}}, // the script has to run
		{"mug", point{0, -40, 0}, point{0, -7.5, 0}, numbers{"radius": 47.5}},
		{"mug", point{70, 0, 0}, point{-6, 0, 0}, numbers{"radius": 34}},
		{"mug", point{0, 0, -42}, point{0, 0, 2.1}, numbers{"wall": 5}},
		{"jar", point{0, 30, 20}, point{0, 5, 0}, numbers{"width": 70}},
		{"jar", point{0, 25, 50}, point{0, 0, 12}, numbers{"height": 62}},
		{"jar", point{0, 0, 2}, point{0, 0, 1}, numbers{"wall": 3}},
		{"gears", flank, moved(turned, flank, -1), numbers{"angle": 40}},
		{"gears", point{-3.925}, point{1}, numbers{"shaft": 6}},
		{"pendant", point{0, 5.2, 1.6}, point{0, 0, 1}, numbers{"thickness": 2.6}},
		{"pendant", point{0, 8.25, 0.8}, point{0, 3, 0}, numbers{"size": 11}},
	} {
		got := open(t, c.text).drag(t, c.from, c.shift, point{})
		for name, want := range c.want {
			if _, ok := got[name]; !ok || math.Abs(got[name]-want) > 0.11*math.Min(want, 1) || len(got) != len(c.want) {
				t.Errorf("%.40q at %v: got %v, want %v", c.text, c.from, got, c.want)
			}
		}
	}
}

func TestAFaceThatNothingMovesSaysSo(t *testing.T) {
	for _, c := range []struct {
		text string
		at   point
		want error
	}{{"mug", point{0, 38.5, 45}, ErrStuck}, {"sphere(5)", point{5}, ErrStuck}, {"param r = 5 in 5..5\nsphere(r)", point{5}, ErrStuck}, {"gears", point{0, 50}, ErrNothing}} {
		f := open(t, c.text)
		if _, err := Grab(t.Context(), f.Program(), f.spot(c.at)); !errors.Is(err, c.want) {
			t.Errorf("%q: got %v, want %v", c.text, err, c.want)
		}
	}
}

// Whichever way one looks and drags, the pointer's ray then meets the face, near the normal of where it was grabbed.
func TestTheFaceEndsUnderThePointer(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	f := open(t, "param h = 10 in -50..50\nparam tilt = 0\nz < h")
	for range 200 {
		azimuth, elevation, right, up := random.Float64()*6.3, random.Float64()*1.2, random.NormFloat64()*3, random.NormFloat64()*3
		sa, ca := math.Sincos(azimuth)
		se, ce := math.Sincos(elevation)
		sight, shift := point{ca * ce, sa * ce, -se}, moved(point{right * sa, -right * ca}, point{ca * se, sa * se, ce}, up)
		h, ok := f.drag(t, point{1, 2, 10}, shift, sight)["h"]
		if want := 10 + up/ce; ok && math.Abs(h-want) > 0.051 || !ok && math.Abs(want-10) > 0.051 {
			t.Fatalf("looking along %v, and moved by %v: h is %g, want %g", sight, shift, h, want)
		}
	}
	ball := open(t, "param r = 5 in 1..20\nparam at = 0 in -9..9 step 0.5\nsphere(r).move(at)")
	for range 100 {
		angle, shift := random.Float64()*6.3, point{random.Float64()*4 - 2, random.Float64()*4 - 2}
		from := point{5 * math.Cos(angle), 5 * math.Sin(angle)}
		got := ball.drag(t, from, shift, point{0, 0, -1})
		r, ok := got["r"]
		if !ok {
			r = 5
		}
		if miss := distance(moved(from, shift, 1), point{got["at"]}) - r; math.Abs(miss) > 0.011 || math.Mod(got["at"], 0.5) != 0 {
			t.Fatalf("from %v by %v: %v misses by %g", from, shift, got, miss)
		}
	}
}
