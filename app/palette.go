package app

import (
	"cmp"
	"image"
	"image/color"
	"maps"
	"slices"
)

// paletted reduces a picture to the colours of a GIF. A fixed palette would band
// the shading, so it rounds the picture's own colours until they fit.
func paletted(img image.Image) *image.Paletted {
	const gifColors = 256
	out := image.NewPaletted(img.Bounds(), nil)
	pixels := make([]color.NRGBA, 0, len(out.Pix))
	distinct := map[color.NRGBA]uint8{}
	for i := range out.Pix {
		c := color.NRGBAModel.Convert(img.At(i%out.Stride, i/out.Stride)).(color.NRGBA)
		if c.A = -(c.A >> 7); c.A == 0 { // a GIF's pixel is clear or solid
			c = color.NRGBA{}
		}
		pixels, distinct[c] = append(pixels, c), 0
	}
	for step := 1; ; step += 1 + step/4 {
		round := func(v uint8) uint8 { return uint8(min((int(v)+step/2)/step*step, 255)) }
		rounded := map[color.NRGBA][]color.NRGBA{}
		for c := range distinct {
			r := color.NRGBA{round(c.R), round(c.G), round(c.B), c.A}
			rounded[r] = append(rounded[r], c)
		}
		if len(rounded) > gifColors {
			continue
		}
		for i, r := range slices.SortedFunc(maps.Keys(rounded), func(a, b color.NRGBA) int {
			return cmp.Or(cmp.Compare(a.A, b.A), cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
		}) {
			out.Palette = append(out.Palette, r)
			for _, c := range rounded[r] {
				distinct[c] = uint8(i)
			}
		}
		for i, c := range pixels {
			out.Pix[i] = distinct[c]
		}
		return out
	}
}
