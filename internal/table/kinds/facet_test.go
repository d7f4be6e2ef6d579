package kinds

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/grid"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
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

func facetSpecimens() []specimen {
	overlapping := pathsdf.Arrange([]pathsdf.Placed{{Outline: ell()}, {Outline: disc(), At: geom.XY(30, 20)}})
	return append(specimens(), ofOutline("disc", disc()), ofOutline("ell", ell()), ofOutline("overlapping", overlapping),
		specimen{name: "waves", table: waves(), hi: point{1, 1, 0}}, specimen{name: "step", table: step(), hi: point{1, 1, 0}},
		ofMesh("cube", prism(4, 0)), ofMesh("smooth", lumpy(100, 0)))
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
	return geom.Box{Lo: geom.Of(center.Sub(half).Float32()), Hi: geom.Of(center.Add(half).Float32())}, size.Len() * math.Exp2(-8-9*r.Float64())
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
			r, covered := rand.New(rand.NewPCG(6, 7)), 0
			for range boxes {
				box, accuracy := s.randomBox(r)
				facets := s.table.(table.Faceted).Facets(nil, box, accuracy)
				if len(facets) > table.MaxFacets {
					t.Fatalf("%d facets in %v", len(facets), box)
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

func holds(facets []table.Facet, d geom.Vec, value float64) bool {
	for _, f := range facets {
		quadratic := f.Value + f.Gradient.Dot(d) + f.Squares.Dot(geom.XYZ(d.X*d.X, d.Y*d.Y, d.Z*d.Z)) + f.Products.Dot(geom.XYZ(d.Y*d.Z, d.Z*d.X, d.X*d.Y))
		if math.Abs(value-quadratic) <= f.Error && f.Lo <= value && value <= f.Hi {
			return true
		}
	}
	return false
}
