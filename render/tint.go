package render

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Tint lays a colour over some of a model, as strongly as the colour's alpha says.
type Tint struct {
	Field vm.Func
	Color color.NRGBA
	Reach Reach
}

// A Reach says what a tint's field marks.
type Reach uint8

const (
	// Inside marks the surface where the field is below zero. Only its sign is used.
	Inside Reach = iota
	// Through is Inside, and also shows that solid, fainter, where the model hides it.
	Through
	// Skin marks the surface where the field is zero, to within a pixel: the faces that a
	// shape gives the model, whether it was added or taken away. It needs a true field,
	// and not a layer's Signs. In 2D, it outlines the shape and fills it faintly.
	Skin
)

func (t Tint) paint() (c rgb, alpha float32) {
	return rgb{float32(t.Color.R) / 255, float32(t.Color.G) / 255, float32(t.Color.B) / 255}, float32(t.Color.A) / 255
}

// tint fills in the tints of some samples.
func (r *Renderer) tint(ctx context.Context, job *shading, s *samples, each sampleTraversal) error {
	clear(s.tints)
	for _, tint := range job.style.Tints {
		c, alpha := tint.paint()
		visits := each(tint.Field, func(w *worker, t *vm.Tape, indices []int) {
			points, g := s.hitPoints(w, job.transform, indices), &w.gradients[0]
			if tint.Reach == Skin {
				w.Gradients(t, points, len(indices), w.gradients[:])
			} else {
				w.Batch(t, points, len(indices), w.values[:])
			}
			for i, index := range indices {
				isMarked := w.values[0].IsInside(i)
				if tint.Reach == Skin {
					gradientLength := geom.XYZ(float64(g.D[0][i]), float64(g.D[1][i]), float64(g.D[2][i])).Len()
					isMarked = math.Abs(float64(g.V[i])) <= gradientLength*job.projection.pixel/2 && gradientLength <= math.MaxFloat64
				}
				if isMarked {
					c.over(s.tints[index][:], alpha)
				}
			}
		})
		if tint.Reach != Skin {
			visits.isDecided = expr.Interval.Outside
		}
		if err := r.traverse(ctx, visits); err != nil {
			return err
		}
	}
	return nil
}

var overhangColor = hex(0xf04fe0)

const overhangAlpha = 0.8

// aboveBed is the least height that is surely not on the bed.
func (proj *projection) aboveBed(bed float64) float64 {
	return bed + proj.pixel + (proj.far-proj.near)/500
}

// layTints is for a visitor's samples, which have just been given their own colours.
func (j *shading) layTints(w *worker, s *samples, indices []int) {
	if len(s.tints) == 0 && !j.style.Overhangs {
		return
	}
	heights := &s.hitPoints(w, j.transform, indices)[2].V
	for i, index := range indices {
		over := j.tintAt(s, index, heights[i])
		s.colors[index] = composite(over, s.colors[index])
	}
}

// tintAt is all that lies over a sample, which is at some height.
func (j *shading) tintAt(s *samples, index int, z float32) (over [4]uint8) {
	const steepest = math.Sqrt2/2 + 0.003 // so that a chamfer of just 45° is not speckled
	up, out := s.normals[index].up(), s.normals[index].out()
	if proj := j.projection; j.style.Overhangs && float64(out)*proj.forward.Z-float64(up)*proj.up.Z > steepest && float64(z) > proj.aboveBed(j.style.Bed) {
		overhangColor.over(over[:], overhangAlpha)
	}
	if len(s.tints) == 0 {
		return over
	}
	return composite(s.tints[index], over)
}

// showHiddenTints draws over a finished picture.
func (r *Renderer) showHiddenTints(ctx context.Context, proj *projection, style Style, img *image.RGBA) error {
	for _, tint := range style.Tints {
		if tint.Reach != Through {
			continue
		}
		if err := r.showHiddenTint(ctx, tint, proj, style, img); err != nil {
			return err
		}
	}
	return nil
}

func (r *Renderer) showHiddenTint(ctx context.Context, tint Tint, proj *projection, style Style, img *image.RGBA) error {
	const faintness = 0.55
	walls, g := &r.hiddenWalls, proj.grid(proj.sliceCount(style), centres)
	if err := walls.find(ctx, r, tint.Field, proj, style); err != nil {
		return err
	}
	if err := walls.search(ctx, r, g); err != nil {
		return err
	}
	c, alpha := tint.paint()
	return r.raycast(ctx, tint.Field, g, r.gBuffer.transform, walls.mended(func(tile image.Rectangle, seen *column) {
		if seen == nil {
			return
		}
		rows(tile, img.Pix, img.Stride, 4, func(y int, row []uint8) {
			for x, hit := range seen.hits.row(tile, y) {
				if hit != 0 {
					c.over(row[4*x:], faintness*alpha)
				}
			}
		})
	}))
}

// tintFlat paints only within a region, unless that is nil.
func (r *Renderer) tintFlat(ctx context.Context, f planeMapping, within *region, style Style, img *image.RGBA) error {
	const faintness, outline = 0.4, 2
	for _, tint := range style.Tints {
		c, alpha := tint.paint()
		rg, err := r.findRegion(ctx, tint.Field, f, style.Draft, img)
		if err == nil {
			err = r.eachCovered(ctx, rg, style.pixels(outline), func(p image.Point, pixel []uint8, coverage, rim float32) {
				if within != nil {
					most := within.coverage(p)
					coverage, rim = min(coverage, most), min(rim, most)
				}
				if tint.Reach == Skin {
					c.over(pixel, max(faintness*alpha*coverage, rim))
				} else {
					c.over(pixel, alpha*coverage)
				}
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s Style) scale() float64 { return cmp.Or(s.Scale, 1) }

// pixels is the width of a line that has some on an ordinary screen.
func (s Style) pixels(ordinary float64) int {
	return min(max(int(ordinary*s.scale()+0.5), 1), microtileSide)
}
