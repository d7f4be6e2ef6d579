package assets_test

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/export"
	"github.com/zeroset3d/zeroset/internal/testing/meshtest"
)

func TestTheLampHasItsGradedWallAndIsOnePiece(t *testing.T) {
	if testing.Short() {
		t.Skip("it meshes a whole design")
	}
	m := checked(model.Compile(t.Context(), checked(frontend.ReadFile("examples/lamp.zs"))(t), model.Options{}))(t)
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

	// The cell is coarse, for speed: the mesher refines it where a wall is thinner.
	stl, _ := export.FormatOf("lamp.stl")
	plan := checked(export.Plan(t.Context(), m, export.Options{Format: stl, Request: model.Request{Cell: 2.5}}))(t)
	result, path := checked(plan.Run(t.Context()))(t), filepath.Join(t.TempDir(), "lamp.stl")
	written := checked(os.ReadFile(checked(path, result.Write(t.Context(), path))(t)))(t)
	if r, err := meshtest.Check(checked(meshtest.ReadSTL(written))(t)); err != nil || result.Warnings != nil || r.Shells != 1 {
		t.Errorf("got %+v, %v and %q", r, err, result.Warnings)
	}
}
