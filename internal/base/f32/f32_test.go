package f32

import (
	"flag"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

var stride = flag.Uint64("stride", 4099, "test every `N`th float32")

// ulps is an error in units of the last place of a float32 as large as want.
func ulps(got float32, want float64) float64 {
	if got == float32(want) && !IsFinite(got) || IsNaN(got) && math.IsNaN(want) {
		return 0
	}
	_, exponent := math.Frexp(want)
	if want == 0 {
		exponent = math.MinInt16
	}
	return math.Abs(float64(got)-want) / math.Ldexp(1, max(exponent-24, -149))
}

// These are the bounds in docs/language.md, over all of float32. The interval rules
// rely on twice the relative error being within Slack.
func TestAccuracy(t *testing.T) {
	// The other operand of atan2 has any size too, or one near the first's.
	partner := func(a float32) float32 {
		if Rand(a) < 0.5 {
			return Mix(a, 1)
		}
		return a * (16*Rand(-a) - 8)
	}
	for _, c := range []struct {
		name  string
		got   func(float32) float32
		want  func(float64) float64
		bound float64
	}{
		{"sin", Sin, math.Sin, 2.5},
		{"cos", Cos, math.Cos, 2.5},
		{"tan", Tan, math.Tan, 4.5},
		{"asin", Asin, math.Asin, 4},
		{"acos", Acos, math.Acos, 4},
		{"atan", Atan, math.Atan, 2.5},
		{
			"atan2", func(a float32) float32 { return Atan2(a, partner(a)) },
			func(a float64) float64 { return math.Atan2(a, float64(partner(float32(a)))) }, 2.5,
		},
		{"exp", Exp, math.Exp, 1.5},
		{"ln", Ln, math.Log, 1.5},
	} {
		worst, worstRelative := 0.0, 0.0
		for bits := uint64(0); bits < 1<<32; bits += *stride {
			a := math.Float32frombits(uint32(bits))
			got, want := c.got(a), c.want(float64(a))
			worst = max(worst, ulps(got, want))
			if !(worst <= c.bound) {
				t.Fatalf("%s(%g) = %g, want %g", c.name, a, got, want)
			}
			if IsFinite(got) && Abs(got) >= SmallestNormal {
				worstRelative = max(worstRelative, math.Abs(float64(got)/want-1))
			}
		}
		t.Logf("%s: %.2f ulp, relative %.2g", c.name, worst, worstRelative)
		if 2*worstRelative > 0.9*Slack {
			t.Errorf("%s: a relative error of %g is too near Slack", c.name, worstRelative)
		}
	}
}

// Reducing an angle is hardest next to a multiple of π/2, which a stride would miss.
func TestWavesAtTheirZerosAndCrests(t *testing.T) {
	for quarters := 1.0; quarters < 1.2*LargestAngle; quarters++ {
		a := float32(quarters * math.Pi / 2)
		if sin, cos := math.Sincos(float64(a)); !(ulps(Sin(a), sin) <= 2.5 && ulps(Cos(a), cos) <= 2.5) {
			t.Fatalf("at %g: got %g and %g, want %g and %g", a, Sin(a), Cos(a), sin, cos)
		}
	}
	for a := float32(1.56); a < 1.58; a = math.Nextafter32(a, 2) {
		if Sin(a) > 1 {
			t.Fatalf("sin(%g) is above 1", a)
		}
	}
}

func TestMulAddRoundsOnce(t *testing.T) {
	random, twice := rand.New(rand.NewPCG(1, 1)), 0
	for range 100_000 {
		// A product just under or over half of c's last place, at any scale.
		nudge, scale := float32(random.IntN(64))*0x1p-23, random.IntN(270)-145
		c := float32(math.Ldexp(random.NormFloat64(), scale))
		a, b := float32(math.Ldexp(float64(1+nudge), scale/2)), float32(math.Ldexp(float64(1-nudge), max(scale, -125)-scale/2-25+random.IntN(3)))
		exact := new(big.Float).SetPrec(400).Mul(big.NewFloat(float64(a)), big.NewFloat(float64(b)))
		want, _ := exact.Add(exact, big.NewFloat(float64(c))).Float32()
		if got := MulAdd(a, b, c); got != want {
			t.Fatalf("%g × %g + %g = %g, want %g", a, b, c, got, want)
		}
		if float32(float64(a)*float64(b)+float64(c)) != want {
			twice++
		}
	}
	if twice < 1000 {
		t.Errorf("rounding twice was wrong only %d times: the test has lost its teeth", twice)
	}
}

func TestModIsTheEuclideanRemainder(t *testing.T) {
	for a := float32(-5000); a < 5000; a += 0.37 {
		for _, b := range []float32{1e-30, 3e-4, 0.001, 0.37, -1, 3, -7.3, 1e9} {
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
