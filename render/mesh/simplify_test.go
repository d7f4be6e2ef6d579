package mesh_test

import (
	"testing"

	"github.com/zeroset3d/zeroset/internal/testing/meshtest"
)

func TestSimplifyingKeepsToTheTolerance(t *testing.T) {
	long(t)
	for name, seed := range map[string]int{"a fin over a flush slot": 218, "a blunted corner": 121, "a small feature on a large curve": 284, "a long, curved crease": 386} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := meshtest.RandomDetail(seed)
			job{script: m.Script, threads: 1}.measure(t, 0, m.Spots)
		})
	}
}

func TestCentringSavesTriangles(t *testing.T) {
	long(t)
	for script, most := range map[string]int{"sphere(50)": 18_500, "cylinder(20, 10)": 420} {
		if r, _ := (job{script: script}).measure(t, 0, nil); len(r.Mesh.Triangles) > most {
			t.Errorf("%s has %d triangles; want %d at most", script, len(r.Mesh.Triangles), most)
		}
	}
}
