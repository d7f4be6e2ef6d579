package render

import (
	"image"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A groundGrid is the grid and the axes of a 3D picture. The grid lies in z = 0; for a camera that
// looks along x or y it stands upright instead. The model always hides it.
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
func newGroundGrid(proj *projection, c Camera, style Style) *groundGrid {
	if style.Grid != GridAlways || style.Transparent {
		return nil
	}
	axis := 2
	for i, part := range proj.forward.Array() {
		if math.Abs(part) > 1-1e-9 {
			axis = i
		}
	}
	ground := &groundGrid{planeView: proj.seePlane(axis, 0), ink: style.palette().ink, centre: geom.FromArray(c.View.Center), scale: style.scale()}
	major, minors := geom.RoundStep(geom.GridPixels * ground.scale * 2 * c.View.Radius / float64(min(proj.size.X, proj.size.Y)))
	ground.minor, ground.minors, ground.radius, ground.width = major/float64(minors), minors, 1.9*max(c.View.Radius, c.Distance/eyeDistance), max(ground.scale, 1)
	return ground
}

// fade is the strength of a line at some squared distance from the centre.
func (ground *groundGrid) fade(square float64) float64 {
	left := 1 - square/(ground.radius*ground.radius)
	return left * math.Abs(left) * min(ground.scale, 1)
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

// A groundRow is a row of the picture, and where it meets the ground.
type groundRow struct {
	*gBuffer
	planeRow
	pixels []uint8
	y      int
}

func (ground *groundGrid) drawRow(gb *gBuffer, img *image.RGBA, y int) {
	line, isSeen := ground.rowAt(y)
	row, axes := groundRow{gb, line, img.Pix[y*img.Stride:], y}, ground.others()
	away := [2]float64{row.start[0] - ground.centre.At(axes[0]), row.start[1] - ground.centre.At(axes[1])}
	if isSeen && math.Abs(away[0]*row.step[1]-away[1]*row.step[0]) < ground.radius*math.Hypot(row.step[0], row.step[1]) {
		ground.drawLines(&row, 0)
		ground.drawLines(&row, 1)
	}
	if ground.axis == 2 {
		ground.drawUpright(gb, row.pixels, y)
	}
}

// drawLines draws those on which one of the two coordinates is a multiple of the step.
func (ground *groundGrid) drawLines(row *groundRow, i int) {
	axes, width := ground.others(), float64(ground.size.X)
	axis, start, step := axes[i], row.start[i], row.step[i]
	lo, hi := max(min(start, start+width*step), ground.centre.At(axis)-ground.radius), min(max(start, start+width*step), ground.centre.At(axis)+ground.radius)
	for multiple := math.Floor(lo / ground.minor); multiple <= hi/ground.minor+1; multiple++ {
		at := multiple * ground.minor
		du, dv := ground.offsets[axis].a, ground.offsets[axis].b-(at-ground.target.At(axis))*ground.divisor.b
		pixels := 1 / (math.Sqrt(du*du+dv*dv) * math.Abs(row.k) * ground.pixel) // to a millimetre, across the line
		color, alpha, thickness := ground.ink, 0.11*ground.clarity(ground.minor*pixels), ground.width
		if multiple == 0 {
			color, alpha, thickness = hex(geom.AxisColors[axes[1-i]]), 1, 1.3*ground.width
		} else if int(multiple)%ground.minors == 0 {
			alpha = 0.26 * ground.clarity(float64(ground.minors)*ground.minor*pixels)
		}
		reach := math.Copysign((thickness+1)/2/pixels, step)
		first, last := max((at-start-reach)/step, 0), min((at-start+reach)/step, width-1)
		if !(alpha > 0 && first <= last) {
			continue
		}
		for x := math.Ceil(first); x <= last; x++ {
			a, b := row.start[0]+x*row.step[0]-ground.centre.At(axes[0]), row.start[1]+x*row.step[1]-ground.centre.At(axes[1])
			if strength := ground.fade(a*a + b*b); strength > 0 {
				if multiple == 0 {
					strength = 0.9 * math.Sqrt(strength)
				}
				strength *= lineCoverage(thickness, (start+x*step-at)*pixels) * row.uncovered(row.y*ground.size.X+int(x))
				color.over(row.pixels[4*int(x):], float32(alpha*strength))
			}
		}
	}
}

// clarity fades lines that are so few pixels apart that they would shimmer.
func (ground *groundGrid) clarity(apart float64) float64 { return min((apart/ground.width-2)/4, 1) }

// drawUpright draws the z axis, above the ground.
func (ground *groundGrid) drawUpright(gb *gBuffer, row []uint8, y int) {
	_, v := ground.centreOf(0, y)
	origin := ground.target.Scale(-1)
	z := (v*(1+ground.spread*origin.Dot(ground.forward)) - origin.Dot(ground.up)) / (ground.up.Z - v*ground.spread*ground.forward.Z)
	t, away := origin.Dot(ground.forward)+z*ground.forward.Z, geom.Vec{Z: z}.Sub(ground.centre)
	strength, widening := ground.fade(away.Dot(away)), 1+t*ground.spread
	if !(z > 0 && strength > 0 && widening > 0) {
		return
	}
	middle := (origin.Dot(ground.right)/widening+ground.offset[0])/ground.pixel + float64(ground.size.X-1)/2
	for x := max(int(middle-2*ground.width), 0); x < ground.size.X && float64(x) < middle+2*ground.width; x++ {
		alpha := math.Sqrt(strength) * 0.9 * lineCoverage(1.3*ground.width, float64(x)-middle) * gb.uncovered(y*ground.size.X+x)
		hex(geom.AxisColors[2]).over(row[4*x:], float32(alpha))
	}
}
