package photo

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A pixel has the sums of its samples. Those that see the model are kept apart from those that see past it, so that the
// background keeps its exact colour, and so that the denoiser does not blur an outline.
type pixel struct {
	model, floor moments
	// seen counts the samples that see the model. The rest are their guides for the denoiser.
	seen           float32
	albedo, normal [3]float32
	depth          float32
}

// moments are the sum of some colours, and that of their mean squares once they are divided by their guides.
type moments struct {
	sum     [3]float32
	squares float32
}

func add(sum *[3]float32, v vec) {
	sum[0], sum[1], sum[2] = sum[0]+float32(v.X), sum[1]+float32(v.Y), sum[2]+float32(v.Z)
}

func (m *moments) add(c, guided vec) {
	if square := guided.Dot(guided) / 3; square < math.MaxFloat32 { // not NaN, which a ray along a face can give
		add(&m.sum, c)
		m.squares += float32(square)
	}
}

// variance is that of the mean of some samples, which is given.
func (m *moments) variance(guided vec, samples float64) float64 {
	return greater(float64(m.squares)/samples-guided.Dot(guided)/3, 0) / samples
}

// onModel is the light over the guide, and its variance, for a pixel that sees the model.
func (p *pixel) onModel() (guided vec, variance float64) {
	guided = over(geom.Of(p.model.sum), geom.Of(p.albedo))
	return guided, p.model.variance(guided, float64(p.seen))
}

// onFloor is what the model adds to the floor's light, and its variance, given how many samples see that.
func (p *pixel) onFloor(samples float64) (change vec, variance float64) {
	change = geom.Of(p.floor.sum).Scale(1 / samples)
	return change, p.floor.variance(change, samples)
}

// see takes a normal in the picture's axes, and a depth in pixels.
func (p *path) see(guide, normal vec, depth float64) {
	px := p.pixel
	add(&px.albedo, guide)
	add(&px.normal, normal)
	p.guide, px.seen, px.depth = guide, px.seen+1, px.depth+float32(depth)
}

// guide is what the denoiser divides the light by, so that it leaves patterns of colour alone.
func (s *surface) guide() vec {
	const reflection = 0.06
	return s.color.Add(grey(reflection))
}

// record keeps the floor's light as a share of an empty floor's.
func (p *path) record(openFloor vec) {
	if !p.isFloor {
		p.pixel.model.add(p.light, over(p.light, p.guide))
	} else if p.light != (vec{}) {
		change := over(p.light, openFloor)
		p.pixel.floor.add(change, change)
	}
}
