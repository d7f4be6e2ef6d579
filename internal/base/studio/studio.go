// Package studio says how a model is shown: from where, and in what light.
package studio

import "slices"

// A Lighting is an arrangement of lamps.
type Lighting uint8

// The lightings. Studio is the default.
const (
	Studio Lighting = iota
	Soft
	Dramatic
	Sunset
	Backlit
	Bulb
)

var names = [...]string{Studio: "studio", Soft: "soft", Dramatic: "dramatic", Sunset: "sunset", Backlit: "backlit", Bulb: "bulb"}

func (l Lighting) String() string { return names[l] }

// Names lists the names, in the order of the lightings.
func Names() []string { return slices.Clone(names[:]) }

// Named finds the lighting that has a name.
func Named(name string) (Lighting, bool) {
	l := slices.Index(names[:], name)
	return Lighting(max(l, 0)), l >= 0
}
