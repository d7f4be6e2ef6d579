package render

import (
	"context"
	"encoding/binary"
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

// shadowLevel is the green that a full shadow would leave of any backdrop.
const shadowLevel = 0x1a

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

// drawRow reads the map at every few pixels, since it is smooth. It darkens every channel alike, which is much the same as
// blending, and leaves a PNG file with a third of the steps to record.
func (s *contactShadow) drawRow(gb *gBuffer, img *image.RGBA, y int, behind [4]uint8) {
	const strength, faintest = 0.55, 0.5
	line, isSeen := s.rowAt(y)
	if !isSeen {
		return
	}
	var start, step [2]float32 // in texels
	first, last := 0.0, float64(s.size.X-1)
	for axis := range start {
		from, by := (line.start[axis]-s.corner[axis])/s.texel-0.5, line.step[axis]/s.texel
		enters, leaves := -from/by, (float64(s.side-1)-from)/by
		start[axis], step[axis], first, last = float32(from), float32(by), max(first, min(enters, leaves)), min(last, max(enters, leaves))
	}
	if !(first <= last) {
		return
	}
	stride := int(min(max(s.texel/math.Hypot(line.step[0], line.step[1]), 1), 16))
	row, colors, darkest := img.Pix[y*img.Stride:], gb.colors[y*s.size.X:][:int(last)+1], strength*float32(behind[1]-shadowLevel)
	at := func(x int) float32 {
		return darkest * s.darkness(start[0]+float32(x)*step[0], start[1]+float32(x)*step[1])
	}
	from := int(first) / stride * stride
	for next := at(from); from < len(colors); from += stride {
		levels := next
		if next = at(from + stride); levels < faintest && next < faintest {
			continue
		}
		fixed, change := int32(levels*(1<<16)/255), int32((next-levels)*(1<<16)/255)/int32(stride)
		for x := from; x < min(from+stride, len(colors)); x, fixed = x+1, fixed+change {
			darker := uint32(fixed*int32(255-colors[x][3])+1<<15) >> 16
			binary.LittleEndian.PutUint32(row[4*x:], binary.LittleEndian.Uint32(row[4*x:])-darker*0x010101)
		}
	}
}

// darkness interpolates the map.
func (s *contactShadow) darkness(a, b float32) float32 {
	if last := float32(s.side - 1); !(a >= 0 && b >= 0 && a < last && b < last) {
		return 0
	}
	i, j := int(a), int(b)
	near, far, a, b := s.dark[j*s.side+i:][:2], s.dark[(j+1)*s.side+i:][:2], a-float32(i), b-float32(j)
	lower := near[0] + a*(near[1]-near[0])
	return lower + b*(far[0]+a*(far[1]-far[0])-lower)
}
