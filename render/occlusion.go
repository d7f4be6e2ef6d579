package render

import (
	"image"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
)

// Occlusion is estimated from the depths of nearby pixels, with interleaved sampling: each pixel
// of a 4×4 pattern taps a few of 128 neighbours. A blur over the pattern, which stops at steps in
// depth, brings all 128 together without noise.
const (
	patternSide  = 4
	tapsPerPixel = 8
	// occlusionReach is in radii of the model.
	occlusionReach    = 0.3
	occlusionStrength = 2.4
)

// An ssao computes screen-space ambient occlusion.
type ssao struct {
	*gBuffer
	spread  float32
	reachSq float32
	// ignored is a height above the tangent plane that may be rounding.
	ignored float32
	// sameSurface is the step in depth across which estimates are still averaged.
	sameSurface float32
	taps        [patternSide * patternSide][tapsPerPixel]image.Point
}

func newSSAO(gb *gBuffer, proj *projection, radius float64) *ssao {
	reach := proj.occlusionReach(radius)
	return &ssao{
		gBuffer: gb, spread: float32(proj.spread), reachSq: float32(reach * reach), ignored: float32(proj.pixel / 3),
		sameSurface: float32(12 * proj.pixel), taps: proj.occlusionTaps(radius),
	}
}

// occlusionReach takes the radius of the model.
func (proj *projection) occlusionReach(radius float64) float64 {
	return min(occlusionReach*radius, proj.pixel*float64(min(proj.size.X, proj.size.Y))/5)
}

// occlusionTaps lie on a golden-angle spiral.
func (proj *projection) occlusionTaps(radius float64) (taps [patternSide * patternSide][tapsPerPixel]image.Point) {
	const goldenAngle, total = 2.39996323, len(taps) * tapsPerPixel
	reach := proj.occlusionReach(radius)
	for i := range total {
		distance := 1 + reach/proj.pixel*math.Pow((float64(i)+0.5)/float64(total), 1.4)
		sin, cos := math.Sincos(goldenAngle * float64(i))
		taps[i*7%len(taps)][i/len(taps)] = image.Pt(int(math.Round(distance*cos)), int(math.Round(distance*sin)))
	}
	return taps
}

func (o *ssao) row(y int) {
	xs, ys := o.grid.coords[0][:o.grid.size[0]], o.grid.coords[1][:o.grid.size[1]]
	width, hits := len(xs), o.hits
	depths, spread, ignored, reachSq := o.depth[:len(hits)], o.spread, o.ignored, o.reachSq
	for x, hit := range hits[y*width:][:width] {
		if hit == 0 {
			continue
		}
		index := y*width + x
		if o.normals[index] == [3]int16{} { // this is the first step that has every depth
			o.normals[index] = o.normalFromDepths(image.Pt(x, y), spread)
		}
		px, py, pz := position(xs[x], ys[y], depths[index], spread)
		nx, ny, nz := o.normal(index)
		var sum float32
		for _, tap := range &o.taps[y&(patternSide-1)*patternSide+x&(patternSide-1)] {
			tx, ty := x+tap.X, y+tap.Y
			if uint(tx) >= uint(len(xs)) || uint(ty) >= uint(len(ys)) || hits[ty*width+tx] == 0 {
				continue
			}
			qx, qy, qz := position(xs[tx], ys[ty], depths[ty*width+tx], spread)
			dx, dy, dz := qx-px, qy-py, qz-pz
			// On a flat or convex face no tap is above the tangent plane, and the root and the division are saved.
			if rise := dx*nx + dy*ny + dz*nz - ignored; rise > 0 {
				distanceSq := dx*dx + dy*dy + dz*dz + ignored*ignored
				sum += rise * reachSq / (f32.Sqrt(distanceSq) * (reachSq + distanceSq))
			}
		}
		o.occlusion[index] = uint8(int32(sum * (254.0 / tapsPerPixel)))
	}
	o.blurRow(y)
}

// blurRow averages a row of estimates over the width of the pattern.
func (o *ssao) blurRow(y int) {
	width := o.grid.size[0]
	hits, depth, occlusion := o.hits[y*width:][:width], o.depth[y*width:][:width], o.occlusion[y*width:][:width]
	var left uint8 // the last estimate, which has been overwritten
	for x, hit := range hits {
		own := occlusion[x]
		if hit != 0 && (x+2 >= width || left|own|occlusion[x+1]|occlusion[x+2] != 0) { // a mean of zeros is zero
			sum, count := int32(own), 1
			for _, i := range [...]int{x - 1, x + 1, x + 2} {
				if uint(i) < uint(width) && hits[i] != 0 && f32.Abs(depth[i]-depth[x]) <= o.sameSurface {
					count++
					if i < x {
						sum += int32(left)
					} else {
						sum += int32(occlusion[i])
					}
				}
			}
			occlusion[x] = uint8(float32(sum)*reciprocals[count] + 0.5)
		}
		left = own
	}
}

var reciprocals = [patternSide + 1]float32{1: 1, 2: 1. / 2, 3: 1. / 3, 4: 1. / 4}

// at averages the rows of the pattern round a pixel. The result is from 0 to 255.
func (o *ssao) at(index int) uint8 {
	width := o.grid.size[0]
	if all := o.occlusion; index >= width && index+2*width < len(all) && all[index-width]|all[index]|all[index+width]|all[index+2*width] == 0 {
		return 0
	}
	sum, count := int32(o.occlusion[index]), 1
	for _, i := range [...]int{index - width, index + width, index + 2*width} {
		if uint(i) < uint(len(o.hits)) && o.hits[i] != 0 && f32.Abs(o.depth[i]-o.depth[index]) <= o.sameSurface {
			sum, count = sum+int32(o.occlusion[i]), count+1
		}
	}
	shade := float32(sum) * reciprocals[count] * (occlusionStrength / 254)
	return uint8(int32(255*shade/(1+shade*shade/4) + 0.5)) // which levels off
}
