package f32

import "math"

const (
	// Ln2High has so few bits that its product with any exponent is exact.
	Ln2High = 355.0 / 512
	// Ln2Low is the rest of ln 2.
	Ln2Low = math.Ln2 - Ln2High
	// ExpMin is an argument that gives 0.
	ExpMin = -104
	// ExpMax is an argument that gives +∞.
	ExpMax = 89
	// ExpRounder is Rounder with the bias of two exponents.
	ExpRounder = Rounder + 2*127
	// SmallestNormal is the least float32 with all its digits.
	SmallestNormal = 0x1p-126
	// SqrtHalfBits spells √½, where Ln splits the mantissa from the exponent.
	SqrtHalfBits = 0x3f3504f3
)

var (
	// ExpPoly is (exp(r) - 1 - r) / r², for |r| ≤ ln(2) / 2.
	ExpPoly = []float32{0.0013814518, 0.008368757, 0.041668393, 0.1666652, 0.49999994}
	// LnPoly is (2 atanh(s) - 2s) / s³ as a polynomial in s², for |s| ≤ 0.1716.
	LnPoly = []float32{0.29871055, 0.3997757, 0.66666776}
)

// Exp is e to the power a.
func Exp(a float32) float32 {
	if IsNaN(a) {
		return a
	}
	a = min(max(a, ExpMin), ExpMax)
	rounded := MulAdd(a, math.Log2E, ExpRounder)
	n := rounded - ExpRounder
	r := MulAdd(n, -Ln2Low, MulAdd(n, -Ln2High, a))
	mantissa := MulAdd(r*r, horner(r, ExpPoly), r) + 1
	// 2^n may not be a float32 although the result is, so scale twice.
	both := math.Float32bits(rounded)
	half := both >> 1
	return mantissa * math.Float32frombits(half<<23) * math.Float32frombits((both-half)<<23)
}

// Ln is the natural logarithm of a.
func Ln(a float32) float32 {
	switch {
	case a == 0:
		return -Inf
	case a < 0 || IsNaN(a):
		return NaN
	case a == Inf:
		return a
	}
	var shift float32
	if a < SmallestNormal {
		a, shift = a*0x1p23, 23
	}
	bits := int32(math.Float32bits(a)) - SqrtHalfBits
	n := float32(bits>>23) - shift
	f := math.Float32frombits(uint32(bits&(1<<23-1)+SqrtHalfBits)) - 1
	s := f / (f + 2)
	square := s * s
	lessF := MulAdd(square, horner(square, LnPoly), -f)
	return MulAdd(n, Ln2High, f+MulAdd(s, lessF, n*Ln2Low))
}
