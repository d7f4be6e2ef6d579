package portable

import (
	"math"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
)

func TestRemainderIsExact(t *testing.T) {
	src := evaltest.NewSource(1)
	normal := func() float32 { return math.Float32frombits(1<<23 + src.Uint32N(254<<23)) }
	for i := range 200_000 {
		a, b := normal(), normal()
		if i%2 == 0 { // on a multiple, or next to one
			b = src.Float32()*10 + 0.01
			a = math.Float32frombits(math.Float32bits(b*float32(1+src.IntN(1<<src.IntN(25)))) + src.Uint32N(3) - 1)
		}
		if got, want := remainder(a, b), float32(math.Mod(float64(a), float64(b))); got != want {
			t.Fatalf("%g %% %g is %g, want %g", a, b, got, want)
		}
	}
}

func TestWavesKeepTheirDigits(t *testing.T) {
	src := evaltest.NewSource(2)
	for range 200_000 {
		limit, tolerance := float32(1000), 3e-7
		if src.IntN(2) == 0 {
			limit, tolerance = 100_000, 3e-6
		}
		a := (2*src.Float32() - 1) * limit
		sin, cos := math.Sincos(float64(a))
		if !(math.Abs(float64(Sin(a))-sin) < tolerance && math.Abs(float64(Cos(a))-cos) < tolerance) {
			t.Fatalf("at %g: got %g and %g, want %g and %g", a, Sin(a), Cos(a), sin, cos)
		}
	}
	for a := float32(1); f32.IsFinite(a); a *= 1.001 {
		if !(Abs(Sin(a)) <= 1.000001 && Abs(Cos(-a)) <= 1.000001) {
			t.Fatalf("at %g: got %g and %g", a, Sin(a), Cos(-a))
		}
	}
}

func TestAnglesAllRound(t *testing.T) {
	src := evaltest.NewSource(3)
	for range 100_000 {
		y, x := src.Number(), src.Number()
		if got, want := Atan2(y, x), math.Atan2(float64(y), float64(x)); !(math.Abs(float64(got)-want) < 5e-7) {
			t.Fatalf("atan2(%g, %g) is %g, want %g", y, x, got, want)
		}
	}
}
