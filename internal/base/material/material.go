// Package material has what a surface can be made of. The parameters are those of glTF's metallic-roughness model,
// and of its extensions for transmission, index of refraction and emissive strength.
package material

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/srgb"
)

// A Kind is a row of the table of materials. Saved graphs store these numbers, so a new kind goes at the end.
type Kind uint8

// The kinds. A shape that is given none is of plastic.
const (
	Plastic Kind = iota
	Matte
	Glossy
	Ceramic
	Rubber
	Steel
	Aluminium
	Brass
	Gold
	Silver
	Glass
	Frosted
	Glow
)

// A Material says how a surface reflects, passes and gives light.
type Material struct {
	Name string
	// Color is the base colour, in linear light. For a metal it is the reflectance at normal incidence.
	// A layer's colour is this already, tinted by the shape's own.
	Color [3]float32
	// Metallic is 1 for a metal, and 0 for a dielectric.
	Metallic float32
	// Roughness is from 0, for a mirror, to 1. Its square is the alpha of the GGX distribution.
	Roughness float32
	// Transmission is the share of the light, of that which is not reflected, that is refracted and not scattered.
	Transmission float32
	// IOR is the index of refraction.
	IOR float32
	// Emission is the radiance that the surface gives off, as a multiple of its colour.
	Emission float32
	// Depth is how far light goes into the solid, in mm, before all but 1/e of it is lost. It is 0 if none goes in.
	Depth float32
}

var white = [3]float32{1, 1, 1}

var table = [...]Material{
	Plastic:   {Name: "plastic", Color: white, Roughness: 0.45, IOR: 1.5, Depth: 0.7},
	Matte:     {Name: "matte", Color: white, Roughness: 0.9, IOR: 1.5, Depth: 0.7},
	Glossy:    {Name: "glossy", Color: white, Roughness: 0.12, IOR: 1.5, Depth: 0.7},
	Ceramic:   {Name: "ceramic", Color: white, Roughness: 0.06, IOR: 1.6, Depth: 0.5},
	Rubber:    {Name: "rubber", Color: white, Roughness: 0.7, IOR: 1.4},
	Steel:     {Name: "steel", Color: [3]float32{0.56, 0.57, 0.58}, Metallic: 1, Roughness: 0.32, IOR: 1.5},
	Aluminium: {Name: "aluminium", Color: [3]float32{0.91, 0.92, 0.92}, Metallic: 1, Roughness: 0.42, IOR: 1.5},
	Brass:     {Name: "brass", Color: [3]float32{0.89, 0.70, 0.33}, Metallic: 1, Roughness: 0.3, IOR: 1.5},
	Gold:      {Name: "gold", Color: [3]float32{1, 0.72, 0.25}, Metallic: 1, Roughness: 0.18, IOR: 1.5},
	Silver:    {Name: "silver", Color: [3]float32{0.96, 0.95, 0.92}, Metallic: 1, Roughness: 0.14, IOR: 1.5},
	Glass:     {Name: "glass", Color: white, Transmission: 1, IOR: 1.5, Depth: 500},
	Frosted:   {Name: "frosted", Color: white, Roughness: 0.4, Transmission: 1, IOR: 1.5, Depth: 500},
	Glow:      {Name: "glow", Color: white, Roughness: 0.6, IOR: 1.5, Emission: 4},
}

// Count is the number of kinds.
const Count = len(table)

// Material gives the parameters of a kind.
func (k Kind) Material() Material { return table[k] }

func (k Kind) String() string { return table[k].Name }

// Of gives the material that the two outputs of a layer's Material stand for. A number that is no kind's stands for plastic.
func Of(kind, roughness float32) Material {
	m := table[Plastic]
	if kind > 0 && kind < float32(Count) && kind == float32(int(kind)) {
		m = table[int(kind)]
	}
	if roughness >= 0 {
		m.Roughness = min(roughness, 1)
	}
	return m
}

// SRGB is the base colour as a script would give it.
func (m Material) SRGB() (encoded [3]float32) {
	for c, light := range m.Color {
		encoded[c] = float32(srgb.Encode(float64(light)))
	}
	return encoded
}

// Names lists the names, in the order of the kinds.
func Names() []string {
	names := make([]string, Count)
	for k, m := range table {
		names[k] = m.Name
	}
	return names
}

// Named finds the kind that has a name.
func Named(name string) (Kind, bool) {
	k := slices.Index(Names(), name)
	return Kind(max(k, 0)), k >= 0
}
