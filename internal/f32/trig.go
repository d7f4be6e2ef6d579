package f32

import "math"

// TurnsPerRadian converts an angle to whole turns.
const TurnsPerRadian = 1 / (2 * math.Pi)

var (
	// SinPoly is sin(2πt) / t as a polynomial in t², for |t| ≤ 1/4.
	SinPoly = []float64{39.71091051010798, -76.57499130444265, 81.6022312110909, -41.34167747801639, 6.283185273789925}
	// AtanPoly is (atan(t) - t) / t³ as a polynomial in t², for 0 ≤ t ≤ 1.
	AtanPoly = []float32{0.0029206846, -0.0163679, 0.043211818, -0.07552211, 0.10666003, -0.14211056, 0.19993773, -0.33333153}
)

// turns reduces an angle to [-1/2, 1/2] of a turn. It works in float64 so that
// large angles keep their accuracy.
func turns(a float32) float64 {
	t := float64(float64(a) * TurnsPerRadian)
	return t - math.RoundToEven(t)
}

func sinTurns(t float64) float32 { return float32(t * horner(t*t, SinPoly)) }

// Sin is the sine of a, in radians.
func Sin(a float32) float32 {
	t := turns(a)
	return sinTurns(max(min(t, 0.5-t), -0.5-t))
}

// Cos is the cosine of a, in radians.
func Cos(a float32) float32 { return sinTurns(0.25 - math.Abs(turns(a))) }

// Tan is the tangent of a, in radians.
func Tan(a float32) float32 { return Sin(a) / Cos(a) }

// Atan2 is the angle of the point (x, y), from -π to π.
func Atan2(y, x float32) float32 {
	if IsNaN(x) || IsNaN(y) {
		return NaN
	}
	small, large := min(Abs(x), Abs(y)), max(Abs(x), Abs(y))
	t := small / large
	if small == large { // also ∞/∞
		t = 1
	}
	if large == 0 {
		t = 0
	}
	square := t * t
	angle := t + float32(t*square*horner(square, AtanPoly))
	if Abs(x) < Abs(y) {
		angle = math.Pi/2 - angle
	}
	if math.Float32bits(x)&SignBit != 0 {
		angle = math.Pi - angle
	}
	return math.Float32frombits(math.Float32bits(angle) | math.Float32bits(y)&SignBit)
}

// Atan is the arc tangent of a.
func Atan(a float32) float32 { return Atan2(a, 1) }

// Leg is sqrt(1 - a²), without losing digits near ±1.
func Leg(a float32) float32 { return Sqrt((1 - a) * (1 + a)) }

// Asin is the arc sine of a.
func Asin(a float32) float32 { return Atan2(a, Leg(a)) }

// Acos is the arc cosine of a.
func Acos(a float32) float32 { return Atan2(Leg(a), a) }
