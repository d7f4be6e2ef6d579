// Package ruling has what the grids and axes of pictures share with the window's marks.
package ruling

import "math"

// AxisColors are those of x, y and z, as 0xrrggbb.
var AxisColors = [3]uint32{0xe27878, 0x5fae6e, 0x5d93e0}

// PixelsApart is the least room between the major lines of a grid.
const PixelsApart = 70

// GridStep is the side of a grid's smallest squares, where a pixel of an ordinary screen has some width.
func GridStep(pixel float64) float64 {
	major, minors := RoundStep(PixelsApart * pixel)
	return major / float64(minors)
}

// RoundStep is the first of …1, 2, 5, 10… from least on, and a round number of parts for it.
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
