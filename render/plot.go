package render

import (
	"context"
	"image"
)

// Plot draws a 2D picture on graph paper: the region of fill, which may be nil, and
// over it the curves on which the other layers' fields are zero.
func (r *Renderer) Plot(ctx context.Context, fill *Layer, curves []Layer, bounds Box, style Style, img *image.RGBA) error {
	sheet := newGraphPaper(bounds, img, style)
	switch {
	case style.Transparent:
		clear(img.Pix)
	case style.Grid == GridNever:
		paint(img, img.Rect, sheet.paper)
	default:
		sheet.drawLines()
	}
	if fill != nil {
		if _, err := r.fillRegion(ctx, *fill, planeMapping{bounds: bounds}, style.Draft, img); err != nil {
			return err
		}
	}
	for _, curve := range curves {
		if err := r.drawCurve(ctx, curve, bounds, style, img); err != nil {
			return err
		}
	}
	if err := r.tintFlat(ctx, planeMapping{bounds: bounds}, nil, style, img); err != nil || style.Transparent || style.Grid == GridNever {
		return err
	}
	return r.labels.draw(sheet)
}
