package meshsdf

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
)

func randomVec(r *rand.Rand) geom.Vec {
	return geom.XYZ(r.NormFloat64(), r.NormFloat64(), r.NormFloat64())
}

// tiles are sixteen turned boxes side by side, as a picture has.
func tiles(r *rand.Rand, near geom.Vec) (regions []lookup.Region) {
	size, across := math.Exp2(1-9*r.Float64()), randomVec(r).Unit()
	up := across.Cross(randomVec(r)).Unit()
	axes := [3]geom.Vec{across.Scale(size), up.Scale(size), across.Cross(up).Scale(size * r.Float64())}
	corner, margin := near.AddScaled(randomVec(r), []float64{size, size, 2}[r.IntN(3)]), size*0.05*float64(r.IntN(2))
	half := axes[0].Abs().Add(axes[1].Abs()).Add(axes[2].Abs()).Add(geom.XYZ(1, 1, 1).Scale(margin + 1e-5))
	for i := range lookup.MaxRegions {
		center := geom.Of(corner.AddScaled(axes[0], float64(i&1*2-1)).AddScaled(axes[1], float64(i&2-1)).AddScaled(axes[2], float64(i/4*2-3)).Float32())
		box := geom.Box{Lo: geom.Of(center.Sub(half).Float32()), Hi: geom.Of(center.Add(half).Float32())}
		regions = append(regions, lookup.Region{Box: box, Slanted: geom.Parallelepiped{Center: center, Axes: axes, Margin: margin + 2e-6}})
	}
	return regions
}

func coil() *Field {
	var points [][3]float32
	for i := range 500 {
		sin, cos := math.Sincos(float64(i) / 20)
		points = append(points, geom.XYZ(9*cos, 9*sin, float64(i)/40).Float32())
	}
	return Wire(points)
}

func TestSlabsHoldEveryValue(t *testing.T) {
	fields := map[string]*Field{"wire": coil()}
	for name, triangles := range specimens() {
		fields[name] = build(t, triangles)[0]
	}
	for name, f := range fields {
		r, slabs, planes := rand.New(rand.NewPCG(8, 9)), make([]lookup.Slab, lookup.MaxRegions), 0
		for round := range 200 {
			regions := tiles(r, geom.Of(f.tree.Triangles[r.IntN(len(f.tree.Triangles))][0]))
			[]lookup.Linear{f, f.Sign().(lookup.Linear)}[round%2].Slabs(regions, slabs)
			for i, s := range slabs {
				points := make([]point, 12)
				for k := range points {
					p := regions[i].Slanted.Center.AddScaled(randomVec(r).Unit(), regions[i].Slanted.Margin-2e-6)
					for _, axis := range regions[i].Slanted.Axes {
						p = p.AddScaled(axis, min(max(2*r.NormFloat64(), -1), 1))
					}
					points[k] = p.Float32()
				}
				values, _ := sample(f, points...)
				for k, v := range values {
					middle := s.Value + s.Gradient.Dot(geom.Of(points[k]).Sub(regions[i].Center()))
					lo, hi := max(middle-s.Error, float64(s.Lo)), min(middle+s.Error, float64(s.Hi))
					isRightSign := lo <= hi && (v < 0 && lo < 0 || v > 0 && hi > 0 || lo <= 0 && hi >= 0)
					if !isRightSign || round%2 == 0 && (float64(v) < lo || float64(v) > hi) {
						t.Fatalf("%s: in %+v the value at %v is %g, which is not in %+v", name, regions[i], points[k], v, s)
					}
				}
				if s.Error < regions[i].Slanted.Radius()/4 {
					planes++
				}
			}
		}
		if planes < 400 {
			t.Errorf("%s: only %d of 3,200 slabs are thin", name, planes)
		}
	}
}

// The two ends of the bar overlap, so some of its faces are buried.
func TestABuriedFaceIsInside(t *testing.T) {
	f, buried := build(t, specimens()["passing through itself"])[0], 0
	for i := range int32(len(f.tree.Triangles)) {
		corners := f.tree.Triangles[i]
		middle := geom.Of(geom.Of(corners[0]).Add(geom.Of(corners[1])).Add(geom.Of(corners[2])).Scale(1.0 / 3).Float32())
		box, slabs := geom.Around(middle, 0x1p-7), make([]lookup.Slab, 1)
		if bruteForce(f.tree.Triangles, middle.AddScaled(f.tree.Normal(i), 0.1)) > -0.09 || bruteForce(f.tree.Triangles, middle.AddScaled(f.tree.Normal(i), -0.1)) > -0.09 {
			continue
		}
		buried++
		values, _ := sample(f, corners[0], middle.Float32())
		f.Slabs([]lookup.Region{lookup.RegionOf(box)}, slabs)
		if facets := f.Facets(nil, box, 0.01); values[1] >= 0 || slabs[0].Hi >= 0 || len(facets) != 1 || facets[0].Hi >= 0 {
			t.Fatalf("at %v the value is %g, the slab %+v and the facets %+v", middle, values[1], slabs[0], facets)
		}
	}
	if buried == 0 {
		t.Error("no face is buried")
	}
}

func TestAWireHasTheDistanceToItsSegments(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 3))
	for _, count := range []int{1, 2, 300} {
		path := make([]point, count)
		for i := range path {
			path[i] = randomVec(r).Scale(5).Float32()
		}
		f, points := Wire(append(path, path[count-1])), []point{path[0]}
		for range 200 {
			points = append(points, randomVec(r).Scale(6).Float32())
		}
		values, gradient := sample(f, points...)
		for i, p := range points {
			want := func(p geom.Vec) float64 {
				least := math.Inf(1)
				for k := range path {
					least = min(least, geom.SegmentDistance(p, geom.Of(path[k]), geom.Of(path[min(k+1, count-1)])))
				}
				return least
			}
			foot := geom.Of(p).AddScaled(geom.Of(point{gradient[0][i], gradient[1][i], gradient[2][i]}), -float64(values[i]))
			if math.Abs(float64(values[i])-want(geom.Of(p))) > 1e-5 || want(foot) > 1e-4 {
				t.Fatalf("at %v: got %g, want %g; the gradient leads to %v", p, values[i], want(geom.Of(p)), foot)
			}
		}
	}
}
