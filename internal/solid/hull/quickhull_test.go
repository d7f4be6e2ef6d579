package hull

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// clouds are mostly coplanar, collinear or repeated.
var clouds = map[string]func(r *rand.Rand) geom.Vec{
	"lattice": func(r *rand.Rand) geom.Vec {
		return geom.XYZ(float64(r.IntN(4)), float64(r.IntN(4)), float64(r.IntN(4)))
	},
	"turned lattice": func(r *rand.Rand) geom.Vec {
		return geom.XYZ(2, 3, 6).Scale(float64(r.IntN(5))/7).AddScaled(geom.XYZ(3, -6, 2), float64(r.IntN(5))/7).AddScaled(geom.XYZ(6, 2, -3), float64(r.IntN(5))/7)
	},
	"ball": func(r *rand.Rand) geom.Vec { return geom.XYZ(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()).Unit() },
	"drum": func(r *rand.Rand) geom.Vec {
		sin, cos := math.Sincos(float64(r.IntN(64)) * math.Pi / 32)
		return geom.XYZ(cos+30, sin, float64(r.IntN(3)))
	},
	"foil": func(r *rand.Rand) geom.Vec { return geom.XYZ(r.Float64(), r.Float64(), 1e-7*float64(r.IntN(2))) },
}

func TestAHullIsClosedAndReachesAsFarAsItsPoints(t *testing.T) {
	for name, cloud := range clouds {
		for seed := range uint64(20) {
			r := rand.New(rand.NewPCG(seed, 3))
			points := make([][3]float32, 30+r.IntN(600))
			for i := range points {
				points[i] = cloud(r).Float32()
			}
			triangles, err := quickhull(t.Context(), points)
			if err != nil {
				t.Fatal(err)
			}
			edges, corners := map[[2][3]float32]int{}, map[[3]float32]bool{}
			for _, f := range triangles {
				for i, v := range f {
					edges[[2][3]float32{v, f[(i+1)%3]}]++
					corners[v] = true
				}
				a := geom.Of(f[0])
				normal := geom.Normal(a, geom.Of(f[1]), geom.Of(f[2]))
				for _, p := range points { // by volume, since a sliver has no sure normal
					if above := normal.Dot(geom.Of(p).Sub(a)); above > 1e-4*max(normal.Len(), 1) {
						t.Fatalf("%s %d: %v is %g above %v", name, seed, p, above, f)
					}
				}
			}
			for e, n := range edges {
				if n != 1 || edges[[2][3]float32{e[1], e[0]}] != 1 {
					t.Fatalf("%s %d: the edge %v is not shared by two faces", name, seed, e)
				}
			}
			if euler := len(corners) - len(edges)/2 + len(triangles); euler != 2 {
				t.Fatalf("%s %d: Euler's characteristic is %d", name, seed, euler)
			}
		}
	}
}

func TestPointsInAPlaneHaveNoHull(t *testing.T) {
	for _, points := range [][][3]float32{nil, {{}, {}, {}, {}}, {{}, {1, 1, 1}, {2, 2, 2}, {4, 4, 4}}, {{}, {1, 0, 1}, {0, 1, 0}, {1, 1, 1}}} {
		if triangles, err := quickhull(t.Context(), points); len(triangles) > 0 || err != nil {
			t.Errorf("%v: got %v, %v", points, triangles, err)
		}
	}
}
