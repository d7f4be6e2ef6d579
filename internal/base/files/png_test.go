package files

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"testing"
)

// Package png checks both kinds of checksum as it reads.
func TestAPNGReadsBackAsItsPixels(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range []image.Point{{1, 1}, {1, 9}, {9, 1}, {301, 700}, {100_000, 3}} {
		img := image.NewRGBA(image.Rectangle{Max: size}.Inset(-1)).SubImage(image.Rectangle{Max: size}).(*image.RGBA)
		for i := range size.X * size.Y {
			x, y := i%size.X, i/size.X
			c := color.RGBA{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), 255}
			if y%3 == 1 && x%5 > 0 { // so that each filter is used
				c = img.RGBAAt(x, y-1)
			}
			img.SetRGBA(x, y, c)
		}
		var file bytes.Buffer
		if err := EncodePNG(&file, img); err != nil {
			t.Fatal(err)
		}
		read, err := png.Decode(&file)
		if err != nil || read.Bounds() != img.Rect {
			t.Fatalf("%v: %v", size, err)
		}
		for i := range size.X * size.Y {
			if x, y := i%size.X, i/size.X; read.At(x, y) != img.At(x, y) {
				t.Fatalf("%v: pixel %d, %d is %v, not %v", size, x, y, read.At(x, y), img.At(x, y))
			}
		}
	}
}
