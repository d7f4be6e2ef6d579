package loft

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A Spread is the centre of a region, and its size along each axis.
type Spread struct{ Center, Size geom.Vec2 }

// A Fit has a spread for each end. At each height, both ends are moved and stretched to a mix of the two.
type Fit [2]Spread

// InPlace is the fit that moves nothing.
func InPlace() Fit { return Fit{{Size: geom.XY(1, 1)}, {Size: geom.XY(1, 1)}} }

// fit is the first that leaves straight the walls which both ends have. Moments come first: unlike a box, they are
// centred and alike in both axes for any shape with three or more equal sectors. The last fit always does,
// since both distances are zero on such a wall.
func fit(ends [2]region) Fit {
	var shared []geom.Vec2
	for _, l := range ends[0].loops {
		shared = append(shared, l.sharedWith(ends[1])...)
	}
	boxes := Fit{ends[0].box(), ends[1].box()}
	alongX, alongY := boxes, boxes
	for i := range boxes {
		alongX[i].Center.Y, alongX[i].Size.Y = 0, 1
		alongY[i].Center.X, alongY[i].Size.X = 0, 1
	}
	for _, f := range []Fit{{ends[0].moments(), ends[1].moments()}, boxes, alongX, alongY} {
		if f.keeps(shared, ends) {
			return f
		}
	}
	return InPlace()
}

// keeps reports whether some points are on the outline halfway up. It is the blend that loft makes in the library.
func (f Fit) keeps(points []geom.Vec2, ends [2]region) bool {
	center, size := f[0].Center.Lerp(f[1].Center, 0.5), f[0].Size.Lerp(f[1].Size, 0.5)
	blend, moved := make([]float64, len(points)), make([]geom.Vec2, len(points))
	for end, own := range f {
		stretch := geom.XY(size.X/own.Size.X, size.Y/own.Size.Y)
		for i, p := range points {
			moved[i] = own.Center.Add(geom.XY((p.X-center.X)/stretch.X, (p.Y-center.Y)/stretch.Y))
		}
		for i, d := range ends[end].distances(moved) {
			blend[i] += d * (stretch.X + stretch.Y) / 4
		}
	}
	for _, off := range blend {
		if math.Abs(off) > ends[0].nearness() {
			return false
		}
	}
	return true
}

func (r region) box() Spread {
	box := geom.EmptyBox2()
	for _, l := range r.loops {
		box = box.Union(l.box)
	}
	return Spread{box.Center(), box.Size()}
}

// moments gives the centroid and the standard deviations, by Green's theorem. Holes run the other way, and so count against.
func (r region) moments() Spread {
	origin := r.box().Center
	var area float64
	var first, second geom.Vec2
	for _, l := range r.loops {
		for from, to := range l.edges {
			a, b := from.Sub(origin), to.Sub(origin)
			triangle := a.Cross(b) / 2
			area += triangle
			first = first.Add(a.Add(b).Scale(triangle / 3))
			second = second.Add(geom.XY(a.X*a.X+a.X*b.X+b.X*b.X, a.Y*a.Y+a.Y*b.Y+b.Y*b.Y).Scale(triangle / 6))
		}
	}
	mean := first.Scale(1 / area)
	return Spread{origin.Add(mean), geom.XY(math.Sqrt(second.X/area-mean.X*mean.X), math.Sqrt(second.Y/area-mean.Y*mean.Y))}
}
