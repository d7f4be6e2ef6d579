package seam

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// A face is an [operand] that stands for one face of a solid, and goes on where that ends. It is the torus that osculates the
// face at some height, so it is exact for a plane, a cylinder or a sphere.
type face struct {
	bead.Contact
	height float64
	// axes are the principal directions, with the greater curvature last.
	axes       [2]geom.Vec
	curvatures [2]float64
}

// faceAt is that on which a station's ball rests. Its curvature is measured a little behind, away from what ends it.
func (r *roller) faceAt(s *station, side int, way float64) face {
	ahead := s.along().Scale(way)
	f := face{Contact: bead.Contact{Point: s.center.AddScaled(s.normals[side], -r.pilot/2), Normal: s.normals[side]}, height: r.pilot / 2}
	u, v, step := ahead, f.Normal.Cross(ahead), r.pilot/4
	base := f.Point.AddScaled(ahead, -2*step)
	feet := r.pair[side].feet([]geom.Vec{base, base.AddScaled(u, step), base.AddScaled(u, -step), base.AddScaled(v, step), base.AddScaled(v, -step)})
	tilt := func(i int, by float64) geom.Vec {
		return feet[i].normal.Scale(1 / feet[i].normal.Dot(feet[0].normal)).Sub(feet[0].normal).Scale(1 / by)
	}
	lesser := func(a, b geom.Vec) geom.Vec { // the other may be across an edge
		if b.Len() < a.Len() {
			return b
		}
		return a
	}
	du, dv := lesser(tilt(1, step), tilt(2, -step)), lesser(tilt(3, step), tilt(4, -step))
	mean, half, twist := (du.Dot(u)+dv.Dot(v))/2, (du.Dot(u)-dv.Dot(v))/2, (du.Dot(v)+dv.Dot(u))/2
	sin, cos := math.Sincos(math.Atan2(twist, half) / 2)
	f.axes = [2]geom.Vec{v.Scale(cos).AddScaled(u, -sin), u.Scale(cos).AddScaled(v, sin)}
	f.curvatures = [2]float64{mean - math.Hypot(half, twist), mean + math.Hypot(half, twist)}
	if mean < 0 {
		slices.Reverse(f.axes[:])
		slices.Reverse(f.curvatures[:])
	}
	return f
}

func (f face) feet(points []geom.Vec) []foot {
	feet := make([]foot, len(points))
	for i, p := range points {
		offset := p.Sub(f.Point)
		y, normal := offset.Dot(f.Normal), f.Normal
		for k, curvature := range f.curvatures { // the distance to a circle, in a form that holds for a line too
			x := offset.Dot(f.axes[k])
			normal = normal.Scale(1+curvature*y).AddScaled(f.axes[k], curvature*x).Unit()
			y = (2*y + curvature*(x*x+y*y)) / (1 + math.Hypot(curvature*x, 1+curvature*y))
		}
		feet[i] = foot{f.height + y, normal}
	}
	return feet
}

func (f face) distances(points []geom.Vec) []float64 {
	distances := make([]float64, len(points))
	for i, foot := range f.feet(points) {
		distances[i] = foot.distance
	}
	return distances
}

func (f face) AreInside(points []geom.Vec) []bool {
	inside := make([]bool, len(points))
	for i, d := range f.distances(points) {
		inside[i] = d < 0
	}
	return inside
}

func (f face) areAbout(points []geom.Vec, distance, slack float64) []bool {
	return areWithin(f.distances(points), distance, slack)
}
