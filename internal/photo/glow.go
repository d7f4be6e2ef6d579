package photo

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// glowingFaces are those that give off light. Each is sampled by its share of that, as its centre tells.
// One whose centre is dark is still found by scattered rays.
type glowingFaces struct {
	faces     []int32
	triangles []geom.Triangle
	// sums has the power of the faces up to each, and radiances that of every face of the scene.
	sums      []float64
	radiances []float32
	// power is the sum of radiance times area. Spread is its mean squared distance from center.
	power, spread float64
	center        vec
}

func (s *Scene) findGlow(triangles []geom.Triangle) {
	g := &s.glow
	g.radiances = make([]float32, len(triangles))
	for i, t := range triangles {
		sf := &s.surfaces[s.faces[i].surface]
		if g.radiances[i] = float32(mean(sf.color)) * sf.Emission; g.radiances[i] == 0 {
			continue
		}
		power, centre := float64(g.radiances[i])*geom.Normal(geom.Of(t[0]), geom.Of(t[1]), geom.Of(t[2])).Len()/2, centreOf(&t)
		g.power, g.center, g.spread = g.power+power, g.center.AddScaled(centre, power), g.spread+power*centre.Dot(centre)
		g.faces, g.triangles, g.sums = append(g.faces, int32(i)), append(g.triangles, t), append(g.sums, g.power)
	}
	if g.power > 0 {
		g.center = g.center.Scale(1 / g.power)
		g.spread = max(g.spread/g.power-g.center.Dot(g.center), 1e-12)
	}
}

func (g *glowingFaces) sample(u, v float64) (face int32, at vec) {
	u *= g.power
	i, _ := slices.BinarySearch(g.sums[:len(g.sums)-1], u)
	before := 0.0
	if i > 0 {
		before = g.sums[i-1]
	}
	t, along := &g.triangles[i], math.Sqrt(lesser((u-before)/(g.sums[i]-before), 1))
	return g.faces[i], geom.Of(t[0]).Scale(1-along).AddScaled(geom.Of(t[1]), along*v).AddScaled(geom.Of(t[2]), along*(1-v))
}

// density is that of the direction to a sample on a face, which is at some distance and is seen at some cosine.
func (g *glowingFaces) density(face int32, distance, cos float64) float64 {
	return float64(g.radiances[face]) * distance * distance / (g.power * cos)
}
