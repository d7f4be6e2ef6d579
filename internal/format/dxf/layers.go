package dxf

import (
	"image/color"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// layerNames gives the layers names that DXF allows, and that differ in more than case.
func layerNames(layers []Layer) []string {
	const longest = 200
	names, taken := make([]string, len(layers)), map[string]bool{"0": true, "defpoints": true}
	for i, l := range layers {
		safe := []rune(strings.Map(func(r rune) rune {
			if !unicode.IsPrint(r) || strings.ContainsRune("<>/\\\":;?*|,=`^", r) {
				return '_'
			}
			return r
		}, l.Name))
		base := strings.TrimSpace(string(safe[:min(len(safe), longest)]))
		if base == "" {
			base = "layer"
		}
		names[i] = base
		for n := 2; taken[strings.ToLower(names[i])]; n++ {
			names[i] = base + "_" + strconv.Itoa(n)
		}
		taken[strings.ToLower(names[i])] = true
	}
	return names
}

// nearestIndex picks the nearest colour of the AutoCAD Color Index (ACI) that is not taken. Many
// cutters tell layers apart by it.
func nearestIndex(c color.RGBA, taken map[int]bool) (best int) {
	least := math.MaxInt
	for index := 1; index < 250; index++ {
		distance := 0
		for i, v := range indexedColor(index) {
			difference := v - int([...]uint8{c.R, c.G, c.B}[i])
			distance += difference * difference
		}
		if distance < least && !taken[index] {
			best, least = index, distance
		}
	}
	return max(best, 1)
}

// indexedColor is an entry of the ACI. That has nine named colours, of which 7 is black on
// paper. Then come 24 hues, each at five values, each of those pure and then pale.
func indexedColor(index int) (rgb [3]int) {
	if index < 10 {
		return [...][3]int{{255, 0, 0}, {255, 255, 0}, {0, 255, 0}, {0, 255, 255}, {0, 0, 255}, {255, 0, 255}, {}, {128, 128, 128}, {192, 192, 192}}[index-1]
	}
	hue, value := index/10-1, [...]int{255, 165, 127, 76, 38}[index%10/2]
	for i := range rgb {
		away := (hue + 24 - 8*i) % 24
		quarters := min(max(8-min(away, 24-away), 0), 4)
		rgb[i] = value * (quarters + index%2*4) / (4 + index%2*4)
	}
	return rgb
}
