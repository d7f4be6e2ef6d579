package meshsdf

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// cube has its faces outwards, each as n by n squares, and its corners at ±1 before they are moved.
func cube(n int, move func(geom.Vec) geom.Vec) (triangles []triangle) {
	for face := range 6 {
		at := func(i, j int) point {
			var p [3]float64
			axis, sign := face/2, float64(face%2*2-1)
			p[axis], p[(axis+1)%3], p[(axis+2)%3] = sign, sign*float64(2*i-n)/float64(n), float64(2*j-n)/float64(n)
			return narrow(move(geom.XYZ(p[0], p[1], p[2])))
		}
		for i := range n {
			for j := range n {
				triangles = append(triangles, triangle{at(i, j), at(i+1, j), at(i+1, j+1)}, triangle{at(i, j), at(i+1, j+1), at(i, j+1)})
			}
		}
	}
	return triangles
}

func narrow(v geom.Vec) point { return point{float32(v.X), float32(v.Y), float32(v.Z)} }

// A block is a cube along the axes.
type block struct {
	middle geom.Vec
	half   float64
}

func (b block) mesh() []triangle {
	return cube(2, func(v geom.Vec) geom.Vec { return b.middle.Add(v.Scale(b.half)) })
}

func (b block) distance(p geom.Vec) float64 {
	q := p.Sub(b.middle).Abs().Sub(geom.XYZ(b.half, b.half, b.half))
	return geom.XYZ(max(q.X, 0), max(q.Y, 0), max(q.Z, 0)).Len() + min(max(q.X, q.Y, q.Z), 0)
}

func turned(triangles []triangle) []triangle {
	for i, t := range triangles {
		triangles[i] = triangle{t[1], t[0], t[2]}
	}
	return triangles
}

// lumpy is a ball of radius about 10, with hollows.
func lumpy(n int) []triangle {
	return cube(n, func(v geom.Vec) geom.Vec {
		u := v.Unit()
		return u.Scale(10 + 3*math.Sin(5*u.X+1)*math.Sin(4*u.Y)*math.Cos(3*u.Z))
	})
}

func build(t testing.TB, triangles []triangle) []*Field {
	t.Helper()
	fields, err := New(t.Context(), slices.Clone(triangles), nil)
	if err != nil {
		t.Fatal(err)
	}
	return fields
}

func sample(table expr.Table, points ...point) (values []float32, gradient [3][]float32) {
	values = make([]float32, len(points))
	gradient = *columns(make([]point, len(points)))
	table.Eval(columns(points), values, &gradient)
	return values, gradient
}

func columns(points []point) *[3][]float32 {
	var at [3][]float32
	for _, p := range points {
		at[0], at[1], at[2] = append(at[0], p[0]), append(at[1], p[1]), append(at[2], p[2])
	}
	return &at
}

