package app

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/render"
)

// figures are what measure prints. Every one is rounded outwards, except the size.
type figures struct {
	Volume *enclosure `json:"volume,omitzero"`
	Area   *enclosure `json:"area,omitzero"`
	Weight *enclosure `json:"weight,omitzero"`
	Bounds []float64  `json:"bounds"`
	Size   []float64  `json:"size"`
	Cell   float64    `json:"cell"`
}

func newFigures(m render.Measurement, axes int, cell, density float64) figures {
	const cubicCentimetre = 1000
	f := figures{Cell: cell}
	if axes == 2 {
		f.Area = enclose(m.Lo, m.Hi)
	} else {
		f.Volume = enclose(m.Lo, m.Hi)
	}
	if density > 0 {
		f.Weight = enclose(m.Lo*density/cubicCentimetre, m.Hi*density/cubicCentimetre)
	}
	if m.Hi > 0 {
		f.Bounds = boundsList(m.Bounds, axes)
		for _, side := range m.Bounds.Size() {
			f.Size = append(f.Size, toDecimals(math.Round, side, decimalsFor(side, 4)))
		}
		f.Size = f.Size[:axes]
	}
	return f
}

func (f figures) String() string {
	var text strings.Builder
	for _, line := range []struct {
		name, unit string
		value      *enclosure
	}{{"volume", "mm³", f.Volume}, {"area", "mm²", f.Area}, {"weight", "g", f.Weight}} {
		if line.value != nil {
			fmt.Fprintf(&text, "%-6s %v %s\n", line.name, *line.value, line.unit)
		}
	}
	if f.Bounds != nil {
		fmt.Fprintf(&text, "size   %s mm at most\nbounds %s\n", joinNumbers(f.Size, " × "), joinNumbers(f.Bounds, ","))
	}
	return text.String()
}

// An enclosure is two numbers that a figure lies between.
type enclosure [2]float64

// enclose keeps three digits of the gap.
func enclose(lo, hi float64) *enclosure {
	decimals := decimalsFor(max(hi-lo, hi*1e-9), 3)
	return &enclosure{toDecimals(math.Floor, lo, decimals), toDecimals(math.Ceil, hi, decimals)}
}

// String gives the middle, and a margin of two digits that reaches both ends from it; or the
// ends themselves, if they are far apart.
func (e enclosure) String() string {
	if e[1] == 0 {
		return "0"
	}
	if e[0] < e[1]/2 {
		return joinNumbers(e[:], " to ")
	}
	decimals := decimalsFor((e[1]-e[0])/2, 2)
	middle := toDecimals(math.Round, (e[0]+e[1])/2, decimals)
	margin := toDecimals(math.Ceil, max(middle-e[0], e[1]-middle), decimals)
	return fmt.Sprintf("%.[1]*[2]f ± %.[1]*[3]f", max(decimals, 0), middle, margin)
}

// boundsList is a box as --bounds takes it, rounded outwards to five digits of each side.
func boundsList(box render.Box, axes int) []float64 {
	for axis, side := range box.Size() {
		decimals := decimalsFor(side, 5)
		box.Lo[axis], box.Hi[axis] = toDecimals(math.Floor, box.Lo[axis], decimals), toDecimals(math.Ceil, box.Hi[axis], decimals)
	}
	return slices.Concat(box.Lo[:axes], box.Hi[:axes])
}

// decimalsFor is how many places after the point give v some significant digits. It may be below zero.
func decimalsFor(v float64, digits int) int {
	return digits - 1 - int(math.Floor(math.Log10(max(v, 1e-200))))
}

func toDecimals(round func(float64) float64, v float64, decimals int) float64 {
	// Reading the digits back gives the float64 that prints as just those.
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.0fe%d", round(v*math.Pow10(decimals)), -decimals), 64)
	return rounded + 0 // not -0
}

func joinNumbers(numbers []float64, between string) string {
	var words []string
	for _, v := range numbers {
		words = append(words, strconv.FormatFloat(v, 'f', -1, 64))
	}
	return strings.Join(words, between)
}
