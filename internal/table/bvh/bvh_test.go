package bvh

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

func randomVec(r *rand.Rand) geom.Vec {
	return geom.XYZ(r.NormFloat64(), r.NormFloat64(), r.NormFloat64())
}

// tetrahedra are closed, and lie through one another. Some are slivers, and some are flat or no more than lines.
func tetrahedra(r *rand.Rand, n int) (triangles []geom.Triangle) {
	for range n {
		var p [4][3]float32
		center, size := randomVec(r).Scale(10), math.Exp2(3-6*r.Float64())
		for k := range p {
			step := randomVec(r).Scale(size)
			switch p[k] = center.Add(step).Float32(); r.IntN(12) {
			case 0:
				p[k] = geom.Of(p[0]).AddScaled(step, 1e-5).Float32()
			case 1:
				p[k] = p[0]
			}
		}
		for _, f := range [4][3]int{{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {0, 3, 2}} {
			triangles = append(triangles, geom.Triangle{p[f[0]], p[f[1]], p[f[2]]})
		}
	}
	return triangles
}

func eachTree(t *testing.T, check func(t *testing.T, q *Query, r *rand.Rand)) {
	for _, n := range []int{1, 2, 3, 16, 17, 129, 1200} {
		r := rand.New(rand.NewPCG(uint64(n), 1))
		tree, err := New(t.Context(), tetrahedra(r, n))
		if err != nil {
			t.Fatal(err)
		}
		q := tree.Query()
		check(t, q, r)
		q.Release()
	}
}

func corners(t *geom.Triangle) (a, b, c geom.Vec) { return geom.Of(t[0]), geom.Of(t[1]), geom.Of(t[2]) }

// bruteForce takes the winding number from the solid angle.
func bruteForce(t *Tree, p geom.Vec) (distance float64, winding int32) {
	distance, angle := math.Inf(1), 0.0
	for i := range t.Triangles {
		a, b, c := corners(&t.Triangles[i])
		distance = min(distance, geom.TriangleDistance(p, a, b, c))
		a, b, c = a.Sub(p), b.Sub(p), c.Sub(p)
		angle += 2 * math.Atan2(a.Dot(b.Cross(c)), a.Len()*b.Len()*c.Len()+a.Dot(b)*c.Len()+b.Dot(c)*a.Len()+c.Dot(a)*b.Len())
	}
	return distance, int32(math.Round(angle / (4 * math.Pi)))
}

// cluster is some points round a corner, at any scale.
func cluster(t *Tree, r *rand.Rand) *[3][]float32 {
	var at [3][]float32
	spread := math.Exp2(4 - 12*r.Float64())
	center := geom.Of(t.Triangles[r.IntN(len(t.Triangles))][0]).AddScaled(randomVec(r), spread*float64(r.IntN(4)))
	for range 1 + r.IntN(MaxPoints) {
		for axis, v := range center.AddScaled(randomVec(r), spread).Float32() {
			at[axis] = append(at[axis], v)
		}
	}
	return &at
}

func TestMeasuresAgreeWithBruteForce(t *testing.T) {
	eachTree(t, func(t *testing.T, q *Query, r *rand.Rand) {
		for range 40 {
			at := cluster(q.Tree, r)
			values := make([]float32, len(at[0]))
			q.Measure(at, Triangles|Signs, values)
			for i := 0; i < len(values); i += 1 + r.IntN(40) {
				p := geom.Of([3]float32{at[0][i], at[1][i], at[2][i]})
				want, winding := bruteForce(q.Tree, p)
				got, own := math.Abs(float64(values[i])), q.Offset(q.NearestOf(i), p).Len()
				if math.Abs(got-want) > q.Doubt(want) || own > want+2*q.Doubt(want) {
					t.Fatalf("at %v: got %g, from a triangle %g away, want %g", p, got, own, want)
				}
				if want > 1e-9 && (q.WindingOf(i) != winding || values[i] < 0 != (winding != 0)) {
					t.Fatalf("at %v: got %g with the winding number %d, want %d", p, values[i], q.WindingOf(i), winding)
				}
			}
		}
	})
}

// One query takes each point alone, and without machine code.
func TestResultsDependOnlyOnThePoint(t *testing.T) {
	eachTree(t, func(t *testing.T, q *Query, r *rand.Rand) {
		plain := q.Query()
		plain.Runner.Interprets = true
		defer func() { plain.Runner.Interprets = false }()
		for range 20 {
			at := cluster(q.Tree, r)
			values, others := make([]float32, len(at[0])), make([]float32, len(at[0]))
			q.Measure(at, Signs, values) // which leaves neighbourhoods for the next
			q.Measure(at, Triangles|Signs, others)
			for i := 0; i < len(values); i += 1 + r.IntN(20) {
				var alone [1]float32
				plain.Measure(&[3][]float32{at[0][i:], at[1][i:], at[2][i:]}, Triangles|Signs, alone[:])
				if alone[0] != others[i] || plain.NearestOf(0) != q.NearestOf(i) || alone[0] < 0 != (values[i] < 0) {
					t.Fatalf("point %d gives %g alone, and %g and the sign %g with others", i, alone[0], others[i], values[i])
				}
			}
		}
	})
}

func TestCastAgreesWithBruteForce(t *testing.T) {
	eachTree(t, func(t *testing.T, q *Query, r *rand.Rand) {
		hit := 0
		for range 200 {
			from := randomVec(r).Scale(15)
			a, b, c := corners(&q.Triangles[r.IntN(len(q.Triangles))])
			direction, length := a.Add(b).Add(c).Scale(1.0/3).AddScaled(randomVec(r), 0.01).Sub(from).Unit(), 60*r.Float64()
			want := math.Inf(1)
			for i := range q.Triangles { // by the method of Möller and Trumbore
				a, b, c := corners(&q.Triangles[i])
				across, turned := direction.Cross(c.Sub(a)), from.Sub(a).Cross(b.Sub(a))
				size := across.Dot(b.Sub(a))
				u, v, at := across.Dot(from.Sub(a))/size, turned.Dot(direction)/size, turned.Dot(c.Sub(a))/size
				if u >= 0 && v >= 0 && u+v <= 1 && at >= 0 && at <= length {
					want = min(want, at)
				}
			}
			triangle, got, hits := q.Cast(from, direction, length)
			if hits != (want <= length) || hits && (math.Abs(got-want) > 1e-6 || q.Offset(triangle, from.AddScaled(direction, got)).Len() > 1e-6) {
				t.Fatalf("from %v along %v: got %g (%v), want %g", from, direction, got, hits, want)
			}
			if hits {
				hit++
			}
		}
		if hit == 0 {
			t.Error("no ray hit")
		}
	})
}

func TestBuildingStopsWhenItIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := New(ctx, tetrahedra(rand.New(rand.NewPCG(1, 1)), 10)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
