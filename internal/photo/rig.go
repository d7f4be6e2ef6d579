package photo

import (
	"image/color"

	"github.com/zeroset3d/zeroset/internal/base/studio"
)

// A Rig is the light in a studio. It turns with the camera about the vertical. A radiance of 1 from all round shows a surface in its own colour.
type Rig struct {
	// The sky's radiance goes linearly with height, from Nadir through Horizon to Zenith.
	Nadir, Horizon, Zenith vec
	// Lamps has at most maxLamps.
	Lamps []Lamp
	// Bulb is the light that a white wall gets from a bulb in the middle of the model, at the distance of the model's radius.
	Bulb vec
	// Background is the one that suits it.
	Background color.RGBA
}

const maxLamps = 3

// A Lamp is a rectangular softbox, very far away. Its light adds to the sky's.
type Lamp struct {
	// Azimuth is in degrees to the right of the camera, and Elevation above the floor. Width and Height are the angles that it spans.
	Azimuth, Elevation, Width, Height float64
	// Light is about what it gives a white surface that faces it.
	Light vec
}

func rgb(r, g, b float64) vec { return vec{X: r, Y: g, Z: b} }

func hex(v uint32) color.RGBA { return color.RGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), 255} }

var rigs = [...]Rig{
	studio.Studio: {
		Nadir: grey(0.35), Horizon: grey(0.1), Zenith: grey(0.3), Background: hex(0xecedef),
		Lamps: []Lamp{{-48, 48, 38, 32, rgb(0.75, 0.74, 0.72)}, {65, 22, 24, 44, rgb(0.13, 0.135, 0.145)}, {150, 42, 50, 18, grey(0.2)}},
	},
	studio.Soft: {
		Nadir: grey(0.6), Horizon: grey(0.45), Zenith: grey(0.65), Background: hex(0xffffff),
		Lamps: []Lamp{{-35, 55, 70, 60, grey(0.4)}},
	},
	studio.Dramatic: {
		Nadir: grey(0.02), Horizon: grey(0.015), Zenith: rgb(0.04, 0.05, 0.07), Background: hex(0x3a3c42),
		Lamps: []Lamp{{-65, 38, 20, 20, rgb(1.25, 1.17, 1.05)}, {135, 18, 10, 40, rgb(0.4, 0.52, 0.75)}, {40, 15, 40, 40, grey(0.05)}},
	},
	studio.Sunset: {
		Nadir: rgb(0.2, 0.16, 0.13), Horizon: rgb(0.4, 0.27, 0.22), Zenith: rgb(0.14, 0.2, 0.36), Background: hex(0xe0c4ad),
		Lamps: []Lamp{{-62, 20, 6, 6, rgb(1.35, 0.88, 0.48)}},
	},
	studio.Backlit: {
		Nadir: grey(0.02), Horizon: grey(0.03), Zenith: grey(0.04), Background: hex(0x45403b),
		Lamps: []Lamp{{180, 18, 60, 32, rgb(7.5, 6, 4)}},
	},
	studio.Bulb: {
		Nadir: grey(0.02), Horizon: rgb(0.04, 0.04, 0.05), Zenith: rgb(0.06, 0.065, 0.08), Background: hex(0x34353c),
		Lamps: []Lamp{{-50, 40, 40, 40, grey(0.04)}, {170, 45, 80, 50, grey(0.05)}}, Bulb: rgb(0.8, 0.58, 0.33),
	},
}

// RigOf gives the rig that has a name.
func RigOf(l studio.Lighting) *Rig { return &rigs[l] }
