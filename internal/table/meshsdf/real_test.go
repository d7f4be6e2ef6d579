package meshsdf_test

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/format/meshio"
	"github.com/zeroset3d/zeroset/internal/table/meshsdf"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
)

func TestRealMeshesAgreeWithBruteForceOnManyThreads(t *testing.T) {
	for _, name := range []string{"pebble.stl", "beast.obj", "fandisk.obj", "nefertiti.obj", "x-carriage.stl", "x-end-idler.stl"} {
		t.Run(name, func(t *testing.T) {
			data, ok := bundled.Sample(name)
			if !ok && testing.Short() {
				t.Skip("slow")
			} else if !ok {
				data, _ = os.ReadFile(evaltest.Extra(t, "real/meshes/"+name))
			}
			m, err := meshio.Read(t.Context(), data, filepath.Ext(name), nil)
			if err != nil {
				t.Fatal(err)
			}
			fields, err := meshsdf.New(t.Context(), m.Soup(), nil)
			if err != nil {
				t.Fatal(err)
			}
			var threads sync.WaitGroup
			for seed := range uint64(8) {
				threads.Go(func() { checkClusters(t, fields[int(seed)%len(fields)], rand.New(rand.NewPCG(seed, 1))) })
			}
			threads.Wait()
		})
	}
}

// checkClusters takes each batch twice, the second time shuffled.
func checkClusters(t *testing.T, f *meshsdf.Field, r *rand.Rand) {
	const n = 256
	triangles := meshsdf.TrianglesOf(f)
	bounds, _ := f.Extent()
	size, random := bounds.Size().Len(), func() geom.Vec { return geom.XYZ(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()) }
	eval := func(points [][3]float32) (results [n][4]float32) {
		at, gradient, values := [3][]float32{}, [3][]float32{make([]float32, n), make([]float32, n), make([]float32, n)}, make([]float32, n)
		for _, p := range points {
			at[0], at[1], at[2] = append(at[0], p[0]), append(at[1], p[1]), append(at[2], p[2])
		}
		f.Eval(&at, values, &gradient)
		for i := range results {
			results[i] = [4]float32{gradient[0][i], gradient[1][i], gradient[2][i], values[i]}
		}
		return results
	}
	for range 12 {
		spread := size * math.Exp2(-2-11*r.Float64())
		center := geom.Of(triangles[r.IntN(len(triangles))][0]).AddScaled(random(), size*0.02*float64(r.IntN(2)))
		points, shuffled, order := make([][3]float32, n), make([][3]float32, n), r.Perm(n)
		for i := range points {
			points[i] = center.AddScaled(random(), spread).Float32()
			shuffled[order[i]] = points[i]
		}
		results, again := eval(points), eval(shuffled)
		for i := range points {
			if results[i] != again[order[i]] {
				t.Errorf("at %v: got %v, and in another order %v", points[i], results[i], again[order[i]])
				return
			}
		}
		p, got := geom.Of(points[0]), float64(results[0][3])
		want, foot := meshsdf.BruteForce(triangles, p), p.AddScaled(geom.Of([3]float32(results[0][:3])), -got)
		if off := meshsdf.BruteForce(triangles, foot); math.Abs(got-want) > 2e-7*size || got*want < 0 || math.Abs(off) > 1e-6*size {
			t.Errorf("at %v: got %g, want %g; the gradient leads %g off the surface", p, got, want, off)
		}
	}
}
