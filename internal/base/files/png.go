package files

import (
	"bytes"
	"context"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"slices"

	"github.com/klauspost/compress/flate"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

const (
	// stripBytes is about the size of the strips of rows that are compressed apart. It does not depend on the threads, so nor does the file.
	stripBytes = 256 << 10
	// pngEffort is the highest level that is much quicker than drawing the picture.
	pngEffort = 6
)

// A strip is some rows as deflate blocks, which end at a whole byte. Its sum and length are those of the filtered rows.
type strip struct {
	deflated []byte
	sum      uint32
	length   int
}

// EncodePNG compresses an opaque picture on all the processors, since package png would take longer than drawing it did.
func EncodePNG(w io.Writer, img image.Image) error {
	rgba, ok := img.(*image.RGBA)
	if !ok || rgba.Rect.Empty() || !rgba.Opaque() {
		return png.Encode(w, img)
	}
	size := rgba.Rect.Size()
	rows := max(stripBytes/(3*size.X), 1)
	strips := make([]strip, (size.Y+rows-1)/rows)
	err := parallel.Each(context.Background(), 0, len(strips), func() func(int) error {
		deflater, _ := flate.NewWriter(nil, pngEffort) // the level is valid
		filtered := make([]byte, 0, rows*(1+3*size.X))
		return func(i int) (err error) {
			filtered = filterRows(filtered[:0], rgba, i*rows, min((i+1)*rows, size.Y))
			strips[i], err = deflate(deflater, filtered, i == len(strips)-1)
			return err
		}
	})
	if err != nil {
		return err
	}
	return writeChunks(w, size, strips)
}

// filterRows appends the red, green and blue of some rows. Each is the difference from the pixel to the left or from that above, whichever more pixels equal.
func filterRows(filtered []byte, img *image.RGBA, top, bottom int) []byte {
	const sub, up = 1, 2
	width := img.Rect.Dx()
	for y := top; y < bottom; y++ {
		row, above := img.Pix[y*img.Stride:][:4*width], img.Pix[max(y-1, 0)*img.Stride:][:4*width]
		filter, predicted, first := byte(sub), row[:len(row)-4], 4
		if y > 0 && countEqual(row, above) > countEqual(row[4:], row) {
			filter, predicted, first = up, above, 0
		}
		start := len(filtered)
		filtered = append(filtered, make([]byte, 1+3*width)...)
		filtered[start] = filter
		copy(filtered[start+1:], row[:3*first/4])
		subtract(filtered[start+1+3*first/4:], row[first:], predicted)
	}
	return filtered
}

// subtract writes three bytes for each pixel, over zeros.
func subtract(out, own, predicted []byte) {
	const high, run = 0x8080_8080_8080_8080, 8 // pixels
	for ; len(own) > 4*run; out, own, predicted = out[3*run:], own[4*run:], predicted[4*run:] {
		a, b, to := (*[4 * run]byte)(own), (*[4 * run]byte)(predicted), (*[3*run + 2]byte)(out)
		if *a == *b {
			continue
		}
		for pair := range run / 2 {
			x, y := binary.LittleEndian.Uint64(a[8*pair:]), binary.LittleEndian.Uint64(b[8*pair:])
			difference := ((x | high) - (y &^ high)) ^ (^(x ^ y) & high) // each byte apart, with no borrow
			binary.LittleEndian.PutUint64(to[6*pair:], difference&0xff_ffff|difference>>8&0xffff_ff00_0000)
		}
	}
	for i := range out {
		out[i] = own[i+i/3] - predicted[i+i/3]
	}
}

// countEqual looks at every fourth pixel.
func countEqual(a, b []byte) (count int) {
	for ; len(a) >= 16 && len(b) >= 16; a, b = a[16:], b[16:] {
		count += int((uint64(binary.LittleEndian.Uint32(a)^binary.LittleEndian.Uint32(b)) - 1) >> 63)
	}
	return count
}

func deflate(deflater *flate.Writer, filtered []byte, isLast bool) (strip, error) {
	var out bytes.Buffer
	deflater.Reset(&out)
	end := deflater.Flush
	if isLast {
		end = deflater.Close
	}
	_, err := deflater.Write(filtered)
	if err == nil {
		err = end()
	}
	return strip{out.Bytes(), adler32.Checksum(filtered), len(filtered)}, err
}

// writeChunks gives each strip a chunk. Together they are one zlib stream.
func writeChunks(w io.Writer, size image.Point, strips []strip) error {
	const depth, trueColor, zlibHeader = 8, 2, "\x78\x5e"
	_, err := io.WriteString(w, "\x89PNG\r\n\x1a\n")
	number := func(v int) []byte { return binary.BigEndian.AppendUint32(nil, uint32(v)) }
	chunk := func(name string, parts ...[]byte) {
		body := append([]byte(name), slices.Concat(parts...)...)
		if err == nil {
			_, err = w.Write(slices.Concat(number(len(body)-len(name)), body, number(int(crc32.ChecksumIEEE(body)))))
		}
	}
	chunk("IHDR", number(size.X), number(size.Y), []byte{depth, trueColor, 0, 0, 0})
	chunk("IDAT", []byte(zlibHeader))
	sum := adler32.Checksum(nil)
	for _, s := range strips {
		chunk("IDAT", s.deflated)
		sum = joinSums(sum, s.sum, s.length)
	}
	chunk("IDAT", number(int(sum)))
	chunk("IEND")
	return err
}

// joinSums gives the Adler-32 of two runs of bytes, from that of each and the length of the second.
func joinSums(first, second uint32, length int) uint32 {
	const prime = 65521
	before := uint64(first&0xffff) + prime - 1 // what the first adds to every running total of the second
	low := (before + uint64(second&0xffff)) % prime
	high := (uint64(first>>16) + uint64(second>>16) + before*uint64(length)) % prime
	return uint32(high<<16 | low)
}
