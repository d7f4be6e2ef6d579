package geom

import "math"

// The grid and the axes that pictures draw, which the window's own marks must match.

// AxisColors are those of x, y and z, as 0xrrggbb.
var AxisColors = [3]uint32{0xe27878, 0x5fae6e, 0x5d93e0}

// GridPixels is the least distance on screen between the major lines of a grid.
const GridPixels = 70

// GridStep is the side of a grid's smallest squares, given the width in the model of one pixel
// of an ordinary screen.
func GridStep(pixel float64) float64 {
	major, minors := RoundStep(GridPixels * pixel)
	return major / float64(minors)
}

// RoundStep chooses the spacing of ticks: the first "nice number" (…1, 2, 5, 10…) from least on,
// and a number of parts that divides it into nice numbers too.
func RoundStep(least float64) (step float64, parts int) {
	power := math.Pow(10, math.Floor(math.Log10(least)))
	switch {
	case least <= 2*power:
		return 2 * power, 4
	case least <= 5*power:
		return 5 * power, 5
	}
	return 10 * power, 5
}
