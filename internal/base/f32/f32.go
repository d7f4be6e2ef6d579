// Package f32 is the float32 maths that every back end must match bit for bit.
//
// Each function is a fixed sequence of IEEE operations, so that generated vector
// code can repeat it exactly. A product is fused with a sum only by [MulAdd]; a
// conversion round it is what stops the Go compiler from doing so elsewhere.
// The polynomials are minimax fits for relative error, highest power first.
package f32

import "math"

// Inf is positive infinity, and NaN a quiet not-a-number.
var (
	Inf = float32(math.Inf(1))
	NaN = float32(math.NaN())
)

// SignBit is the bit that negates a float32.
const SignBit = 1 << 31

// Beyond these, a function leaves its fixed sequence for package math. Generated code
// does not follow: it reports that it met such a number, and the VM does the work again.
const (
	LargestAngle    = 0x1p20
	LargestQuotient = 0x1p23
)

// Rounder rounds a number below 2^22 that it is added to. The whole number is then in the
// low bits of the sum.
const Rounder = 0x1.8p23

// Margins of the interval rules.
const (
	// Slack is more than twice the relative error of any polynomial here.
	Slack = 0x1p-20
	// NearlyOne is a share of a period that rounding cannot make a whole one.
	NearlyOne = 0.999
)

// IsNaN reports whether a is not a number.
func IsNaN(a float32) bool { return math.Float32bits(a)&^SignBit > 0x7f800000 }

// IsFinite reports whether a is neither infinite nor NaN.
func IsFinite(a float32) bool { return Abs(a) < Inf }

// Abs clears the sign of a.
func Abs(a float32) float32 { return math.Float32frombits(math.Float32bits(a) &^ SignBit) }

// Sqrt is the correctly rounded square root.
func Sqrt(a float32) float32 { return float32(math.Sqrt(float64(a))) }

// Floor rounds down.
func Floor(a float32) float32 { return float32(math.Floor(float64(a))) }

// Ceil rounds up.
func Ceil(a float32) float32 { return float32(math.Ceil(float64(a))) }

// Round takes halves away from zero.
func Round(a float32) float32 { return float32(math.Round(float64(a))) }

// Mod is the remainder of a / b, from 0 to |b|, correctly rounded. It is NaN if b is
// zero or either side is infinite.
func Mod(a, b float32) float32 {
	size := Abs(b)
	quotient := Floor(a / size)
	rest := MulAdd(quotient, -size, a)
	if Abs(quotient) > LargestQuotient {
		rest = float32(math.Mod(float64(a), float64(size))) + 0 // never -0
	}
	if rest < 0 {
		return rest + size
	}
	return rest
}

// Compare is -1, 0 or 1 as a is below, equal to or above b, or NaN.
func Compare(a, b float32) float32 {
	switch {
	case a < b:
		return -1
	case a > b:
		return 1
	case a == b:
		return 0
	}
	return NaN
}

// The constants of the PCG output permutation.
const (
	HashMul    = 747796405
	HashAdd    = 2891336453
	HashSpread = 277803737
)

func hash(v uint32) uint32 {
	s := v*HashMul + HashAdd
	w := (s>>(s>>28+4) ^ s) * HashSpread
	return w>>22 ^ w
}

// Rand hashes the bits of a to a number in [0, 1).
func Rand(a float32) float32 { return float32(hash(math.Float32bits(a))>>9) * 0x1p-23 }

// Mix hashes the bits of a and b to new bits, which may spell a NaN.
func Mix(a, b float32) float32 {
	return math.Float32frombits(hash(math.Float32bits(a) + hash(math.Float32bits(b))))
}

func horner(x float32, coefficients []float32) float32 {
	sum := coefficients[0]
	for _, c := range coefficients[1:] {
		sum = MulAdd(sum, x, c)
	}
	return sum
}
