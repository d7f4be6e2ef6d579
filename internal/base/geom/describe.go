package geom

import (
	"math"
	"strconv"
	"strings"
)

// Describe writes a place for a message, with the digits that tell one step from the next. A flat one has no z.
func (a Vec) Describe(step float64, isFlat bool) string {
	coordinates := []float64{a.X, a.Y, a.Z}
	if isFlat {
		coordinates = coordinates[:2]
	}
	perUnit := math.Pow(10, max(1-math.Floor(math.Log10(step)), 0))
	var numbers []string
	for _, v := range coordinates {
		numbers = append(numbers, strconv.FormatFloat(math.Round(v*perUnit)/perUnit+0, 'f', -1, 64)) // the sum has no negative zero
	}
	return "(" + strings.Join(numbers, ", ") + ")"
}
