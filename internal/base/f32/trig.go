package f32

import "math"

// TurnsPerRadian converts an angle to whole turns.
const TurnsPerRadian = 1 / (2 * math.Pi)

var (
	// PiParts add up to π, within 2^-72.
	PiParts = []float32{3.1415927, -8.742278e-08, -3.430249e-15}
	// SinPoly is (sin(r) - r) / r³ as a polynomial in r², for |r| ≤ 1.625. Its last digits
	// are such that the sine reaches 1 and never passes it.
	SinPoly = []float32{2.5952e-06, -0.00019804953, 0.008333003, -0.16666657}
	// AtanPoly is (atan(t) - t) / t³ as a polynomial in t², for 0 ≤ t ≤ 1.
	AtanPoly = []float32{0.0029206846, -0.0163679, 0.043211818, -0.07552211, 0.10666003, -0.14211056, 0.19993773, -0.33333153}
)

// sinLess is the sine of a - halfTurns π, negated if the lowest bit of flip is set.
func sinLess(a, halfTurns float32, flip uint32) float32 {
	for _, part := range PiParts {
		a = MulAdd(halfTurns, -part, a)
	}
	a = math.Float32frombits(math.Float32bits(a) ^ flip<<31)
	square := a * a
	return MulAdd(a*square, horner(square, SinPoly), a)
}

// Sin is the sine of a, in radians.
func Sin(a float32) float32 {
	if Abs(a) > LargestAngle {
		return float32(math.Sin(float64(a)))
	}
	rounded := MulAdd(a, 1/math.Pi, Rounder)
	return sinLess(a, rounded-Rounder, math.Float32bits(rounded))
}

// Cos is the cosine of a, in radians.
func Cos(a float32) float32 {
	if Abs(a) > LargestAngle {
		return float32(math.Cos(float64(a)))
	}
	rounded := MulAdd(a, 1/math.Pi, 0.5) + Rounder
	return sinLess(a, rounded-Rounder-0.5, math.Float32bits(rounded))
}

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
	angle := MulAdd(t*square, horner(square, AtanPoly), t)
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
