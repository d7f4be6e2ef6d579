package geom_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/testing/meshtest"
)

// The points come from a small grid, so that triangles often touch or share a plane. Some grids are
// scaled and moved, so that they only nearly do.
func TestApartNeverClearsACrossing(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var crossing, apart, doubted int
	for trial := range 60_000 {
		points := make([][3]float32, 6)
		scale, shift := [...]float32{1, 0.1, 0.3}[trial%3], [...]float32{0, 0, 700}[trial%3]
		for i := range points {
			x, y, z := random.IntN(4), random.IntN(4), random.IntN(3)
			if trial%2 == 0 {
				z = x + y
			}
			points[i] = [3]float32{float32(x)*scale + shift, float32(y) * scale, float32(z) * scale}
		}
		// As in a mesh, equal points are one vertex.
		var ids [6]uint32
		for i, p := range points {
			ids[i] = uint32(slices.Index(points, p))
		}
		hasArea := func(p [][3]float32) bool { return geom.HasArea(geom.Of(p[0]), geom.Of(p[1]), geom.Of(p[2])) }
		if !hasArea(points[:3]) || !hasArea(points[3:]) {
			continue
		}
		switch cleared := geom.TrianglesDisjoint(points, [3]uint32(ids[:3]), [3]uint32(ids[3:])); {
		case meshtest.Cross(meshtest.Triangle(points[:3]), meshtest.Triangle(points[3:])):
			crossing++
			if cleared {
				t.Fatalf("%v cross", points)
			}
		case cleared:
			apart++
		default:
			doubted++
		}
	}
	if crossing < 5000 || apart < 5000 || doubted > apart/100 {
		t.Errorf("%d pairs cross, %d were cleared, and %d more could have been", crossing, apart, doubted)
	}
}
