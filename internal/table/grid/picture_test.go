package grid

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"
)

// quarters paints black, white, red and a grey, in reading order.
func quarters(img draw.Image) draw.Image {
	for i, c := range quarterColors {
		draw.Draw(img, image.Rect(0, 0, 32, 16).Add(image.Pt(i%2*32, i/2*16)), image.NewUniform(c), image.Point{}, draw.Src)
	}
	return img
}

var (
	frame         = image.Rect(0, 0, 64, 32)
	quarterColors = color.Palette{color.Black, color.White, color.RGBA{R: 255, A: 255}, color.Gray{Y: 51}}
	quarterGreys  = [4]float64{0, 1, 0.299, 0.2}
)

func asPNG(t *testing.T, img image.Image) []byte {
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

// asJPEG adds the Exif tag that says how the camera was held.
func asJPEG(t *testing.T, img image.Image, orientation byte) []byte {
	var data bytes.Buffer
	if err := jpeg.Encode(&data, img, &jpeg.Options{Quality: 100}); err != nil {
		t.Fatal(err)
	}
	return withSegment(data.Bytes(), "Exif\x00\x00"+exif(orientation))
}

func exif(orientation byte) string {
	return "MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string([]byte{orientation, 0, 0, 0, 0, 0, 0})
}

// withSegment puts an APP1 segment first in a JPEG.
func withSegment(data []byte, content string) []byte {
	return slices.Concat(data[:2], []byte{0xff, 0xe1, 0, byte(2 + len(content))}, []byte(content), data[2:])
}

// withChunk puts a chunk after the header of a PNG.
func withChunk(data []byte, kind, content string) []byte {
	const headerEnd = 33
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(content))), kind+content...)
	return slices.Concat(data[:headerEnd], binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:])), data[headerEnd:])
}

func TestPicturesOfEveryKind(t *testing.T) {
	seeThrough := quarters(image.NewNRGBA(frame))
	draw.Draw(seeThrough, image.Rect(32, 0, 64, 16), image.Transparent, image.Point{}, draw.Src)
	draw.Draw(seeThrough, image.Rect(32, 16, 64, 32), image.NewUniform(color.NRGBA{A: 204}), image.Point{}, draw.Src)
	plain, holed := quarters(image.NewRGBA(frame)), quarters(image.NewPaletted(frame, quarterColors)).(*image.Paletted)
	holed.Palette = color.Palette{color.Black, color.Transparent, quarterColors[2], quarterColors[3]}
	const littleEndian = "Exif\x00\x00II\x2a\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00\x06\x00\x00\x00\x00\x00\x00\x00"
	for name, c := range map[string]struct {
		data  []byte
		rows  int
		order [4]int
	}{
		"colour":         {asPNG(t, quarters(image.NewRGBA(frame))), 32, [4]int{0, 1, 2, 3}},
		"grey":           {asPNG(t, quarters(image.NewGray(frame))), 32, [4]int{0, 1, 2, 3}},
		"16-bit":         {asPNG(t, quarters(image.NewRGBA64(frame))), 32, [4]int{0, 1, 2, 3}},
		"paletted":       {asPNG(t, quarters(image.NewPaletted(frame, quarterColors))), 32, [4]int{0, 1, 2, 3}},
		"transparent":    {asPNG(t, seeThrough), 32, [4]int{0, 1, 2, 3}},
		"JPEG":           {asJPEG(t, quarters(image.NewRGBA(frame)), 1), 32, [4]int{0, 1, 2, 3}},
		"grey JPEG":      {asJPEG(t, quarters(image.NewGray(frame)), 1), 32, [4]int{0, 1, 2, 3}},
		"upside down":    {asJPEG(t, quarters(image.NewRGBA(frame)), 3), 32, [4]int{3, 2, 1, 0}},
		"turned to read": {asJPEG(t, quarters(image.NewRGBA(frame)), 6), 64, [4]int{2, 0, 3, 1}},

		"clear in the palette": {asPNG(t, holed), 32, [4]int{0, 1, 2, 3}},
		"mirrored":             {asJPEG(t, plain, 2), 32, [4]int{1, 0, 3, 2}},
		"flipped":              {asJPEG(t, plain, 4), 32, [4]int{2, 3, 0, 1}},
		"transposed":           {asJPEG(t, plain, 5), 64, [4]int{0, 2, 1, 3}},
		"transverse":           {asJPEG(t, plain, 7), 64, [4]int{3, 1, 2, 0}},
		"turned the other way": {asJPEG(t, plain, 8), 64, [4]int{1, 3, 0, 2}},
		"no such turn":         {asJPEG(t, plain, 9), 32, [4]int{0, 1, 2, 3}},
		"a damaged tag":        {withSegment(asJPEG(t, plain, 1), "Exif\x00\x00MM\x00\x2a\xff"), 32, [4]int{0, 1, 2, 3}},
		"little-endian":        {withSegment(asJPEG(t, plain, 1), littleEndian), 64, [4]int{2, 0, 3, 1}},
		"XMP before Exif":      {withSegment(asJPEG(t, plain, 6), "http://ns.adobe.com/xap/1.0/\x00<x/>"), 64, [4]int{2, 0, 3, 1}},
		"a turned PNG":         {withChunk(asPNG(t, plain), "eXIf", exif(6)), 64, [4]int{2, 0, 3, 1}},
	} {
		g, err := Decode(c.data)
		if err != nil || g.rows != c.rows || g.cols != 96-c.rows {
			t.Fatalf("%s: got %v", name, err)
		}
		for i, from := range c.order {
			if got := valueAt(g, 0.25+0.5*float32(i%2), 0.75-0.5*float32(i/2)); math.Abs(float64(got)-quarterGreys[from]) > 0.005 {
				t.Errorf("%s: quarter %d is %g, want %g", name, i, got, quarterGreys[from])
			}
		}
	}
}

func TestSixteenBitsAreKept(t *testing.T) {
	img := image.NewGray16(image.Rect(0, 0, 1, 1))
	img.SetGray16(0, 0, color.Gray16{Y: 12345})
	if g, err := Decode(asPNG(t, img)); err != nil || g.values[0] != 12345.0/65535 {
		t.Errorf("got %v, %v", g, err)
	}
}

func TestBadPictures(t *testing.T) {
	good := asPNG(t, quarters(image.NewGray(frame)))
	huge := slices.Clone(good)
	binary.BigEndian.PutUint64(huge[16:], 50_000<<32|50_000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	var other bytes.Buffer
	if err := gif.Encode(&other, image.NewGray(frame), nil); err != nil {
		t.Fatal(err)
	}
	for want, all := range map[string][][]byte{
		"not a PNG or a JPEG": {nil, []byte("<html>"), other.Bytes()},
		"damaged":             {good[:20], good[:len(good)-20], asJPEG(t, image.NewRGBA(frame), 1)[:300]},
		"50000 × 50000":       {huge},
	} {
		for i, data := range all {
			if _, err := Decode(data); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s, case %d: got %v", want, i, err)
			}
		}
	}
}
