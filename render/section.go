package render

import (
	"context"
	"image"
	"math"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
)

// A Plane cuts a model where one coordinate is At. The lesser side is kept, unless it is Flipped.
type Plane struct {
	Axis    int
	At      float64
	Flipped bool
}

// Outward is the way along the axis to the side that is taken away: 1 or -1.
func (p Plane) Outward() float64 {
	if p.Flipped {
		return -1
	}
	return 1
}

// A Face is what is drawn in a section's plane.
type Face uint8

// The faces.
const (
	SolidFace Face = iota // the material, hatched, in its own colours
	FieldFace             // as [Renderer.Field]
	TileFace              // as [Renderer.Tiles]
)

// A Section says that the layer given to [Renderer.Shade] is what a plane has left of
// another. The face is drawn from samples in the plane itself, so it is exact at any zoom.
type Section struct {
	Plane
	Face  Face
	Whole Layer
	// Bounds hold the whole model.
	Bounds Box
}

// Sheet is the box in which the field and the tiles are shown.
func (s *Section) Sheet() Box {
	b, margin := s.Bounds, 0.2*s.Bounds.Ball().Radius
	for axis := range b.Lo {
		b.Lo[axis], b.Hi[axis] = b.Lo[axis]-margin, b.Hi[axis]+margin
	}
	return b
}

func (r *Renderer) drawSection(ctx context.Context, proj *projection, style Style, img *image.RGBA) error {
	const hair = 0x1p-18 // so that a face which lies in the plane is on one side of it
	s := style.Section
	view := proj.seePlane(s.Axis, s.At-s.Outward()*hair*bounds.MaxAbs(s.Bounds))
	f := view.mapping(s.Sheet())
	switch {
	case view.isEdgeOn():
		return nil
	case s.Face != SolidFace:
		return r.drawSheet(ctx, &view, f, s, img)
	case view.facing*s.Outward() > 0: // the model is between the eye and its cut
		return nil
	}
	face, err := r.fillRegion(ctx, s.Whole, f, style.Draft, img)
	if err == nil {
		err = r.eachCovered(ctx, face, style.pixels(1), view.hatcher(style.scale()))
	}
	if err != nil {
		return err
	}
	r.face, r.inside, face.inside = r.inside, r.face, &r.face
	return r.tintFlat(ctx, f, face, style, img)
}

// hatcher pales the face, and darkens its outline and slanting lines. These lie in the plane, so that they turn
// with the model, and slant the other way on warm colours, so that parts stand apart.
func (p *planeView) hatcher(scale float64) func(image.Point, []uint8, float32, float32) {
	const leastApart = 7
	apart := math.Exp2(math.Ceil(math.Log2(leastApart * math.Sqrt2 * scale * p.pixel)))
	width, axes := scale*p.pixel*math.Sqrt2, p.others()
	return func(at image.Point, pixel []uint8, coverage, rim float32) {
		u, v := p.centreOf(at.X, at.Y)
		k := 1 / p.divisor.at(u, v)
		a, b := p.target.At(axes[0])+p.offsets[axes[0]].at(u, v)*k, p.target.At(axes[1])+p.offsets[axes[1]].at(u, v)*k
		if pixel[0] > pixel[2] {
			b = -b
		}
		off := a + b - apart*math.RoundToEven((a+b)/apart)
		line := lineCoverage(max(scale, 1), off/width*scale) * min(scale, 1)
		paper.over(pixel, 0.24*coverage)
		lineColor.over(pixel, max(0.36*float32(line)*coverage, 0.85*rim*float32(min(scale, 1))))
	}
}

// drawSheet shows the field or the tiles, where the model does not hide the plane.
func (r *Renderer) drawSheet(ctx context.Context, view *planeView, f planeMapping, s *Section, img *image.RGBA) (err error) {
	r.plane = image.RGBA{Pix: resized(r.plane.Pix, 4*len(r.gBuffer.hits)), Stride: 4 * view.size.X, Rect: img.Rect}
	if s.Face == FieldFace {
		err = r.drawField(ctx, s.Whole.Field, f, &r.plane)
	} else {
		err = r.drawTiles(ctx, s.Whole.Signs, f, &r.plane)
	}
	if err != nil {
		return err
	}
	sheet, isBehind := s.Sheet(), view.facing*s.Outward() > 0
	return r.eachRow(ctx, view.size.Y, func(y int) {
		for x := range view.size.X {
			u, v := view.centreOf(x, y)
			k, index := 1/view.divisor.at(u, v), y*view.size.X+x
			share := 1.0
			for _, axis := range view.others() {
				at := view.target.At(axis) + view.offsets[axis].at(u, v)*k
				share = min(share, min(at-sheet.Lo[axis], sheet.Hi[axis]-at)/view.pixel)
			}
			if isBehind {
				share *= r.gBuffer.uncovered(index)
			}
			if c := r.plane.Pix[4*index:]; share > 0 && k*view.facing > 0 {
				rgb{float32(c[0]) / 255, float32(c[1]) / 255, float32(c[2]) / 255}.over(img.Pix[img.PixOffset(x, y):], float32(share))
			}
		}
	})
}
