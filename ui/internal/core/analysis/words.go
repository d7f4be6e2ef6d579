package analysis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/internal/model"
)

// A Material has a density in g/cm³, which is typical of its kind.
type Material struct {
	Name    string
	Density float64
}

// Materials are those on offer. No two have one density.
var Materials = []Material{
	{"PLA", 1.24}, {"PETG", 1.27}, {"ABS", 1.04}, {"Nylon", 1.01}, {"Resin", 1.18},
	{"Aluminium", 2.7}, {"Steel", 7.85}, {"Brass", 8.5}, {"Sterling silver", 10.36}, {"18 ct gold", 15.5},
}

const leastDensity, mostDensity = 0.0001, 1000

func isDensity(v float64) bool { return v >= leastDensity && v <= mostDensity }

// MaterialOf names any density. What cannot be one gives the first material.
func MaterialOf(density float64) Material {
	if !isDensity(density) {
		return Materials[0]
	}
	if i := slices.IndexFunc(Materials, func(m Material) bool { return m.Density == density }); i >= 0 {
		return Materials[i]
	}
	return Material{fmt.Sprintf("%.6g g/cm³", density), density}
}

// ParseDensity reads one as it is typed.
func ParseDensity(text string) (float64, error) {
	number := strings.NewReplacer("g/cm³", "", "g/cm3", "", ",", ".").Replace(text)
	density, err := syntax.ParseNumber(strings.TrimSpace(number), 64)
	if err != nil || !isDensity(density) {
		return 0, fmt.Errorf("give a number from %g to %d, such as 1.24", leastDensity, mostDensity)
	}
	return density, nil
}

// Figures gives the size and the volume or area, or else why there are none. The weight is
// empty if there is no volume.
func (r Report) Figures(density float64) (extent, weight string) {
	switch {
	case r.Endless:
		return "Endless: trim it to measure it", ""
	case r.Hi == 0 && r.Err != nil:
		return "Not measured: " + r.Err.Error(), ""
	case r.Hi == 0:
		return "Empty: nothing to measure", ""
	}
	f := model.NewFigures(r.Measurement, r.Dimension, 0, density)
	if r.Dimension == 2 {
		return f.SizeText() + "  ·  " + f.AreaText(), ""
	}
	return f.SizeText() + "  ·  " + f.VolumeText(), f.WeightText()
}

// Verdict is empty if there are not two parts. Of several collisions, it names the one given.
func (f *Interference) Verdict(collision int) string {
	switch n := len(f.Collisions); {
	case n == 1:
		return f.both(f.Collisions[0]) + " collide"
	case n > 1:
		return fmt.Sprintf("%s collide (%d of %d)", f.both(f.Collisions[collision]), collision+1, n)
	case len(f.Undecided) > 0:
		return "Undecided: " + f.both(f.Undecided[0]) + others(len(f.Undecided)-1)
	case len(f.Names) < 2:
		return ""
	case len(f.Names)-len(f.Markings) > 1:
		return "Parts proved clear, to " + model.JoinNumbers([]float64{f.Depth}, "") + " mm"
	}
	base := 0
	for slices.Contains(f.Markings, base) {
		base++
	}
	if len(f.Markings) == 1 {
		return f.name(f.Markings[0]) + " lies on " + f.name(base)
	}
	return fmt.Sprintf("%d parts lie on %s", len(f.Markings), f.name(base))
}

func others(n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(" (and %d more)", n)
}

func (f *Interference) both(p Pair) string { return f.name(p.Parts[0]) + " and " + f.name(p.Parts[1]) }

func (f *Interference) name(part int) string {
	const longest = 16
	if letters := []rune(f.Names[part]); len(letters) > longest {
		return "“" + string(letters[:longest-1]) + "…”"
	}
	return "“" + f.Names[part] + "”"
}
