package kinds

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/grid"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func polygon(corners ...geom.Vec2) *pathsdf.Outline {
	var path pathsdf.Path
	path.MoveTo(corners[0])
	for _, p := range corners[1:] {
		path.LineTo(p)
	}
	return must(pathsdf.New([]pathsdf.Region{{Path: path}}))
}

// disc has a radius of 50, and 2,000 sides.
func disc() *pathsdf.Outline {
	corners := make([]geom.Vec2, 2000)
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(corners)))
		corners[i] = geom.XY(50*cos, 50*sin)
	}
	return polygon(corners...)
}

func ell() *pathsdf.Outline {
	return polygon(geom.XY(0, 0), geom.XY(100, 0), geom.XY(100, 10), geom.XY(10, 10), geom.XY(10, 100), geom.XY(0, 100))
}

func sampled(side int, f func(u, v float64) float64) *grid.Grid {
	g := grid.New(side, side)
	for row := range side {
		for col := range side {
			g.Row(row)[col] = float32(f((float64(col)+0.5)/float64(side), 1-(float64(row)+0.5)/float64(side)))
		}
	}
	return g
}

func waves() *grid.Grid {
	return sampled(300, func(u, v float64) float64 { return math.Sin(5*u+2*v) * math.Cos(4*v) })
}

func step() *grid.Grid {
	return sampled(200, func(u, _ float64) float64 { return math.Round(u) })
}

// tiledCube is from 0 to 100, and has n × n squares on each face.
func tiledCube(n int) (triangles []geom.Triangle) {
	for face := range 6 {
		corner := func(i, j int) (p point) {
			if face >= 3 {
				i, j = j, i
			}
			p[face%3], p[(face+1)%3], p[(face+2)%3] = float32(face/3*100), float32(100*j/n), float32(100*i/n)
			return p
		}
		for k := range n * n {
			i, j := k/n, k%n
			triangles = append(triangles, geom.Triangle{corner(i, j), corner(i+1, j), corner(i+1, j+1)}, geom.Triangle{corner(i, j), corner(i+1, j+1), corner(i, j+1)})
		}
	}
	return triangles
}

// fineBall has a radius of 50, and 90,000 triangles.
func fineBall() []geom.Triangle {
	return globe(300, 150, func(turn, tilt float64) [3]float64 {
		return [3]float64{50 * math.Cos(turn) * math.Sin(tilt), 50 * math.Sin(turn) * math.Sin(tilt), 50 * math.Cos(tilt)}
	})
}

// folded passes through itself, so some of its faces have the inside on both sides, and some face inwards.
func folded() []geom.Triangle {
	return globe(60, 30, func(turn, tilt float64) [3]float64 {
		r := (1 + 2*math.Cos(turn)) * math.Sin(tilt)
		return [3]float64{r * math.Cos(turn), r * math.Sin(turn), math.Cos(tilt) * (1 - 1.5*math.Exp(-4*r*r))}
	})
}

// twisted is a bar whose faces are long slivers, which tilt this way and that.
func twisted() []geom.Triangle {
	return globe(4, 400, func(turn, tilt float64) [3]float64 {
		r, z := min(100*math.Sin(tilt), 10), 10*math.Cos(tilt)
		return [3]float64{r * math.Cos(turn+z/15), r * math.Sin(turn+z/15), z}
	})
}

// can has sharp rims of many short edges.
func can() []geom.Triangle {
	return globe(90, 3, func(turn, tilt float64) [3]float64 {
		return [3]float64{5 * math.Cos(turn) * math.Sin(tilt), 5 * math.Sin(turn) * math.Sin(tilt), math.Copysign(3, math.Cos(tilt))}
	})
}

func facetSpecimens() []specimen {
	overlapping := pathsdf.Arrange([]pathsdf.Placed{{Outline: ell()}, {Outline: disc(), At: geom.XY(30, 20)}})
	return append(specimens(), ofOutline("disc", disc()), ofOutline("ell", ell()), ofOutline("overlapping", overlapping),
		specimen{name: "waves", table: waves(), hi: point{1, 1, 0}}, specimen{name: "step", table: step(), hi: point{1, 1, 0}},
		ofMesh("cube", tiledCube(1)), ofMesh("tiled cube", tiledCube(20)), ofMesh("fine ball", fineBall()), ofMesh("smooth", lumpy(100, 0)), ofMesh("folded", folded()),
		ofMesh("twisted", twisted()), ofMesh("can", can()))
}

