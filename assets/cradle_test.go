package assets_test

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTheStoneSitsInTheCradleAndLiftsOut(t *testing.T) {
	_, a, b := twoParts(t, "cradle", map[string]string{"reach": "14"}, "stand", "stone")
	stand, stone, r := newCaliper(a), newCaliper(b), rand.New(rand.NewPCG(1, 1))
	const gap = 0.3
	nearest := math.Inf(1)
	for range 100_000 {
		p := [3]float64{50*r.Float64() - 25, 50*r.Float64() - 25, 10 + 26*r.Float64()}
		if stand.value(p) >= 0 {
			continue
		}
		nearest = min(nearest, stone.value(p))
		for lift := 1.0; lift < 25; lift++ {
			if stone.value([3]float64{p[0], p[1], p[2] - lift}) < 0 {
				t.Fatalf("lifted by %g mm, the stone meets the stand at %v", lift, p)
			}
		}
	}
	if nearest < gap-1e-4 || nearest > gap+0.01 {
		t.Errorf("the gap is %g mm", nearest)
	}
}
