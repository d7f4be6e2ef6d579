package main

import (
	"image"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// rmsError is about as a screen shows it: of the square roots, up to white.
func rmsError(a, b []geom.Vec) float64 {
	sum := 0.0
	for i := range a {
		for c := range 3 {
			d := math.Sqrt(min(max(a[i].At(c), 0), 1)) - math.Sqrt(min(max(b[i].At(c), 0), 1))
			sum += d * d
		}
	}
	return math.Sqrt(sum / float64(3*len(a)))
}

// difference is the sum of the absolute differences of radiance, over the sum of Mitsuba's. Its two pictures are converged by
// taking their mean over squares of 8 pixels. OnModel is for the squares whose middles are in an outline.
func difference(ours []geom.Vec, theirs [2][]geom.Vec, outline *image.RGBA) (all, onModel float64) {
	const side = 8
	var apart, light [2]float64
	size := outline.Rect.Max
	for y := 0; y+side <= size.Y; y += side {
		for x := 0; x+side <= size.X; x += side {
			var a, b geom.Vec
			for k := range side * side {
				i := (y+k/side)*size.X + x + k%side
				a, b = a.Add(ours[i]), b.AddScaled(theirs[0][i].Add(theirs[1][i]), 0.5)
			}
			part := outline.RGBAAt(x+side/2, y+side/2).A / 255
			apart[part], light[part] = apart[part]+a.Sub(b).Norm1(), light[part]+b.Norm1()
		}
	}
	return (apart[0] + apart[1]) / (light[0] + light[1]), apart[1] / light[1]
}
