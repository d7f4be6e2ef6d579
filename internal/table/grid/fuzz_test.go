package grid

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color/palette"
	"image/jpeg"
	"image/png"
	"slices"
	"testing"
)

func FuzzDecode(f *testing.F) {
	box := image.Rect(0, 0, 3, 2)
	for _, img := range []image.Image{image.NewGray(box), image.NewNRGBA64(box), image.NewPaletted(box, palette.Plan9[:4])} {
		var asPNG, asJPEG bytes.Buffer
		if png.Encode(&asPNG, img) != nil || jpeg.Encode(&asJPEG, img, nil) != nil {
			f.Fatal("a seed cannot be encoded")
		}
		const turned = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
		const afterHeader = 33
		chunk := []byte("\x00\x00\x00\x1aeXIf" + turned[10:])
		f.Add(slices.Insert(asPNG.Bytes(), afterHeader, binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))...))
		f.Add(slices.Insert(slices.Clone(asJPEG.Bytes()), 2, []byte(turned)...))
		f.Add(asJPEG.Bytes())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if size, _, err := image.DecodeConfig(bytes.NewReader(data)); err == nil && size.Width*size.Height > 1<<16 && size.Width*size.Height <= MaxCells {
			t.Skip("allowed, but slow")
		}
		g, err := Decode(data)
		if err != nil {
			return
		}
		rows, cols := g.Size()
		if rows < 1 || cols < 1 {
			t.Fatalf("it is %d × %d", cols, rows)
		}
		for row := range rows {
			if !(slices.Min(g.Row(row)) >= 0 && slices.Max(g.Row(row)) <= 1) {
				t.Fatalf("row %d is %v", row, g.Row(row))
			}
		}
	})
}
