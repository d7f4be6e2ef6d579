package f32

import (
	"math"
	"testing"
)

// The interval rules rely on these bounds: twice the error is within Slack.
func TestAccuracy(t *testing.T) {
	for _, c := range []struct {
		name    string
		got     func(float32) float32
		want    func(float64) float64
		largest float32
		ulps    float64
	}{
		{"sin", Sin, math.Sin, 1e3, 1},
		{"cos", Cos, math.Cos, 1e3, 1},
		{"tan", Tan, math.Tan, 1e3, 3},
		{"asin", Asin, math.Asin, Inf, 4},
		{"acos", Acos, math.Acos, Inf, 4},
		{"atan", Atan, math.Atan, Inf, 3},
		{"atan2", func(a float32) float32 { return Atan2(-3, a) }, func(a float64) float64 { return math.Atan2(-3, a) }, Inf, 3},
		{"exp", Exp, math.Exp, Inf, 2},
		{"ln", Ln, math.Log, Inf, 2},
	} {
		for bits := uint64(0); bits < 1<<32; bits += 4099 {
			a := math.Float32frombits(uint32(bits))
			if Abs(a) > c.largest {
				continue
			}
			got, want := c.got(a), c.want(float64(a))
			if got == float32(want) || IsNaN(got) && math.IsNaN(want) {
				continue
			}
			if allowed := max(c.ulps*0x1p-24*math.Abs(want)*1.25, 0x1p-149); !(math.Abs(float64(got)-want) <= allowed) {
				t.Fatalf("%s(%g) = %g, want %g", c.name, a, got, want)
			}
		}
	}
}

func TestLargeAnglesKeepTheirPhase(t *testing.T) {
	for a := float32(1000); a < 1e8; a *= 1.001 {
		if got, want := Sin(a), math.Sin(float64(a)); !(math.Abs(float64(got)-want) < 1e-7) {
			t.Fatalf("sin(%g) = %g, want %g", a, got, want)
		}
	}
}

func TestModIsTheEuclideanRemainder(t *testing.T) {
	for a := float32(-5000); a < 5000; a += 0.37 {
		for _, b := range []float32{0.001, 0.37, -1, 3, -7.3, 1e9} {
			want := float32(math.Mod(float64(a), float64(b)))
			if want < 0 {
				want += Abs(b)
			}
			if got := Mod(a, b); got != want {
				t.Fatalf("mod(%g, %g) = %g, want %g", a, b, got, want)
			}
		}
	}
}

func TestExactValues(t *testing.T) {
	for name, c := range map[string][2]float32{
		"cos 0": {Cos(0), 1}, "sin π/2": {Sin(math.Pi / 2), 1}, "exp 0": {Exp(0), 1}, "ln 1": {Ln(1), 0},
		"atan2(0, -1)": {Atan2(0, -1), math.Pi}, "atan2(0, 0)": {Atan2(0, 0), 0}, "acos 1": {Acos(1), 0},
		// Fidget's hashes give these, and its models rely on them.
		"rand 1": {Rand(1), 0.94426405}, "mix": {Mix(1, 2), math.Float32frombits(0x8cd1485f)}, "rand mix": {Rand(Mix(1, 2)), 0.68052745},
	} {
		if c[0] != c[1] {
			t.Errorf("%s: got %g, want %g", name, c[0], c[1])
		}
	}
}
