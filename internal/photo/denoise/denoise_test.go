package denoise

import (
	"math"
	"math/rand/v2"
	"testing"
)

// The left half is a ramp. The right has two patches that differ by less than the noise, but face different ways.
func TestNoiseGoesAndEdgesStay(t *testing.T) {
	const deviation = 0.05
	truth := func(x, y int) (light float32, normal [3]float32) {
		switch {
		case x < Side/2:
			return 0.002 * float32(y), [3]float32{0, 0, -1}
		case y < Side/2:
			return 1, [3]float32{0, 0, -1}
		}
		return 1.04, [3]float32{0, 0.8, -0.6}
	}
	r, b := rand.New(rand.NewPCG(1, 2)), NewBlock()
	for y := -Apron; y < Side+Apron; y++ {
		for x := -Apron; x < Side+Apron; x++ {
			light, normal := truth(x, y)
			light += deviation * float32(r.NormFloat64())
			b.Set(x, y, &Pixel{Light: [3]float32{light, light, light}, Variance: deviation * deviation, Weight: 1, Normal: normal, Depth: normal[1] / 0.6 * float32(y-Side/2)})
		}
	}
	b.Filter(&Filter{Passes: 4, Deviations: 2})
	var all, atEdges float64
	for i := range Side * Side {
		x, y := i%Side, i/Side
		want, _ := truth(x, y)
		off := float64(b.Light(x, y)[0] - want)
		if all += off * off / (Side * Side); x == Side/2 || y == Side/2 && x > Side/2 {
			atEdges += off * off / (1.5 * Side)
		}
	}
	if !(math.Sqrt(all) < deviation/5 && math.Sqrt(atEdges) < deviation/4) {
		t.Errorf("the RMS error is %.4f, and %.4f at the edges", math.Sqrt(all), math.Sqrt(atEdges))
	}
}
