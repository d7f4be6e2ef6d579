package render

import (
	"context"
	"image"
	"math"
)

// A contactShadow lies on the floor under a model. It is a small depth map from below, blurred: the nearer the underside, the darker.
type contactShadow struct {
	planeView
	// The map is a square of so many texels a side, from a corner.
	side          int
	corner        [2]float64
	texel         float64
	hits          []uint16
	dark, blurred []float32
}

var shadowColor = hex(0x141a26)

// castShadow gives a job its shadow, if it has one.
func (r *Renderer) castShadow(ctx context.Context, job *shading) error {
	// These are in radii of the model: how far the shadow may spread, and the height from which nothing casts one.
	const spread, highest, slices = 0.25, 0.5, 24
	s, box := &r.shadow, job.style.Shadow
	if box == nil || job.style.Transparent {
		return nil
	}
	if s.planeView = job.projection.seePlane(2, box.Lo[2]); s.isEdgeOn() || s.facing > 0 {
		return nil
	}
	if s.side = 128; job.style.Draft {
		s.side = 32
	}
	center, width := box.Center(), max(box.Size()[0], box.Size()[1])+2*spread*job.radius
	s.corner, s.texel = [2]float64{center[0] - width/2, center[1] - width/2}, width/float64(s.side)
	// The first slice is just above the floor, so that it is within any plate that lies there.
	g := gridBetween([3]float64{s.corner[0], s.corner[1], s.at}, [3]float64{s.corner[0] + width, s.corner[1] + width, s.at + highest*job.radius},
		[3]int{s.side, s.side, slices}, [3]float64{0, 0, -0.49})
	s.hits, s.dark, s.blurred = resized(s.hits, s.side*s.side), resized(s.dark, s.side*s.side), resized(s.blurred, s.side*s.side)
	if err := r.raycast(ctx, job.layer.Signs, g, nil, keepRows(s.hits, s.side)); err != nil {
		return err
	}
	for i, hit := range s.hits {
		if nearness := 1 - float32(hit)/(slices+1); hit == 0 {
			s.dark[i] = 0
		} else {
			s.dark[i] = nearness * nearness
		}
	}
	// Three boxes are nearly a Gaussian.
	for range 2 * 3 {
		s.blurAndTranspose(spread * job.radius / s.texel / 4)
	}
	job.shadow = s
	return nil
}

// blurAndTranspose averages each row over some texels each way, which need not be whole.
func (s *contactShadow) blurAndTranspose(reach float64) {
	whole, part, scale := int(reach), float32(reach-math.Floor(reach)), float32(1/(2*reach+1))
	for y := range s.side {
		row := s.dark[y*s.side:][:s.side]
		at := func(x int) float32 {
			if uint(x) < uint(len(row)) {
				return row[x]
			}
			return 0
		}
		var sum float32
		for x := -whole; x < s.side; x++ {
			if sum += at(x+whole) - at(x-whole-1); x >= 0 {
				s.blurred[x*s.side+y] = (sum + part*(at(x-whole-1)+at(x+whole+1))) * scale
			}
		}
	}
	s.dark, s.blurred = s.blurred, s.dark
}

// drawRow is as [groundGrid.drawRow].
func (s *contactShadow) drawRow(gb *gBuffer, img *image.RGBA, y int) {
	const strength = 0.55
	u, v := s.centreOf(0, y)
	k, first, last := 1/s.divisor.at(u, v), 0.0, float64(s.size.X-1)
	if k*s.facing <= 0 { // it is behind the eye
		return
	}
	var start, step [2]float64
	for axis := range start {
		start[axis], step[axis] = (s.target.At(axis)+s.offsets[axis].at(u, v)*k-s.corner[axis])/s.texel-0.5, s.offsets[axis].a*k*s.pixel/s.texel
		enters, leaves := -start[axis]/step[axis], (float64(s.side)-1.001-start[axis])/step[axis]
		first, last = max(first, min(enters, leaves)), min(last, max(enters, leaves))
	}
	if !(first <= last) {
		return
	}
	row, colors, ink := img.Pix[y*img.Stride:], gb.colors[y*s.size.X:], shadowColor.bytes()
	for x := int(math.Ceil(first)); x <= int(last); x++ {
		if colors[x][3] == 255 {
			continue
		}
		a, b := float32(start[0]+float64(x)*step[0]), float32(start[1]+float64(x)*step[1])
		i, j := min(max(int(a), 0), s.side-2), min(max(int(b), 0), s.side-2)
		near, far, a, b := s.dark[j*s.side+i:][:2], s.dark[(j+1)*s.side+i:][:2], a-float32(i), b-float32(j)
		lower := near[0] + a*(near[1]-near[0])
		alpha := int32((lower + b*(far[0]+a*(far[1]-far[0])-lower)) * strength * 257 * float32(255-colors[x][3]))
		for c, pixel := 0, row[4*x:][:3]; c < 3 && alpha > 0; c++ {
			pixel[c] = uint8(int32(pixel[c]) + ((int32(ink[c])-int32(pixel[c]))*alpha+1<<15)>>16)
		}
	}
}
