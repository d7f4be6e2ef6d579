package mesh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// The offset of a mesh has a sheet for each face, edge and vertex, and so would need cells as small as the triangles.
// But a ball as large as the offset rolls all over one side of it. So it has no crease that points away from the mesh, and a dimple
// of depth h is at least √(8 h radius) wide. Samples that are closer than that step over nothing, however many the sheets are.

const (
	// A box is sounded if no side is longer than the radius, nor than so many of √(tolerance × radius).
	widestSounded = 8.5
	// soundingStep, in the same unit, finds a dimple that is half the tolerance deep.
	soundingStep = 1.15
	// All the normals in a box must be within this cosine of their mean.
	coneCosine = 0.3
)

// A rounding is 1 where the surface has no convex crease, -1 where it has no concave one, and otherwise 0.
type rounding int8

func (r rounding) rulesOut(isConvex bool) bool { return r != 0 && r > 0 == isConvex }

// A sounding is the way from a mesh to a point. Its distance is below zero on the other side of the mesh from the offset.
type sounding struct {
	at, away geom.Vec
	distance float64
}

// foot is the point on that way that is some distance from the mesh.
func (s *sounding) foot(distance float64) geom.Vec {
	return s.at.AddScaled(s.away, distance-s.distance)
}

// radius is that of the offset, in the model. It is 0 if the mesh is stretched, which makes the ball an ellipsoid.
func (m *loneMesh) radius() float64 {
	const nearlyAll = 0.9999 // which allows a stretch of under 1%
	u, v, w := m.at[0].slope, m.at[1].slope, m.at[2].slope
	scale := math.Sqrt((u.Dot(u) + v.Dot(v) + w.Dot(w)) / 3)
	if math.Abs(m.volume()) < nearlyAll*scale*scale*scale {
		return 0
	}
	return math.Abs(m.level) / scale
}

// isSounded finishes the finding for a bud in which an offset is shown to be one height field, or to be absent. It sets the rounding of any other.
func (x *examiner) isSounded(b *bud, m *loneMesh, f *finding) bool {
	radius, side := m.radius(), 2*x.half.At(largest(x.half))
	if !(radius > x.tolerance) {
		return false
	}
	outwards := rounding(math.Copysign(1, m.factor*m.level))
	if !f.cut {
		f.rounding = outwards
	}
	unit := math.Sqrt(x.tolerance * radius)
	if x.isWary || side > min(radius, widestSounded*unit) || f.cut && x.addCaps(b.tape) {
		return false
	}
	f.cut, f.rounding, x.field = false, outwards, field{tape: b.tape}
	for i := range 27 {
		x.ask(x.box.Lo.Add(times(x.half, geom.XYZ(float64(i%3), float64(i/3%3), float64(i/9)))))
	}
	x.sound(radius, outwards)
	if f.isEmpty = x.missesOffset(radius); !f.isEmpty {
		through, normal, ok := x.meanPlane(radius)
		if !ok {
			return false
		}
		columns := x.askLayer(through, normal, soundingStep*unit)
		x.sound(radius, outwards)
		const bluntSag = 5 // tolerances
		valley := sharpestValley(x.soundings, columns)
		if f.isSmooth = valley*side < bluntSag*x.tolerance; valley*unit > x.tolerance/4 {
			// More points are far cheaper than a cell that misses an extreme, and is split.
			f.extremes, f.tolerance = x.findExtremes(columns, radius, outwards), float32(extremeShare/sampleShare*x.tolerance)
		}
	}
	x.models, x.sheets = x.models[:0], x.sheets[:0]
	return true
}

// sound answers the points that were asked for.
func (x *examiner) sound(radius float64, outwards rounding) {
	x.soundings = x.soundings[:0]
	for _, s := range x.answer() {
		scale := float64(outwards) / s.gradient.Len()
		x.soundings = append(x.soundings, sounding{s.at, s.gradient.Scale(scale), radius + s.value*scale})
	}
}

// missesOffset goes by soundings that are half the box apart. Near each, the distance is at most that to its foot.
// Between them it cannot dip by much, since d² - |p|² is concave.
func (x *examiner) missesOffset(radius float64) bool {
	const margin = 1.02 // for a mesh that is stretched a little
	reach := x.half.Scale(0.5)
	isBeyond, isWithin, spread := true, true, reach.Len()
	for i := range x.soundings {
		s := &x.soundings[i]
		foot := s.foot(0)
		furthest := s.at.Add(reach).Min(x.box.Hi).Sub(foot).Abs().Max(s.at.Sub(reach).Max(x.box.Lo).Sub(foot).Abs())
		isBeyond = isBeyond && s.distance > margin*math.Hypot(radius, spread)
		if isWithin = isWithin && margin*min(furthest.Len(), s.distance+spread) < radius; !isBeyond && !isWithin {
			return false
		}
	}
	return true
}

// meanPlane is false if the soundings face so many ways that there may be a crack or a void.
func (x *examiner) meanPlane(radius float64) (through, normal geom.Vec, ok bool) {
	weights := 0.0
	for i := range x.soundings {
		s := &x.soundings[i]
		near := max(radius-math.Abs(s.distance-radius), 0)
		weight := near * near * near
		through, normal, weights = through.AddScaled(s.foot(radius), weight), normal.AddScaled(s.away, weight), weights+weight
	}
	through, normal = through.Scale(1/weights), normal.Unit()
	for i := range x.soundings {
		if s := &x.soundings[i]; s.distance > radius/3 && !(s.away.Dot(normal) > coneCosine) {
			return through, normal, false
		}
	}
	return through, normal, weights > 0
}

// askLayer asks for a grid on a plane, row by row, that covers the box.
func (x *examiner) askLayer(through, normal geom.Vec, step float64) (columns int) {
	u := normal.Cross(geom.Axis(largest(normal.Abs().Scale(-1)))).Unit()
	v := normal.Cross(u)
	width, height := 2*u.Abs().Dot(x.half), 2*v.Abs().Dot(x.half)
	columns, rows := int(width/step)+2, int(height/step)+2
	corner := x.box.Center().AddScaled(normal, through.Sub(x.box.Center()).Dot(normal)).AddScaled(u, -width/2).AddScaled(v, -height/2)
	for row := range rows {
		for column := range columns {
			x.ask(corner.AddScaled(u, width*float64(column)/float64(columns-1)).AddScaled(v, height*float64(row)/float64(rows-1)))
		}
	}
	return columns
}

// lean is the angle by which the normals of two soundings lean together.
func lean(a, b *sounding) float64 {
	step := b.at.Sub(a.at)
	return a.away.Sub(b.away).Dot(step) / step.Len()
}

// sharpestValley is the largest angle by which the normals of two neighbours in a grid lean together.
func sharpestValley(grid []sounding, columns int) (angle float64) {
	for i := range grid {
		for _, k := range [...]int{i + 1, i + columns} {
			if k < len(grid) && (k > i+1 || k%columns != 0) {
				angle = max(angle, lean(&grid[i], &grid[k]))
			}
		}
	}
	return angle
}
