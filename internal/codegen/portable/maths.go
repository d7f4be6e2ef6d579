package portable

const pi = 3.14159265358979323846

// A Dual is a value with its derivatives by x, y and z.
type Dual struct{ Value, Dx, Dy, Dz float32 }

// Fixed is a value that is the same everywhere.
func Fixed(a float32) Dual { return Dual{a, 0, 0, 0} }

// scaled is a product in which zero beats infinity.
func scaled(derivative, slope float32) float32 {
	return Pick(derivative == 0 || slope == 0, 0, derivative*slope)
}

// Chain is the chain rule, for a value v that has a slope by a.
func Chain(v float32, a Dual, slope float32) Dual {
	return Dual{v, scaled(a.Dx, slope), scaled(a.Dy, slope), scaled(a.Dz, slope)}
}

// Chain2 is the chain rule, for a value v that has slopes by a and b.
func Chain2(v float32, a Dual, byA float32, b Dual, byB float32) Dual {
	p, q := Chain(v, a, byA), Chain(v, b, byB)
	return Dual{v, p.Dx + q.Dx, p.Dy + q.Dy, p.Dz + q.Dz}
}

// Chain3 is the chain rule, for a value s and its slopes by a, b and c.
func Chain3(s, a, b, c Dual) Dual { return Chain2(s.Value, Chain2(0, a, s.Dx, b, s.Dy), 1, c, s.Dz) }

// Spelt is the number that has these bits, made at run time.
func Spelt(bits uint32) float32 { return Float32frombits(bits) }

// Inf is infinity.
func Inf() float32 { return Spelt(0x7f800000) }

// NaN is not a number.
func NaN() float32 { return Spelt(0x7fc00000) }

// IsNaN reads the bits, since a compiler may assume that a == a.
func IsNaN(a float32) bool { return Float32bits(a)&0x7fffffff > 0x7f800000 }

// IsFinite is false for infinity and NaN.
func IsFinite(a float32) bool { return Float32bits(a)&0x7fffffff < 0x7f800000 }

// NanFill is a, or b where a is undefined.
func NanFill(a, b float32) float32 { return Pick(IsNaN(a), b, a) }

// Min passes NaN on, and puts -0 below +0.
func Min(a, b float32) float32 {
	if IsNaN(a) || IsNaN(b) {
		return NaN()
	}
	if a == b {
		return Float32frombits(Float32bits(a) | Float32bits(b))
	}
	return Pick(a < b, a, b)
}

// Max passes NaN on, and puts +0 above -0.
func Max(a, b float32) float32 {
	if IsNaN(a) || IsNaN(b) {
		return NaN()
	}
	if a == b {
		return Float32frombits(Float32bits(a) & Float32bits(b))
	}
	return Pick(a > b, a, b)
}

// Compare is -1, 0 or 1 as a is below, at or above b.
func Compare(a, b float32) float32 {
	if IsNaN(a) || IsNaN(b) {
		return NaN()
	}
	return Pick(a < b, -1, Pick(a > b, 1, 0))
}

// Sqrt is NaN below zero.
func Sqrt(a float32) float32 { return Pick(a < 0, NaN(), root(a)) }

// Ln is NaN below zero.
func Ln(a float32) float32 {
	if a < 0 || IsNaN(a) {
		return NaN()
	}
	return Pick(a == 0, -Inf(), logarithm(a))
}

// flipped negates a if the top bit of flip is set.
func flipped(a float32, flip uint32) float32 {
	return Float32frombits(Float32bits(a) ^ flip&0x80000000)
}

// Round takes halves away from zero.
func Round(a float32) float32 {
	whole := Floor(Abs(a))
	return flipped(Pick(Abs(a)-whole >= 0.5, whole+1, whole), Float32bits(a))
}

