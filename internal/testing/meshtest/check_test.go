package meshtest_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/testing/meshtest"
)

// tetrahedron has its square corner at a point, and sides of 6 along the axes.
func tetrahedron(x, y, z float32) []meshtest.Triangle {
	o, a, b, c := meshtest.Point{x, y, z}, meshtest.Point{x + 6, y, z}, meshtest.Point{x, y + 6, z}, meshtest.Point{x, y, z + 6}
	return []meshtest.Triangle{{o, b, a}, {o, a, c}, {o, c, b}, {a, b, c}}
}

func TestTwoSolidsAreMeasured(t *testing.T) {
	r, err := meshtest.Check(slices.Concat(tetrahedron(0, 0, 0), tetrahedron(2, 2, 2.125)))
	if err != nil || r.Shells != 2 || r.Euler != 4 || r.Volume < 71.999 || r.Volume > 72.001 || r.Hi != (meshtest.Point{8, 8, 8.125}) {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestEachFaultIsFound(t *testing.T) {
	solid, inverted := tetrahedron(0, 0, 0), tetrahedron(0, 0, 0)
	for i := range inverted {
		slices.Reverse(inverted[i][:])
	}
	for _, c := range []struct {
		want      string
		triangles []meshtest.Triangle
	}{
		{"open", solid[1:]},
		{"two triangles run", slices.Concat(solid[1:], inverted[:1])},
		{"volume", inverted},
		{"degenerate", append(tetrahedron(0, 0, 0), meshtest.Triangle{{7, 7, 7}, {8, 8, 8}, {9, 9, 9}})},
		{"pinched", slices.Concat(solid, tetrahedron(6, 0, 0))},
		{"crosses", slices.Concat(solid, tetrahedron(1, 1, 1))},
		{"crosses", slices.Concat(solid, tetrahedron(2, 2, 2))}, // at one point
		{"crosses", slices.Concat(solid, tetrahedron(1, 1, -6))},
		{"crosses", slices.Concat(solid, tetrahedron(3, 3, 0))},
	} {
		if _, err := meshtest.Check(c.triangles); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %v, want %q", c.triangles, err, c.want)
		}
	}
}