// The points are on a lattice, so many lie in faces, and in line with edges and vertices.
func TestBlocksHaveTheirClosedForms(t *testing.T) {
	big, hollow, core := block{half: 4}, block{half: 2}, block{half: 1}
	beside, touching, corner := block{geom.XYZ(4, 1, 0), 3}, block{geom.XYZ(8, 0, 0), 4}, block{geom.XYZ(8, 8, 0), 4}
	union := func(a, b block) func(geom.Vec) float64 {
		return func(p geom.Vec) float64 { return min(a.distance(p), b.distance(p)) }
	}
	cavity := func(p geom.Vec) float64 { return max(big.distance(p), -hollow.distance(p)) }
	someTurned, cracked, sliver := big.mesh(), big.mesh(), big.mesh()
	turned(someTurned[5:20])
	cracked[7][1][0] += 1e-6
	a, b, c := sliver[0][0], sliver[0][1], sliver[0][2]
	half := narrow(geom.Of(a).Add(geom.Of(b)).Scale(0.5))
	sliver = append(sliver[1:], triangle{a, half, c}, triangle{half, b, c}, triangle{a, b, half})
	for name, c := range map[string]struct {
		mesh []triangle
		want func(geom.Vec) float64
	}{
		"plain":               {big.mesh(), big.distance},
		"inside out":          {turned(big.mesh()), big.distance},
		"some faces turned":   {someTurned, big.distance},
		"a crack":             {cracked, big.distance},
		"a face with no area": {sliver, big.distance},
		"strays":              {append(big.mesh(), triangle{a, a, b}, triangle{{5, 0, 0}, {6, 0, 0}, {7, 0, 0}}, big.mesh()[9]), big.distance},
		"all of it twice":     {slices.Concat(big.mesh(), big.mesh()), big.distance},
		"a cavity":            {slices.Concat(turned(hollow.mesh()), big.mesh()), cavity},
		"a cavity inside out": {slices.Concat(hollow.mesh(), turned(big.mesh())), cavity},
		"a body in a cavity": {
			slices.Concat(core.mesh(), big.mesh(), turned(hollow.mesh())),
			func(p geom.Vec) float64 { return min(cavity(p), core.distance(p)) },
		},
		"a buried body":           {slices.Concat(big.mesh(), hollow.mesh()), big.distance},
		"overlapping":             {slices.Concat(big.mesh(), beside.mesh()), union(big, beside)},
		"overlapping, one turned": {slices.Concat(big.mesh(), turned(beside.mesh())), union(big, beside)},
		"sharing a face":          {slices.Concat(big.mesh(), touching.mesh()), union(big, touching)},
		"sharing an edge":         {slices.Concat(big.mesh(), corner.mesh()), union(big, corner)},
	} {
		t.Run(name, func(t *testing.T) {
			fields := build(t, c.mesh)
			for z := float32(-5); z <= 5; z += 0.5 {
				var points []point
				for i := range 256 {
					points = append(points, point{float32(i%16) - 5.5 + z, float32(i/16) - 6, z})
				}
				got := slices.Repeat([]float32{math.MaxFloat32}, len(points))
				for _, f := range fields {
					values, _ := sample(f, points...)
					for i, v := range values {
						got[i] = min(got[i], v)
					}
				}
				for i, p := range points {
					if want := c.want(geom.Of(p)); !(math.Abs(float64(got[i])-want) < 1e-5) {
						t.Fatalf("at %v: got %g, want %g", p, got[i], want)
					}
				}
			}
		})
	}
}

// bruteForce takes the sign from the solid angle, and the distance from every plane and edge.
func bruteForce(triangles []triangle, p geom.Vec) float64 {
	least, angle := math.Inf(1), 0.0
	for _, t := range triangles {
		v := [3]geom.Vec{geom.Of(t[0]).Sub(p), geom.Of(t[1]).Sub(p), geom.Of(t[2]).Sub(p)}
		n, isOver, below := normal(&t).Unit(), true, v[0].Len()*v[1].Len()*v[2].Len()
		for i, a := range v {
			edge := v[(i+1)%3].Sub(a)
			least = min(least, a.Add(edge.Scale(min(max(-a.Dot(edge)/edge.Dot(edge), 0), 1))).Len())
			isOver = isOver && a.Cross(edge).Dot(n) > 0
			below += a.Dot(v[(i+1)%3]) * v[(i+2)%3].Len()
		}
		if angle += 2 * math.Atan2(v[0].Dot(v[1].Cross(v[2])), below); isOver {
			least = min(least, math.Abs(n.Dot(v[0])))
		}
	}
	if math.Abs(angle) > 2*math.Pi {
		return -least
	}
	return least
}

func specimens() map[string][]triangle {
	return map[string][]triangle{
		"coarse": lumpy(3), "fine": lumpy(14),
		"slivers": cube(6, func(v geom.Vec) geom.Vec { return geom.XYZ(12*v.X+0.1*v.Y, 7*v.X-0.2*v.Y+v.Z, 3*v.X+0.3*v.Z) }),
		"passing through itself": cube(10, func(v geom.Vec) geom.Vec {
			sin, cos := math.Sincos(3.6 * v.X)
			return geom.XYZ((8+3*v.Y)*cos, (8+3*v.Y)*sin+0.1*v.Z, -3*v.Z+v.X)
		}),
	}
}

// eachBatch gives the corners of boxes of every size and shape, and points within them.
func eachBatch(t *testing.T, check func(t *testing.T, triangles []triangle, f *Field, region geom.Box, points []point)) {
	for name, triangles := range specimens() {
		t.Run(name, func(t *testing.T) {
			f, r := build(t, triangles)[0], rand.New(rand.NewPCG(1, 2))
			random := func() geom.Vec { return geom.XYZ(r.Float64(), r.Float64(), r.Float64()) }
			for round := 0; round < 150 && !t.Failed(); round++ {
				size := math.Pow(10, 3.5*r.Float64()-2)
				if round%10 == 0 {
					size = math.Pow(10, 12*r.Float64())
				}
				start := geom.Of(triangles[r.IntN(len(triangles))][0]).Add(random().Sub(random()).Scale(size + float64(r.IntN(3))))
				region, points := geom.Around(geom.Of(narrow(start)), 0), []point{narrow(start)}
				for range r.IntN(255) {
					p := narrow(start.Add(random().Scale(size * float64(r.IntN(2)))))
					region = region.With(geom.Of(p))
					points = append(points, p)
				}
				check(t, triangles, f, region, append(points, region.Hi.Float32()))
			}
		})
	}
}

