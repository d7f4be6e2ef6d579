package f32

import "math"

// MulAdd is a*b + c, rounded once, as a processor's fused instruction gives it.
func MulAdd(a, b, c float32) float32 {
	product := float64(a) * float64(b) // exact, so it is the same if Go fuses it
	sum := product + float64(c)
	if math.Float64bits(sum)&(1<<28-1) == 0 {
		return settle(product, float64(c), sum)
	}
	return float32(sum)
}

// settle is for a sum that may have been rounded to halfway between two float32 values.
// What that lost says which way to go.
func settle(a, b, sum float64) float32 {
	fromB := sum - a
	lost := a - (sum - fromB) + (b - fromB)
	if lost > 0 || lost < 0 {
		sum = math.Nextafter(sum, math.Copysign(math.MaxFloat64, lost))
	}
	return float32(sum)
}
