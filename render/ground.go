package render

import (
	"image"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A groundGrid is the grid and the axes of a 3D picture. The grid lies in z = 0; for a camera that
// looks along x or y it stands behind the model instead.
type groundGrid struct {
	planeView
	ink   rgb
	minor float64
	// Every so many minors, a line is stronger.
	minors int
	// It fades away towards radius from centre.
	centre geom.Vec
	radius float64
	// scale is that of the style, and width that of a line.
	scale, width float64
}

// newGroundGrid is nil if the style has none.
func newGroundGrid(l *projection, c Camera, style Style) *groundGrid {
	if style.Grid != GridAlways || style.Transparent {
		return nil
	}
	axis := 2
	for i, part := range l.forward.Array() {
		if math.Abs(part) > 1-1e-9 {
			axis = i
		}
	}
	f := &groundGrid{planeView: l.seePlane(axis, 0), ink: style.palette().ink, centre: geom.FromArray(c.View.Center), scale: style.scale()}
	major, minors := geom.RoundStep(geom.GridPixels * f.scale * 2 * c.View.Radius / float64(min(l.size.X, l.size.Y)))
	f.minor, f.minors, f.radius, f.width = major/float64(minors), minors, 1.9*max(c.View.Radius, c.Distance/eyeDistance), max(f.scale, 1)
	return f
}

// fade is the strength of a line at some squared distance from the centre.
func (f *groundGrid) fade(square float64) float64 {
	left := 1 - square/(f.radius*f.radius)
	return left * math.Abs(left) * min(f.scale, 1)
}

// lineCoverage is how much of a pixel a line covers, whose middle is some pixels away.
func lineCoverage(width, distance float64) float64 {
	switch share := (width+1)/2 - math.Abs(distance); {
	case share > 1:
		return 1
	case share > 0:
		return share
	}
	return 0
}

// A groundRow is the line in which a row of pixels meets the ground. The camera does not roll, so
// the depth is the same all along it, and each of the two coordinates changes evenly.
type groundRow struct {
	*gBuffer
	pixels    []uint8
	y, passes int
	// k is one over the divisor.
	t, k        float64
	start, step [2]float64
}

func (f *groundGrid) drawRow(s *gBuffer, img *image.RGBA, y, passes int) {
	u, v := f.centreOf(0, y)
	row := groundRow{gBuffer: s, pixels: img.Pix[y*img.Stride:], y: y, passes: passes, k: 1 / f.divisor.at(u, v)}
	row.t = f.depth.at(u, v) * row.k
	var away [2]float64
	for i, axis := range f.others() {
		row.start[i], row.step[i] = f.target.At(axis)+f.offsets[axis].at(u, v)*row.k, f.offsets[axis].a*row.k*f.pixel
		away[i] = row.start[i] - f.centre.At(axis)
	}
	isNear := math.Abs(away[0]*row.step[1]-away[1]*row.step[0]) < f.radius*math.Hypot(row.step[0], row.step[1])
	if isNear && !f.isEdgeOn() && row.k*f.facing > 0 { // or else it is behind the eye
		f.drawLines(&row, 0)
		f.drawLines(&row, 1)
	}
	if f.axis == 2 {
		f.drawUpright(s, row.pixels, y, passes)
	}
}

// drawLines draws those on which one of the two coordinates is a multiple of the step.
func (f *groundGrid) drawLines(row *groundRow, i int) {
	axes, width := f.others(), float64(f.size.X)
	axis, start, step := axes[i], row.start[i], row.step[i]
	lo, hi := max(min(start, start+width*step), f.centre.At(axis)-f.radius), min(max(start, start+width*step), f.centre.At(axis)+f.radius)
	for multiple := math.Floor(lo / f.minor); multiple <= hi/f.minor+1; multiple++ {
		at := multiple * f.minor
		du, dv := f.offsets[axis].a, f.offsets[axis].b-(at-f.target.At(axis))*f.divisor.b
		pixels := 1 / (math.Sqrt(du*du+dv*dv) * math.Abs(row.k) * f.pixel) // to a millimetre, across the line
		color, alpha, thickness := f.ink, 0.11*f.clarity(f.minor*pixels), f.width
		if multiple == 0 {
			color, alpha, thickness = hex(geom.AxisColors[axes[1-i]]), 1, 1.3*f.width
		} else if int(multiple)%f.minors == 0 {
			alpha = 0.26 * f.clarity(float64(f.minors)*f.minor*pixels)
		}
		reach := math.Copysign((thickness+1)/2/pixels, step)
		first, last := max((at-start-reach)/step, 0), min((at-start+reach)/step, width-1)
		if !(alpha > 0 && first <= last) {
			continue
		}
		for x := math.Ceil(first); x <= last; x++ {
			a, b := row.start[0]+x*row.step[0]-f.centre.At(axes[0]), row.start[1]+x*row.step[1]-f.centre.At(axes[1])
			if strength := f.fade(a*a + b*b); strength > 0 {
				if multiple == 0 {
					strength = 0.9 * math.Sqrt(strength)
				}
				strength *= lineCoverage(thickness, (start+x*step-at)*pixels) * f.shown(row.gBuffer, row.y*f.size.X+int(x), row.t, row.passes)
				color.over(row.pixels[4*int(x):], float32(alpha*strength))
			}
		}
	}
}

// shown is how strongly a line at some depth shows: not behind the model, and faintly before it.
func (f *groundGrid) shown(s *gBuffer, index int, t float64, passes int) float64 {
	const beforeModel = 0.45
	if s.sums[index][3] == 0 {
		return 1
	}
	if f.axis != 2 {
		t = math.Inf(1)
	}
	if hidden := s.shareInFront(index, t+3*f.pixel, passes); hidden > 0 { // a face that lies in the ground wins
		return 1 - float64(hidden)
	}
	return beforeModel
}

// clarity fades lines that are so few pixels apart that they would shimmer.
func (f *groundGrid) clarity(apart float64) float64 { return min((apart/f.width-2)/4, 1) }

// drawUpright draws the z axis, above the ground.
func (f *groundGrid) drawUpright(s *gBuffer, row []uint8, y, passes int) {
	_, v := f.centreOf(0, y)
	origin := f.target.Scale(-1)
	z := (v*(1+f.spread*origin.Dot(f.forward)) - origin.Dot(f.up)) / (f.up.Z - v*f.spread*f.forward.Z)
	t, away := origin.Dot(f.forward)+z*f.forward.Z, geom.Vec{Z: z}.Sub(f.centre)
	strength, widening := f.fade(away.Dot(away)), 1+t*f.spread
	if !(z > 0 && strength > 0 && widening > 0) {
		return
	}
	middle := (origin.Dot(f.right)/widening+f.offset[0])/f.pixel + float64(f.size.X-1)/2
	for x := max(int(middle-2*f.width), 0); x < f.size.X && float64(x) < middle+2*f.width; x++ {
		alpha := math.Sqrt(strength) * 0.9 * lineCoverage(1.3*f.width, float64(x)-middle) * f.shown(s, y*f.size.X+x, t, passes)
		hex(geom.AxisColors[2]).over(row[4*x:], float32(alpha))
	}
}