func TestValuesAgreeWithBruteForceInAnyBatch(t *testing.T) {
	eachBatch(t, func(t *testing.T, triangles []triangle, f *Field, _ geom.Box, points []point) {
		values, gradient := sample(f, points...)
		for i, p := range points {
			alone, itsOwn := sample(f, p)
			if alone[0] != values[i] || itsOwn[0][0] != gradient[0][i] || itsOwn[1][0] != gradient[1][i] || itsOwn[2][0] != gradient[2][i] {
				t.Fatalf("at %v: got %g with others and %g alone, or other gradients", p, values[i], alone[0])
			}
			if i%64 != 1 {
				continue
			}
			want := bruteForce(triangles, geom.Of(p))
			if !(math.Abs(float64(values[i])-want) <= 5e-6+1e-6*math.Abs(want)) {
				t.Fatalf("at %v: got %g, want %g", p, values[i], want)
			}
			foot := geom.Of(p).Sub(geom.Of(point{gradient[0][i], gradient[1][i], gradient[2][i]}).Scale(want))
			if off := bruteForce(triangles, foot); !(math.Abs(off) <= 5e-6+1e-6*math.Abs(want)) {
				t.Fatalf("at %v: the gradient leads to %v, which is %g off the surface", p, foot, off)
			}
		}
	})
}

func TestRangesHoldValuesAndSignsAgreeWithThem(t *testing.T) {
	eachBatch(t, func(t *testing.T, _ []triangle, f *Field, region geom.Box, points []point) {
		values, _ := sample(f, points...)
		least, most := f.Range(region.Lo.Float32(), region.Hi.Float32())
		signs := make([]float32, len(points))
		f.Sign().Eval(columns(points), signs, nil)
		lo, hi := f.Sign().Range(region.Lo.Float32(), region.Hi.Float32())
		for i, v := range values {
			if signs[i] != f32.Compare(v, 0) || v < lo || v > hi {
				t.Fatalf("at %v the value is %g, but its sign is %g, in %g to %g", points[i], v, signs[i], lo, hi)
			}
		}
		diagonal := float32(region.Size().Len())
		if !(least <= slices.Min(values) && slices.Max(values) <= most) || most-least > 1.1*diagonal+1e-4 {
			t.Fatalf("%v has values from %g to %g, but the range %g to %g", region, slices.Min(values), slices.Max(values), least, most)
		}
	})
}

func TestACappedFieldIsTheFieldUpToItsReach(t *testing.T) {
	eachBatch(t, func(t *testing.T, _ []triangle, f *Field, region geom.Box, points []point) {
		values, _ := sample(f, points...)
		got := make([]float32, len(points))
		for i, reach := range []float32{0.01, 0.02, 0.3, 2} {
			c := f.Cap(reach, i%2 == 1).(capped)
			c.Eval(columns(points), got, nil)
			lo, hi := c.Range(region.Lo.Float32(), region.Hi.Float32())
			for k, v := range values {
				if got[k] != min(max(v, -c.limit), c.limit) || !(c.limit > reach) || min(v, got[k]) < lo || max(v, got[k]) > hi {
					t.Fatalf("at %v the value is %g, but up to %g it is %g, in %g to %g", points[k], v, reach, got[k], lo, hi)
				}
			}
		}
	})
}

func TestRangeRulesOutALongThinBox(t *testing.T) {
	f := build(t, lumpy(3))[0]
	if least, _ := f.Range(point{20, -131072, -131072}, point{131072, 131072, 131072}); least < 7 {
		t.Errorf("the range starts at %g", least)
	}
}

