package render

import (
	"context"
	"image"

	"github.com/zeroset3d/zeroset/internal/f32"
	"github.com/zeroset3d/zeroset/vm"
)

// shifts are where each pass samples, within a pixel and a layer: the centre, and
// then so that every pass has a row, a column and a depth of its own.
var shifts = [...][3]float64{
	{0, 0, 0}, {3. / 7, 1. / 7, -2. / 7}, {-1. / 7, 3. / 7, 3. / 7}, {-3. / 7, -1. / 7, 2. / 7},
	{1. / 7, -3. / 7, -3. / 7}, {2. / 7, -2. / 7, 1. / 7}, {-2. / 7, 2. / 7, -1. / 7},
}

// Shade draws a lit picture of the part of a layer that is within model, which
// should hold all of it. It averages several passes to smooth the edges.
func (r *Renderer) Shade(ctx context.Context, layer Layer, model Ball, camera Camera, style Style, img *image.RGBA) error {
	s, l := &r.surface, newLens(camera, model, img.Rect.Size())
	pixels, warp := l.size.X*l.size.Y, l.warp()
	s.hits, s.depth, s.normals = resized(s.hits, pixels), resized(s.depth, pixels), resized(s.normals, pixels)
	s.occlusion, s.sums = resized(s.occlusion, pixels), resized(s.sums, pixels)
	clear(s.sums)
	for pass, shift := range shifts {
		if pass == 1 && style.OnFirstPass != nil {
			style.OnFirstPass()
		}
		err := r.findSurface(ctx, layer.Signs, l.grid(l.layers(style), shift), warp, s.keepRows)
		if err == nil {
			err = r.run(ctx, s.sweep(layer.interior(), s.byPixels(func(w *worker, t *vm.Tape, pixels []image.Point) { s.refine(w, t, pixels, l) })))
		}
		if err == nil {
			err = r.tintSurface(ctx, l, style)
		}
		shadows := newOccluder(s, l, model.Radius, pass)
		if err == nil {
			err = r.eachRow(ctx, l.size.Y, shadows.row)
		}
		if err == nil {
			err = r.run(ctx, s.sweep(layer.Color, s.byPixels(func(w *worker, t *vm.Tape, pixels []image.Point) { s.light(w, t, pixels, l, shadows) })))
		}
		if err == nil && (style.Draft || pass == 0 && style.OnFirstPass != nil || pass == len(shifts)-1) {
			err = r.finish(ctx, l, newFloor(l, camera, style), style, pass+1, img)
		}
		if err != nil || style.Draft {
			return err
		}
	}
	return nil
}

// finish makes a picture of the passes so far.
func (r *Renderer) finish(ctx context.Context, l *lens, ground *floor, style Style, passes int, img *image.RGBA) error {
	err := r.eachRow(ctx, l.size.Y, func(y int) {
		if r.surface.develop(img, y, passes, style); ground != nil {
			ground.drawRow(&r.surface, img, y, passes)
		}
	})
	switch {
	case err != nil:
		return err
	case style.Section != nil:
		return r.drawSection(ctx, l, style, passes, img)
	}
	return r.showHiddenTints(ctx, l, style, img)
}

// The lamps go round with the camera: a warm key light from the upper left, and a
// cool fill from the right.
const (
	keyRight, keyUp, keyOut    = -0.45, 0.62, 0.643
	fillRight, fillUp, fillOut = 0.80, 0.05, 0.598
	// Halfway between the key and the eye is where a surface glints.
	glintRight, glintUp, glintOut = -0.248, 0.342, 0.906
)

// place gives the points of the model that some pixels see.
func (s *surface) place(w *worker, pixels []image.Point) *vm.Points {
	for i, p := range pixels {
		w.points.Set(i, s.grid.coords[0][p.X], s.grid.coords[1][p.Y], s.depth[s.index(p)])
	}
	return w.warped(s.warp, len(pixels))
}

func (s *surface) light(w *worker, t *vm.Tape, pixels []image.Point, l *lens, shadows *occluder) {
	distinct := len(pixels)
	if t.IsConstant() {
		distinct = 1
	}
	w.Batch(t, s.place(w, pixels[:distinct]), distinct, w.values[:])
	var own [3]float32
	skyUp, skyOut := float32(l.up[2]), float32(-l.forward[2])
	for i, p := range pixels {
		if i < distinct {
			own = w.colorAt(i).linear()
		}
		index := s.index(p)
		red, green, blue, glow := own[0], own[1], own[2], float32(0)
		if len(s.tints) > 0 && s.tints[index][3] > 0 {
			tinted := w.colorAt(min(i, distinct-1)).under(s.tints[index]).linear()
			red, green, blue, glow = tinted[0], tinted[1], tinted[2], 0.3/255*float32(s.tints[index][3]) // so that it shows in shadow
		}
		right, up, out := s.normal(index)
		open := 1 - shadows.at(index)
		facing := func(r, u, o float32) float32 { return positive(right*r + up*u + out*o) }

		sky := (0.27 + 0.13*(up*skyUp+out*skyOut)) * open * open
		key := 0.80 * facing(keyRight, keyUp, keyOut) * (0.3 + 0.7*open)
		key += glow * (1 - key/0.80)
		fill := 0.20 * facing(fillRight, fillUp, fillOut) * open
		sheen := facing(glintRight, glintUp, glintOut)
		sheen *= sheen
		sheen *= sheen
		sheen *= sheen
		glint := sheen * sheen
		glint *= glint
		rim := 1 - f32.Abs(out)
		white := (0.20*glint*glint + 0.03*sheen + 0.10*rim*rim*rim) * open

		r := toSRGB(red*(0.96*sky+1.03*key+0.85*fill) + white)
		g := toSRGB(green*(sky+key+0.97*fill) + white)
		b := toSRGB(blue*(1.08*sky+0.94*key+1.15*fill) + white)
		sum := &s.sums[index]
		sum[0], sum[1], sum[2], sum[3] = sum[0]+uint16(r), sum[1]+uint16(g), sum[2]+uint16(b), sum[3]+1
	}
}

// positive is max(v, 0), without the cost of Go's rules for NaN and -0.
func positive(v float32) float32 { return (v + f32.Abs(v)) / 2 }

// develop writes one row of the average of the passes so far.
func (s *surface) develop(img *image.RGBA, y, passes int, style Style) {
	behind := [4]uint32{}
	if p := style.palette(); !style.Transparent {
		c := p.backdropTop.mix(p.backdropBottom, float32(y)/float32(img.Rect.Dy())).bytes()
		behind = [4]uint32{uint32(c[0]), uint32(c[1]), uint32(c[2]), 255}
	}
	plain := [4]uint8{uint8(behind[0]), uint8(behind[1]), uint8(behind[2]), uint8(behind[3])}
	row, share := img.Pix[y*img.Stride:], uint32(1<<16/passes+1)
	for x, sum := range s.sums[y*img.Rect.Dx():][:img.Rect.Dx()] {
		pixel := (*[4]uint8)(row[4*x:])
		if sum[3] == 0 {
			*pixel = plain
			continue
		}
		missed := uint32(passes) - uint32(sum[3])
		sum[3] *= 255
		for c := range pixel {
			pixel[c] = uint8((uint32(sum[c]) + missed*behind[c]) * share >> 16)
		}
	}
}
