package render

import "image"

// An rgb is a colour in sRGB, from 0 to 1.
type rgb [3]float32

func hex(v uint32) rgb {
	return rgb{float32(v>>16) / 255, float32(v>>8&255) / 255, float32(v&255) / 255}
}

// A palette is the colours of all but the model.
type palette struct{ backdropTop, backdropBottom, paper, ink rgb }

var (
	paper, ink = hex(0xfbfcfd), hex(0x3b4656)
	light      = palette{hex(0xf7f8fa), hex(0xd9dee6), paper, ink}
	dark       = palette{hex(0x343c4b), hex(0x232935), hex(0x272e3b), hex(0xb4bfd1)}
)

// lineColor is that of creases, outlines and hatching.
var lineColor = hex(0x10141c)

func (s Style) palette() *palette {
	if s.Dark {
		return &dark
	}
	return &light
}

func (a rgb) mix(b rgb, t float32) rgb {
	return rgb{a[0] + (b[0]-a[0])*t, a[1] + (b[1]-a[1])*t, a[2] + (b[2]-a[2])*t}
}

func (a rgb) bytes() [4]uint8 {
	return [4]uint8{uint8(quantize(a[0], 255)), uint8(quantize(a[1], 255)), uint8(quantize(a[2], 255)), 255}
}

// quantize rounds v from 0..1 to 0..n. NaN gives 0.
func quantize(v float32, n int32) int32 {
	switch {
	case v >= 1:
		return n
	case v > 0:
		return int32(v*float32(n) + 0.5)
	}
	return 0
}

// over lays the colour on a pixel whose alpha is premultiplied.
func (a rgb) over(pixel []uint8, alpha float32) {
	opacity := uint32(quantize(alpha, 256))
	blend := func(v int32, under uint8) uint8 {
		return uint8((uint32(v)*opacity + uint32(under)*(256-opacity) + 128) >> 8)
	}
	pixel[0], pixel[1], pixel[2], pixel[3] = blend(quantize(a[0], 255), pixel[0]), blend(quantize(a[1], 255), pixel[1]), blend(quantize(a[2], 255), pixel[2]), blend(255, pixel[3])
}

// composite lays one premultiplied pixel over another.
func composite(top, under [4]uint8) [4]uint8 {
	left := uint32(255 - top[3])
	for c := range top {
		top[c] += uint8(uint32(under[c]) * left / 255)
	}
	return top
}

func paint(img *image.RGBA, tile image.Rectangle, c rgb) {
	if tile.Empty() {
		return
	}
	first, bytes := img.Pix[img.PixOffset(tile.Min.X, tile.Min.Y):][:4*tile.Dx()], c.bytes()
	for x := 0; x < len(first); x += 4 {
		*(*[4]uint8)(first[x:]) = bytes
	}
	rows(tile, img.Pix, img.Stride, 4, func(_ int, row []uint8) { copy(row, first) })
}