// The ball round this box reaches through the cube's face, which the box itself stays clear of.
func TestRangesOfAFlatBoxAreTight(t *testing.T) {
	f, lo, hi := build(t, block{half: 4}.mesh())[0], point{0, 0, 3.8}, point{0.6, 0.6, 3.9}
	if _, most := f.Range(lo, hi); most > -0.09 {
		t.Errorf("the range ends at %g", most)
	}
}

func TestManyOverlappingBodiesKeepTheirSign(t *testing.T) {
	var triangles []triangle
	for i := range 3 * maxGroups {
		body := block{geom.XYZ(0.01*float64(i), 0.02*float64(i), 0.03*float64(i)), 4}.mesh()
		if i%2 == 0 {
			turned(body)
		}
		triangles = append(triangles, body...)
	}
	fields := build(t, triangles)
	for _, f := range fields {
		if values, _ := sample(f, point{0, 0, 0}, point{9, 0, 0}); len(fields) != maxGroups || values[0] >= 0 || values[1] <= 0 {
			t.Fatalf("one of %d fields gives %v", len(fields), values)
		}
	}
}

func TestMeshesWithNoInsideAreRefused(t *testing.T) {
	whole := block{half: 4}.mesh()
	_, err := New(t.Context(), slices.Clone(whole[1:]), nil)
	open, ok := errors.AsType[*OpenError](err)
	if !ok || open.Edges != 3 || !slices.Contains(whole[0][:], open.From) || !slices.Contains(whole[0][:], open.To) {
		t.Errorf("without %v: got %v", whole[0], err)
	}
	var projectivePlane []triangle
	for _, f := range [][3]int{{0, 1, 2}, {0, 2, 3}, {0, 3, 4}, {0, 4, 5}, {0, 5, 1}, {1, 2, 4}, {2, 3, 5}, {3, 4, 1}, {4, 5, 2}, {5, 1, 3}} {
		at := func(i int) point { return point{float32(i), float32(i * i), float32(i * i * i)} }
		projectivePlane = append(projectivePlane, triangle{at(f[0]), at(f[1]), at(f[2])})
	}
	for want, triangles := range map[string][]triangle{
		"no triangles":      nil,
		"flat":              append(turned([]triangle{whole[0]}), whole[0]),
		"which side is out": projectivePlane,
	} {
		if _, err := New(t.Context(), triangles, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLookupsDoNotAllocate(t *testing.T) {
	f := build(t, lumpy(8))[0]
	at, values := [3][]float32{{9, 10, 0}, {0, 1, 0}, {1, 2, 0}}, make([]float32, 3)
	for _, table := range []expr.Table{f, f.Sign()} {
		if n := testing.AllocsPerRun(10, func() {
			table.Eval(&at, values, nil)
			table.Range(point{1, 1, 1}, point{2, 2, 2})
		}); n > 0 {
			t.Errorf("%T allocates %g times", table, n)
		}
	}
}

// FuzzNew makes triangles on a small lattice, where they often close, touch and coincide.
func FuzzNew(f *testing.F) {
	f.Add([]byte{0, 4, 1, 0, 1, 16, 0, 16, 4, 1, 4, 16})
	f.Add([]byte{0, 12, 3, 0, 3, 48, 0, 48, 12, 3, 12, 48, 0, 4, 1, 0, 1, 16, 0, 16, 4, 1, 4, 16})
	f.Fuzz(func(t *testing.T, data []byte) {
		triangles := make([]triangle, len(data)/3)
		for i, b := range data[:3*len(triangles)] {
			triangles[i/3][i%3] = point{float32(b & 3), float32(b >> 2 & 3), float32(b >> 4 & 3)}
		}
		fields, _ := New(t.Context(), slices.Clone(triangles), nil)
		if saved, err := restore(triangles); err == nil {
			fields = append(fields, saved)
		}
		points := []point{{0.25, 0.25, 0.25}, {1, 1, 1}, {1.5, 0.5, 2}, {2, 2.25, 0.5}, {-1, 0, 0}}
		for _, field := range fields {
			values, _ := sample(field, points...)
			for i, p := range points {
				alone, _ := sample(field, p)
				if least, most := field.Range(p, p); alone[0] != values[i] || !(least <= alone[0] && alone[0] <= most) {
					t.Fatalf("at %v: got %g with others, %g alone, and the range %g to %g", p, values[i], alone[0], least, most)
				}
			}
		}
	})
}

func BenchmarkNewWithAMillionTriangles(b *testing.B) {
	triangles := lumpy(289)
	for b.Loop() {
		build(b, triangles)
	}
}
