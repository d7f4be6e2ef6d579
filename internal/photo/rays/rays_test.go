package rays

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table/bvh"
)

func anyPoint(r *rand.Rand, reach float64) geom.Vec {
	return geom.XYZ(2*r.Float64()-1, 2*r.Float64()-1, 2*r.Float64()-1).Scale(reach)
}

// ring is a closed torus.
func ring(steps int) (triangles []geom.Triangle) {
	at := func(i, j int) [3]float32 {
		sinA, cosA := math.Sincos(2 * math.Pi * float64(i%steps) / float64(steps))
		sinB, cosB := math.Sincos(2 * math.Pi * float64(j%steps) / float64(steps))
		return geom.XYZ((0.6+0.3*cosB)*cosA, (0.6+0.3*cosB)*sinA, 0.3*sinB).Float32()
	}
	for n := range steps * steps {
		i, j := n/steps, n%steps
		triangles = append(triangles, geom.Triangle{at(i, j), at(i+1, j), at(i+1, j+1)}, geom.Triangle{at(i, j), at(i+1, j+1), at(i, j+1)})
	}
	return triangles
}

// bruteForce meets each triangle's plane, and asks whether that point is in it.
func bruteForce(triangles []geom.Triangle, from, direction geom.Vec, length float64) float64 {
	for _, t := range triangles {
		a, b, c := geom.Of(t[0]), geom.Of(t[1]), geom.Of(t[2])
		n := geom.Normal(a, b, c)
		if at := n.Dot(a.Sub(from)) / n.Dot(direction); at > 0 && at < length && geom.TriangleDistance(from.AddScaled(direction, at), a, b, c) < 1e-9 {
			length = at
		}
	}
	return length
}

func TestHitsAreThoseOfBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	soup := func(n int, size float64) (triangles []geom.Triangle) {
		for range n {
			p := anyPoint(r, 0.5)
			triangles = append(triangles, geom.Triangle{p.Float32(), p.Add(anyPoint(r, size)).Float32(), p.Add(anyPoint(r, size)).Float32()})
		}
		return triangles
	}
	var copies []geom.Triangle
	for one := soup(1, 0.5); len(copies) < 100; {
		copies = append(copies, one...)
	}
	for name, triangles := range map[string][]geom.Triangle{"none": nil, "few": soup(5, 0.5), "soup": soup(700, 0.2), "ring": ring(20), "copies": copies} {
		tree, err := New(t.Context(), 2, triangles)
		if err != nil {
			t.Fatal(err)
		}
		first, shadows := new(Batch), new(Batch)
		shadows.runner.Interprets = true
		var from, direction [Capacity]geom.Vec
		for i := range from {
			from[i], direction[i] = anyPoint(r, 0.7), anyPoint(r, 1).Unit()
			if i%8 == 0 {
				direction[i] = geom.Axis(i % 3).Scale(float64(i&8/4 - 1))
			}
			first.Add(from[i], direction[i], 1)
			shadows.Add(from[i], direction[i], 1)
		}
		blocked := shadows.Any(tree)
		for i, hit := range first.First(tree) {
			want := bruteForce(triangles, from[i], direction[i], 1)
			if (hit.Triangle == Miss) != (want == 1) || (blocked[i].Triangle == Miss) != (want == 1) {
				t.Fatalf("%s, ray %d: got %+v and %+v, want a distance of %g", name, i, hit, blocked[i], want)
			}
			if hit.Triangle == Miss {
				continue
			}
			corners := triangles[tree.Order[hit.Triangle]]
			at := geom.Of(corners[0]).Scale(float64(1-hit.U-hit.V)).AddScaled(geom.Of(corners[1]), float64(hit.U)).AddScaled(geom.Of(corners[2]), float64(hit.V))
			if !(math.Abs(float64(hit.Distance)-want) < 1e-4 && at.Sub(from[i].AddScaled(direction[i], want)).Len() < 1e-4) {
				t.Fatalf("%s, ray %d: got %+v, want a distance of %g", name, i, hit, want)
			}
		}
	}
}

func TestNoRaySlipsThroughACornerOrAnEdge(t *testing.T) {
	triangles := ring(64)
	tree, err := New(t.Context(), 1, triangles)
	if err != nil {
		t.Fatal(err)
	}
	b, inside := new(Batch), geom.XYZ(0.6, 0.01, 0.02)
	for _, corners := range triangles {
		for _, target := range []geom.Vec{geom.Of(corners[0]), geom.Of(corners[0]).Add(geom.Of(corners[2])).Scale(0.5)} {
			b.Add(inside, target.Sub(inside).Unit(), 4)
			if b.First(tree)[0].Triangle == Miss {
				t.Fatalf("a ray left the ring at %v", target)
			}
		}
	}
}

// BenchmarkScatteredRays times a ray from the surface of a ring of 80,000 triangles, here and in the tree that tables use.
func BenchmarkScatteredRays(b *testing.B) {
	const count = 64 * Capacity
	r, triangles := rand.New(rand.NewPCG(1, 2)), ring(200)
	var from, direction [count]geom.Vec
	for i := range from {
		t := triangles[r.IntN(len(triangles))]
		n := geom.Normal(geom.Of(t[0]), geom.Of(t[1]), geom.Of(t[2])).Unit()
		from[i], direction[i] = geom.Of(t[0]).AddScaled(n, 1e-3), n.Add(anyPoint(r, 1).Unit()).Unit()
	}
	b.Run("rays", func(b *testing.B) {
		tree, _ := New(context.Background(), 0, triangles)
		batch := new(Batch)
		for i := 0; b.Loop(); i++ {
			if batch.Add(from[i%count], direction[i%count], 4); batch.n == Capacity {
				batch.First(tree)
			}
		}
	})
	b.Run("bvh", func(b *testing.B) {
		tree, _ := bvh.New(context.Background(), triangles)
		q := tree.Query()
		for i := 0; b.Loop(); i++ {
			q.Cast(from[i%count], direction[i%count], 4)
		}
	})
}
