package app

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/picture"
)

// choose checks a flag against its choices, and puts it in their letter case.
func choose(flag string, value *string, choices ...string) error {
	typed := *value
	*value = strings.ToLower(strings.TrimSpace(typed))
	if !slices.Contains(choices, *value) {
		return usagef("--%s must be one of %s; not %q", flag, strings.Join(choices, ", "), typed)
	}
	return nil
}

func checkCell(command *cobra.Command, cell float64) error {
	if command.Flags().Changed("cell") && (cell <= 0 || !model.IsOrdinary(cell)) {
		return usagef("--cell must be a length above zero, not %g", cell)
	}
	return nil
}

// parseNumbers reads a list with commas, and gives nil unless all are ordinary numbers.
func parseNumbers(text string) (numbers []float64) {
	for word := range strings.SplitSeq(text, ",") {
		v, err := syntax.ParseNumber(word, 64)
		if err != nil || !model.IsOrdinary(v) {
			return nil
		}
		numbers = append(numbers, v)
	}
	return numbers
}

// givenBounds is the value of --bounds.
type givenBounds picture.Bounds

func (b *givenBounds) Type() string   { return "BOUNDS" }
func (b *givenBounds) String() string { return "" }

func (b *givenBounds) Set(text string) error {
	numbers := parseNumbers(text)
	if len(numbers) != 4 && len(numbers) != 6 {
		return usagef("give x0,y0,x1,y1 or x0,y0,z0,x1,y1,z1")
	}
	b.Axes = len(numbers) / 2
	for axis := range b.Axes {
		b.Box.Lo[axis], b.Box.Hi[axis] = numbers[axis], numbers[b.Axes+axis]
		if b.Box.Lo[axis] >= b.Box.Hi[axis] {
			return usagef("%c0 must be below %[1]c1; the low corner comes first, then the high one", "xyz"[axis])
		}
	}
	return nil
}
