package picture

import (
	"cmp"
	"image"
	"image/color"
	"maps"
	"slices"
)

// A swatch is a colour of a picture, as bytes of red, green, blue and alpha.
type swatch = [4]uint8

// A bin is the colours that will share an entry of the palette.
type bin struct {
	colors []swatch
	mean   swatch
	// spread is the squared error, over all their pixels, in the worst channel.
	spread  float64
	channel int
}

func newBin(colors []swatch, pixels map[swatch]int) bin {
	b := bin{colors: colors}
	for channel := range b.mean {
		var n, sum, squares float64
		for _, c := range colors {
			weight, v := float64(pixels[c]), float64(c[channel])
			n, sum, squares = n+weight, sum+weight*v, squares+weight*v*v
		}
		b.mean[channel] = uint8(sum/n + 0.5)
		if spread := squares - sum*sum/n; spread > b.spread && len(colors) > 1 {
			b.spread, b.channel = spread, channel
		}
	}
	return b
}

// paletted reduces a picture to the colours of a GIF, by median cut. The fixed palettes
// of package image would band the shading.
func paletted(img image.Image) *image.Paletted {
	const gifColors = 256
	out := image.NewPaletted(img.Bounds(), nil)
	picture, pixels := make([]swatch, len(out.Pix)), map[swatch]int{}
	for i := range picture {
		// A GIF's pixel is clear or solid.
		if c := color.NRGBAModel.Convert(img.At(i%out.Stride, i/out.Stride)).(color.NRGBA); c.A >= 128 {
			picture[i] = swatch{c.R, c.G, c.B, 255}
		}
		pixels[picture[i]]++
	}
	colors := slices.SortedFunc(maps.Keys(pixels), func(a, b swatch) int { return slices.Compare(a[:], b[:]) })
	var bins []bin
	if colors[0] == (swatch{}) && len(colors) > 1 {
		bins, colors = append(bins, newBin(colors[:1], pixels)), colors[1:]
	}
	for bins = append(bins, newBin(colors, pixels)); len(bins) < gifColors; {
		slices.SortStableFunc(bins, func(a, b bin) int { return cmp.Compare(b.spread, a.spread) })
		worst := bins[0]
		if worst.spread == 0 {
			break
		}
		slices.SortStableFunc(worst.colors, func(a, b swatch) int { return cmp.Compare(a[worst.channel], b[worst.channel]) })
		half := len(worst.colors) / 2
		bins[0] = newBin(worst.colors[:half], pixels)
		bins = append(bins, newBin(worst.colors[half:], pixels))
	}
	entry := map[swatch]uint8{}
	for i, b := range bins {
		out.Palette = append(out.Palette, color.NRGBA{R: b.mean[0], G: b.mean[1], B: b.mean[2], A: b.mean[3]})
		for _, c := range b.colors {
			entry[c] = uint8(i)
		}
	}
	for i, c := range picture {
		out.Pix[i] = entry[c]
	}
	return out
}