// remainder is what is left of a after taking out b, exactly. Both are finite, and b is above zero.
func remainder(a, b float32) float32 {
	if a < b {
		return a
	}
	rest := Float32bits(a)&0x7fffff | 0x800000
	divisor := Float32bits(b)&0x7fffff | 0x800000
	places := Float32bits(a)>>23 - Float32bits(b)>>23
	// Long division, 19 bits at a time. The quotient may be off by one, and the products wrap.
	for {
		shift := min(places, 19)
		quotient := uint32(float32(rest) * float32(uint32(1)<<shift) / float32(divisor))
		rest = rest<<shift - quotient*divisor
		if rest >= 0x80000000 {
			rest += divisor
		} else if rest >= divisor {
			rest -= divisor
		}
		places -= shift
		if places == 0 {
			break
		}
	}
	return float32(rest) / 0x1p23 * Float32frombits(Float32bits(b)&0x7f800000)
}

// Mod is the remainder of a / b, which is never negative.
func Mod(a, b float32) float32 {
	if !IsFinite(a) || !IsFinite(b) || b == 0 {
		return NaN()
	}
	rest := remainder(Abs(a), Abs(b))
	return Pick(a < 0 && rest > 0, Abs(b)-rest, rest)
}

// hash is the output permutation of PCG.
func hash(bits uint32) uint32 {
	state := bits*747796405 + 2891336453
	word := (state>>(state>>28+4) ^ state) * 277803737
	return word>>22 ^ word
}

// Rand hashes the bits of a to a number from 0 up to 1.
func Rand(a float32) float32 { return float32(hash(Float32bits(a))>>9) * 0x1p-23 }

// Mix hashes the bits of a and b to new bits.
func Mix(a, b float32) float32 {
	return Float32frombits(hash(Float32bits(a) + hash(Float32bits(b))))
}

// wave is the sine of a - turns * pi, negated if the whole number odd is odd.
func wave(a, turns, odd float32) float32 {
	// Cody-Waite argument reduction: pi is taken off in three parts. The flip also keeps a
	// compiler from adding those up.
	flip := uint32(int32(odd)) << 31
	n := flipped(turns, flip)
	r := flipped(a-turns*3.140625, flip) - n*9.67502593994140625e-4 - n*1.509957990978376432e-7
	if Abs(r) > 2 { // the angle is too large to mean anything
		return 0.5
	}
	s := r * r
	return r + r*s*(((2.5952e-06*s-0.00019804953)*s+0.008333003)*s-0.16666657)
}

// Sin is closer than the built-in need be.
func Sin(a float32) float32 {
	n := Floor(a*(1/pi) + 0.5)
	return wave(a, n, n)
}

// Cos is closer than the built-in need be.
func Cos(a float32) float32 {
	n := Floor(a * (1 / pi))
	return wave(a, n+0.5, n+1)
}

// Tan is the tangent.
func Tan(a float32) float32 { return Sin(a) / Cos(a) }

// Atan2 is the angle of the point (x, y), also on the axes and at the origin.
func Atan2(y, x float32) float32 {
	if IsNaN(x) || IsNaN(y) {
		return NaN()
	}
	small, large := min(Abs(x), Abs(y)), max(Abs(x), Abs(y))
	t := Pick(large == 0, 0, Pick(small == large, 1, small/large))
	s := t * t
	p := ((0.0029206846*s-0.0163679)*s+0.043211818)*s - 0.07552211
	p = (((p*s+0.10666003)*s-0.14211056)*s+0.19993773)*s - 0.33333153
	angle := t + t*s*p
	if Abs(x) < Abs(y) {
		angle = pi/2 - angle
	}
	if Float32bits(x) >= 0x80000000 {
		angle = pi - angle
	}
	return flipped(angle, Float32bits(y))
}

// Atan is the arc tangent.
func Atan(a float32) float32 { return Atan2(a, 1) }

// Leg is sqrt(1 - a * a), without losing digits near 1.
func Leg(a float32) float32 { return Sqrt((1 - a) * (1 + a)) }

// Asin is the arc sine.
func Asin(a float32) float32 { return Atan2(a, Leg(a)) }

// Acos is the arc cosine.
func Acos(a float32) float32 { return Atan2(Leg(a), a) }
