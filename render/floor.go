package render

import (
	"cmp"
	"image"
	"math"
)

// AxisColors are those of x, y and z, as 0xrrggbb.
var AxisColors = [3]uint32{0xe27878, 0x5fae6e, 0x5d93e0}

// A floor is the grid and the axes of a 3D picture. The grid lies in z = 0; for a camera that
// looks along x or y it stands behind the model instead.
type floor struct {
	planeView
	ink          rgb
	major, minor float64
	// It fades away towards radius from centre.
	centre vec
	radius float64
	// scale is that of the style, and width that of a line.
	scale, width float64
}

// newFloor is nil if the style has none.
func newFloor(l *lens, c Camera, style Style) *floor {
	if style.Grid != GridAlways || style.Transparent {
		return nil
	}
	axis := 2
	for i, part := range l.forward {
		if math.Abs(part) > 1-1e-9 {
			axis = i
		}
	}
	f := &floor{planeView: l.seePlane(axis, 0), ink: style.palette().ink, centre: c.View.Center, scale: cmp.Or(style.Scale, 1)}
	major, minors := roundStep(pixelsApart * f.scale * 2 * c.View.Radius / float64(min(l.size.X, l.size.Y)))
	f.major, f.minor, f.radius, f.width = major, major/float64(minors), 1.9*max(c.View.Radius, c.Distance/eyeDistance), max(f.scale, 1)
	return f
}

// fade is the strength of a line at some squared distance from the centre.
func (f *floor) fade(square float64) float64 {
	left := 1 - square/(f.radius*f.radius)
	return left * math.Abs(left) * min(f.scale, 1)
}

// cover is how much of a pixel a line covers, whose middle is some pixels away.
func cover(width, distance float64) float64 {
	switch share := (width+1)/2 - math.Abs(distance); {
	case share > 1:
		return 1
	case share > 0:
		return share
	}
	return 0
}

func (f *floor) drawRow(s *surface, img *image.RGBA, y, passes int) {
	row := img.Pix[y*img.Stride:]
	if !f.isEdgeOn() {
		for x := range f.size.X {
			f.drawPixel(s, row[4*x:], x, y, passes)
		}
	}
	if f.axis == 2 {
		f.drawUpright(s, row, y, passes)
	}
}

// shown is how strongly a line at some depth shows: not behind the model, and faintly before it.
func (f *floor) shown(s *surface, index int, t float64, passes int) float64 {
	const beforeModel = 0.45
	if s.sums[index][3] == 0 {
		return 1
	}
	if f.axis != 2 {
		t = math.Inf(1)
	}
	if hidden := s.shareInFront(index, t+3*f.pixel, passes); hidden > 0 { // a face that lies in the floor wins
		return 1 - float64(hidden)
	}
	return beforeModel
}

func (f *floor) drawPixel(s *surface, pixel []uint8, x, y, passes int) {
	u, v := f.centreOf(x, y)
	axes, k := f.others(), 1/f.divisor.at(u, v)
	offsets := [2]float64{f.offsets[axes[0]].at(u, v) * k, f.offsets[axes[1]].at(u, v) * k}
	a, b := offsets[0]+f.target[axes[0]]-f.centre[axes[0]], offsets[1]+f.target[axes[1]]-f.centre[axes[1]]
	strength := f.fade(a*a + b*b)
	if !(strength > 0 && k*f.facing > 0) { // or else it is behind the eye
		return
	}
	if strength *= f.shown(s, y*f.size.X+x, f.depth.at(u, v)*k, passes); strength == 0 {
		return
	}
	for i, axis := range axes {
		du, dv := f.offsets[axis].a-offsets[i]*f.divisor.a, f.offsets[axis].b-offsets[i]*f.divisor.b
		at, pixels := offsets[i]+f.target[axis], 1/(math.Sqrt(du*du+dv*dv)*math.Abs(k)*f.pixel) // to a millimetre
		nearest := math.RoundToEven(at/f.minor) * f.minor
		share := cover(f.width, (at-nearest)*pixels)
		switch {
		case math.Abs(at)*pixels < 2*f.width:
			hex(AxisColors[axes[1-i]]).over(pixel, float32(math.Sqrt(strength)*0.9*cover(1.3*f.width, at*pixels)))
		case share == 0:
		case math.Abs(math.Remainder(nearest, f.major)) < f.minor/2:
			f.ink.over(pixel, float32(0.26*strength*share*f.clarity(f.major*pixels)))
		default:
			f.ink.over(pixel, float32(0.11*strength*share*f.clarity(f.minor*pixels)))
		}
	}
}

// clarity fades lines that are so few pixels apart that they would shimmer.
func (f *floor) clarity(apart float64) float64 { return min((apart/f.width-2)/4, 1) }

// drawUpright draws the z axis, above the floor.
func (f *floor) drawUpright(s *surface, row []uint8, y, passes int) {
	_, v := f.centreOf(0, y)
	origin := f.target.times(-1)
	z := (v*(1+f.spread*origin.dot(f.forward)) - origin.dot(f.up)) / (f.up[2] - v*f.spread*f.forward[2])
	t, away := origin.dot(f.forward)+z*f.forward[2], vec{0, 0, z}.minus(f.centre)
	strength, widening := f.fade(away.dot(away)), 1+t*f.spread
	if !(z > 0 && strength > 0 && widening > 0) {
		return
	}
	middle := (origin.dot(f.right)/widening+f.offset[0])/f.pixel + float64(f.size.X-1)/2
	for x := max(int(middle-2*f.width), 0); x < f.size.X && float64(x) < middle+2*f.width; x++ {
		alpha := math.Sqrt(strength) * 0.9 * cover(1.3*f.width, float64(x)-middle) * f.shown(s, y*f.size.X+x, t, passes)
		hex(AxisColors[2]).over(row[4*x:], float32(alpha))
	}
}
