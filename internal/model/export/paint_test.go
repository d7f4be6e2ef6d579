package export

import (
	"math"
	"testing"

	"github.com/zeroset3d/zeroset/internal/format/meshio"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
)

// A floor and a wall, each of two large triangles, that meet along x = 0.
func paintStep(t *testing.T, script string, how meshio.Coloring) (o meshio.Mesh, wrong float64) {
	t.Helper()
	m, err := model.Compile(t.Context(), frontend.Source{Text: script}, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	o = meshio.Mesh{
		Vertices:  [][3]float32{{0, 0, 0}, {20, 0, 0}, {20, 10, 0}, {0, 10, 0}, {0, 0, 10}, {0, 10, 10}},
		Triangles: [][3]uint32{{0, 1, 2}, {0, 2, 3}, {0, 3, 5}, {0, 5, 4}},
	}
	blurred, err := painter{&o, render.Sampling{Cell: 0.1}, m.Solid.Color}.paint(t.Context(), how)
	if err != nil {
		t.Fatal(err)
	}
	return o, blurred.share
}

func TestLargeTriangles(t *testing.T) {
	const step = `(z < 0).color("red") + (x < 0 & z > 0).color("blue")`
	red, blue := meshio.RGB{255, 0, 0}, meshio.RGB{0, 0, 255}
	o, wrong := paintStep(t, step, meshio.ByCorner)
	if wrong != 0 || o.Color != red || o.Corners[1] != [3]meshio.RGB{red, red, red} || o.Corners[2] != [3]meshio.RGB{blue, blue, blue} {
		t.Errorf("the edge is not clean: %v, and %g wrong", o.Corners, wrong)
	}
	// The floor's red runs up all but the top sixth of the wall.
	if o, wrong = paintStep(t, step, meshio.ByVertex); o.Corners[2] != [3]meshio.RGB{red, red, blue} || math.Abs(wrong-0.28) > 0.02 {
		t.Errorf("by vertex, got %v, and %g wrong", o.Corners, wrong)
	}
	// No corner sees the spot, which is 9π of 300 mm².
	o, wrong = paintStep(t, `(z < 0 | x < 0).color("red") + sphere(3).move(10, 5).color("blue")`, meshio.ByCorner)
	if o.Corners != nil || math.Abs(wrong-0.094) > 0.01 {
		t.Errorf("with a spot, got %v, and %g wrong", o.Corners, wrong)
	}
}
