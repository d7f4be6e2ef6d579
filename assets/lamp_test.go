package assets_test

import (
	"math"
	"testing"

	"github.com/zeroset3d/zeroset/internal/meshtest"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/vm/lang"
)

func TestTheLampHasItsGradedWallAndIsOnePiece(t *testing.T) {
	src, err := lang.ReadFile("examples/lamp.zs")
	if err != nil {
		t.Fatal(err)
	}
	m, err := model.Compile(t.Context(), src, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	c := newCaliper(m)
	// The lace is cut off at the drum's faces, and is filleted into the rims.
	uncut := func(p [3]float64) bool { return math.Abs(math.Hypot(p[0], p[1])-65) < 4.95 && math.Abs(p[2]-80) < 74.4 }
	least, most := c.survey(10_000, inRing(60, 70, 160), uncut, func(z float64) float64 { return 2.4 - 1.2*z/160 })
	if t.Logf("the wall is from %.3f to %.3f of what is stated", least, most); least < 0.9 || most > 1.1 {
		t.Error("that is not within 10%")
	}

	for degrees := range 360 {
		sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
		inside := func(radius, z float64) bool { return c.value([3]float64{radius * cos, radius * sin, z}) < 0 }
		if inside(19.99, 158) || !inside(20.01, 158) || !inside(65, 0.01) || inside(65, -0.01) || !inside(65, 159.99) || inside(65, 160.01) {
			t.Fatalf("at %d degrees, the socket's hole or a rim is wrong", degrees)
		}
	}

	s, err := m.Sampling(t.Context(), model.Request{Cell: 2.5})
	if err != nil {
		t.Fatal(err)
	}
	solid, warnings, err := m.Mesh(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	triangles := make([]meshtest.Triangle, len(solid.Triangles))
	for i, corners := range solid.Triangles {
		triangles[i] = meshtest.Triangle{solid.Vertices[corners[0]], solid.Vertices[corners[1]], solid.Vertices[corners[2]]}
	}
	if r, err := meshtest.Check(triangles); err != nil || warnings != nil || r.Shells != 1 {
		t.Errorf("got %+v, %v and %q", r, err, warnings)
	}
}
