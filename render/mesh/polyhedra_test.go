package mesh_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/zeroset3d/zeroset/render/mesh"
)

// imported saves a mesh, and gives the call that reads it.
func imported(t *testing.T, m *mesh.Mesh) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "part.stl"))
	if err == nil {
		err = errors.Join(m.WriteSTL(file), file.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	return "mesh(" + strconv.Quote(file.Name()) + ")"
}

// ring is a lumpy tube that goes round z so many times. If that is twice, it passes through itself.
func ring(r *rand.Rand, along, across, turns int) *mesh.Mesh {
	m := new(mesh.Mesh)
	for i := range along {
		for k := range across {
			u, v, thickness := 2*math.Pi*float64(i)/float64(along), 2*math.Pi*float64(k)/float64(across), 4+0.3*r.Float64()
			radius := 20 + 3*math.Cos(3*u) + thickness*math.Cos(v)
			sin, cos := math.Sincos(float64(turns) * u)
			m.Vertices = append(m.Vertices, [3]float32{float32(radius * cos), float32(radius * sin), float32(3*math.Sin(3*u) + thickness*math.Sin(v))})
			at := func(di, dk int) uint32 { return uint32((i+di)%along*across + (k+dk)%across) }
			m.Triangles = append(m.Triangles, [3]uint32{at(0, 0), at(1, 0), at(1, 1)}, [3]uint32{at(0, 0), at(1, 1), at(0, 1)})
		}
	}
	return m
}

func TestImportedMeshesAreWithinTheTolerance(t *testing.T) {
	long(t)
	uses := []string{
		"%s", "%s.scale([1.3, -0.8, 1]).rotate(10, 20, 30)", "box(70, 70, 12) - %s.move(z: 2)", "%s & z < 1 - 0.1x",
		"%s - cylinder(3, 50).move(x: 19)", "%s.scale(0.4).array([2, 2], 31)", "s = %s; s + s.rotate(z: 25).move(z: 3)",
		"%s.offset(0.7) & y > 12", "%s.shell(1) & x > 14",
	}
	seeds := len(uses)
	if *all {
		seeds *= 12
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewPCG(uint64(seed), 5))
			source := ring(r, 30+r.IntN(60), 6+r.IntN(10), 1+seed%4/2)
			if seed%4 == 3 { // slivers and flat faces, as CAD programs make
				script := fmt.Sprintf("box(50, 36, 8) + cylinder(9, 24, round: 2).move(%d, 4) - circle(%d).move(-12)", r.IntN(20), 2+r.IntN(5))
				made, _ := job{script: script}.measure(t, 0.05, nil)
				source = made.Mesh
			}
			job{script: fmt.Sprintf(uses[seed%len(uses)], imported(t, source))}.measure(t, 0, nil)
		})
	}
}

func TestAnImportedMeshKeepsItsCorners(t *testing.T) {
	source := ring(rand.New(rand.NewPCG(1, 1)), 60, 12, 1)
	script := imported(t, source)
	one, _ := job{script: script, threads: 1}.measure(t, 0, nil)
	many, _ := job{script: script, threads: 5}.measure(t, 0, nil)
	if !reflect.DeepEqual(one.Mesh, many.Mesh) {
		t.Error("threads change the mesh")
	}
	kept := slices.DeleteFunc(source.Vertices, func(p [3]float32) bool { return !slices.Contains(one.Vertices, p) })
	if len(kept) < 715 || len(one.Vertices) > 730 {
		t.Errorf("it has %d vertices, and %d of the 720 that it was given", len(one.Vertices), len(kept))
	}
}

func TestAScaledMeshKeepsItsCorners(t *testing.T) {
	source := ring(rand.New(rand.NewPCG(1, 1)), 60, 12, 1)
	for _, factor := range []float32{0.25, 0.5, 4} {
		made, _ := job{script: fmt.Sprintf("%s.scale(%g)", imported(t, source), factor)}.measure(t, 0, nil)
		kept := slices.DeleteFunc(slices.Clone(source.Vertices), func(p [3]float32) bool {
			return !slices.Contains(made.Vertices, [3]float32{factor * p[0], factor * p[1], factor * p[2]})
		})
		if len(kept) < 715 || len(made.Vertices) > 730 {
			t.Errorf("at %g it has %d vertices, and %d of the 720 that it was given", factor, len(made.Vertices), len(kept))
		}
	}
}

func TestALongTubeIsWithinTheTolerance(t *testing.T) {
	long(t)
	for _, path := range []string{"[20cos(i / 50), 20sin(i / 50), i / 20]", "[i / 8, 3abs(i % 40 - 20) / 4, 0]"} {
		job{script: "tube(for i in range(300) { " + path + " }, 1.2)"}.measure(t, 0, nil)
	}
}
