package grid

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // registers the format
	_ "image/png"

	"github.com/disintegration/imaging"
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
	img, err := imaging.Decode(bytes.NewReader(data), imaging.AutoOrientation(true))
	if err != nil {
		return nil, damaged(err)
	}
	box := img.Bounds()
	g, grey := New(box.Dy(), box.Dx()), greys(img)
	for row := range g.rows {
		values := g.Row(row)
		for col := range values {
			values[col] = grey(box.Min.X+col, box.Min.Y+row)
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
