package paint

import (
	"sync"

	"github.com/zeroset3d/zeroset/internal/format/meshio"
)

// lightSteps tell the darkest levels apart.
const lightSteps = 1 << 13

// levelsOfLight is the inverse of [meshio.Light], with fractions of a level.
var levelsOfLight = sync.OnceValue(func() *[lightSteps + 1]float32 {
	var levels [lightSteps + 1]float32
	below := uint8(0)
	for i := range levels {
		light := float32(i) / lightSteps
		for meshio.Light(below+1) < light {
			below++
		}
		levels[i] = float32(below) + (light-meshio.Light(below))/(meshio.Light(below+1)-meshio.Light(below))
	}
	return &levels
})

// blend is the level that a viewer shows at a point of a triangle, given the weights of its corners.
func (o *Options) blend(levels [3]uint8, weights [3]float64) float64 {
	if o.Coloring != meshio.ByCornerInLight {
		return weights[0]*float64(levels[0]) + weights[1]*float64(levels[1]) + weights[2]*float64(levels[2])
	}
	light := weights[0]*float64(meshio.Light(levels[0])) + weights[1]*float64(meshio.Light(levels[1])) + weights[2]*float64(meshio.Light(levels[2]))
	return float64(levelsOfLight()[min(max(int(light*lightSteps+0.5), 0), lightSteps)])
}

// blendError is how far a viewer's blend of two levels is from their mean.
func (o *Options) blendError(lo, hi uint8) float32 {
	return float32(o.blend([3]uint8{lo, hi}, [3]float64{0.5, 0.5})) - (float32(lo)+float32(hi))/2
}
