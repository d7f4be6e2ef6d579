package simplify

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// sheet is a block whose triangles cover the unit square, as some function bends it, but for a share that are left out.
func sheet(r *rand.Rand, holes float64, place func(u, v float64) geom.Vec) *block {
	const side = 14
	s := &simplifier{Job: Job{Within: geom.Around(geom.Vec{}, 10)}}
	for i := range uint32(side * side) {
		s.Vertices = append(s.Vertices, place(float64(i%side)/(side-1), float64(i/side)/(side-1)).Rounded())
		for _, t := range [...][3]uint32{{i, i + 1, i + side}, {i + 1, i + side + 1, i + side}} {
			if i%side < side-1 && i/side < side-1 && r.Float64() >= holes {
				s.Triangles = append(s.Triangles, t)
			}
		}
	}
	s.Normals, s.Ranks, s.relics = s.Vertices, make([]Rank, len(s.Vertices)), make([]relic, len(s.Vertices))
	s.carried = make([]uint32, len(s.Triangles))
	regions, _ := s.partition(math.MaxInt, 0.5)
	b := &block{simplifier: s}
	b.load(&regions[0])
	for i := range b.triangles {
		b.live, b.triangles[i].untested = append(b.live, uint32(i)), true
	}
	return b
}

func TestChartsHideNoCrossing(t *testing.T) {
	for name, c := range map[string]struct {
		place   func(r *rand.Rand, u, v float64) geom.Vec
		crosses bool
	}{
		"dome": {func(_ *rand.Rand, u, v float64) geom.Vec { return geom.XYZ(u, v, u*u+v*v) }, false},
		// Each triangle faces up, but the ramp comes round and down through itself.
		"ramp": {func(_ *rand.Rand, u, v float64) geom.Vec {
			return geom.XYZ((1+u)*math.Cos(8*v), (1+u)*math.Sin(8*v), 0.2*(v-0.5)*(u-0.47))
		}, true},
		"crumpled": {func(r *rand.Rand, u, v float64) geom.Vec {
			return geom.XYZ(u+r.Float64()/6, v+r.Float64()/6, r.Float64()/100)
		}, true},
	} {
		for seed := range uint64(20) {
			r := rand.New(rand.NewPCG(seed, 0))
			b := sheet(r, float64(seed)/100, func(u, v float64) geom.Vec { return c.place(r, u, v) })
			got, want := 0, 0
			b.crossings(func(_, _ uint32) { got++ })
			for i, own := range b.triangles {
				for _, other := range b.triangles[:i] {
					if !geom.TrianglesDisjoint(b.points, own.corners, other.corners) {
						want++
					}
				}
			}
			if got != want || want > 0 != c.crosses {
				t.Errorf("%s, seed %d: %d crossings are found, of %d", name, seed, got, want)
			}
		}
	}
}
