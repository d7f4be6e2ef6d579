// Package report has the averages and the Markdown tables that the benchmarks print.
package report

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Median needs at least one value.
func Median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

// GeometricMean is the average to take of ratios.
func GeometricMean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += math.Log(v)
	}
	return math.Exp(sum / float64(len(values)))
}

// Brief keeps two digits, and all those before the point.
func Brief(v float64) string {
	return strconv.FormatFloat(v, 'f', min(max(1-int(math.Floor(math.Log10(v))), 0), 4), 64)
}

// Row is a line of a table, without its newline.
func Row(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |" }

// Header is the first two lines of a table, without the last newline.
func Header(cells ...string) string {
	return Row(cells...) + "\n" + strings.Repeat("|---", len(cells)) + "|"
}
