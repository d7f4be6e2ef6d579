package grid

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // registers the format
	_ "image/png"
)

// Decode gives the greys of a PNG or a JPEG, from 0 for black to 1 for white, as a viewer shows
// it: turned as the camera was held, and with white behind what is transparent.
func Decode(data []byte) (*Grid, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat), err == nil && format != "png" && format != "jpeg":
		return nil, errors.New("what it holds is not a PNG or a JPEG")
	case err != nil:
		return nil, damaged(err)
	case config.Width < 1 || config.Height < 1:
		return nil, errors.New("it has no pixels")
	case config.Width > MaxCells/config.Height:
		return nil, fmt.Errorf("it has %d × %d pixels, and the most is %d million", config.Width, config.Height, MaxCells/1_000_000)
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(err)
	}
	box, t := img.Bounds(), orientationOf(data, format)
	rows, cols := box.Dy(), box.Dx()
	if t.swaps {
		rows, cols = cols, rows
	}
	g, grey := New(rows, cols), greys(img)
	for y := range box.Dy() {
		for x := range box.Dx() {
			row, col := t.shown(x, y, box.Dx(), box.Dy())
			g.Row(row)[col] = grey(box.Min.X+x, box.Min.Y+y)
		}
	}
	return g, nil
}

func damaged(err error) error { return fmt.Errorf("it is damaged, or of a rare kind (%w)", err) }

func greys(img image.Image) func(x, y int) float32 {
	if photo, ok := img.(*image.YCbCr); ok {
		return func(x, y int) float32 { return float32(photo.Y[photo.YOffset(x, y)]) / 255 }
	}
	pixels := img.(image.RGBA64Image) // as every kind in the standard library is
	return func(x, y int) float32 { return overWhite(pixels.RGBA64At(x, y)) }
}

// overWhite weighs the channels as JPEG does, so that a picture is the same in either format.
func overWhite(c color.RGBA64) float32 {
	const full = 0xffff
	return float32(float64(299*int(c.R)+587*int(c.G)+114*int(c.B)+1000*(full-int(c.A))) / (1000 * full))
}