// randomBox is of any size and proportions, and is mostly on or near the zero level of a distance.
func (s specimen) randomBox(r *rand.Rand) (box geom.Box, accuracy float64) {
	lo, size := geom.Of(s.lo), geom.Of(s.hi).Sub(geom.Of(s.lo))
	side := size.Len() * math.Exp2(-1-11*r.Float64())
	var center, half geom.Vec
	for k := range 3 {
		center.Set(k, lo.At(k)+size.At(k)*(1.4*r.Float64()-0.2))
		half.Set(k, side*[...]float64{0, 0.05, 0.5, 1, 1, 1, 1, 1}[r.IntN(8)])
	}
	isDistance := s.hi != point{1, 1, 0}
	if value, gradient := evalAt(s.table, center.Float32()); isDistance && r.IntN(8) > 0 {
		center = center.AddScaled(geom.Of(gradient), side*r.NormFloat64()*[...]float64{0, 1, 5}[r.IntN(3)]-float64(value))
	}
	accuracy = size.Len() * math.Exp2(-8-9*r.Float64())
	if r.IntN(20) == 0 {
		accuracy *= [...]float64{0, 1e3, math.Inf(1)}[r.IntN(3)]
	}
	return geom.Box{Lo: geom.Of(center.Sub(half).Float32()), Hi: geom.Of(center.Add(half).Float32())}, accuracy
}

// randomPoint is often on a side or at a corner of the box, or on the zero level.
func (s specimen) randomPoint(r *rand.Rand, box geom.Box) point {
	var p geom.Vec
	for k := range 3 {
		p.Set(k, box.Lo.At(k)+box.Size().At(k)*(1.6*r.Float64()-0.3))
	}
	if value, gradient := evalAt(s.table, box.Clamp(p).Float32()); r.IntN(3) == 0 {
		p = box.Clamp(p).AddScaled(geom.Of(gradient), -float64(value))
	}
	return box.Clamp(p).Float32()
}

func TestFacetsHoldEveryValue(t *testing.T) {
	const boxes = 1000
	for _, s := range facetSpecimens() {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			r, covered := rand.New(rand.NewPCG(6, 7)), 0
			for range boxes {
				box, accuracy := s.randomBox(r)
				facets := s.table.(table.Faceted).Facets(nil, box, accuracy)
				if len(facets) > table.MaxFacets || slices.ContainsFunc(facets, isUnfit) {
					t.Fatalf("in %v to %g, the facets are %+v", box, accuracy, facets)
				}
				if len(facets) == 0 {
					continue
				}
				covered++
				for range 24 {
					p := s.randomPoint(r, box)
					value, _ := evalAt(s.table, p)
					if !holds(facets, geom.Of(p).Sub(box.Center()), float64(value)) {
						t.Fatalf("in %v to %g, the value at %v is %g, which is in none of %+v", box, accuracy, p, value, facets)
					}
				}
			}
			if covered < boxes/2 {
				t.Errorf("only %d boxes of %d have facets", covered, boxes)
			}
		})
	}
}

// An offset asks about boxes round its own level, which are of about its size or smaller.
func TestFacetsAtALevelHoldEveryValue(t *testing.T) {
	for _, s := range facetSpecimens() {
		levelled, ok := s.table.(table.Levelled)
		if !ok {
			continue
		}
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			r, size := rand.New(rand.NewPCG(8, 9)), geom.Of(s.hi).Sub(geom.Of(s.lo)).Len()
			for range 1500 {
				box, _ := s.randomBox(r)
				level, accuracy := size*(r.Float64()-0.3)/16, size*math.Exp2(-10-3*r.Float64())
				value, gradient := evalAt(s.table, box.Center().Float32())
				step := geom.Of(gradient).Scale(level*(0.5+r.Float64()) - float64(value))
				box = geom.Box{Lo: geom.Of(box.Lo.Add(step).Float32()), Hi: geom.Of(box.Hi.Add(step).Float32())}
				facets := levelled.FacetsAt(nil, box, accuracy, table.Levels{Lo: level, Hi: level})
				if len(facets) > table.MaxFacets || slices.ContainsFunc(facets, isUnfit) {
					t.Fatalf("in %v to %g, the facets are %+v", box, accuracy, facets)
				}
				for i := 0; i < 24 && len(facets) > 0; i++ {
					p := s.randomPoint(r, box)
					if value, _ := evalAt(s.table, p); !holds(facets, geom.Of(p).Sub(box.Center()), float64(value)) {
						t.Fatalf("in %v to %g at %g, the value at %v is %g, which is in none of %+v", box, accuracy, level, p, value, facets)
					}
				}
			}
		})
	}
}

func isUnfit(f table.Facet) bool {
	sum := f.Value + f.Gradient.Len() + f.Squares.Len() + f.Products.Len() + f.Error
	return math.IsNaN(sum) || math.IsInf(sum, 0) || !(f.Lo <= f.Hi)
}

