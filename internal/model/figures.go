package model

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/render"
)

// Figures are a measurement in words, for the commands and the window alike.
// Every one is rounded outwards, except the size.
type Figures struct {
	Volume *Enclosure `json:"volume,omitzero"`
	Area   *Enclosure `json:"area,omitzero"`
	Weight *Enclosure `json:"weight,omitzero"`
	Bounds []float64  `json:"bounds"`
	Size   []float64  `json:"size"`
	Cell   float64    `json:"cell"`
}

// NewFigures takes 2 axes for an area, and a density in g/cm³, or 0 for no weight.
func NewFigures(m render.Measurement, axes int, cell, density float64) Figures {
	const cubicCentimetre = 1000
	f := Figures{Cell: cell}
	if axes == 2 {
		f.Area = enclose(m.Lo, m.Hi)
	} else {
		f.Volume = enclose(m.Lo, m.Hi)
	}
	if density > 0 {
		f.Weight = enclose(m.Lo*density/cubicCentimetre, m.Hi*density/cubicCentimetre)
	}
	if m.Hi > 0 {
		f.Bounds = BoundsList(m.Bounds, axes)
		for _, side := range m.Bounds.Size() {
			f.Size = append(f.Size, toDecimals(math.Round, side, decimalsFor(side, 4)))
		}
		f.Size = f.Size[:axes]
	}
	return f
}

// VolumeText has the unit, and is empty if there is no volume.
func (f Figures) VolumeText() string { return f.Volume.in("mm³") }

// AreaText is the same for the area.
func (f Figures) AreaText() string { return f.Area.in("mm²") }

// WeightText is the same for the weight.
func (f Figures) WeightText() string { return f.Weight.in("g") }

// SizeText gives the sides.
func (f Figures) SizeText() string { return JoinNumbers(f.Size, " × ") + " mm" }

func (f Figures) String() string {
	var text strings.Builder
	for _, line := range [][2]string{{"volume", f.VolumeText()}, {"area", f.AreaText()}, {"weight", f.WeightText()}} {
		if line[1] != "" {
			fmt.Fprintf(&text, "%-6s %s\n", line[0], line[1])
		}
	}
	if f.Bounds != nil {
		fmt.Fprintf(&text, "size   %s at most\nbounds %s\n", f.SizeText(), JoinNumbers(f.Bounds, ","))
	}
	return text.String()
}

// An Enclosure is an interval that is proven to hold a figure.
type Enclosure [2]float64

// enclose keeps three digits of the gap.
func enclose(lo, hi float64) *Enclosure {
	decimals := decimalsFor(max(hi-lo, hi*1e-9), 3)
	return &Enclosure{toDecimals(math.Floor, lo, decimals), toDecimals(math.Ceil, hi, decimals)}
}

func (e *Enclosure) in(unit string) string {
	if e == nil {
		return ""
	}
	return e.String() + " " + unit
}

// String gives the middle, and a margin of two digits that reaches both ends from it; or the
// ends themselves, if they are far apart.
func (e Enclosure) String() string {
	if e[1] == 0 {
		return "0"
	}
	if e[0] < e[1]/2 {
		return JoinNumbers(e[:], " to ")
	}
	decimals := decimalsFor((e[1]-e[0])/2, 2)
	middle := toDecimals(math.Round, (e[0]+e[1])/2, decimals)
	margin := toDecimals(math.Ceil, max(middle-e[0], e[1]-middle), decimals)
	return fmt.Sprintf("%.[1]*[2]f ± %.[1]*[3]f", max(decimals, 0), middle, margin)
}

// BoundsList is a box as --bounds takes it, rounded outwards to five digits of each side.
func BoundsList(box render.Box, axes int) []float64 {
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

// JoinNumbers writes numbers with no exponents.
func JoinNumbers(numbers []float64, between string) string {
	var words []string
	for _, v := range numbers {
		words = append(words, strconv.FormatFloat(v, 'f', -1, 64))
	}
	return strings.Join(words, between)
}
