package grid

import (
	"bytes"

	"github.com/bep/imagemeta"
)

// An orientation takes a picture as it is stored to how it is shown: x and y may each run backwards, and
// then change places.
type orientation struct{ swaps, flipsX, flipsY bool }

// orientations are by the value of Exif's Orientation.
var orientations = map[uint16]orientation{
	2: {flipsX: true}, 3: {flipsX: true, flipsY: true}, 4: {flipsY: true},
	5: {swaps: true}, 6: {swaps: true, flipsY: true}, 7: {swaps: true, flipsX: true, flipsY: true}, 8: {swaps: true, flipsX: true},
}

// orientationOf passes over damaged tags, as viewers do.
func orientationOf(data []byte, format string) (t orientation) {
	_, _ = imagemeta.Decode(imagemeta.Options{
		R:           bytes.NewReader(data),
		ImageFormat: map[string]imagemeta.ImageFormat{"jpeg": imagemeta.JPEG, "png": imagemeta.PNG}[format],
		Sources:     imagemeta.EXIF,
		// The thumbnail, in IFD1, has an orientation of its own.
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Namespace == "IFD0" && tag.Tag == "Orientation" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			value, _ := tag.Value.(uint16)
			t = orientations[value]
			return imagemeta.ErrStopWalking
		},
	})
	return t
}

// shown gives the row and column of a stored pixel, in a picture of that width and height.
func (t orientation) shown(x, y, width, height int) (row, col int) {
	if t.flipsX {
		x = width - 1 - x
	}
	if t.flipsY {
		y = height - 1 - y
	}
	if t.swaps {
		return x, y
	}
	return y, x
}