func holds(facets []table.Facet, d geom.Vec, value float64) bool {
	for _, f := range facets {
		quadratic := f.Value + f.Gradient.Dot(d) + f.Squares.Dot(geom.XYZ(d.X*d.X, d.Y*d.Y, d.Z*d.Z)) + f.Products.Dot(geom.XYZ(d.Y*d.Z, d.Z*d.X, d.X*d.Y))
		if math.Abs(value-quadratic) <= f.Error && f.Lo <= value && value <= f.Hi {
			return true
		}
	}
	return false
}

func TestFacetsAreFewAndTight(t *testing.T) {
	const accuracy, exact = 0.01, 0.0002
	around := func(x, y, z, half float64) geom.Box { return geom.Around(geom.XYZ(x, y, z), half) }
	box := func(x0, y0, z0, x1, y1, z1 float64) geom.Box {
		return geom.Box{Lo: geom.XYZ(x0, y0, z0), Hi: geom.XYZ(x1, y1, z1)}
	}
	cube, sphere := ofMesh("", tiledCube(50)).table, ofMesh("", fineBall()).table
	ramp := sampled(300, func(u, v float64) float64 { return 3*u - v })
	for _, c := range []struct {
		name  string
		table expr.Table
		box   geom.Box
		// So many facets reach the level, each within the error. Only a crease adds others.
		// A level of NaN stands for any.
		level     float64
		count     int
		error     float64
		hasCrease bool
	}{
		{"straight edge", ell(), box(20, -3, 0, 90, 2, 0), 0, 1, exact, false},
		{"convex corner", ell(), around(100, 1, 0, 4), 0, 2, exact, true},
		{"concave corner", ell(), around(11, 11, 0, 4), 0, 2, exact, true},
		{"both sides of a stroke", ell(), around(50, 5, 0, 20), 0, 2, exact, true},
		{"round an offset corner", ell(), around(103, -4, 0, 0.4), 5, 1, accuracy, false},
		{"inside a corner", ell(), around(97, 3, 0, 1), -3, 2, exact, false},
		{"many segments", disc(), around(30, 40, 0, 1.5), 0, 1, accuracy, false},
		{"off many segments", disc(), around(33, 44, 0, 1.5), 5, 1, accuracy, false},
		{"flat face", cube, box(10, 10, -3, 90, 90, 2), 0, 1, exact, false},
		{"off a flat face", cube, box(10, 10, -3, 90, 90, -2), 2.5, 1, exact, false},
		{"sign of a flat face", cube.(table.Signed).Sign(), box(10, 10, -3, 90, 90, 2), 0, 1, exact, false},
		{"crease", cube, around(50, 1, 2, 10), 0, 2, exact, true},
		{"corner of a cube", cube, around(3, 1, 2, 5), 0, 3, exact, true},
		{"round an offset crease", cube, box(50.2, -3.2, -4.2, 51.8, -2.8, -3.8), 5, 1, accuracy, false},
		{"many triangles", sphere, around(24, 32, 30, 1), 0, 1, accuracy, false},
		{"off many triangles", sphere, around(26.4, 35.2, 33, 0.7), 5, 1, accuracy, false},
		{"ramp", ramp, box(0.1, 0.1, 0, 0.9, 0.9, 0), 1, 1, exact, false},
		{"ramp and the level beyond it", ramp, box(0.5, 0.1, 0, 3, 0.9, 0), 2.5, 2, exact, false},
		{"many pixels", waves(), around(0.3, 0.4, 0, 0.05), 0, 1, accuracy, false},
		{"within a pixel", noise(7, 13), box(0.51, 0.37, 0, 0.57, 0.49, 0), math.NaN(), 1, exact, false},
		{"four pixels", noise(7, 13), around(0.5, 0.5, 0, 0.05), math.NaN(), 4, exact, false},
		{"step", step(), box(0.494, 0.1, 0, 0.506, 0.9, 0), math.NaN(), 3, exact, false},
	} {
		room := make([]table.Facet, 0, table.MaxFacets)
		facets, count := c.table.(table.Faceted).Facets(room, c.box, accuracy), 0
		for _, f := range facets {
			if f.Lo > c.level || f.Hi < c.level {
				continue
			}
			count++
			if f.Error > c.error {
				t.Errorf("%s: a facet has an error of %g, want at most %g", c.name, f.Error, c.error)
			}
		}
		if count != c.count || !c.hasCrease && len(facets) != count {
			t.Errorf("%s: %d of %d facets reach the level, want %d: %+v", c.name, count, len(facets), c.count, facets)
		}
		if allocs := testing.AllocsPerRun(20, func() { c.table.(table.Faceted).Facets(room, c.box, accuracy) }); allocs > 0 {
			t.Errorf("%s: %g allocations", c.name, allocs)
		}
	}
}
